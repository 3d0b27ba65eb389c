//! What can be done to a document's board by hand.
//!
//! Each of these is one step of undo, and so is a stroke from `pen_down` to `end_step`. The cells stay in the
//! engine. `clipboard` and `carrying` have what lifts them off it.

use super::{Document, Ink};
use crate::base::{Progress, grouped};
use crate::document::Error;
use crate::document::start::soup_under;
use crate::engine::read_near;
use crate::formats::{Comments, MOST_TILES};
use crate::life::{Cells, Change, Paint, Point, Rect, Region, Restating, Rule, Soup, Symmetry, Transform};
use std::time::Instant;

/// The most cells that are inverted or filled at once. There is no limit on clearing, nor on inverting a tree.
const MOST_FILLED_CELLS: u128 = 1 << 33;

impl Document {
    /// Ends a stroke or a drag of the timeline.
    pub fn end_step(&mut self) {
        self.history.mark();
    }

    pub fn state_at(&mut self, cell: &Point) -> Result<u8, Error> {
        Ok(read_near(self.board.engine(), &[Region::of_point(cell)], cell)?.state((0, 0)))
    }

    pub fn pen_down(&mut self, cell: &Point, ink: Ink) -> Result<(), Error> {
        self.pen = None;
        let found = self.persist(|document| document.state_at(cell))?;
        let state = if ink.toggles && found == ink.state { 0 } else { ink.state };
        self.pen = Some((cell.clone(), Ink { state, ..ink }));
        self.history.mark();
        self.pen_to(cell)
    }

    pub fn pen_to(&mut self, cell: &Point) -> Result<(), Error> {
        let Some((last, ink)) =
            self.pen.as_mut().map(|(last, ink)| (std::mem::replace(last, cell.clone()), ink.clone()))
        else {
            return Ok(());
        };
        let world = self.board.world();
        let state = ink.state.min((world.rule.states() - 1) as u8);
        let board = world.grid.region();
        let Some(Change::Paint(cells, paint)) = Change::stroke(&last, cell, ink.width, state, &board) else {
            return Ok(());
        };
        let stroke = Change::Paint(with_images(cells, &ink.images, &board)?, paint);
        // What a lost device has swallowed is drawn again.
        self.persist(|document| document.change(stroke.clone(), &Progress::default()))
    }

    /// Paints cells and their `images`, as far as the rule has their states.
    pub fn paint(
        &mut self,
        cells: Cells,
        images: &[Transform],
        paint: Paint,
        progress: &Progress,
    ) -> Result<(), Error> {
        let cells = with_images(cells, images, &self.board.world().grid.region())?;
        let origin = cells.origin.clone();
        let mut tiles = cells.into_tiles(&origin, MOST_TILES)?;
        tiles.keep_to_states(self.board.world().rule.states());
        self.edit([Change::Paint(Cells::at(origin, tiles), paint)], progress)
    }

    pub fn clear(&mut self, region: Region, progress: &Progress) -> Result<(), Error> {
        self.edit([Change::Clear(region)], progress)
    }

    pub fn clear_outside(&mut self, region: &Region, progress: &Progress) -> Result<(), Error> {
        self.edit(self.board.world().grid.region().without(region).into_iter().map(Change::Clear), progress)
    }

    pub fn invert(&mut self, region: Region, progress: &Progress) -> Result<(), Error> {
        if !self.board.stepper().is_tree() {
            fillable(&region)?;
        }
        self.edit([Change::Invert(region)], progress)
    }

    pub fn fill(
        &mut self,
        region: Region,
        soup: Soup,
        symmetry: Symmetry,
        progress: &Progress,
    ) -> Result<(), Error> {
        let own_size = fillable(&region)?;
        // A soup goes by the board's coordinates wherever machine integers reach.
        let (origin, area) =
            region.to_rect().map_or((region.corner(), own_size), |area| (Point::ORIGIN, area));
        let cells = Cells { origin, ..soup_under(&self.board.world().rule, symmetry, soup, area)? };
        self.edit([Change::Clear(region), Change::Paint(cells, Paint::Set)], progress)
    }

    /// The tight bounds of the cells in a region.
    pub fn bounds_within(&mut self, region: &Region, progress: &Progress) -> Result<Option<Region>, Error> {
        self.board.bounds_within(region, progress)
    }

    /// Empties the trails of a History or Super rule.
    pub fn clear_history(&mut self, progress: &Progress) -> Result<(), Error> {
        self.edit(Restating::without_trails(&self.board.world().rule).map(Change::Restate), progress)
    }

    pub fn set_rule(&mut self, rule: Rule, progress: &Progress) -> Result<(), Error> {
        if let Some(why) = rule.objection_to(self.board.world().grid) {
            return Err(Error::Invalid(why));
        }
        self.edit([Change::Rule { rule, is_odd: self.board.generation() % 2u8 == 1 }], progress)
    }

    /// Changes the name, the comments or the labels.
    pub fn edit_notes(
        &mut self,
        edit: impl FnOnce(&Comments) -> Result<Comments, String>,
    ) -> Result<(), Error> {
        let notes = edit(&self.history.now().notes).map_err(Error::Invalid)?;
        self.history.set_notes(notes);
        Ok(())
    }

    /// Makes some changes as one step. Once a part has been done, the rest is not cancelled.
    pub(super) fn edit(
        &mut self,
        changes: impl IntoIterator<Item = Change>,
        progress: &Progress,
    ) -> Result<(), Error> {
        self.history.mark();
        let rest = Progress::default();
        let mut changes = changes.into_iter().zip([progress].into_iter().chain(std::iter::repeat(&rest)));
        let outcome = changes.try_for_each(|(change, progress)| self.change(change, progress));
        self.history.mark();
        outcome
    }

    fn change(&mut self, change: Change, progress: &Progress) -> Result<(), Error> {
        let outcome = self.history.change(&mut self.board, change, progress);
        self.shown.observer.edited(Instant::now());
        outcome
    }
}

/// Some cells with their images under a symmetry, as far as those are on the board.
fn with_images(cells: Cells, images: &[Transform], board: &Region) -> Result<Cells, Error> {
    let origin = cells.origin.clone();
    let mut all = cells.clone().into_tiles(&origin, MOST_TILES)?;
    for image in images {
        let tiles = image.cells(cells.clone())?.into_tiles(&origin, MOST_TILES)?;
        board.seen_from(&origin).into_iter().for_each(|area| all.paint(&tiles.within(area), Paint::Set));
    }
    Ok(Cells::at(origin, all))
}

/// A region counted from its own corner, unless it is too large to fill.
fn fillable(region: &Region) -> Result<Rect, Error> {
    let area = region.seen_from(&region.corner()).filter(|_| region.cell_count() <= MOST_FILLED_CELLS);
    area.ok_or_else(|| {
        Error::Invalid(format!(
            "the selection is past the limit of {} cells for this",
            grouped(MOST_FILLED_CELLS)
        ))
    })
}
