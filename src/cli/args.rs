//! The subcommands, and the options that several of them share.

use super::output::with_progress;
use super::{bench, calculators, identify, inspect, record, run, verify};
use crate::engine::{EngineChoice, Hardware, MemoryLimit};
use crate::life::rule::{RuleError, name_notice};
use crate::life::{Edges, Grid, Rule, Size, Soup, parse_rule};
use crate::workbench::numbers::{parse_bytes, parse_count, parse_density, parse_size};
use crate::workbench::{Error, Plan, Recipe, Room, Setup, Source};
use std::path::PathBuf;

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
    /// Record a run as a GIF or an APNG
    #[command(after_help = "Example:\n  cellarium record gun.rle -n 120 --scale 4 -o gun.gif")]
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

#[derive(clap::Args)]
pub struct BoardOptions {
    /// A pattern file, an apgcode such as xq4_153, or - for standard input. With neither FILE nor --soup, the opening scene
    file: Option<PathBuf>,
    /// A bounded board: WxH, or N for a square
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<Size>,
    /// The edges of that board. With unbounded it is the plane, and the size is the soup's [default: the file's, or torus]
    #[arg(long, requires = "size")]
    edges: Option<EdgeChoice>,
    /// Replace the file's rule: B36/S23, B2-a/S12, B2/S34H, 345/2/4, Seeds... It may name a grid, as in Life:K100*,80
    #[arg(long, value_parser = parse_typed_rule)]
    rule: Option<TypedRule>,
    /// Fill the board at random, with a density from 0 to 1 or a percentage
    #[arg(long, value_name = "DENSITY", value_parser = parse_density, allow_negative_numbers = true)]
    soup: Option<f64>,
    /// The same seed gives the same soup on every engine and machine [default: 1]
    #[arg(long, requires = "soup", value_parser = parse_count, allow_negative_numbers = true)]
    seed: Option<u64>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum EdgeChoice {
    Torus,
    Dead,
    Unbounded,
}

#[derive(Clone)]
struct TypedRule {
    parsed: (Rule, Option<Grid>),
    /// Says which rule a name was taken for.
    notice: Option<String>,
}

fn parse_typed_rule(text: &str) -> Result<TypedRule, RuleError> {
    Ok(TypedRule { parsed: parse_rule(text)?, notice: name_notice(text) })
}

impl BoardOptions {
    pub fn file(&self) -> Option<&std::path::Path> {
        self.file.as_deref()
    }

    /// Reads the file, if there is one.
    pub fn recipe(&self) -> Result<Recipe, Error> {
        let rule = self.rule.as_ref().map(|rule| rule.parsed.0);
        let read = |path: &PathBuf| match path.to_str() {
            Some("-") => Source::of_standard_input(rule),
            _ => with_progress("Reading", |watch| Source::open(path, rule, watch)),
        };
        Ok(Recipe { source: self.file.as_ref().map(read).transpose()?, ..self.without_file() })
    }

    pub fn without_file(&self) -> Recipe {
        let is_unbounded = self.edges == Some(EdgeChoice::Unbounded);
        Recipe {
            size: self.size.filter(|_| !is_unbounded),
            edges: self.edges.map(|edges| if edges == EdgeChoice::Dead { Edges::Dead } else { Edges::Torus }),
            patch: self.size.filter(|_| is_unbounded),
            rule: self.rule.as_ref().map(|rule| rule.parsed),
            soup: self.soup.and_then(|density| Soup::new(density, self.seed.unwrap_or(1))),
            notices: self.rule.iter().filter_map(|rule| rule.notice.clone()).collect(),
            ..Recipe::default()
        }
    }

    /// The plan of a board without a window, where its warnings are notices like any other.
    pub fn plan(&self) -> Result<Plan, Error> {
        let mut plan = self.recipe()?.plan(Room::HEADLESS)?;
        plan.notices.extend(plan.warnings.iter().cloned());
        Ok(plan)
    }
}

#[derive(clap::Args)]
pub struct EngineOptions {
    /// auto, gpu, cpu or reference. auto takes the faster of gpu and cpu for the board
    #[arg(long, default_value = "auto", value_parser = parse_engine)]
    pub engine: EngineChoice,
    #[command(flatten)]
    pub adapter: AdapterOption,
    /// Stop before the board takes more than this, such as 500M or 8G. Copies of it come on top [default: what is free]
    #[arg(long, value_name = "AMOUNT", value_parser = parse_bytes)]
    max_memory: Option<u64>,
}

impl EngineOptions {
    pub fn limit(&self) -> MemoryLimit {
        MemoryLimit(self.max_memory)
    }

    /// Without a window an adapter has no other use, so to name one is to ask for the GPU engine.
    pub fn headless(&self) -> Setup {
        self.headless_or(if self.adapter.adapter.is_some() { EngineChoice::Gpu } else { EngineChoice::Auto })
    }

    /// With this engine in place of `auto`.
    pub fn headless_or(&self, usual: EngineChoice) -> Setup {
        let choice = if self.engine == EngineChoice::Auto { usual } else { self.engine };
        let hardware = Hardware::new(self.adapter.adapter.clone(), self.limit());
        Setup::new(if choice == EngineChoice::Auto { hardware.impatient() } else { hardware }, choice)
    }
}

#[derive(clap::Args)]
pub struct AdapterOption {
    /// Use the adapter that has this text in its name
    #[arg(long, value_name = "TEXT")]
    pub adapter: Option<String>,
}

/// Reads a time of up to `most` seconds, which may have a fraction.
pub fn parse_seconds(text: &str, most: u32) -> Result<std::time::Duration, String> {
    let seconds = parse_count(text).map(|whole| whole as f64).or_else(|_| text.parse());
    let seconds = seconds.ok().filter(|seconds| (0.0..=most.into()).contains(seconds));
    seconds
        .map(std::time::Duration::from_secs_f64)
        .ok_or_else(|| format!("expected a number of seconds from 0 to the limit of {most}"))
}

fn parse_engine(name: &str) -> Result<EngineChoice, &'static str> {
    match name {
        "auto" => Ok(EngineChoice::Auto),
        "gpu" => Ok(EngineChoice::Gpu),
        "reference" => Ok(EngineChoice::Reference),
        "cpu" => Ok(EngineChoice::Cpu),
        _ => Err("expected auto, gpu, cpu or reference"),
    }
}
