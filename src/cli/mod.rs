//! Arguments in, text or JSON out.
//!
//! Each subcommand has a file, and returns an `Output` that holds both forms of its result. With no
//! subcommand, a `Launch` is handed to whoever opens the window.

mod args;
mod bench;
mod calculators;
mod doctor;
mod identify;
mod inspect;
mod manual;
mod options;
mod output;
mod record;
mod run;
mod verify;

use crate::base::is_steering;
use crate::document::{Error, Input, OpenRequest, Recipe};
use crate::engine::{EngineChoice, Memory};
use crate::life::Soup;
use args::{Arguments, Subcommand};
use clap::Parser;
use options::{BoardOptions, EngineOptions};
use output::Output;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

/// What the window is asked to open, and on what.
pub struct Launch {
    pub recipe: Recipe,
    /// A file to open over that board, about which the user has to be asked.
    pub request: Option<OpenRequest>,
    /// A folder to browse.
    pub folder: Option<PathBuf>,
    pub engine: EngineChoice,

    pub adapter: Option<String>,
    pub memory: Memory,
}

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
    drop(signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default()));
    let outcome = match arguments.subcommand {
        Some(subcommand) => {
            answer(subcommand, arguments.json).and_then(|output| output.print(arguments.json))
        }
        None => open_window(launch(&arguments.board, arguments.engine)).map(|()| 0),
    };
    let status = outcome.unwrap_or_else(|error| output::complain(&error));
    if crate::engine::preparation::is_any_under_way() {
        signal_hook::low_level::exit(status.into());
    }
    ExitCode::from(status)
}

/// A file whose rule is not found, or an archive of several, is left to the window, which asks what to do with it.
fn launch(board: &BoardOptions, engine: EngineOptions) -> Result<Launch, Error> {
    let path = board.file().filter(|path| *path != "-");
    let folder = path.filter(|path| path.is_dir()).map(PathBuf::from);
    let recipe = if folder.is_some() { board.without_file() } else { board.recipe() };
    let (recipe, request) = match (recipe, path.filter(|_| folder.is_none())) {
        (Err(error), Some(path)) if error.rule_fault().is_some() || error.choices().is_some() => (
            Recipe { soup: Some(Soup::EMPTY), ..Recipe::default() },
            Some(OpenRequest { input: Input::File(path.to_owned()), recipe: board.without_file()? }),
        ),
        (recipe, _) => (recipe?, None),
    };
    Ok(Launch {
        recipe,
        request,
        folder,

        memory: engine.memory(),
        engine: engine.engine,
        adapter: engine.adapter.adapter,
    })
}

fn answer(subcommand: Subcommand, as_json: bool) -> Result<Output, Error> {
    match subcommand {
        Subcommand::Run(options) => run::run(&options, as_json),
        Subcommand::Verify(options) => verify::verify(&options),
        Subcommand::Identify(options) => identify::identify(&options),
        Subcommand::Record(options) => record::record(&options),
        Subcommand::Prison(options) => calculators::prison(&options),
        Subcommand::Tiling(options) => calculators::tiling(&options),
        Subcommand::Bench(options) => bench::bench(&options),
        Subcommand::Doctor(options) => doctor::doctor(&options),
        Subcommand::Adapters => inspect::adapters(),
        Subcommand::Shader(options) => inspect::shader(&options),
        Subcommand::Completions { shell } => Ok(manual::completions(shell)),
        Subcommand::Manual => manual::manual(),
    }
}

/// The result of a command line as a shell would split it, for the window's tests to compare with.
#[cfg(test)]
pub fn json_of(command: &str) -> serde_json::Value {
    answer(Arguments::parse_from(shlex::split(command).unwrap()).subcommand.unwrap(), true).unwrap().json
}
