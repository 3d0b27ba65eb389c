//! Any engine on the plane, seen in machine integers as if it were a dense one.
//!
//! It is the way back across the border in `adapter`, so that HashLife is compared with the reference by the
//! same code as the dense engines. What lies beyond machine integers is not seen.

use super::{Dense, Stride};
use crate::base::Progress;
use crate::engine::{Engine, EngineError, NearView, Pace, Picture, View, read_near};
use crate::life::{
    Cells, Change, Paint, Pattern, Placement, Point, Rect, Region, Rule, Soup, Tally, Transform, World,
};
use std::time::Duration;

pub struct NearEngine<E> {
    engine: E,
    /// As it was before the last pass, if that was the last change.
    before: Option<E>,
}

impl<E: Engine + Clone> NearEngine<E> {
    pub fn new(engine: E) -> Self {
        Self { engine, before: None }
    }

    pub fn into_inner(self) -> E {
        self.engine
    }

    fn change(&mut self, change: &Change, progress: &Progress) -> Result<(), EngineError> {
        self.before = None;
        self.engine.change(change, progress)
    }
}

impl<E: Engine + Clone + 'static> Dense for NearEngine<E> {
    fn world(&self) -> &World {
        self.engine.world()
    }

    fn fill(&mut self, soup: Soup, area: Rect, progress: &Progress) -> Result<(), EngineError> {
        self.change(&Change::Clear(self.world().grid.region()), progress)?;
        self.change(&Change::Paint(Cells::soup(soup, area), Paint::Set), progress)
    }

    fn paint(&mut self, cells: &Pattern, paint: Paint) -> Result<(), EngineError> {
        self.change(&Change::Paint(cells.clone().into(), paint), &Progress::default())
    }

    fn paint_area(&mut self, area: Rect, paint: Paint, progress: &Progress) -> Result<(), EngineError> {
        let change = if paint == Paint::Clear { Change::Clear } else { Change::Invert };
        self.change(&change(area.into()), progress)
    }

    fn move_area(
        &mut self,
        area: Rect,
        placement: Placement,
        progress: &Progress,
    ) -> Result<(), EngineError> {
        let Placement { across, down, shift } = placement;
        self.change(&Change::Move(area.into(), Transform { across, down, shift: shift.into() }), progress)
    }

    fn set_rule(&mut self, rule: Rule, is_odd: bool) -> Result<(), EngineError> {
        self.change(&Change::Rule { rule, is_odd }, &Progress::default())
    }

    fn advance(&mut self, generations: u64, stride: Stride, budget: Duration) -> Result<u64, EngineError> {
        let before = self.engine.clone();
        let pace = Pace { skip: stride.skip, step: None };
        // One pass is finished whatever it takes, so that it can be taken back whole.
        let budget = if generations <= stride.generations.into() { Duration::MAX } else { budget };
        let done = self.engine.advance(&generations.into(), pace, budget)?;
        self.before = Some(before);
        Ok(done.try_into().unwrap_or(generations))
    }

    fn retract(&mut self) -> bool {
        self.before.take().map(|before| self.engine = before).is_some()
    }

    fn tally(&mut self) -> Result<Tally, EngineError> {
        let checksum = self.engine.checksum()?.ok_or(EngineError::BeyondReach)?;
        let population = self.engine.summary()?.population.try_into().unwrap_or(u64::MAX);
        Ok(Tally { population, bounds: self.bounds()?, sums: [(checksum >> 32) as u32, checksum as u32] })
    }

    fn bounds(&mut self) -> Result<Option<Rect>, EngineError> {
        Ok(self.engine.summary()?.bounds.and_then(|life| life.within(self.world().area)))
    }

    fn read(&mut self, regions: &[Rect]) -> Result<Pattern, EngineError> {
        let regions: Vec<Region> = regions.iter().copied().map(Region::from).collect();
        read_near(&mut self.engine, &regions, &Point::ORIGIN)
    }

    fn picture(&mut self, view: NearView) -> Result<Option<Picture>, EngineError> {
        self.engine.picture(&View { region: view.area.into(), level: view.level })
    }

    fn awake(&mut self) -> Result<Vec<Rect>, EngineError> {
        Ok(self.engine.awake()?.iter().filter_map(|region| region.within(self.world().area)).collect())
    }

    fn fork(&mut self, _: &Progress) -> Result<Box<dyn Dense>, EngineError> {
        Ok(Box::new(Self::new(self.engine.clone())))
    }

    fn shards(&self) -> Vec<Rect> {
        Self::new(self.engine.clone()).bounds().ok().flatten().into_iter().collect()
    }

    fn bytes(&self) -> u128 {
        self.engine.bytes()
    }
}
