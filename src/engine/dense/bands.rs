//! Walks over all of a board's live cells, in bounded memory, however far apart they lie.
//!
//! Only the shards that hold something are read, in bands of whole rows from the top down. That is the
//! order in which files are written, and it is how a board gets from one engine to another.

use super::Dense;
use crate::base::Progress;
use crate::engine::EngineError;
use crate::life::Restating;
use crate::life::{Paint, Pattern, Rect, TILE};

/// A band holds about this many cells.
const BAND_CELLS: i64 = 1 << 25;

/// The regions of each band of rows that holds life within `bounds`, from the top down.
fn regions(engine: &dyn Dense, bounds: Option<Rect>) -> Vec<Vec<Rect>> {
    let mut shards: Vec<Rect> =
        engine.shards().into_iter().filter_map(|shard| shard.intersection(bounds?)).collect();
    shards.sort_unstable_by_key(|shard| (shard.top, shard.left));
    let mut bands: Vec<(i64, Vec<Rect>)> = Vec::new();
    for row in shards.chunk_by(|first, second| first.top == second.top) {
        let width: i64 = row.iter().map(|shard| shard.width()).sum();
        for rows in row[0].chunks(row[0].width(), (BAND_CELLS / width).max(TILE)) {
            let parts = row.iter().map(|&shard| Rect { top: rows.top, bottom: rows.bottom, ..shard });
            let cells = width * rows.height();
            match bands.last_mut().filter(|(held, _)| held + cells <= BAND_CELLS) {
                Some((held, band)) => {
                    *held += cells;
                    band.extend(parts);
                }
                None => bands.push((cells, parts.collect())),
            }
        }
    }
    bands.into_iter().map(|(_, band)| band).collect()
}

/// Hands `take` the live cells, whose `bounds` are known, a band of whole rows at a time.
pub fn bands<E: From<EngineError>>(
    engine: &mut dyn Dense,
    bounds: Option<Rect>,
    progress: &Progress,
    mut take: impl FnMut(Pattern) -> Result<(), E>,
) -> Result<(), E> {
    let bands = regions(engine, bounds);
    for (done, band) in (1..).zip(&bands) {
        progress.check().map_err(EngineError::from)?;
        take(engine.read(band)?)?;
        progress.report(done, bands.len() as u64);
    }
    Ok(())
}

/// Sets the cells of one engine, whose `bounds` are known, in another, with new states.
pub fn copy_cells(
    from: &mut dyn Dense,
    bounds: Option<Rect>,
    to: &mut dyn Dense,
    restating: &Restating,
    progress: &Progress,
) -> Result<(), EngineError> {
    bands(from, bounds, progress, |mut cells| {
        cells.restate(restating);
        to.paint(&cells, Paint::Set)
    })
}
