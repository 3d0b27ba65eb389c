//! Chooses an adapter's stepping kernel by timing them.
//!
//! The choice is kept in the user's cache folder, under a name that changes with the adapter, its
//! driver and the kernels. A file that cannot be read or written only costs another timing.
//! A timing that was noisy is repeated at the next start, and any is after a month.

use super::pipeline_cache::cache_folder;
use super::{Adapter, Gpu, Latency, Variant};
use crate::base::Progress;
use crate::engine::dense::LONGEST_PASS;
use crate::engine::{EngineError, Factory, Memory, time_soup};
use crate::life::{Edges, Rule, Size, World};
use atomic_write_file::AtomicWriteFile;
use serde::{Deserialize, Serialize};
use std::hash::BuildHasher;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

const FORMAT_VERSION: u64 = 3;

/// How long each kernel is timed, in each of the rounds. Rounds outlast a GPU's waking from idle.
const TRIAL: Duration = Duration::from_millis(30);
const ROUNDS: usize = 3;

/// A board loads an adapter once a pass over it takes this long. Its side is doubled until then.
const LOADED_PASS: Duration = Duration::from_millis(2);
const SIDES: [u64; 5] = [1920, 3840, 7680, 15_360, 30_720];

/// A board on which a pass takes as little time as it can, and how often that is counted.
const TINY: Size = Size::square(64);
const COUNTS: usize = 8;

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
    pub(in crate::engine) latency: Latency,
}

type Choice = (Variant, f64);

/// Every timing of every kernel, and the adapter's latency.
type Timings = (Vec<Choice>, Latency);

/// What is remembered of an adapter, as its file has it.
#[derive(Serialize, Deserialize)]
struct Record {
    version: u64,
    /// For a person who opens the file.
    adapter: String,
    kernel: Variant,
    cells_per_second: f64,
    latency: Latency,
    /// How many more times it may be timed again, for want of a steady timing.
    retries: u64,
}

/// A timing that `is_disturbed` by other work counts as noisy, however steady it is.
pub fn tune(gpu: &Gpu, is_disturbed: bool) -> Result<Tuned, EngineError> {
    let time = || {
        let timed = time_variants(gpu)?;
        let latency = time_latency(&gpu.with_variant(fastest(&timed).0))?;
        Ok((timed, latency))
    };
    let Record { kernel, cells_per_second, latency, .. } =
        recall_or(file_of(gpu.adapter()).as_deref(), gpu.adapter(), is_disturbed, time)?;
    Ok(Tuned { gpu: gpu.with_variant(kernel), cells_per_second, latency })
}

/// The kernel that was chosen for an adapter earlier.
pub fn remembered_variant(adapter: &Adapter) -> Option<Variant> {
    recall(&file_of(adapter)?).map(|record| record.kernel)
}

/// The cells a second of an adapter's kernel now, on a board that is large enough to load it.
pub fn speed_of(gpu: &Gpu) -> Result<f64, EngineError> {
    loading_side(|side| rate_on(gpu, side)).map(|(_, rate)| rate)
}

fn rate_on(gpu: &Gpu, side: u64) -> Result<f64, EngineError> {
    let timing =
        time_soup(&Factory::Gpu(gpu.clone()), Rule::LIFE, Size::square(side), TRIAL, &Progress::default());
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
            Err(error) if error.is_out_of_space() => break,
            rate => found = (larger, rate?),
        }
    }
    Ok(found)
}

fn time_variants(gpu: &Gpu) -> Result<Vec<Choice>, EngineError> {
    let mut side = None;
    let mut timed = Vec::new();
    let mut failure = None;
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

fn time_latency(gpu: &Gpu) -> Result<Latency, EngineError> {
    let factory = Factory::Gpu(gpu.clone());
    let timing = time_soup(&factory, Rule::LIFE, TINY, TRIAL, &Progress::default())?;
    let mut board =
        factory.create(World::bounded(Rule::LIFE, TINY, Edges::Torus), None, &Memory::default())?;
    let mut count = Duration::MAX;
    for _ in 0..COUNTS {
        let start = Instant::now();
        board.tally()?;
        count = count.min(start.elapsed());
    }
    let passes = timing.generations as f64 / f64::from(LONGEST_PASS);
    // A count is one trip for the kernel, and one for its totals.
    Ok(Latency { pass: timing.took.as_secs_f64() / passes, round_trip: count.as_secs_f64() / 2.0 })
}

fn is_steady(timed: &[Choice]) -> bool {
    Variant::ALL.into_iter().all(|variant| {
        let mut rates: Vec<f64> =
            timed.iter().filter(|timing| timing.0 == variant).map(|timing| timing.1).collect();
        rates.sort_by(f64::total_cmp);
        rates.last_chunk().is_none_or(|[second, best]| second * STEADY >= *best)
    })
}

fn fastest(timed: &[Choice]) -> Choice {
    let merit =
        |&(variant, rate): &Choice| if variant == Variant::Wide { rate / WIDE_HANDICAP } else { rate };
    timed.iter().copied().max_by(|first, second| merit(first).total_cmp(&merit(second))).unwrap_or_default()
}

fn file_of(adapter: &Adapter) -> Option<PathBuf> {
    let kernels =
        super::shaders_of(&Rule::LIFE, false).into_iter().map(|shader| shader.source).collect::<String>();
    let key = rustc_hash::FxBuildHasher.hash_one((adapter.to_string(), &adapter.driver, kernels));
    Some(cache_folder()?.join(format!("kernel-{key:016x}.json")))
}

fn recall_or(
    file: Option<&Path>,
    adapter: &Adapter,
    is_disturbed: bool,
    time: impl FnOnce() -> Result<Timings, EngineError>,
) -> Result<Record, EngineError> {
    let earlier = match file.and_then(recall) {
        Some(record) if record.retries == 0 => return Ok(record),
        earlier => earlier,
    };
    let (mut timed, mut latency) = time()?;
    let is_final = !is_disturbed && is_steady(&timed);
    let retries =
        if is_final { 0 } else { earlier.as_ref().map_or(MOST_TIMINGS, |record| record.retries) - 1 };
    // Noise only ever slows a kernel down, so the best that has been seen counts.
    if let Some(earlier) = earlier {
        timed.push((earlier.kernel, earlier.cells_per_second));
        latency = latency.least_of(earlier.latency);
    }
    let (kernel, cells_per_second) = fastest(&timed);
    let record = Record {
        version: FORMAT_VERSION,
        adapter: adapter.to_string(),
        kernel,
        cells_per_second,
        latency,
        retries,
    };
    if let Some(Err(error)) = file.map(|file| remember(file, &record)) {
        log::info!("the choice of kernel could not be kept: {error}");
    }
    Ok(record)
}

fn recall(file: &Path) -> Option<Record> {
    let age = file.metadata().ok()?.modified().ok()?.elapsed().unwrap_or_default();
    let record: Record = serde_json::from_slice(&std::fs::read(file).ok()?).ok()?;
    let is_sane =
        record.cells_per_second > 0.0 && record.latency.pass >= 0.0 && record.latency.round_trip >= 0.0;
    (record.version == FORMAT_VERSION && age < SHELF_LIFE && is_sane).then_some(record)
}

fn remember(file: &Path, record: &Record) -> io::Result<()> {
    file.parent().map_or(Ok(()), std::fs::create_dir_all)?;
    let mut out = AtomicWriteFile::open(file)?;
    writeln!(out, "{}", serde_json::to_string_pretty(record)?)?;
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
                fastest(&[(Variant::Narrow, 10.0), (Variant::Wide, wide), (Variant::ThreeInput, 3.0)]),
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
    fn a_kernel_is_kept_under_its_name() {
        for variant in Variant::ALL {
            assert_eq!(serde_json::to_value(variant).unwrap(), variant.name());
        }
    }

    #[test]
    fn a_tiny_board_takes_some_time() {
        let Latency { pass, round_trip } = time_latency(gpu()).unwrap();
        assert!(pass.is_normal() && round_trip.is_normal());
    }

    #[test]
    fn a_noisy_or_an_old_timing_is_made_again() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("kernel.json");
        let noisy = |rate| {
            let time = || Ok((vec![(Variant::Narrow, 1.0), (Variant::Narrow, rate)], Latency::LEAST));
            recall_or(Some(&file), gpu().adapter(), false, time).unwrap().cells_per_second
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
            recall_or(Some(file), gpu().adapter(), false, || Ok((vec![(variant, 5.0)], Latency::LEAST)))
                .unwrap()
                .kernel
        };
        assert_eq!([choose(&file, Variant::Wide), choose(&file, Variant::Narrow)], [Variant::Wide; 2]);
        let good = std::fs::read_to_string(&file).unwrap();
        let newer = good.replace(&format!("\"version\": {FORMAT_VERSION}"), "\"version\": 99");
        for damaged in
            ["", "[1]", &newer, &good.replace(Variant::Wide.name(), "ring-9"), &good.replace("5.0", "-5.0")]
        {
            std::fs::write(&file, damaged).unwrap();
            assert_eq!(choose(&file, Variant::ThreeInput), Variant::ThreeInput, "{damaged}");
        }
        assert_eq!(choose(&file.join("not in a folder"), Variant::Narrow), Variant::Narrow);
    }
}
