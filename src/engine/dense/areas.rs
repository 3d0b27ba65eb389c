//! Clears, inverts and moves areas for the engines whose cells are on the host.
//!
//! An area is painted a piece at a time, so no mask of it is ever whole. A move holds a copy of the live
//! cells that it moves, and of nothing else.

use super::Dense;
use super::bands::bands;
use crate::base::Progress;
use crate::engine::{EngineError, Memory, ensure_host_has};
use crate::life::{Paint, Pattern, Placement, Rect};

/// An area is painted in squares of this side.
const CHUNK: i64 = 4096;

pub fn paint_by_masks(
    engine: &mut dyn Dense,
    area: Rect,
    paint: Paint,
    progress: &Progress,
) -> Result<(), EngineError> {
    let parts = if paint == Paint::Clear { engine.shards() } else { vec![engine.world().area] };
    let parts: Vec<Rect> = parts.into_iter().filter_map(|part| part.intersection(area)).collect();
    let total: u128 = parts.iter().map(|part| part.size().cells()).sum();
    let mut done = 0;
    for chunk in parts.into_iter().flat_map(|part| part.chunks(CHUNK, CHUNK)) {
        progress.check()?;
        engine.paint(&Pattern::solid([chunk], 1), paint)?;
        done += chunk.size().cells() as u64;
        progress.report(done, total.try_into().unwrap_or(u64::MAX));
    }
    Ok(())
}

/// Nothing is changed unless there is the `memory` for the copy.
pub fn move_by_bands(
    engine: &mut dyn Dense,
    area: Rect,
    placement: Placement,
    memory: &Memory,
    progress: &Progress,
) -> Result<(), EngineError> {
    let mut claim = memory.empty_claim();
    let mut copy = Vec::new();
    let mut held = 0;
    bands(engine, Some(area), progress, |band| {
        let bytes = u128::from(band.bytes());
        held += bytes;
        copy.push(band);
        claim.resize(held)?;
        // The host has to have room for another such band before that is read.
        ensure_host_has(held + bytes, held)
    })?;
    paint_by_masks(engine, area, Paint::Clear, progress)?;
    let total = copy.len() as u64;
    for (done, band) in (0..).zip(copy) {
        progress.report_and_check(done, total)?;
        held -= u128::from(band.bytes());
        claim.shrink_to(held);
        engine.paint(&band.placed(placement), Paint::Set)?;
    }
    Ok(())
}
