//! A part of a board, taken off it.
//!
//! What is small comes as tiles. A part of a tree that is too large for that stays a tree.

use super::Board;
use crate::analysis::{Identity, Scratch, least_step};
use crate::base::{Cancelled, Progress, bytes};
use crate::document::{Error, Notice};
use crate::engine::{Cpu, Factory, Pace, advance_exactly, read_each};
use crate::formats::MOST_TILES;
use crate::life::{Cells, Grid, Paint, Pattern, Point, Region, Restating, Rule, Size, TILE, World};

/// The most memory of the tiles that are lifted off the board.
const MOST_LIFTED_BYTES: u64 = 64 << 20;

/// The same of a whole board that is searched.
const MOST_SEARCHED_BYTES: u64 = 512 << 20;

/// A tree of more tiles than this is not listed.
const FEW_TILES: u64 = 1 << 16;

/// Whether cells in this frame are worth listing, and RLE can hold them.
pub fn is_small(cells: &Cells, frame: &Region) -> bool {
    cells.as_tree().is_none_or(|tree| {
        tree.tiles() <= FEW_TILES && frame.width().max(frame.height()) <= Size::MAX_SIDE.into()
    })
}

impl Board {
    /// The cells of a region where they are: as a tree if they are a large one, and else as tiles.
    pub fn lift(&mut self, region: &Region, progress: &Progress) -> Result<Cells, Error> {
        let origin = region.corner();
        match self.engine().tree(region, progress)? {
            Some(tree) if is_small(&tree, region) => {
                return Ok(Cells::at(origin.clone(), tree.into_tiles(&origin, MOST_TILES)?));
            }
            Some(tree) => return Ok(tree),
            None => {}
        }
        let lifted = self
            .gather(std::slice::from_ref(region), &origin, MOST_LIFTED_BYTES, progress)?
            .ok_or_else(|| {
                let limit = bytes(MOST_LIFTED_BYTES.into());
                Error::Invalid(format!(
                    "the selected cells are past the limit of {limit} for this; they can still be saved"
                ))
            })?;
        Ok(Cells::at(origin, lifted))
    }

    /// Its world on some grid, and a place near `point` from which cells can be counted in that.
    pub fn world_near(&self, point: &Point, grid: Grid) -> (World, Point) {
        let own = self.world();
        let world = World::new(own.rule.clone(), grid);
        let world = World { is_odd: self.generation() % 2u8 == 1, is_corner_odd: own.is_corner_odd, ..world };
        let near = Region::of_point(point).aligned(TILE.ilog2()).corner();
        (world, if grid == Grid::Unbounded { near } else { Point::ORIGIN })
    }

    /// Cells that are to go on the board, without any states that its rule lacks.
    pub fn in_own_states(&self, mut cells: Cells) -> Result<(Cells, Option<Notice>), Error> {
        let rule = &self.world().rule;
        let emptied = Notice::of_emptied(cells.restate(&Restating::down_to(rule.states()))?, rule);
        Ok((cells, emptied))
    }

    /// Some cells a `least_step` later, alone on a grid.
    pub fn advance_part(&self, cells: Cells, grid: Grid, progress: &Progress) -> Result<Cells, Error> {
        let corner = cells.extent().bounds.map_or(Point::ORIGIN, |life| life.corner());
        let (world, origin) = self.world_near(&corner, grid);
        let step = least_step(&world.rule);
        if cells.as_tree().is_some() && grid == Grid::Unbounded && world.rule.suits_hashlife() {
            let setup = self.setup();
            let mut engine = setup.hardware.hashlife().start(&world, &[cells], &setup.memory, progress)?;
            advance_exactly(&mut *engine, step, Pace::FREE, progress)?;
            return Ok(engine.tree(&grid.region(), progress)?.unwrap_or_default());
        }
        let later = Scratch::new(&world, cells.into_tiles(&origin, MOST_TILES)?)?.advance(step, progress)?;
        Ok(Cells::at(origin, later))
    }

    /// Its rule without any marks, and what that makes of the states.
    fn unmarked(&self) -> (Rule, Restating) {
        let own = &self.world().rule;
        let rule = own.with_marks(None).unwrap_or_else(|| own.clone());
        (rule.clone(), Restating::between(own, &rule))
    }

    /// The cells of a region without any marks, the plane on which they live so, and where they are counted from.
    pub fn living_part(
        &mut self,
        region: &Region,
        progress: &Progress,
    ) -> Result<(Pattern, World, Point), Error> {
        let lifted = self.lift(region, progress)?;
        let corner = lifted.extent().bounds.map_or(region.corner(), |life| life.corner());
        let (world, origin) = self.world_near(&corner, Grid::Unbounded);
        let (rule, restating) = self.unmarked();
        let mut cells = lifted.into_tiles(&origin, MOST_TILES)?;
        cells.restate(&restating);
        Ok((cells, World { rule, ..world }, origin))
    }

    /// The same of the whole board, which may have more cells than any part.
    pub fn all_living(&mut self, origin: &Point, progress: &Progress) -> Result<Pattern, Error> {
        let life = self.engine().summary()?.bounds;
        let refusal = || {
            Error::Invalid(format!(
                "the board is past the limit of {} for this",
                bytes(MOST_SEARCHED_BYTES.into())
            ))
        };
        let mut cells =
            self.gather(life.as_slice(), origin, MOST_SEARCHED_BYTES, progress)?.ok_or_else(refusal)?;
        cells.restate(&self.unmarked().1);
        Ok(cells)
    }

    /// The tiles of some regions, unless they take too much memory.
    fn gather(
        &mut self,
        regions: &[Region],
        origin: &Point,
        most_bytes: u64,
        progress: &Progress,
    ) -> Result<Option<Pattern>, Error> {
        let mut all = Pattern::default();
        let outcome = read_each(self.engine(), regions, progress, |cells| {
            cells.parts(origin).try_for_each(|part| {
                all.paint(&*part?, Paint::Set);
                if all.bytes() > most_bytes {
                    Err(Cancelled.into())
                } else {
                    Ok::<_, Error>(progress.check()?)
                }
            })
        });
        if all.bytes() > most_bytes { Ok(None) } else { outcome.map(|()| Some(all)) }
    }

    /// What the cells of a region are, alone on the plane, over at most so many generations.
    pub fn identify_part(
        &mut self,
        region: &Region,
        most: u64,
        progress: &Progress,
    ) -> Result<Identity, Error> {
        let cells = self.lift(region, progress)?;
        let world = World { grid: Grid::Unbounded, area: Grid::Unbounded.area(), ..self.world().clone() };
        let setup = self.setup();
        let factory =
            if cells.as_tree().is_some() { setup.hardware.hashlife() } else { Factory::Cpu(Cpu::best()) };
        let engine = factory.start(&world, &[cells], &setup.memory, progress)?;
        Ok(Identity::of(engine, setup, self.generation().clone(), most, progress)?)
    }
}
