//! Hears that the program is to end: by Ctrl+C, by `kill`, or with its terminal or its user's login.
//!
//! `on_ending` takes a handler, which is called on a thread of its own and must return soon. The
//! program then has until the system loses patience to write its board and end by itself.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub use unix::on_ending;
#[cfg(windows)]
pub use windows::on_ending;
