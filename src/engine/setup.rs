//! How a board is to be stepped: on what hardware, within what memory, and by which engine.
//!
//! A setup outlives a board. The next one that is opened, and every replay, starts from a clone of it.

use super::{EngineChoice, Hardware, Memory};
use crate::life::{Grid, World};

#[derive(Clone)]
pub struct Setup {
    pub hardware: Hardware,
    pub memory: Memory,
    pub choice: EngineChoice,
    /// Whether regions may sleep and cycles be skipped.
    pub skip: bool,
    /// Whether the user waits for the board to settle, which only the dense engines see.
    pub awaits_cycle: bool,
    /// Whether the board is asked for a few generations at a time, with no end in sight.
    pub is_played: bool,
    /// Whether a board has been on HashLife. Its past may then be out of any other engine's reach.
    pub has_been_tree: bool,
}

impl Setup {
    pub fn new(hardware: Hardware, choice: EngineChoice) -> Self {
        Self {
            hardware,
            memory: Memory::default(),
            choice,
            skip: true,
            awaits_cycle: false,
            is_played: false,
            has_been_tree: false,
        }
    }

    pub fn for_play(hardware: Hardware, choice: EngineChoice) -> Self {
        Self { is_played: true, ..Self::new(hardware, choice) }
    }

    /// For making a moment of the past again on this grid: as fast as can be, and on an engine that can.
    /// `has_range` tells whether any of its rules is one that HashLife cannot run.
    pub fn for_replay(&self, grid: Grid, has_range: bool) -> Self {
        let is_unsuited = match grid {
            Grid::Unbounded if self.choice != EngineChoice::HASHLIFE => self.has_been_tree,
            Grid::Unbounded => has_range,
            _ => self.choice == EngineChoice::HASHLIFE,
        };
        let choice = if is_unsuited { EngineChoice::Auto } else { self.choice };
        Self { choice, skip: true, awaits_cycle: false, ..self.clone() }
    }

    /// Whether `auto` may take HashLife for its speed.
    pub(super) fn allows_tree_in(&self, world: &World) -> bool {
        self.skip && !self.awaits_cycle && world.grid == Grid::Unbounded && world.rule.suits_hashlife()
    }
}
