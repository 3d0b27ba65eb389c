//! Runs an engine beside the reference and compares their cells after every pass.

mod oracle;
mod samples;
#[cfg(test)]
mod tests;

pub use oracle::{Last, room};
pub use samples::{MAX_SAMPLES, SAMPLE_SIDE};

use super::{Engine, EngineError, LONGEST_ODD_PASS, LONGEST_PASS, Stride, Watch, advance_by};
use crate::life::amount::{counted, grouped};
use crate::life::{Cell, Edit, Paint, Pattern, Rect};
use oracle::Oracle;
use std::sync::Arc;
use std::time::Instant;

/// The windows of a check in passing.
const SPOTS: usize = 6;

/// The passes of one length in a row. Nothing sleeps until the third.
const PASSES_ALIKE: usize = 5;

/// What to check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Check {
    pub generations: u64,
    /// How many random windows to check besides the fixed ones. `None` checks every cell.
    pub samples: Option<u32>,
    pub flip: Option<Flip>,
}

/// A fault planted on the engine's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flip {
    pub cell: Cell,
    /// Generations from the start.
    pub after: u64,
}

/// What a check found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    /// Generations from the start to the end, or to the first difference.
    pub generations: u64,
    /// The distinct cells that each comparison covers. On an unbounded grid, where all of it is
    /// compared, the most that the reference has held.
    pub cells_compared: u64,
    /// How many of them were alive at the start. Samples of a sparse board may hold none.
    pub live_cells: u64,
    /// How many windows those lie in, if the check was sampled.
    pub windows: Option<usize>,
    pub mismatch: Option<Mismatch>,
    pub last: Arc<Last>,
}

impl Report {
    /// Which cells were compared, for a person.
    pub fn coverage(&self) -> String {
        let cells = counted(self.cells_compared, "cell");
        match self.windows {
            Some(windows) => {
                format!("{cells} ({} alive) in {}", grouped(self.live_cells), counted(windows, "window"))
            }
            None => format!("the whole board, {cells},"),
        }
    }
}

/// The compared cells that differ, in the first generation in which any does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mismatch {
    /// The first in reading order.
    pub first: Cell,
    /// Occupied in the engine, but empty or in another state in the reference.
    pub extra: Pattern,
    /// Occupied in the reference only.
    pub missing: Pattern,
}

impl Mismatch {
    pub fn differing_cells(&self) -> u64 {
        self.extra.population() + self.missing.population()
    }

    fn between(actual: &Pattern, expected: &Pattern) -> Option<Self> {
        if actual == expected {
            return None;
        }
        let wrong = actual.clone().difference(expected);
        let first = wrong.cells().min_by_key(|&(x, y)| (y, x))?;
        let extra: Pattern = wrong.cells().filter(|&cell| actual.contains(cell)).collect();
        Some(Self { first, missing: wrong.difference(&extra), extra })
    }
}

/// Tells what some regions of a board should hold.
pub type Start<'a> = &'a dyn Fn(&[Rect]) -> Result<Pattern, EngineError>;

/// Checks `engine` from its present board. It is left at the generation that the report names.
///
/// With a `start`, that board is compared with it first.
pub fn verify(
    engine: &mut dyn Engine,
    check: Check,
    start: Option<Start<'_>>,
    watch: &Watch,
) -> Result<Report, EngineError> {
    let (mut oracle, loaded) = Oracle::new(engine, check)?;
    let live_cells = loaded.population();
    let expected = start.map(|start| start(oracle.windows())).transpose()?;
    let mut mismatch = expected.and_then(|expected| Mismatch::between(&loaded, &expected));
    drop(loaded);
    let mut done = 0;
    let longest = Stride::LONGEST.on(engine.world()).generations;
    // Headless runs use the one length and the window the other.
    let mut lengths = [LONGEST_PASS, LONGEST_ODD_PASS]
        .map(|length| [u64::from(length.min(longest)); PASSES_ALIKE])
        .concat();

    while mismatch.is_none() {
        let flip = check.flip.filter(|flip| flip.after >= done);
        if let Some(flip) = flip.filter(|flip| flip.after == done) {
            let expected = oracle.predict(engine, 0, watch)?;
            engine.edit(&Edit { cells: [flip.cell].into_iter().collect(), paint: Paint::Flip })?;
            mismatch = compare(engine, &mut oracle, expected)?;
        }
        if mismatch.is_some() || done == check.generations {
            break;
        }
        let stop = flip
            .map(|flip| flip.after)
            .filter(|&after| after > done)
            .unwrap_or(u64::MAX)
            .min(check.generations);
        let mut length = lengths[0].min(stop - done);
        lengths.rotate_left(1);
        if let Some(found) = compare_pass(engine, &mut oracle, length, Stride::LONGEST, watch)? {
            let earliest;
            (length, earliest) = narrow(engine, &mut oracle, length, found, watch)?;
            mismatch = Some(earliest);
        }
        done += length;
        watch.report(done, check.generations);
    }
    Ok(Report {
        generations: done,
        cells_compared: oracle.cells_compared(),
        live_cells,
        windows: check.samples.map(|_| oracle.windows().len()),
        mismatch,
        last: Arc::new(oracle.last),
    })
}

/// Advances one pass, and checks a few random windows within the bounds of `life`. It takes
/// milliseconds on any board, and wakes nothing if the stride is the one that the board plays at.
pub fn spot_check(
    engine: &mut dyn Engine,
    stride: Stride,
    life: Rect,
    dice: &mut fastrand::Rng,
) -> Result<Report, EngineError> {
    let (stride, board) = (stride.on(engine.world()), engine.world().area);
    let blocks = life.in_blocks(SAMPLE_SIDE, SAMPLE_SIDE);
    let places: std::collections::BTreeSet<Cell> = (0..SPOTS)
        .map(|_| (dice.i64(blocks.left..blocks.right), dice.i64(blocks.top..blocks.bottom)))
        .collect();
    let window = |place: Cell| Rect::of_cell(place).in_cells(SAMPLE_SIDE, SAMPLE_SIDE).intersection(board);
    let mut oracle = Oracle::of_windows(places.into_iter().filter_map(window).collect());
    let generations = stride.generations.into();
    let mismatch = compare_pass(engine, &mut oracle, generations, stride, &Watch::default())?;
    Ok(Report {
        generations,
        cells_compared: oracle.cells_compared(),
        live_cells: oracle.last.cells[1].population(),
        windows: Some(oracle.windows().len()),
        mismatch,
        last: Arc::new(oracle.last),
    })
}

fn compare(
    engine: &mut dyn Engine,
    oracle: &mut Oracle,
    expected: Pattern,
) -> Result<Option<Mismatch>, EngineError> {
    oracle.last.cells = [engine.read(oracle.windows())?, expected];
    Ok(Mismatch::between(&oracle.last.cells[0], &oracle.last.cells[1]))
}

/// Advances both sides by one pass and compares them.
fn compare_pass(
    engine: &mut dyn Engine,
    oracle: &mut Oracle,
    length: u64,
    stride: Stride,
    watch: &Watch,
) -> Result<Option<Mismatch>, EngineError> {
    oracle.last.cells = Default::default();
    let start = Instant::now();
    let expected = oracle.predict(engine, length, watch)?;
    let between = Instant::now();
    advance_by(engine, length, stride, watch)?;
    oracle.last.took[0] += between.elapsed();
    oracle.last.took[1] += between - start;
    oracle.last.generations += length;
    compare(engine, oracle, expected)
}

/// Repeats a pass that went wrong with ever more generations, to find the fewest that do.
/// Bisection would not work, since a wrong cell often heals.
fn narrow(
    engine: &mut dyn Engine,
    oracle: &mut Oracle,
    length: u64,
    found: Mismatch,
    watch: &Watch,
) -> Result<(u64, Mismatch), EngineError> {
    for shorter in 1..=length {
        if !engine.retract() {
            break;
        }
        oracle.restart(engine)?;
        if let Some(earlier) = compare_pass(engine, oracle, shorter, Stride::LONGEST, watch)? {
            return Ok((shorter, earlier));
        }
    }
    // A fault that does not come back is a fault all the same.
    Ok((length, found))
}
