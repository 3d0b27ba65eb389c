//! What stands in for an engine that has been released, until its board has been made again.
//!
//! DirectX 12 makes no new device while anything of a removed one is held, so the engine has to go
//! first. This one holds nothing and refuses everything, so that it can never pass for an empty board.

use super::{Comparison, Engine, EngineError, Pace, Picture, Report, Summary, View};
use crate::base::Progress;
use crate::life::{Cells, Change, Region, World};
use dashu_int::UBig;
use std::time::Duration;

pub struct LostEngine(pub World);

impl Engine for LostEngine {
    fn world(&self) -> &World {
        &self.0
    }

    fn bytes(&self) -> u128 {
        0
    }

    fn advance(&mut self, _: &UBig, _: Pace, _: Duration) -> Result<UBig, EngineError> {
        Err(EngineError::lost())
    }

    fn summary(&mut self) -> Result<Summary, EngineError> {
        Err(EngineError::lost())
    }

    fn checksum(&mut self) -> Result<Option<u64>, EngineError> {
        Err(EngineError::lost())
    }

    fn read(
        &mut self,
        _: &[Region],
        _: &Progress,
        _: &mut dyn FnMut(Cells) -> Result<(), EngineError>,
    ) -> Result<(), EngineError> {
        Err(EngineError::lost())
    }

    fn change(&mut self, _: &Change, _: &Progress) -> Result<(), EngineError> {
        Err(EngineError::lost())
    }

    fn picture(&mut self, _: &View) -> Result<Option<Picture>, EngineError> {
        Err(EngineError::lost())
    }

    fn awake(&mut self) -> Result<Vec<Region>, EngineError> {
        Err(EngineError::lost())
    }

    fn fork(&mut self, _: &Progress) -> Result<Box<dyn Engine>, EngineError> {
        Err(EngineError::lost())
    }

    fn compare(&mut self, _: Comparison<'_>, _: &Progress) -> Result<Report, EngineError> {
        Err(EngineError::lost())
    }
}
