//! Finds the copies of a selection on a document's board, and replaces them.
//!
//! A replacement looks for them again, so it never acts on places that are out of date. Under a marked rule only the
//! live cells count, since no two copies have the same trails.

use super::Document;
use super::carrying::tiles_of;
use crate::analysis::{Found, Needle};
use crate::base::{Progress, grouped};
use crate::document::{Error, Notice};
use crate::life::{Cells, Change, Grid, Paint, Pattern, Point, Rect, Region, Transform};
use std::sync::Arc;

const MOST_NEW_CELLS: u64 = 100_000_000;

/// What has been looked for, and where it was.
#[derive(Clone, Debug)]
pub struct Copies {
    needle: Arc<Needle>,
    /// What the needle and the places are counted from.
    pub origin: Point,
    pub places: Vec<Rect>,
}

#[derive(Clone, Debug)]
pub enum Replacement {
    Nothing,
    /// These cells, with their middle on that of each copy.
    Centred(Arc<Cells>),
    /// What the board has here, as that lies beside the original.
    Part(Region),
}

impl Document {
    pub fn find_copies(&mut self, region: &Region, progress: &Progress) -> Result<Copies, Error> {
        let (cells, world, origin) = self.board.living_part(region, progress)?;
        match cells.population() {
            0 => return Err(Error::Invalid("the selection has no live cells to look for".into())),
            1..=Needle::MOST_CELLS => {}
            _ => {
                let limit = grouped(Needle::MOST_CELLS);
                return Err(Error::Invalid(format!(
                    "the selection is past the limit of {limit} live cells for this"
                )));
            }
        }
        let needle = Arc::new(Needle::new(world, cells, progress)?);
        self.find_again(&Copies { needle, origin, places: Vec::new() }, progress)
    }

    /// Where the same cells are now.
    pub fn find_again(&mut self, copies: &Copies, progress: &Progress) -> Result<Copies, Error> {
        let places =
            self.search(copies, progress)?.iter().map(|found| copies.needle.bounds_of(found)).collect();
        Ok(Copies { needle: Arc::clone(&copies.needle), origin: copies.origin.clone(), places })
    }

    fn search(
        &mut self,
        Copies { needle, origin, .. }: &Copies,
        progress: &Progress,
    ) -> Result<Vec<Found>, Error> {
        let cells = self.board.all_living(origin, &progress.part())?;
        needle.find_in(&cells, progress)?.ok_or_else(|| {
            Error::Invalid(format!(
                "there are more copies than the limit of {}",
                grouped(Needle::MOST_COPIES)
            ))
        })
    }

    /// Replaces all copies as one step, and returns how many there were.
    pub fn replace_copies(
        &mut self,
        copies: &Copies,
        by: Replacement,
        progress: &Progress,
    ) -> Result<usize, Error> {
        let Copies { needle, origin, .. } = copies;
        let new = match by {
            Replacement::Nothing => Pattern::default(),
            Replacement::Part(region) => tiles_of(&self.board.lift(&region, progress)?, origin)?,
            Replacement::Centred(cells) => {
                let (cells, emptied) = self.board.in_own_states(Cells::clone(&cells))?;
                emptied.into_iter().for_each(|notice| self.notify(notice));
                let middles = cells.extent().bounds.zip(needle.bounds().map(Region::from));
                let onto = middles.map(|(own, old)| Transform::between(&own.middle(), &old.middle()));
                onto.map_or(Ok(Pattern::default()), |onto| tiles_of(&onto.cells(cells)?, &Point::ORIGIN))?
            }
        };
        let found = self.search(copies, progress)?;
        if new.population().saturating_mul(found.len() as u64) > MOST_NEW_CELLS {
            let limit = grouped(MOST_NEW_CELLS);
            return Err(Error::Invalid(format!(
                "the replacements are past the limit of {limit} live cells in all"
            )));
        }
        let (plane, _) = self.board.world_near(origin, Grid::Unbounded);
        let [gone, come] =
            needle.exchange(&found, &new, &plane, progress)?.map(|tiles| Cells::at(origin.clone(), tiles));
        if come.extent().bounds.is_some_and(|life| !self.board.world().grid.region().encloses(&life)) {
            return Err(Error::Invalid(Notice::OffBoard.to_string()));
        }
        let changes = [(gone, Paint::Clear), (come, Paint::Set)].into_iter();
        let changes = changes.filter(|(cells, _)| cells.extent().bounds.is_some());
        self.edit(changes.map(|(cells, paint)| Change::Paint(cells, paint)), progress)?;
        Ok(found.len())
    }
}
