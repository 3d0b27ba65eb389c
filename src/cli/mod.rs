//! Arguments in, text or JSON out.

mod args;
mod bench;
mod calculators;
mod identify;
mod inspect;
mod manual;
mod output;
mod record;
mod run;
mod verify;

use crate::life::amount::is_steering;
use crate::workbench::{Error, Launch};
use args::{Arguments, Subcommand};
use clap::Parser;
use output::Output;
use std::process::ExitCode;

/// Runs the command line. With no subcommand it calls `open_window`.
pub fn main(open_window: impl FnOnce(Result<Launch, Error>) -> Result<(), Error>) -> ExitCode {
    let arguments = match Arguments::try_parse() {
        Ok(arguments) => arguments,
        // A shell's wildcard can hand over the name of any file.
        Err(error)
            if std::env::args_os().any(|word| word.to_string_lossy().contains(is_steering))
                && error.use_stderr() =>
        {
            output::tell(
                "error",
                &error.to_string().lines().next().unwrap_or_default().trim_start_matches("error: "),
            );
            return ExitCode::from(2);
        }
        Err(error) => error.exit(),
    };
    // With a handler, a limit on the size of files fails the write and does not end the program.
    #[cfg(unix)]
    drop(signal_hook::flag::register(signal_hook::consts::SIGXFSZ, crate::engine::Watch::default().flag()));
    let outcome = match arguments.subcommand {
        Some(subcommand) => answer(subcommand).and_then(|output| output.print(arguments.json)),
        None => {
            let (limit, options) = (arguments.engine.limit(), arguments.engine);
            let launch =
                |recipe| Launch { recipe, engine: options.engine, adapter: options.adapter.adapter, limit };
            open_window(arguments.board.recipe().map(launch)).map(|()| ExitCode::SUCCESS)
        }
    };
    outcome.unwrap_or_else(|error| {
        output::tell("error", &error);
        ExitCode::from(match error {
            _ if error.is_cancellation() => run::INTERRUPTED,
            _ if error.blames_machine() => 3,
            _ => 2,
        })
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
        Subcommand::Completions { shell } => Ok(manual::completions(shell)),
        Subcommand::Manual => manual::manual(),
    }
}
