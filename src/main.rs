//! The `cellarium` binary.
//!
//! All of it is in the library, where the tests can reach it.

#![cfg_attr(feature = "no-console", windows_subsystem = "windows")]

fn main() -> std::process::ExitCode {
    cellarium::main()
}
