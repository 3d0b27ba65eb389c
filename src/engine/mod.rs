//! The engines that own and step a board's cells, and the check of one against the reference.

mod bands;
mod boxed;
mod cpu;
pub mod cycle;
mod error;
mod gates;
pub mod gpu;
mod hardware;
pub mod identify;
mod lost;
mod machine;
mod memory;
mod pacer;
mod picture;
pub mod preparation;
mod raster;
mod reference;
#[cfg(test)]
pub mod tests;
mod timing;
pub mod verify;
mod watch;

pub use bands::bands;
pub use cpu::Cpu;
pub use error::{EngineError, Shortage};
pub use hardware::{EngineChoice, Hardware, Load};
pub use lost::LostEngine;
pub use machine::{Machine, Power};
pub use memory::{MemoryLimit, ensure_host_has};
pub use picture::{Picture, Shades, View};
pub use raster::Raster;
pub use timing::{Timing, time_soup};
pub use watch::Watch;

use crate::life::{Census, Edit, Pattern, Rect, Rule, Soup, World};
use std::time::Duration;

/// The most generations that an engine advances in one pass.
pub const LONGEST_PASS: u32 = 16;

/// The longest pass of the window. It is odd so that blinkers are seen to blink.
pub const LONGEST_ODD_PASS: u32 = LONGEST_PASS - 1;

/// How an engine steps. The results never depend on it, but a change wakes the whole board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stride {
    /// The length of a pass.
    pub generations: u32,
    /// Whether to leave out what is sure to be as it was two passes ago.
    pub skip: bool,
}

impl Stride {
    pub const LONGEST: Self = Self { generations: LONGEST_PASS, skip: true };

    /// The nearest that a board allows.
    fn on(self, world: &World) -> Self {
        if world.are_copies_faithful() { self } else { Self { generations: 1, ..self } }
    }

    /// The next pass, with this many generations left to go.
    fn within(self, left: u64) -> Self {
        Self { generations: left.min(self.generations.min(LONGEST_PASS).into()).max(1) as u32, ..self }
    }
}

/// The owner of a board's cells. Every operation is in bulk and in Golly's coordinates, and
/// returns when its work is done.
pub trait Engine: Send {
    fn world(&self) -> &World;

    /// Replaces every cell: with the soup within `area`, and with dead cells around it.
    fn fill(&mut self, soup: Soup, area: Rect, watch: &Watch) -> Result<(), EngineError>;

    fn edit(&mut self, edit: &Edit) -> Result<(), EngineError>;

    /// Changes to a rule with as many states, at an even or an odd generation.
    fn set_rule(&mut self, rule: Rule, is_odd: bool);

    /// Advances up to `generations`, and returns how many it finished.
    ///
    /// It returns soon after `budget` is spent, even in mid-pass. The board then still shows the
    /// last finished pass, and the next call with the same stride carries on. A call that fails
    /// for want of memory has not advanced at all. One for 0 generations gets any compiling done.
    fn advance(&mut self, generations: u64, stride: Stride, budget: Duration) -> Result<u64, EngineError>;

    /// Takes back the last pass, if that was the last change and the engine still can.
    fn retract(&mut self) -> bool;

    fn census(&mut self) -> Result<Census, EngineError>;

    /// The cells in any of the regions.
    fn read(&mut self, regions: &[Rect]) -> Result<Pattern, EngineError>;

    /// The density of life in a view, or `None` if it misses the board.
    fn picture(&mut self, view: View) -> Result<Option<Picture>, EngineError>;

    /// Areas that do not overlap and that cover what is not asleep.
    fn awake(&mut self) -> Result<Vec<Rect>, EngineError>;

    /// An independent copy.
    fn fork(&mut self, watch: &Watch) -> Result<Box<dyn Engine>, EngineError>;

    /// The pieces in which the live cells are stored. Faults are likeliest where they meet.
    /// Two of them share all of their rows or none.
    fn shards(&self) -> Vec<Rect>;

    /// The memory that the cells take.
    fn bytes(&self) -> u128;
}

/// Advances exactly `generations`, unless cancelled.
pub fn advance_by(
    engine: &mut dyn Engine,
    generations: u64,
    stride: Stride,
    watch: &Watch,
) -> Result<(), EngineError> {
    let mut done = 0;
    while done < generations {
        watch.check()?;
        done += engine.advance(generations - done, stride, Duration::from_millis(20))?;
    }
    Ok(())
}
