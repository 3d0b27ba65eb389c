//! Arguments in, text or JSON out.

mod args;
mod bench;
mod calculators;
mod identify;
mod inspect;
mod output;
mod record;
mod run;
mod verify;

use crate::workbench::{Error, Launch};
use args::{Arguments, Subcommand};
use clap::Parser;
use output::Output;
use std::process::ExitCode;

/// Runs the command line. With no subcommand it calls `open_window`.
pub fn main(open_window: impl FnOnce(Launch) -> Result<(), Error>) -> ExitCode {
    let arguments = Arguments::parse();
    let outcome = match arguments.subcommand {
        Some(subcommand) => answer(subcommand).and_then(|output| output.print(arguments.json)),
        None => (arguments.board.recipe())
            .and_then(|recipe| {
                let (limit, options) = (arguments.engine.limit(), arguments.engine);
                open_window(Launch {
                    recipe,
                    engine: options.engine,
                    adapter: options.adapter.adapter,
                    limit,
                })
            })
            .map(|()| ExitCode::SUCCESS),
    };
    outcome.unwrap_or_else(|error| {
        output::tell("error", &error);
        ExitCode::from(if error.blames_machine() { 3 } else { 2 })
    })
}

fn answer(subcommand: Subcommand) -> Result<Output, Error> {
    match subcommand {
        Subcommand::Run(options) => run::run(&options),
        Subcommand::Verify(options) => verify::verify(&options),
        Subcommand::Identify(options) => identify::identify(&options),
        Subcommand::Record(options) => record::record(&options),
        Subcommand::Prison(options) => calculators::prison(&options),
        Subcommand::Tiling(options) => calculators::tiling(&options),
        Subcommand::Bench(options) => bench::bench(&options),
        Subcommand::Adapters => inspect::adapters(),
        Subcommand::Shader(options) => Ok(inspect::shader(&options)),
    }
}
