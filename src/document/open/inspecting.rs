//! What the objects on a document's board are, and what a paste would come to.
//!
//! These only look. The few cells that matter are lifted off the board and stepped apart from it.

use super::carrying::{MOST_CARRIED_CELLS, tiles_of};
use super::{Document, PasteMode};
use crate::analysis::{Flight, Identity, Object, Scratch};
use crate::base::{Progress, Reporter, grouped};
use crate::document::Error;
use crate::engine::{Cpu, Factory, Raster, View};
use crate::life::{
    Cells, Change, Grid, Paint, Pattern, Point, Rect, Region, Restating, Rule, Transform, World,
};
use std::sync::Arc;

/// An object has to lie within this many cells of the pointer, and begin within the second number.
const OBJECT_REACH: i64 = 256;
const POINTER_SLACK: i64 = 3;

/// A forecast covers at most a square of this side about the paste, and is made from at most so many cells.
const FORECAST_SIDE: u32 = 2048;
const MOST_FORECAST_CELLS: u128 = 1 << 26;

/// An object that has been picked out.
pub struct Picked {
    pub region: Region,
    pub object: Object,
    pub identity: Identity,
    /// The board's, without any marks.
    pub rule: Rule,
}

/// A paste that has not landed, and what is wanted of its future.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proposal {
    pub cells: Arc<Cells>,
    pub region: Region,
    pub mode: PasteMode,
    pub generations: u64,
    pub view: Region,
}

/// All that a forecast needs, once the board has been read.
struct Rehearsal {
    world: World,
    origin: Point,
    cells: Pattern,
    changes: Vec<Change>,
    shown: Region,
}

impl Document {
    /// The object at a cell or close to it, with the world that it lives in and the place that it is counted from.
    fn object_near(
        &mut self,
        cell: &Point,
        progress: &Progress,
    ) -> Result<Option<(Object, World, Point)>, Error> {
        let window = Region::of_point(cell).grown(OBJECT_REACH);
        let (cells, world, origin) = self.board.living_part(&window, progress)?;
        let (Some(pointer), Some(window)) = (cell.seen_from(&origin), window.seen_from(&origin)) else {
            return Ok(None);
        };
        let near = Rect::of_cell(pointer).grown(POINTER_SLACK).cells().filter(|&cell| cells.contains(cell));
        let Some(seed) = near.min_by_key(|&(x, y)| (x - pointer.0).pow(2) + (y - pointer.1).pow(2)) else {
            return Ok(None);
        };
        let object = Object::around(seed, (&cells, window), &world, progress)?.ok_or_else(|| {
            Error::Invalid(format!(
                "what is here goes on for over {OBJECT_REACH} cells; drag out a selection instead"
            ))
        })?;
        Ok(Some((object, world, origin)))
    }

    /// Picks out the object at a cell. Until something else happens, a move of its region moves only the object.
    pub fn pick_object(&mut self, cell: &Point, progress: &Progress) -> Result<Option<Picked>, Error> {
        let Some((object, world, origin)) = self.object_near(cell, progress)? else { return Ok(None) };
        let Some(region) = object.cells.bounds().map(|life| Region::at(&origin, life)) else {
            return Ok(None);
        };
        let cells = Cells::at(origin, object.cells.clone());
        if region.cell_count() <= MOST_CARRIED_CELLS {
            let mut own = tiles_of(&self.board.lift(&region, progress)?, &region.corner())?;
            let mut others = own.clone();
            others.paint(&tiles_of(&cells, &region.corner())?, Paint::Clear);
            own.paint(&others, Paint::Clear);
            self.carry(region.clone(), own, others);
        }
        let setup = self.board.setup();
        let engine = Factory::Cpu(Cpu::best()).start(
            &world,
            &[object.cells.clone().into()],
            &Default::default(),
            progress,
        )?;
        let most = object.cycle.as_ref().map_or(0, |cycle| 2 * cycle.period).max(Identity::USUAL_GENERATIONS);
        let identity = Identity::of(engine, setup, self.board.generation().clone(), most, progress)?;
        Ok(Some(Picked { region, object, identity, rule: world.rule }))
    }

    /// How the spaceships at two cells fly beside each other, if there are such.
    pub fn compare_ships(&mut self, ends: [Point; 2], progress: &Progress) -> Result<Option<String>, Error> {
        let mut flights = Vec::new();
        for cell in ends {
            match self.object_near(&cell, progress) {
                Ok(Some((Object { cycle: Some(cycle), .. }, _, origin))) => {
                    flights.extend(Flight::of(&cycle, origin))
                }
                Ok(_) | Err(Error::Invalid(_)) => return Ok(None),
                Err(error) => return Err(error),
            }
        }
        flights.dedup();
        Ok(if let [first, second] = &flights[..] { Some(first.relation_to(second)) } else { None })
    }

    /// Reports a picture of the board some generations after a paste. The board plays on meanwhile.
    pub fn forecast(&mut self, proposal: Proposal, asker: Reporter<Result<Raster, Error>>) {
        let rehearsal = self.rehearse(&proposal, &asker.progress);
        let wake = self.outbox.waker();
        drop(std::thread::Builder::new().spawn(move || {
            asker.send(rehearsal.and_then(|rehearsal| rehearsal.run(proposal.generations, &asker.progress)));
            drop(asker);
            wake();
        }));
    }

    /// Reads all that can have an effect on what is shown.
    fn rehearse(&mut self, proposal: &Proposal, progress: &Progress) -> Result<Rehearsal, Error> {
        let around = Region::of_point(&proposal.region.middle()).grown(FORECAST_SIDE / 2 - 1);
        let shown = around.intersection(&proposal.view).unwrap_or_else(|| Region::of_point(&around.middle()));
        let (world, origin) = self.board.world_near(&shown.corner(), self.board.world().grid);
        let cone = shown.grown(proposal.generations * u64::from(world.rule.reach()));
        let parts: Vec<Region> = match cone.to_rect().filter(|_| world.grid != Grid::Unbounded) {
            Some(cone) if cone.width() > world.area.width() || cone.height() > world.area.height() => {
                vec![world.grid.region_around(&cone.into())]
            }
            Some(cone) => world.seen_through(cone).into_iter().map(|(part, _)| part.into()).collect(),
            None => vec![cone],
        };
        let life = self.board.engine().summary()?.bounds;
        let parts: Vec<Region> = parts.iter().filter_map(|part| life.as_ref()?.intersection(part)).collect();
        if parts.iter().chain([&proposal.region]).any(|part| part.cell_count() > MOST_FORECAST_CELLS) {
            let limit = grouped(MOST_FORECAST_CELLS);
            return Err(Error::Invalid(format!(
                "the ghost would depend on more than its limit of {limit} cells"
            )));
        }
        let mut cells = Pattern::default();
        for part in &parts {
            cells.paint(&tiles_of(&self.board.lift(part, progress)?, &origin)?, Paint::Set);
        }
        let near = Transform::between(&origin, &Point::ORIGIN);
        let moved = |change| match change {
            Change::Paint(cells, paint) => Ok(Change::Paint(tiles_of(&cells, &origin)?.into(), paint)),
            Change::Clear(region) => Ok(Change::Clear(near.region(&region))),
            other => Ok::<_, Error>(other),
        };
        let (changes, _) =
            self.changes_of_paste(&proposal.cells, &proposal.region, proposal.mode, progress)?;
        let changes = changes.into_iter().map(moved).collect::<Result<_, _>>()?;
        Ok(Rehearsal { world, origin, cells, changes, shown })
    }
}

impl Rehearsal {
    fn run(self, generations: u64, progress: &Progress) -> Result<Raster, Error> {
        let mut scratch = Scratch::new(&self.world, self.cells)?;
        self.changes.iter().try_for_each(|change| scratch.engine().change(change, progress))?;
        let mut later = scratch.advance(generations, progress)?;
        // Trails would hide what lives.
        let rule = &self.world.rule;
        rule.with_marks(None)
            .into_iter()
            .for_each(|unmarked| _ = later.restate(&Restating::between(rule, &unmarked)));
        let later = Cells::at(self.origin, later);
        let life = later.extent().bounds.and_then(|life| life.intersection(&self.shown));
        let shown = life.unwrap_or_else(|| Region::of_point(&self.shown.corner()));
        Ok(Raster::of_cells(&later, View::fitting(shown, FORECAST_SIDE.into())))
    }
}
