//! Chooses an adapter's stepping kernel by timing them.
//!
//! The choice is kept in the user's cache folder, under a name that changes with the adapter, its
//! driver and the kernels. A file that cannot be read or written only costs another timing.
//! A timing that was noisy is repeated at the next start, and any is after a month.

use super::{Adapter, Gpu, Variant, cache_folder};
use crate::engine::{EngineError, LONGEST_PASS, Machine, Watch, time_soup};
use crate::life::{Rule, Size};
use atomic_write_file::AtomicWriteFile;
use serde_json::{Value, json};
use std::hash::BuildHasher;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

const FORMAT_VERSION: u64 = 2;

/// How long each kernel is timed, in each of the rounds. Rounds outlast a GPU's waking from idle.
const TRIAL: Duration = Duration::from_millis(30);
const ROUNDS: usize = 3;

/// A board loads an adapter once a pass over it takes this long. Its side is doubled until then.
const LOADED_PASS: Duration = Duration::from_millis(2);
const SIDES: [u64; 5] = [1920, 3840, 7680, 15_360, 30_720];

/// A timing is steady if the two best rounds of every kernel are within this ratio.
const STEADY: f64 = 1.15;
/// On a machine that is never quiet, the best of this many timings has to do.
const MOST_TIMINGS: u64 = 3;
const SHELF_LIFE: Duration = Duration::from_secs(30 * 24 * 3600);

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

/// What is remembered of an adapter.
struct Kept {
    choice: Choice,
    /// How many more times it may be timed again, for want of a steady timing.
    retries: u64,
}

/// A timing that `is_disturbed` by other work counts as noisy, however steady it is.
pub fn tune(gpu: &Gpu, is_disturbed: bool) -> Result<Tuned, EngineError> {
    let time = || time_variants(gpu);
    let (variant, cells_per_second) =
        recall_or(file_of(gpu.adapter()).as_deref(), gpu.adapter(), is_disturbed, time)?;
    Ok(Tuned { gpu: gpu.with_variant(variant), cells_per_second })
}

/// The kernel that was chosen for an adapter earlier.
pub fn remembered_variant(adapter: &Adapter) -> Option<Variant> {
    recall(&file_of(adapter)?).map(|kept| kept.choice.0)
}

/// The cells a second of an adapter's kernel now, on a board that is large enough to load it.
pub fn speed_of(gpu: &Gpu) -> Result<f64, EngineError> {
    loading_side(|side| rate_on(gpu, side)).map(|(_, rate)| rate)
}

fn rate_on(gpu: &Gpu, side: u64) -> Result<f64, EngineError> {
    let timing =
        time_soup(&Machine::Gpu(gpu.clone()), Rule::LIFE, Size::square(side), TRIAL, &Watch::default());
    timing.map(|timing| timing.cells_per_second())
}

/// The smallest board that loads an adapter, or else the largest that it has room for, and its speed there.
fn loading_side(rate_on: impl Fn(u64) -> Result<f64, EngineError>) -> Result<(u64, f64), EngineError> {
    let mut found = (SIDES[0], rate_on(SIDES[0])?);
    for &larger in &SIDES[1..] {
        let (side, rate) = found;
        if (side * side * u64::from(LONGEST_PASS)) as f64 / rate >= LOADED_PASS.as_secs_f64() {
            break;
        }
        match rate_on(larger) {
            Err(error) if error.is_lack_of_room() => break,
            rate => found = (larger, rate?),
        }
    }
    Ok(found)
}

fn time_variants(gpu: &Gpu) -> Result<Vec<Choice>, EngineError> {
    let (mut side, mut timed, mut failure) = (None, Vec::new(), None);
    for variant in [Variant::ALL; ROUNDS].concat() {
        let rate_on = |side| rate_on(&gpu.with_variant(variant), side);
        match side.map_or_else(|| loading_side(rate_on), |side| Ok((side, rate_on(side)?))) {
            Ok((used, rate)) => {
                side = Some(used);
                timed.push((variant, rate));
            }
            // A driver may refuse one kernel and take the others.
            Err(error) => failure = Some(error),
        }
    }
    failure.filter(|_| timed.is_empty()).map_or(Ok(timed), Err)
}

fn is_steady(timed: &[Choice]) -> bool {
    Variant::ALL.into_iter().all(|variant| {
        let mut rates: Vec<f64> =
            timed.iter().filter(|timing| timing.0 == variant).map(|timing| timing.1).collect();
        rates.sort_by(f64::total_cmp);
        rates.last_chunk().is_none_or(|[second, best]| second * STEADY >= *best)
    })
}

fn fastest(timed: Vec<Choice>) -> Choice {
    let merit =
        |&(variant, rate): &Choice| if variant == Variant::Wide { rate / WIDE_HANDICAP } else { rate };
    timed.into_iter().max_by(|first, second| merit(first).total_cmp(&merit(second))).unwrap_or_default()
}

fn file_of(adapter: &Adapter) -> Option<PathBuf> {
    let kernels = Variant::ALL.map(|variant| variant.source(Rule::LIFE, false));
    let key = rustc_hash::FxBuildHasher.hash_one((adapter.to_string(), &adapter.driver, kernels));
    Some(cache_folder()?.join(format!("kernel-{key:016x}.json")))
}

fn recall_or(
    file: Option<&Path>,
    adapter: &Adapter,
    is_disturbed: bool,
    time: impl FnOnce() -> Result<Vec<Choice>, EngineError>,
) -> Result<Choice, EngineError> {
    let earlier = file.and_then(recall);
    if let Some(Kept { choice, retries: 0 }) = earlier {
        return Ok(choice);
    }
    let mut timed = time()?;
    let retries = if !is_disturbed && is_steady(&timed) {
        0
    } else {
        earlier.as_ref().map_or(MOST_TIMINGS, |kept| kept.retries) - 1
    };
    // Noise only ever slows a kernel down, so the best that has been seen counts.
    timed.extend(earlier.map(|kept| kept.choice));
    let choice = fastest(timed);
    if let Some(Err(error)) = file.map(|file| remember(file, adapter, Kept { choice, retries })) {
        log::info!("the choice of kernel could not be kept: {error}");
    }
    Ok(choice)
}

fn recall(file: &Path) -> Option<Kept> {
    let age = file.metadata().ok()?.modified().ok()?.elapsed().unwrap_or_default();
    let kept: Value = serde_json::from_slice(&std::fs::read(file).ok()?).ok()?;
    let variant = Variant::ALL.into_iter().find(|variant| kept["kernel"] == variant.name())?;
    let rate = kept["cells_per_second"].as_f64().filter(|&rate| rate > 0.0)?;
    let retries = kept["retries"].as_u64()?;
    (kept["version"] == FORMAT_VERSION && age < SHELF_LIFE)
        .then_some(Kept { choice: (variant, rate), retries })
}

fn remember(
    file: &Path,
    adapter: &Adapter,
    Kept { choice: (variant, rate), retries }: Kept,
) -> io::Result<()> {
    file.parent().map_or(Ok(()), std::fs::create_dir_all)?;
    let mut out = AtomicWriteFile::open(file)?;
    let kept = json!({
        "version": FORMAT_VERSION,
        "adapter": adapter.to_string(),
        "kernel": variant.name(),
        "cells_per_second": rate.round(),
        "retries": retries,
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
    fn the_board_grows_until_it_loads_the_adapter_or_has_no_room() {
        let side = |peak: f64, most: u64| {
            let no_room = EngineError::TooLongForGpu(Size::square(most));
            loading_side(|side| if side > most { Err(no_room.clone()) } else { Ok(peak) }).unwrap().0
        };
        assert_eq!([1e10, 1e12, 1e13].map(|peak| side(peak, u64::MAX)), [1920, 15_360, 30_720]);
        assert_eq!(side(1e13, 8000), 7680);
    }

    #[test]
    fn a_noisy_or_an_old_timing_is_made_again() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("kernel.json");
        let noisy = |rate| {
            let time = || Ok(vec![(Variant::Narrow, 1.0), (Variant::Narrow, rate)]);
            recall_or(Some(&file), gpu().adapter(), false, time).unwrap().1
        };
        assert_eq!([5.0, 7.0, 6.0, 9.0].map(noisy), [5.0, 7.0, 7.0, 7.0]);
        let opened = std::fs::File::options().write(true).open(&file).unwrap();
        opened.set_modified(std::time::SystemTime::now() - SHELF_LIFE).unwrap();
        assert_eq!([1.0, 9.0].map(noisy), [1.0, 1.0]);
    }

    #[test]
    fn a_choice_is_remembered_and_a_damaged_one_is_made_again() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("new folder/kernel.json");
        let choose = |file: &Path, variant| {
            recall_or(Some(file), gpu().adapter(), false, || Ok(vec![(variant, 5.0)])).unwrap().0
        };
        assert_eq!([choose(&file, Variant::Wide), choose(&file, Variant::Narrow)], [Variant::Wide; 2]);
        for damaged in
            ["", "[1]", r#"{"version": 3, "kernel": "ring-256", "cells_per_second": 5, "retries": 0}"#]
        {
            std::fs::write(&file, damaged).unwrap();
            assert_eq!(choose(&file, Variant::ThreeInput), Variant::ThreeInput, "{damaged}");
        }
        assert_eq!(choose(&file.join("not in a folder"), Variant::Narrow), Variant::Narrow);
    }
}
