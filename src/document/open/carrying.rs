//! Moves, turns and advances a part of a document's board.
//!
//! A selection is a rectangle, and on its way it comes to cover cells that are none of its own. So the document
//! remembers the piece that it last put down, and what was there before. For as long as nothing else happens to the
//! board, the next such edit takes up only that piece, and leaves the rest as it was.

use super::Document;
use crate::analysis::least_step;
use crate::base::Progress;
use crate::document::history::Carried;
use crate::document::{Error, Notice};
use crate::formats::MOST_TILES;
use crate::life::{Cells, Change, Grid, Paint, Pattern, Point, Region, Transform};

/// A larger selection is moved inside the engine, with all that is in it.
pub(super) const MOST_CARRIED_CELLS: u128 = 1 << 22;

/// The cells of a selection, and any others that lie within it.
struct Piece {
    cells: Cells,
    beneath: Cells,
}

impl Document {
    /// The selection as the last move, advance or paste has left it.
    pub fn selection_left(&self) -> Option<Region> {
        self.history.now().selection.as_deref().cloned()
    }

    /// Moves or turns the cells of a region, and returns where that is afterwards.
    pub fn move_cells(
        &mut self,
        region: Region,
        transform: Transform,
        progress: &Progress,
    ) -> Result<Option<Region>, Error> {
        let board = self.board.world().grid.region();
        let piece = (region.cell_count() <= MOST_CARRIED_CELLS)
            .then(|| self.take_up(&region, progress))
            .transpose()?;
        let life = match &piece {
            Some(piece) => piece.cells.extent().bounds,
            None => self.board.bounds_within(&region, progress)?,
        };
        self.history.note_selection(Some(&region));
        if life.as_ref().is_some_and(|life| !board.encloses(&transform.region(life))) {
            self.notify(Notice::OffBoard);
            return Ok(Some(region));
        }
        let moved = transform.region(&region).intersection(&board);
        match (piece.filter(|_| life.is_some()), &moved) {
            (Some(Piece { cells, beneath }), Some(to)) => {
                self.put_down(Piece { cells: transform.cells(cells)?, beneath }, &region, to, progress)?
            }
            _ => self.edit(life.map(|life| Change::Move(life, transform)), progress)?,
        }
        self.history.note_selection(moved.as_ref());
        Ok(moved)
    }

    /// Advances the cells of a region as if they were alone, and returns the region, grown to hold them.
    pub fn advance_inside(&mut self, region: Region, progress: &Progress) -> Result<Option<Region>, Error> {
        self.history.note_selection(Some(&region));
        let Piece { cells, beneath } = self.take_up(&region, progress)?;
        let cells = self.board.advance_part(cells, self.board.world().grid, progress)?;
        // What has gone over a joined edge is far away, and is left there.
        let rule = &self.board.world().rule;
        let near = region.grown(least_step(rule) * u64::from(rule.reach()));
        let spread = match near.seen_from(&cells.origin).filter(|_| cells.as_tree().is_none()) {
            Some(area) => {
                Cells::at(cells.origin.clone(), tiles_of(&cells, &cells.origin)?.within(area)).extent()
            }
            None => cells.extent(),
        };
        let grown = spread.bounds.map_or(region.clone(), |life| life.union(&region));
        self.put_down(Piece { cells, beneath }, &region, &grown, progress)?;
        self.history.note_selection(Some(&grown));
        Ok(Some(grown))
    }

    /// Advances all else as if a region were empty, and leaves that just as it is.
    pub fn advance_outside(&mut self, region: Region, progress: &Progress) -> Result<(), Error> {
        let kept = self.board.lift(&region, progress)?;
        let steps = (0..least_step(&self.board.world().rule)).map(|_| Change::Step);
        let changes = [Change::Clear(region.clone())].into_iter().chain(steps);
        self.edit(changes.chain([Change::Clear(region), Change::Paint(kept, Paint::Set)]), progress)
    }

    /// Cells that are not on the board yet, a step later. They are counted from `corner` before and after.
    pub fn advance_paste(
        &mut self,
        cells: Cells,
        corner: &Point,
        progress: &Progress,
    ) -> Result<Cells, Error> {
        let placed = self.board.in_own_states(Transform::between(&Point::ORIGIN, corner).cells(cells)?)?.0;
        let later = self.board.advance_part(placed, Grid::Unbounded, progress)?;
        Ok(Transform::between(corner, &Point::ORIGIN).cells(later)?)
    }

    fn take_up(&mut self, region: &Region, progress: &Progress) -> Result<Piece, Error> {
        let now = self.history.now();
        let is_current =
            |carried: &&Carried| (&carried.region, &carried.generation) == (region, &now.generation);
        Ok(match now.carried.as_deref().filter(is_current) {
            Some(carried) => Piece { cells: carried.cells.clone(), beneath: carried.beneath.clone() },
            None => Piece { cells: self.board.lift(region, progress)?, beneath: Cells::default() },
        })
    }

    /// Takes a piece out of one region, and lays its new cells down in another, as one step.
    fn put_down(
        &mut self,
        piece: Piece,
        from: &Region,
        to: &Region,
        progress: &Progress,
    ) -> Result<(), Error> {
        let Piece { cells, beneath } = piece;
        let origin = to.corner();
        let mut covered = None;
        if let Some(area) = to.seen_from(&origin).filter(|_| to.cell_count() <= MOST_CARRIED_CELLS) {
            let mut others = tiles_of(&self.board.lift(to, progress)?, &origin)?;
            if let Some(left) = from.intersection(to).and_then(|both| both.seen_from(&origin)) {
                others.paint(&others.within(left), Paint::Clear);
                others.paint(&tiles_of(&beneath, &origin)?.within(area), Paint::Set);
            }
            covered = Some((tiles_of(&cells, &origin)?.within(area), others));
        }
        let painted = [beneath, cells].into_iter().filter(|cells| cells.extent().bounds.is_some());
        let painted = painted.map(|cells| Change::Paint(cells, Paint::Set));
        self.edit([Change::Clear(from.clone())].into_iter().chain(painted), progress)?;
        covered.into_iter().for_each(|(own, others)| self.carry(to.clone(), own, others));
        Ok(())
    }

    /// Takes note that only some cells of a region are the selection's. Both are counted from its corner.
    pub(super) fn carry(&mut self, region: Region, own: Pattern, others: Pattern) {
        let [cells, beneath] = [own, others].map(|tiles| Cells::at(region.corner(), tiles));
        self.history.note_carried(Carried {
            generation: self.board.generation().clone(),
            region,
            cells,
            beneath,
        });
    }
}

pub(super) fn tiles_of(cells: &Cells, origin: &Point) -> Result<Pattern, Error> {
    Ok(cells.clone().into_tiles(origin, MOST_TILES)?)
}
