//! Chooses an adapter's stepping kernel by timing them.
//!
//! The choice is kept in the user's cache folder, under a name that changes with the adapter, its
//! driver and the kernels. A file that cannot be read or written only costs another timing.

use super::{Adapter, Gpu, Variant};
use crate::engine::{EngineError, Machine, Watch, time_soup};
use crate::life::{Rule, Size};
use atomic_write_file::AtomicWriteFile;
use etcetera::BaseStrategy;
use serde_json::{Value, json};
use std::hash::BuildHasher;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

const FORMAT_VERSION: u64 = 1;

/// How long each kernel is timed, in each of the rounds. Rounds outlast a GPU's waking from idle.
const TRIAL: Duration = Duration::from_millis(30);
const ROUNDS: usize = 3;

/// Wide strips sleep in pieces twice the size, so they have to be this much faster on a young soup
/// to be as fast over a board's life.
const WIDE_HANDICAP: f64 = 1.2;

/// An adapter with its kernel, and that kernel's speed on a young soup.
#[derive(Clone)]
pub struct Tuned {
    pub gpu: Gpu,
    pub cells_per_second: f64,
}

type Choice = (Variant, f64);

pub fn tune(gpu: &Gpu) -> Result<Tuned, EngineError> {
    let choose = || time_variants(gpu).map(fastest);
    let (variant, cells_per_second) = recall_or(file_of(gpu.adapter()).as_deref(), gpu.adapter(), choose)?;
    Ok(Tuned { gpu: gpu.with_variant(variant), cells_per_second })
}

/// The kernel that was chosen for an adapter earlier.
pub fn remembered_variant(adapter: &Adapter) -> Option<Variant> {
    recall(&file_of(adapter)?).map(|(variant, _)| variant)
}

fn time_variants(gpu: &Gpu) -> Result<Vec<Choice>, EngineError> {
    let side = if gpu.adapter().is_software() { 1920 } else { 7680 };
    let time = |variant: Variant| {
        let machine = Machine::Gpu(gpu.with_variant(variant));
        time_soup(&machine, Rule::LIFE, Size::square(side), TRIAL, &Watch::default())
    };
    let (mut timed, mut failure) = (Vec::new(), None);
    for variant in [Variant::ALL; ROUNDS].concat() {
        match time(variant) {
            Ok(timing) => timed.push((variant, timing.cells_per_second())),
            // A driver may refuse one kernel and take the others.
            Err(error) => failure = Some(error),
        }
    }
    failure.filter(|_| timed.is_empty()).map_or(Ok(timed), Err)
}

fn fastest(timed: Vec<Choice>) -> Choice {
    let merit =
        |&(variant, rate): &Choice| if variant == Variant::Wide { rate / WIDE_HANDICAP } else { rate };
    timed.into_iter().max_by(|first, second| merit(first).total_cmp(&merit(second))).unwrap_or_default()
}

fn file_of(adapter: &Adapter) -> Option<PathBuf> {
    let kernels = Variant::ALL.map(|variant| variant.source(Rule::LIFE, false));
    let key = rustc_hash::FxBuildHasher.hash_one((adapter.to_string(), &adapter.driver, kernels));
    let folder = etcetera::choose_base_strategy().ok()?.cache_dir().join("cellarium");
    Some(folder.join(format!("kernel-{key:016x}.json")))
}

fn recall_or(
    file: Option<&Path>,
    adapter: &Adapter,
    choose: impl FnOnce() -> Result<Choice, EngineError>,
) -> Result<Choice, EngineError> {
    if let Some(choice) = file.and_then(recall) {
        return Ok(choice);
    }
    let choice = choose()?;
    if let Some(Err(error)) = file.map(|file| remember(file, adapter, choice)) {
        log::info!("the choice of kernel could not be kept: {error}");
    }
    Ok(choice)
}

fn recall(file: &Path) -> Option<Choice> {
    let kept: Value = serde_json::from_slice(&std::fs::read(file).ok()?).ok()?;
    let variant = Variant::ALL.into_iter().find(|variant| kept["kernel"] == variant.name())?;
    let rate = kept["cells_per_second"].as_f64().filter(|&rate| rate > 0.0)?;
    (kept["version"] == FORMAT_VERSION).then_some((variant, rate))
}

fn remember(file: &Path, adapter: &Adapter, (variant, rate): Choice) -> io::Result<()> {
    file.parent().map_or(Ok(()), std::fs::create_dir_all)?;
    let mut out = AtomicWriteFile::open(file)?;
    let kept = json!({
        "version": FORMAT_VERSION,
        "adapter": adapter.to_string(),
        "kernel": variant.name(),
        "cells_per_second": rate.round(),
    });
    writeln!(out, "{kept:#}")?;
    out.commit()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::gpu;

    #[test]
    fn the_fastest_kernel_wins_but_wide_strips_only_by_a_margin() {
        for (wide, wanted) in [(11.0, (Variant::Narrow, 10.0)), (13.0, (Variant::Wide, 13.0))] {
            assert_eq!(
                fastest(vec![(Variant::Narrow, 10.0), (Variant::Wide, wide), (Variant::ThreeInput, 3.0)]),
                wanted
            );
        }
    }

    #[test]
    fn a_choice_is_remembered_and_a_damaged_one_is_made_again() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("new folder/kernel.json");
        let choose =
            |file: &Path, variant| recall_or(Some(file), gpu().adapter(), || Ok((variant, 5.0))).unwrap().0;
        assert_eq!([choose(&file, Variant::Wide), choose(&file, Variant::Narrow)], [Variant::Wide; 2]);
        for damaged in ["", "[1]", r#"{"version": 2, "kernel": "ring-256", "cells_per_second": 5}"#] {
            std::fs::write(&file, damaged).unwrap();
            assert_eq!(choose(&file, Variant::ThreeInput), Variant::ThreeInput, "{damaged}");
        }
        assert_eq!(choose(&file.join("not in a folder"), Variant::Narrow), Variant::Narrow);
    }
}
