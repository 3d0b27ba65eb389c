//! Tests of the binary and the library as users meet them.

mod checkpoints;
mod cli;
#[cfg(target_os = "linux")]
mod clipboard;
#[cfg(target_os = "linux")]
mod desktop;
mod doctor;
#[cfg(target_os = "linux")]
mod drivers;
#[cfg(target_os = "linux")]
mod durability;
#[cfg(target_os = "linux")]
mod fake_gpu;
mod golly;
mod hashlife;
#[cfg(target_os = "linux")]
mod interruptions;
mod library;
#[cfg(target_os = "linux")]
mod recovery;
mod repeating;
mod rules;
mod saving;
#[cfg(target_os = "linux")]
mod scripts;
mod shape;
mod sharing;
#[cfg(target_os = "linux")]
mod window;
mod workbench;

use assert_cmd::Command;
use serde_json::Value;
use std::path::Path;
use std::time::{Duration, Instant};

const GLIDER: &str = "#N Glider\nx = 3, y = 3\nbo$2bo$3o!\n";

const BOARD: &str = "--size 700 --soup 0.5 --rule Seeds --engine cpu";

#[track_caller]
fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(value) = attempt() {
            return value;
        }
        assert!(start.elapsed() < Duration::from_secs(90), "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}

#[track_caller]
fn refused(command: &mut Command, status: i32, cause: &str) {
    let output = command.assert().code(status).stdout("").get_output().clone();
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(message.contains(cause), "no {cause:?} in {message}");
}

/// The binary with some arguments, which are split at spaces.
fn cellarium(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cellarium"));
    command.env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
    command.args(arguments.split_whitespace());
    command
}

fn in_folder(folder: &Path, arguments: &str) -> assert_cmd::Command {
    let mut command = cellarium(arguments);
    command.current_dir(folder);
    command
}

/// The one JSON object that a command prints, and that it ends with `status`.
#[track_caller]
fn json_of(command: &mut Command, status: i32) -> Value {
    serde_json::from_slice(&command.arg("--json").assert().code(status).get_output().stdout).unwrap()
}

#[track_caller]
fn json(arguments: &str) -> Value {
    json_of(&mut cellarium(arguments), 0)
}
