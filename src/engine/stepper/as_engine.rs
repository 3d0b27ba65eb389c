//! A stepper as an `Engine`, for work that steps a board of its own and should still get the fastest engine.
//!
//! Everything goes to the present engine, except that steps and changes may move the board.

use super::Stepper;
use crate::base::Progress;
use crate::engine::{Audit, Comparison, Engine, EngineError, Pace, Picture, Report, Summary, View};
use crate::life::{Cells, Change, Region, World};
use dashu_int::UBig;
use std::time::Duration;

impl Engine for Stepper {
    fn world(&self) -> &World {
        self.engine.world()
    }

    fn bytes(&self) -> u128 {
        self.engine.bytes()
    }

    /// Whether it skips is up to its setup.
    fn advance(&mut self, generations: &UBig, pace: Pace, time: Duration) -> Result<UBig, EngineError> {
        Stepper::advance(self, generations, pace.step, time)
    }

    fn summary(&mut self) -> Result<Summary, EngineError> {
        self.engine.summary()
    }

    fn checksum(&mut self) -> Result<Option<u64>, EngineError> {
        self.engine.checksum()
    }

    fn read(
        &mut self,
        regions: &[Region],
        progress: &Progress,
        take: &mut dyn FnMut(Cells) -> Result<(), EngineError>,
    ) -> Result<(), EngineError> {
        self.engine.read(regions, progress, take)
    }

    fn tree(&mut self, region: &Region, progress: &Progress) -> Result<Option<Cells>, EngineError> {
        self.engine.tree(region, progress)
    }

    fn change(&mut self, change: &Change, progress: &Progress) -> Result<(), EngineError> {
        Stepper::change(self, change, progress)
    }

    fn picture(&mut self, view: &View) -> Result<Option<Picture>, EngineError> {
        self.engine.picture(view)
    }

    fn awake(&mut self) -> Result<Vec<Region>, EngineError> {
        self.engine.awake()
    }

    fn fork(&mut self, progress: &Progress) -> Result<Box<dyn Engine>, EngineError> {
        Ok(Box::new(Stepper::fork(self, progress)?))
    }

    fn compare(&mut self, comparison: Comparison<'_>, progress: &Progress) -> Result<Report, EngineError> {
        self.engine.compare(comparison, progress)
    }

    fn audit(&mut self, samples: u32, progress: &Progress) -> Result<Option<Audit>, EngineError> {
        self.engine.audit(samples, progress)
    }
}
