//! The subcommands, as clap reads them.
//!
//! The documentation of each is its help, its page of the manual and its completion.

use super::options::{BoardOptions, EngineOptions};
use super::{bench, calculators, identify, inspect, record, run, verify};

/// Explore Game of Life boards of billions of cells. With no command, the window opens.
#[derive(clap::Parser)]
#[command(
    name = "cellarium",
    version,
    args_conflicts_with_subcommands = true,
    after_help = "\
Examples:
  cellarium gun.rle
  cellarium --size 65536 --soup 0.35
  cellarium run gun.rle -n 1000 -o later.rle
  cellarium verify --size 1000x700 --soup 0.5 -n 200
  cellarium identify xq4_153
  cellarium record gun.rle -n 120 -o gun.gif
  cellarium prison 01011001 10^9
  cellarium tiling 100,000
  cellarium bench
  cellarium doctor
  cellarium adapters
  cellarium shader --rule B36/S23
  cellarium completions bash
  cellarium manual

Numbers may be typed as 1000000, 1,000,000, 1_000_000, 1e6 or 10^6.
Exit status: 0 done, 1 verify found a difference or a check of doctor failed, 2 input refused,
3 this machine could not do it, 130 a run was interrupted and its board kept."
)]
pub struct Arguments {
    #[command(subcommand)]
    pub subcommand: Option<Subcommand>,
    #[command(flatten)]
    pub board: BoardOptions,
    #[command(flatten)]
    pub engine: EngineOptions,
    /// Print a command's result as one JSON object
    #[arg(long, global = true, display_order = 100)]
    pub json: bool,
}

#[derive(clap::Subcommand)]
pub enum Subcommand {
    /// Advance a board without a window
    #[command(after_help = "Examples:\n  cellarium run gun.rle -n 1000 -o later.rle\n  \
        cellarium run --size 512 --soup 0.35 -n 5000 --populations soup.csv --every 10\n  \
        cellarium run --size 65536 --soup 0.35 -n 10^6 --checkpoint night.cellarium")]
    Run(run::Options),
    /// Compare the GPU or the CPU engine with the plain reference, cell by cell
    #[command(after_help = "Examples:\n  cellarium verify --size 1000x700 --soup 0.5 -n 200\n  \
        cellarium verify --size 65536 --soup 0.5 -n 16 --samples 100\n  \
        cellarium verify gun.rle -n 100 --flip=-3,4,50")]
    Verify(verify::Options),
    /// Tell whether a pattern is a still life, an oscillator or a spaceship
    #[command(after_help = "Example:\n  cellarium identify xq4_153")]
    Identify(identify::Options),
    /// Record a run as a GIF or an APNG, or picture a board as a PNG
    #[command(after_help = "Examples:\n  cellarium record gun.rle -n 120 --scale 4 -o gun.gif\n  \
        cellarium record xq4_153 -n 99 --follow --loop --trails --grid --scale 24 --fps 8 -o glider.gif")]
    Record(record::Options),
    /// Prison cells after N days
    #[command(after_help = "Example:\n  cellarium prison 01011001 10^9")]
    Prison(calculators::PrisonOptions),
    /// Count the tilings of a 3 x N board by trominoes
    #[command(
        after_help = "Examples:\n  cellarium tiling 100,000\n  cellarium tiling 8 --height 8 --pieces I2 --exact"
    )]
    Tiling(calculators::TilingOptions),
    /// Measure the engines on this machine
    #[command(after_help = "Example:\n  cellarium bench --json")]
    Bench(bench::Options),
    /// Check that this machine computes and draws the right cells
    #[command(after_help = "Example:\n  cellarium doctor --adapter vulkan")]
    Doctor(super::doctor::Options),
    /// List the graphics adapters that can run the GPU engine
    #[command(after_help = "Example:\n  cellarium adapters --json")]
    Adapters,
    /// Print the stepping shader as it is compiled
    #[command(after_help = "Example:\n  cellarium shader --rule B36/S23 > highlife.wgsl")]
    Shader(inspect::ShaderOptions),
    /// Print a shell's script for completing these commands
    #[command(
        after_help = "Example:\n  cellarium completions bash > ~/.local/share/bash-completion/completions/cellarium"
    )]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the manual page
    #[command(after_help = "Example:\n  cellarium manual | man -l -")]
    Manual,
}
