//! Finds what a pattern is, by stepping it until its shape comes back.

use super::bands::same_cells;
use super::{Engine, EngineError, Stride, Watch, advance_by};
use crate::life::{Cell, Census, Edges, Pattern};
use rustc_hash::FxHashMap;

/// Above this population the shape is not read in each generation, so only a board that comes back
/// in the same place is recognised.
const MOST_MOVING_CELLS: u64 = 200_000;

const SINGLE: Stride = Stride { generations: 1, skip: true };

/// Generations count from where the engine was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Dies { at: u64 },
    Repeats { from: u64, period: u64, shift: Cell },
    Unsettled,
}

/// Looks at up to `most` generations. A board that repeats is left within its cycle.
pub fn fate_of(engine: &mut dyn Engine, most: u64, watch: &Watch) -> Result<Fate, EngineError> {
    // Only where every place is like any other does a shape that has moved once move on for ever.
    let world = *engine.world();
    let may_move = [world.grid.sides().width, world.grid.sides().height]
        .map(|side| side == 0 || matches!(world.edges(), Edges::Torus | Edges::Shifted(..)));
    let mut seen = FxHashMap::default();
    for generation in 0..=most {
        let census = engine.census()?;
        let Some(bounds) = census.bounds else { return Ok(Fate::Dies { at: generation }) };
        let is_small = census.population <= MOST_MOVING_CELLS;
        let [x, y] = [(0, bounds.left), (1, bounds.top)]
            .map(|(axis, at)| if is_small && may_move[axis] { at } else { 0 });
        let shape =
            is_small.then(|| engine.read(&[bounds])).transpose()?.map(|cells| cells.shifted((-x, -y)));
        let key = (shape.as_ref().map_or(census, Census::of).checksum(), engine.world().is_off_beat());
        if let Some((from, (first_x, first_y))) = seen.insert(key, (generation, (x, y))) {
            let (period, shift) = (generation - from, (x - first_x, y - first_y));
            let moved = shape.map(|shape| shape.shifted((x + shift.0, y + shift.1)));
            if is_back_after(engine, period, moved, watch)? {
                return Ok(Fate::Repeats { from, period, shift });
            }
        }
        advance_by(engine, u64::from(generation < most), SINGLE, watch)?;
        watch.report(generation, most);
    }
    Ok(Fate::Unsettled)
}

/// Checksums could agree by chance, so a copy goes round once more and is compared cell by cell.
fn is_back_after(
    engine: &mut dyn Engine,
    period: u64,
    moved: Option<Pattern>,
    watch: &Watch,
) -> Result<bool, EngineError> {
    let mut later = engine.fork(watch)?;
    advance_by(&mut *later, period, Stride::LONGEST, watch)?;
    let Some(moved) = moved else { return same_cells(engine, &mut *later, watch) };
    let mut wanted = Pattern::default();
    for (part, placement) in moved.bounds().into_iter().flat_map(|bounds| engine.world().seen_through(bounds))
    {
        wanted
            .paint(&moved.within(placement.rect(part)).placed(placement.inverse()), crate::life::Paint::Set);
    }
    let bounds = later.census()?.bounds;
    Ok(later.read(bounds.as_slice())? == wanted)
}

/// The cells in each of the next generations, from the present one on.
pub fn phases(engine: &mut dyn Engine, count: u64, watch: &Watch) -> Result<Vec<Pattern>, EngineError> {
    let phase = |_| {
        let bounds = engine.census()?.bounds;
        let cells = engine.read(bounds.as_slice())?;
        advance_by(engine, 1, SINGLE, watch).map(|()| cells)
    };
    (0..count).map(phase).collect()
}
