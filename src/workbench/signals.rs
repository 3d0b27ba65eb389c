//! The signals on which the board is written before the program ends.

use signal_hook::consts::signal;
use std::ffi::c_int;

pub fn ending_signals() -> Vec<c_int> {
    [signal::SIGINT, signal::SIGTERM].into_iter().chain(hang_up()).collect()
}

/// To catch it would undo `nohup`, which shows by taking the output off the terminal.
#[cfg(unix)]
fn hang_up() -> Option<c_int> {
    use std::io::{IsTerminal, stderr, stdout};
    (stdout().is_terminal() || stderr().is_terminal()).then_some(signal::SIGHUP)
}

#[cfg(not(unix))]
fn hang_up() -> Option<c_int> {
    None
}
