//! What stands in for an engine whose device is lost, until the board has been made again.
//!
//! DirectX 12 makes no new device while anything of a removed one is held, so the engine has to go
//! first. This one holds nothing and refuses everything, so that it can never pass for an empty board.

use super::{Engine, EngineError, Picture, Stride, View, Watch};
use crate::life::{Census, Edit, Pattern, Rect, Rule, Soup, World};
use std::time::Duration;

pub struct LostEngine(pub World);

impl LostEngine {
    pub fn error() -> EngineError {
        EngineError::Device("the device was lost".into())
    }
}

impl Engine for LostEngine {
    fn world(&self) -> &World {
        &self.0
    }

    fn fill(&mut self, _: Soup, _: Rect, _: &Watch) -> Result<(), EngineError> {
        Err(Self::error())
    }

    fn edit(&mut self, _: &Edit) -> Result<(), EngineError> {
        Err(Self::error())
    }

    fn set_rule(&mut self, rule: Rule, is_odd: bool) {
        self.0 = World { rule, is_odd, ..self.0 };
    }

    fn advance(&mut self, _: u64, _: Stride, _: Duration) -> Result<u64, EngineError> {
        Err(Self::error())
    }

    fn retract(&mut self) -> bool {
        false
    }

    fn census(&mut self) -> Result<Census, EngineError> {
        Err(Self::error())
    }

    fn read(&mut self, _: &[Rect]) -> Result<Pattern, EngineError> {
        Err(Self::error())
    }

    fn picture(&mut self, _: View) -> Result<Option<Picture>, EngineError> {
        Err(Self::error())
    }

    fn awake(&mut self) -> Result<Vec<Rect>, EngineError> {
        Err(Self::error())
    }

    fn fork(&mut self, _: &Watch) -> Result<Box<dyn Engine>, EngineError> {
        Err(Self::error())
    }

    /// So that a clearing is tried, and refused.
    fn shards(&self) -> Vec<Rect> {
        vec![self.0.area]
    }

    fn bytes(&self) -> u128 {
        0
    }
}
