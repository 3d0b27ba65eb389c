//! The options that several subcommands share: which board, and on which engine.
//!
//! A rule stays text here until the board is asked for, since what a name means may depend on the rest.

use super::output::with_progress;
use crate::base::{name_of, parse_bytes, parse_count, parse_density, parse_within};
use crate::document::{Error, Notice, Plan, Recipe, Source};
use crate::engine::{EngineChoice, Hardware, Memory, Setup};
use crate::formats::{RuleFolders, search_rules_in};
use crate::life::{Edges, Resolved, Rule, Size, Soup, Symmetry, parse_size};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct BoardOptions {
    /// A pattern file, an apgcode such as xq4_153, or - for standard input. The window also takes a folder. With neither FILE nor --soup, the opening scene
    file: Option<PathBuf>,
    /// A bounded board: WxH, or N for a square
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<Size>,
    /// The edges of that board. With unbounded it is the plane, and the size is the soup's [default: the file's, or torus]
    #[arg(long, requires = "size")]
    edges: Option<EdgeChoice>,
    /// Replace the file's rule: B36/S23, B2-a/S12, B2/S34H, 345/2/4, Seeds, LifeHistory, Bosco, WireWorld... It may name a grid, as in Life:K100*,80
    #[arg(long)]
    rule: Option<String>,
    #[command(flatten)]
    folders: RuleOptions,
    /// Fill the board at random, with a density from 0 to 1 or a percentage
    #[arg(long, value_name = "DENSITY", value_parser = parse_density, allow_negative_numbers = true)]
    soup: Option<f64>,
    /// The same seed gives the same soup on every engine and machine [default: 1]
    #[arg(long, requires = "soup", value_parser = parse_count, allow_negative_numbers = true)]
    seed: Option<u64>,
    /// Give the soup a symmetry: D2 or D4 (mirrors), C2 or C4 (turns), or D8 (both)
    #[arg(long, requires = "soup")]
    symmetry: Option<Symmetry>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum EdgeChoice {
    Torus,
    Dead,
    Unbounded,
}

#[derive(clap::Args)]
pub struct RuleOptions {
    /// Look for rule files in this folder too. It may be given more than once
    #[arg(long = "rules", value_name = "FOLDER", value_parser = parse_folder)]
    rule_folders: Vec<PathBuf>,
}

fn parse_folder(text: &str) -> Result<PathBuf, String> {
    std::fs::read_dir(text)
        .map(|_| text.into())
        .map_err(|error| format!("this folder cannot be read: {error}"))
}

impl RuleOptions {
    /// The rule of `--rule`, whose file may be beside the pattern's, or else in the working folder.
    pub fn resolve(&self, text: Option<&str>, pattern: Option<&Path>) -> Result<Option<Resolved>, Error> {
        search_rules_in(&self.rule_folders);
        let folders = RuleFolders::default().beside(pattern.unwrap_or(Path::new("-")));
        let resolve = |text: &str| {
            Rule::resolve_with(text, &folders).map_err(|cause| {
                Error::Invalid(format!("invalid value '{}' for '--rule <RULE>': {cause}", name_of(text)))
            })
        };
        text.map(resolve).transpose()
    }
}

impl BoardOptions {
    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    /// Reads the file, if there is one.
    pub fn recipe(&self) -> Result<Recipe, Error> {
        let options = self.without_file()?;
        let rule = options.rule.as_ref().map(|found| found.rule.clone());
        let read = |path: &PathBuf| match path.to_str() {
            Some("-") => Source::of_standard_input(rule),
            _ => with_progress("Reading", |progress| Source::open(path, rule, progress)),
        };
        Ok(Recipe { source: self.file.as_ref().map(read).transpose()?, ..options })
    }

    pub fn without_file(&self) -> Result<Recipe, Error> {
        let is_unbounded = self.edges == Some(EdgeChoice::Unbounded);
        Ok(Recipe {
            size: self.size.filter(|_| !is_unbounded),
            edges: self.edges.map(|edges| if edges == EdgeChoice::Dead { Edges::Dead } else { Edges::Torus }),
            patch: self.size.filter(|_| is_unbounded),
            rule: self.folders.resolve(self.rule.as_deref(), self.file())?,
            soup: self.soup.and_then(|density| Soup::new(density, self.seed.unwrap_or(1))),
            symmetry: self.symmetry.unwrap_or_default(),
            ..Recipe::default()
        })
    }

    /// The plan of a board without a window, where its warnings are notices like any other.
    pub fn plan(&self) -> Result<Plan, Error> {
        let mut plan = self.recipe()?.plan()?;
        plan.notices.extend(plan.about.warnings.iter().cloned().map(Notice::Warning));
        Ok(plan)
    }
}

#[derive(clap::Args)]
pub struct EngineOptions {
    /// auto, gpu, cpu, hashlife or reference. auto takes the fastest for the board, as that changes
    #[arg(long, default_value = "auto")]
    pub engine: EngineChoice,
    #[command(flatten)]
    pub adapter: AdapterOption,
    /// Stop before the board and its copies take more than this, such as 500M or 8G [default: what is free]
    #[arg(long, value_name = "AMOUNT", value_parser = parse_bytes)]
    max_memory: Option<u64>,
}

impl EngineOptions {
    pub fn memory(&self) -> Memory {
        Memory::new(self.max_memory)
    }

    /// Without a window an adapter has no other use, so to name one is to ask for the GPU engine.
    pub fn headless(&self) -> Setup {
        self.headless_or(if self.adapter.adapter.is_some() { EngineChoice::GPU } else { EngineChoice::Auto })
    }

    /// With this engine in place of `auto`.
    pub fn headless_or(&self, usual: EngineChoice) -> Setup {
        let choice = if self.engine == EngineChoice::Auto { usual } else { self.engine };
        let hardware = Hardware::new(self.adapter.adapter.clone());
        let hardware =
            if choice == EngineChoice::Auto { hardware.compiling_in_background() } else { hardware };
        Setup { memory: self.memory(), ..Setup::new(hardware, choice) }
    }
}

#[derive(clap::Args)]
pub struct AdapterOption {
    /// Use the adapter that has this text in its name
    #[arg(long, value_name = "TEXT")]
    pub adapter: Option<String>,
}

/// Reads a whole number of either sign, of a size up to `most`.
pub fn parse_coordinate(text: &str, most: u64) -> Result<i64, String> {
    let (sign, size) = text.trim().strip_prefix('-').map_or((1, text), |size| (-1, size));
    parse_within(size, 0..=most).map(|size| sign * size as i64)
}

/// Reads a time of up to `most` seconds, which may have a fraction.
pub fn parse_seconds(text: &str, most: u32) -> Result<std::time::Duration, String> {
    let seconds = parse_count(text).map(|whole| whole as f64).or_else(|_| text.parse());
    let seconds = seconds.ok().filter(|seconds| (0.0..=most.into()).contains(seconds));
    seconds
        .map(std::time::Duration::from_secs_f64)
        .ok_or_else(|| format!("expected a number of seconds from 0 to the limit of {most}"))
}
