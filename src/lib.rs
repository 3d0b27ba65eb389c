//! Cellarium steps Game of Life boards of billions of cells on the GPU or the CPU.
//!
//! The library offers a [`Board`] to load, step, inspect and save, and the app's two
//! calculators, [`prison_after`] and [`tromino_tilings`]. It opens no window, and needs no GPU.
//!
//! ```no_run
//! let mut board = cellarium::Board::open("gun.rle")?;
//! board.step(1_000_000)?;
//! println!("{} cells", board.population()?);
//! board.save("later.cellarium")?;
//! # Ok::<(), cellarium::Error>(())
//! ```
//!
//! `examples/census.rs` is a whole program.

// Editing, history and the like are there for the window. The full build shows that all of it is used.
#![cfg_attr(not(feature = "window"), allow(dead_code, unused_imports, reason = "used by the window"))]

mod analysis;
#[cfg(feature = "window")]
mod app;
mod base;
mod cli;
mod count;
mod document;
mod engine;
mod facade;
mod formats;
mod life;
mod puzzles;
mod render;
#[cfg(test)]
mod testing;
#[cfg(feature = "window")]
mod ui;
#[cfg(feature = "window")]
mod window;

pub use count::{Count, CountError};
pub use facade::{Board, Error, prison_after, tromino_tilings};

/// The whole of the `cellarium` binary. It is public for that alone and promises nothing.
#[doc(hidden)]
pub fn main() -> std::process::ExitCode {
    // The libraries below log each driver that they try and reject.
    env_logger::init_from_env(env_logger::Env::new().default_filter_or("cellarium=warn"));
    engine::gpu::hush_shielded_panics();
    cli::main(open_window)
}

#[cfg(feature = "window")]
use window::open as open_window;

#[cfg(not(feature = "window"))]
fn open_window(_: Result<cli::Launch, document::Error>) -> Result<(), document::Error> {
    Err(document::Error::System(
        "this build has no window; give a command such as `run`, or see --help".into(),
    ))
}
