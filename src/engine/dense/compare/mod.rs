//! Runs an engine beside the reference and compares their cells after every pass.
//!
//! The passes are of the lengths that real runs use, and enough alike in a row for regions to fall
//! asleep. On a difference the pass is taken back and repeated shorter, to find the first generation
//! that is wrong.

mod oracle;
mod samples;
#[cfg(test)]
mod tests;

use super::{Dense, LONGEST_ODD_PASS, LONGEST_PASS, Stride, advance_by};
use crate::base::Progress;
use crate::engine::{Check, Comparison, EngineError, Memory, Mismatch, Report, SAMPLE_SIDE, Start};
use crate::life::{Cell, Edit, Paint, Pattern, Rect};
use oracle::Oracle;
use std::sync::Arc;
use std::time::Instant;

/// The windows of a check in passing.
const SPOTS: usize = 6;

/// The passes of one length in a row. Nothing sleeps until the third.
const PASSES_ALIKE: usize = 5;

pub fn compare(
    engine: &mut dyn Dense,
    comparison: Comparison<'_>,
    memory: &Memory,
    progress: &Progress,
) -> Result<Report, EngineError> {
    match comparison {
        Comparison::Run { check, start } => verify(engine, check, start, memory, progress),
        Comparison::InPassing { pace, within, rng } => {
            let life = within.within(engine.world().area).unwrap_or(Rect::of_cell((0, 0)));
            spot_check(engine, Stride::of(pace), life, rng)
        }
    }
}

/// Checks `engine` from its present board. It is left at the generation that the report names.
///
/// With a `start`, that board is compared with it first.
pub fn verify(
    engine: &mut dyn Dense,
    check: Check,
    start: Option<Start<'_>>,
    memory: &Memory,
    progress: &Progress,
) -> Result<Report, EngineError> {
    let (mut oracle, loaded) = Oracle::new(engine, check, memory)?;
    let live_cells = loaded.population();
    let expected = start.map(|start| start(oracle.windows())).transpose()?;
    let mut mismatch = expected.and_then(|expected| Mismatch::between(&loaded, &expected));
    drop(loaded);
    let mut done = 0;
    let longest = engine.stride_for(Stride::LONGEST).generations;
    // Headless runs use the one length and the window the other.
    let mut lengths = [LONGEST_PASS, LONGEST_ODD_PASS]
        .map(|length| [u64::from(length.min(longest)); PASSES_ALIKE])
        .concat();

    while mismatch.is_none() {
        let flip = check.flip.filter(|flip| flip.after >= done);
        if let Some(flip) = flip.filter(|flip| flip.after == done) {
            let expected = oracle.predict(engine, 0, progress)?;
            engine.edit(&Edit { cells: [flip.cell].into_iter().collect(), paint: Paint::Flip })?;
            mismatch = compare_cells(engine, &mut oracle, expected)?;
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
        if let Some(found) = compare_pass(engine, &mut oracle, length, Stride::LONGEST, progress)? {
            let earliest;
            (length, earliest) = narrow(engine, &mut oracle, length, found, progress)?;
            mismatch = Some(earliest);
        }
        done += length;
        progress.report(done, check.generations);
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
    engine: &mut dyn Dense,
    stride: Stride,
    life: Rect,
    rng: &mut fastrand::Rng,
) -> Result<Report, EngineError> {
    let stride = engine.stride_for(stride);
    let board = engine.world().area;
    let blocks = life.in_blocks(SAMPLE_SIDE, SAMPLE_SIDE);
    let places: std::collections::BTreeSet<Cell> = (0..SPOTS)
        .map(|_| (rng.i64(blocks.left..blocks.right), rng.i64(blocks.top..blocks.bottom)))
        .collect();
    let window = |place: Cell| Rect::of_cell(place).in_cells(SAMPLE_SIDE, SAMPLE_SIDE).intersection(board);
    let mut oracle = Oracle::of_windows(places.into_iter().filter_map(window).collect());
    let generations = stride.generations.into();
    let mismatch = compare_pass(engine, &mut oracle, generations, stride, &Progress::default())?;
    Ok(Report {
        generations,
        cells_compared: oracle.cells_compared(),
        live_cells: oracle.last.cells[1].population(),
        windows: Some(oracle.windows().len()),
        mismatch,
        last: Arc::new(oracle.last),
    })
}

fn compare_cells(
    engine: &mut dyn Dense,
    oracle: &mut Oracle,
    expected: Pattern,
) -> Result<Option<Mismatch>, EngineError> {
    oracle.last.cells = [engine.read(oracle.windows())?, expected];
    oracle.last.windows = oracle.windows().to_vec();
    Ok(Mismatch::between(&oracle.last.cells[0], &oracle.last.cells[1]))
}

/// Advances both sides by one pass and compares them.
fn compare_pass(
    engine: &mut dyn Dense,
    oracle: &mut Oracle,
    length: u64,
    stride: Stride,
    progress: &Progress,
) -> Result<Option<Mismatch>, EngineError> {
    oracle.last.cells = Default::default();
    let start = Instant::now();
    let expected = oracle.predict(engine, length, progress)?;
    let between = Instant::now();
    advance_by(engine, length, stride, progress)?;
    oracle.last.took[0] += between.elapsed();
    oracle.last.took[1] += between - start;
    oracle.last.generations += length;
    compare_cells(engine, oracle, expected)
}

/// Repeats a pass that went wrong with ever more generations, to find the fewest that do.
/// Bisection would not work, since a wrong cell often heals.
fn narrow(
    engine: &mut dyn Dense,
    oracle: &mut Oracle,
    length: u64,
    found: Mismatch,
    progress: &Progress,
) -> Result<(u64, Mismatch), EngineError> {
    for shorter in 1..=length {
        if !engine.retract() {
            break;
        }
        oracle.restart(engine)?;
        if let Some(earlier) = compare_pass(engine, oracle, shorter, Stride::LONGEST, progress)? {
            return Ok((shorter, earlier));
        }
    }
    // A fault that does not come back is a fault all the same.
    Ok((length, found))
}
