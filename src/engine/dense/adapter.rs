//! Makes a dense engine into an `Engine`.
//!
//! This is the border between big and machine integers: what lies off a bounded grid is clipped
//! here, and what lies too far out on the plane is refused. It also picks the length of a pass, and keeps the last count and checksum, so that
//! a board is not gone over twice for either.

use super::bands::{bands, copy_cells};
use super::compare::compare;
use super::{Dense, Factory, LONGEST_PASS, Stride};
use crate::base::{Progress, brief, bytes};
use crate::engine::cpu::CpuEngine;
use crate::engine::{
    Comparison, Engine, EngineError, Memory, NearView, Pace, Picture, Report, Summary, View, advance_exactly,
    ensure_host_has,
};
use crate::life::Restating;
use crate::life::{Cells, Change, Form, Grid, Paint, Point, Rect, Region, Rule, Tally, Transform, World};
use dashu_int::UBig;

use std::time::Duration;

/// Regions of up to this many cells in all are read in one part.
const SMALL_READ: u128 = 1 << 25;

const MOST_INVERTED_CELLS: u128 = 1 << 33;

pub struct DenseEngine {
    inner: Box<dyn Dense>,
    factory: Factory,
    memory: Memory,
    count: Option<Tally>,
    checksum: Option<u64>,
}

impl DenseEngine {
    /// A board with these cells, each laid over the last.
    pub fn start(
        factory: &Factory,
        world: World,
        layers: &[Cells],
        memory: &Memory,
        progress: &Progress,
    ) -> Result<Self, EngineError> {
        let life = Region::around_all(layers.iter().filter_map(|cells| cells.extent().bounds));
        layers.iter().try_for_each(|cells| ensure_listable(factory, &world, cells, memory))?;
        let mut engine = Self::empty(factory, world, life.as_ref(), memory)?;
        for (index, cells) in layers.iter().enumerate() {
            match cells.form {
                Form::Soup(soup, area) if index == 0 && cells.origin == Point::ORIGIN => {
                    engine.inner.fill(soup, area, progress)?
                }
                _ => engine.paint(cells, Paint::Set, progress)?,
            }
        }
        Ok(engine)
    }

    /// If it is unbounded, `life` is where cells are expected first.
    pub fn empty(
        factory: &Factory,
        world: World,
        life: Option<&Region>,
        memory: &Memory,
    ) -> Result<Self, EngineError> {
        let life = life.and_then(|life| life.within(world.area));
        let inner = factory.create(world, life, memory)?;
        Ok(Self { inner, factory: factory.clone(), memory: memory.clone(), count: None, checksum: None })
    }

    fn count(&mut self) -> Result<Tally, EngineError> {
        let count = self.count.map_or_else(|| self.inner.count(), Ok)?;
        Ok(*self.count.insert(count))
    }

    fn forget_counts(&mut self) {
        self.count = None;
        self.checksum = None;
    }

    fn on_board(&self, region: &Region) -> Option<Rect> {
        region.within(self.inner.world().area)
    }

    fn paint(&mut self, cells: &Cells, paint: Paint, progress: &Progress) -> Result<(), EngineError> {
        ensure_listable(&self.factory, self.world(), cells, &self.memory)?;
        // Cells that are off the board may be too far away to be listed at all.
        if cells.origin != Point::ORIGIN
            && cells.extent().bounds.and_then(|bounds| self.on_board(&bounds)).is_none()
        {
            return Ok(());
        }
        let total = if matches!(cells.form, Form::Tiles(_)) { 0 } else { cells.extent().tiles };
        let mut done = 0;
        for part in cells.parts(&Point::ORIGIN) {
            progress.check()?;
            let part = part?;
            self.inner.paint(&part, paint)?;
            done += part.tile_count() as u64;
            progress.report(done, total.max(done));
        }
        Ok(())
    }

    /// On the plane, a region that only a tree could hold is refused before any of it is painted.
    fn ensure_invertible(&self, region: &Region) -> Result<(), EngineError> {
        if self.world().grid != Grid::Unbounded || region.cell_count() <= MOST_INVERTED_CELLS {
            return ensure_near(self.world(), region);
        }
        Err(EngineError::TooLargeToList {
            population: brief(region.width() * region.height()),
            size: region.size_text(),
            engine: self.factory.kind().listing().title,
            why: format!("it inverts at most {} at once", brief(MOST_INVERTED_CELLS)),
        })
    }

    fn move_cells(
        &mut self,
        region: &Region,
        transform: &Transform,
        progress: &Progress,
    ) -> Result<(), EngineError> {
        let Some(area) = self.on_board(region) else { return Ok(()) };
        if ensure_near(self.world(), &transform.region(&area.into())).is_err()
            && let Some(life) = self.count()?.bounds.and_then(|life| life.intersection(area))
        {
            ensure_near(self.world(), &transform.region(&life.into()))?;
        }
        match transform.to_placement() {
            Some(placement) => self.inner.move_area(area, placement, progress),
            None if self.world().grid.is_bounded() => self.inner.paint_area(area, Paint::Clear, progress),
            None => Err(EngineError::BeyondReach),
        }
    }

    /// A rule with other states, or with a kernel that lays the cells out otherwise, needs a new board. So does one
    /// whose kernel has tables.
    fn set_rule(&mut self, rule: &Rule, is_odd: bool, progress: &Progress) -> Result<(), EngineError> {
        let old = &self.inner.world().rule;
        let layout = |rule: &Rule| rule.neighbours().map(|_| (rule.states(), self.factory.kernel_name(rule)));
        if rule == old || layout(rule).is_some_and(|new| Some(new) == layout(old)) {
            return self.inner.set_rule(rule.clone(), is_odd);
        }
        let restating = Restating::between(old, rule);
        self.remake(World { rule: rule.clone(), is_odd, ..self.inner.world().clone() }, &restating, progress)
    }

    fn remake(
        &mut self,
        world: World,
        restating: &Restating,
        progress: &Progress,
    ) -> Result<(), EngineError> {
        let bounds = self.inner.bounds()?;
        let mut inner = self.factory.create(world, bounds, &self.memory)?;
        copy_cells(&mut *self.inner, bounds, &mut *inner, restating, progress)?;
        self.inner = inner;
        Ok(())
    }
}

/// On the plane, cells beyond a dense engine's area are not off the board, and must not be dropped.
fn ensure_near(world: &World, region: &Region) -> Result<(), EngineError> {
    if world.grid != Grid::Unbounded || region.is_near() { Ok(()) } else { Err(EngineError::BeyondReach) }
}

/// Refuses at once cells that are out of reach, and a tree that would not fit in memory.
fn ensure_listable(
    factory: &Factory,
    world: &World,
    cells: &Cells,
    memory: &Memory,
) -> Result<(), EngineError> {
    let Some(life) = cells.extent().bounds else { return Ok(()) };
    if let Some(tree) = cells.as_tree().filter(|_| !world.grid.is_bounded()) {
        // The box of the other engines has a refusal of its own.
        let needed = CpuEngine::least_bytes_for(world, tree);
        let room = memory.afresh().claim(needed).and_then(|_| ensure_host_has(needed, 0));
        room.map_err(|error| EngineError::TooLargeToList {
            population: brief(tree.population()),
            size: life.size_text(),
            engine: factory.kind().listing().title,
            why: match error {
                EngineError::Memory { shortage, .. } if needed >> 60 == 0 => {
                    format!("it needs at least {}, {shortage}", bytes(needed))
                }
                _ => "it needs over 1 EiB".to_owned(),
            },
        })?;
    }
    ensure_near(world, &life)
}

impl Engine for DenseEngine {
    fn world(&self) -> &World {
        self.inner.world()
    }

    fn bytes(&self) -> u128 {
        self.inner.bytes()
    }

    fn advance(&mut self, generations: &UBig, pace: Pace, time: Duration) -> Result<UBig, EngineError> {
        self.forget_counts();
        // The one short pass comes first, since at the end it would wake all that has settled.
        let generations = match generations % u64::from(LONGEST_PASS) {
            short if short > 0 && pace.step.is_none() => short,
            _ => generations.try_into().unwrap_or(1 << 63),
        };
        self.inner.advance(generations, Stride::of(pace), time).map(UBig::from)
    }

    fn summary(&mut self) -> Result<Summary, EngineError> {
        let tally = self.count()?;
        Ok(Summary { population: tally.population.into(), bounds: tally.bounds.map(Region::from) })
    }

    fn checksum(&mut self) -> Result<Option<u64>, EngineError> {
        if self.checksum.is_none() {
            self.checksum = Some(self.count.insert(self.inner.tally()?).checksum());
        }
        Ok(self.checksum)
    }

    fn read(
        &mut self,
        regions: &[Region],
        progress: &Progress,
        take: &mut dyn FnMut(Cells) -> Result<(), EngineError>,
    ) -> Result<(), EngineError> {
        let areas: Vec<Rect> = regions.iter().filter_map(|region| self.on_board(region)).collect();
        if areas.iter().map(|area| area.size().cells()).fold(0, u128::saturating_add) <= SMALL_READ {
            return take(self.inner.read(&areas)?.into());
        }
        areas
            .into_iter()
            .try_for_each(|area| bands(&mut *self.inner, Some(area), progress, |band| take(band.into())))
    }

    fn change(&mut self, change: &Change, progress: &Progress) -> Result<(), EngineError> {
        self.forget_counts();
        match change {
            Change::Paint(cells, paint) => self.paint(cells, *paint, progress),
            Change::Clear(region) | Change::Invert(region) => {
                let paint = if matches!(change, Change::Clear(_)) { Paint::Clear } else { Paint::Flip };
                if paint == Paint::Flip {
                    self.ensure_invertible(region)?;
                }
                self.on_board(region).map_or(Ok(()), |area| self.inner.paint_area(area, paint, progress))
            }
            Change::Move(region, transform) => self.move_cells(region, transform, progress),
            Change::Step => advance_exactly(self, 1u8, Pace::FREE, progress),
            Change::Restate(restating) => self.remake(self.world().clone(), restating, progress),
            Change::Rule { rule, is_odd } => self.set_rule(rule, *is_odd, progress),
        }
    }

    fn picture(&mut self, view: &View) -> Result<Option<Picture>, EngineError> {
        let Some(area) = self.on_board(&view.region) else { return Ok(None) };
        self.inner.picture(NearView { area, level: view.level.min(NearView::COARSEST) })
    }

    fn awake(&mut self) -> Result<Vec<Region>, EngineError> {
        Ok(self.inner.awake()?.into_iter().map(Region::from).collect())
    }

    fn fork(&mut self, progress: &Progress) -> Result<Box<dyn Engine>, EngineError> {
        let inner = self.inner.fork(progress)?;
        Ok(Box::new(Self { inner, factory: self.factory.clone(), memory: self.memory.clone(), ..*self }))
    }

    fn compare(&mut self, comparison: Comparison<'_>, progress: &Progress) -> Result<Report, EngineError> {
        self.forget_counts();
        compare(&mut *self.inner, comparison, &self.memory, progress)
    }
}
