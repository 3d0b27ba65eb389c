//! Finds what becomes of a pattern, by stepping it until its shape comes back.
//!
//! Each generation's shape is remembered by a checksum. When one is seen again, a copy goes round once
//! more and is compared cell by cell, so a period that is reported has been proven.

use crate::base::Progress;
use crate::engine::{Engine, EngineError, Pace, advance_exactly, read_near, same_cells};
use crate::life::rule::Lattice;
use crate::life::{Cell, Cells, Edges, Grid, Paint, Pattern, Point, Region, Tally};
use dashu_int::IBig;
use rustc_hash::FxHashMap;

/// Above this population the shape is not read in each generation, so only a board that comes back
/// in the same place is recognised.
pub const MOST_MOVING_CELLS: u32 = 200_000;

const SINGLE: Pace = Pace { skip: true, step: Some(1) };

/// Generations count from where the engine was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Dies { at: u64 },
    Repeats { from: u64, period: u64, shift: Cell },
    Unsettled,
}

/// Looks at up to `most` generations. A board that repeats is left within its cycle.
pub fn fate_of(engine: &mut dyn Engine, most: u64, progress: &Progress) -> Result<Fate, EngineError> {
    // Only where every place is like any other does a shape that has moved once move on for ever.
    let grid = engine.world().grid;
    let has_triangles = engine.world().rule.lattice() == Lattice::Triangles;
    let sides = [grid.sides().width, grid.sides().height];
    let is_even = !has_triangles || sides.iter().all(|side| side % 2 == 0);
    let may_move =
        sides.map(|side| side == 0 || (is_even && matches!(grid.edges(), Edges::Torus | Edges::Shifted(..))));
    let mut seen = FxHashMap::default();
    for generation in 0..=most {
        let summary = engine.summary()?;
        let Some(bounds) = summary.bounds else { return Ok(Fate::Dies { at: generation }) };
        let is_small = summary.population <= MOST_MOVING_CELLS.into();
        let anchor =
            |axis: usize, at: &IBig| if is_small && may_move[axis] { at.clone() } else { IBig::ZERO };
        let corner = Point { x: anchor(0, &bounds.left), y: anchor(1, &bounds.top) };
        let shape = is_small.then(|| read_near(engine, &[bounds], &corner)).transpose()?;
        let checksum = shape
            .as_ref()
            .map_or_else(|| engine.checksum(), |shape| Ok(Some(Tally::of(shape).checksum())))?;
        let is_upside_down = has_triangles && (&corner.x + &corner.y) % 2 != 0;
        if let Some((from, first)) = seen.insert(
            (checksum, engine.world().is_in_second_phase(), is_upside_down),
            (generation, corner.clone()),
        ) && let Some(shift) = corner.seen_from(&first)
        {
            let period = generation - from;
            if is_back_after(engine, period, shape.map(|shape| (shape, corner.shifted(shift))), progress)? {
                return Ok(Fate::Repeats { from, period, shift });
            }
        }
        advance_exactly(engine, generation < most, SINGLE, progress)?;
        progress.report(generation, most);
    }
    Ok(Fate::Unsettled)
}

/// Whether a copy is, after a `period`, as the board is now, or else as a shape that has `moved` to a corner.
fn is_back_after(
    engine: &mut dyn Engine,
    period: u64,
    moved: Option<(Pattern, Point)>,
    progress: &Progress,
) -> Result<bool, EngineError> {
    let mut later = engine.fork(progress)?;
    advance_exactly(&mut *later, period, Pace::FREE, progress)?;
    let Some((shape, corner)) = moved else { return same_cells(engine, &mut *later, progress) };
    let bounds = later.summary()?.bounds;
    if engine.world().grid == Grid::Unbounded {
        return Ok(read_near(&mut *later, bounds.as_slice(), &corner)? == shape);
    }
    // What has moved over an edge comes back in at another.
    let moved = Cells::at(corner, shape).into_tiles(&Point::ORIGIN, u64::MAX)?;
    let mut wanted = Pattern::default();
    for (part, placement) in moved.bounds().into_iter().flat_map(|bounds| engine.world().seen_through(bounds))
    {
        wanted.paint(&moved.within(placement.rect(part)).placed(placement.inverse()), Paint::Set);
    }
    Ok(read_near(&mut *later, bounds.as_slice(), &Point::ORIGIN)? == wanted)
}

/// The shape in each of the next generations, from the present one on.
pub fn phases(engine: &mut dyn Engine, count: u64, progress: &Progress) -> Result<Vec<Pattern>, EngineError> {
    let phase = |_| {
        let bounds = engine.summary()?.bounds;
        let cells =
            read_near(engine, bounds.as_slice(), &bounds.as_ref().map(Region::corner).unwrap_or_default())?;
        advance_exactly(engine, 1u8, SINGLE, progress).map(|()| cells)
    };
    (0..count).map(phase).collect()
}
