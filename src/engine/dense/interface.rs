//! What the engines that store cells one by one have in common.
//!
//! They count in machine integers, advance in passes and keep their cells in shards. None of that is
//! seen outside `engine`: `adapter` makes any of them into an `Engine`.

use super::Stride;
use crate::base::Progress;
use crate::engine::{EngineError, NearView, Picture};
use crate::life::{Edit, Paint, Pattern, Placement, Rect, Rule, Soup, Tally, World};
use std::time::Duration;

/// An engine that stores cells one by one. Every operation is in bulk and in Golly's coordinates, and
/// returns when its work is done.
pub trait Dense: Send {
    fn world(&self) -> &World;

    /// Replaces every cell: with the soup within `area`, and with dead cells around it.
    fn fill(&mut self, soup: Soup, area: Rect, progress: &Progress) -> Result<(), EngineError>;

    /// Cells that are off the board are ignored. One that fails for want of memory has changed nothing.
    fn paint(&mut self, cells: &Pattern, paint: Paint) -> Result<(), EngineError>;

    fn edit(&mut self, edit: &Edit) -> Result<(), EngineError> {
        self.paint(&edit.cells, edit.paint)
    }

    /// Clears or flips every cell of an area of the board.
    fn paint_area(&mut self, area: Rect, paint: Paint, progress: &Progress) -> Result<(), EngineError>;

    /// Takes the cells of an area of the board, and lays them over what is in their new place.
    fn move_area(&mut self, area: Rect, placement: Placement, progress: &Progress)
    -> Result<(), EngineError>;

    /// Changes to a rule with as many states, if both have `neighbours` or are the same, at an even or an odd generation.
    fn set_rule(&mut self, rule: Rule, is_odd: bool) -> Result<(), EngineError>;

    /// Advances up to `generations`, and returns how many it finished.
    ///
    /// It returns soon after `budget` is spent, even in mid-pass. The board then still shows the
    /// last finished pass, and the next call with the same stride carries on. A call that fails
    /// for want of memory has not advanced at all. One for 0 generations gets any compiling done.
    fn advance(&mut self, generations: u64, stride: Stride, budget: Duration) -> Result<u64, EngineError>;

    /// The passes that it makes when these are asked for.
    fn stride_for(&self, wanted: Stride) -> Stride {
        wanted.on(self.world())
    }

    /// Takes back the last pass, if that was the last change and the engine still can.
    fn retract(&mut self) -> bool;

    fn tally(&mut self) -> Result<Tally, EngineError>;

    /// The same, but that the sums may be left out.
    fn count(&mut self) -> Result<Tally, EngineError> {
        self.tally()
    }

    fn bounds(&mut self) -> Result<Option<Rect>, EngineError> {
        Ok(self.count()?.bounds)
    }

    /// The cells in any of the regions.
    fn read(&mut self, regions: &[Rect]) -> Result<Pattern, EngineError>;

    /// The density of life in a view, or `None` if it misses the board.
    fn picture(&mut self, view: NearView) -> Result<Option<Picture>, EngineError>;

    /// Areas that do not overlap and that cover what is not asleep.
    fn awake(&mut self) -> Result<Vec<Rect>, EngineError>;

    /// An independent copy, which counts against the same memory.
    fn fork(&mut self, progress: &Progress) -> Result<Box<dyn Dense>, EngineError>;

    /// The pieces in which the live cells are stored. Faults are likeliest where they meet.
    /// Two of them share all of their rows or none.
    fn shards(&self) -> Vec<Rect>;

    /// The memory that the cells take.
    fn bytes(&self) -> u128;
}

/// A dense engine that stores every cell of its area, and so needs a `GrowingBox` on an unbounded grid.
pub trait Flat: Dense + Sized + 'static {
    /// An empty board like this one over another area. It counts against the same memory.
    fn blank(&self, area: Rect) -> Result<Self, EngineError>;

    /// `Dense::fork`, with its type known.
    fn copy(&mut self, progress: &Progress) -> Result<Self, EngineError>;

    /// Lays the cells in `area` of a board that this is a blank of over its own.
    fn lay(
        &mut self,
        from: &mut Self,
        area: Rect,
        placement: Placement,
        progress: &Progress,
    ) -> Result<(), EngineError>;

    /// The bounds of the life in an area.
    fn bounds_in(&mut self, area: Rect) -> Result<Option<Rect>, EngineError>;
}

/// Advances exactly `generations`, unless cancelled.
pub fn advance_by(
    engine: &mut dyn Dense,
    generations: u64,
    stride: Stride,
    progress: &Progress,
) -> Result<(), EngineError> {
    let mut done = 0;
    while done < generations {
        progress.check()?;
        done += engine.advance(generations - done, stride, Duration::from_millis(20))?;
    }
    Ok(())
}
