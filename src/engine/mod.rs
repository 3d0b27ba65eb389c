//! The engines that own and step a board's cells, and the check of one against the reference.

mod error;
mod gates;
pub mod gpu;
mod machine;
mod memory;
mod pacer;
mod picture;
mod reference;
pub mod verify;
mod watch;

pub use error::EngineError;
pub use machine::{EngineChoice, Machine, Power};
pub use picture::{Picture, Shades, View};
pub use watch::Watch;

use crate::life::{Census, Edit, Pattern, Rect, Soup, World};
use std::time::Duration;

/// The most generations that an engine advances in one pass.
pub const LONGEST_PASS: u32 = 16;

/// The longest pass of the window. It is odd so that blinkers are seen to blink.
pub const LONGEST_ODD_PASS: u32 = LONGEST_PASS - 1;

/// The owner of a board's cells. Every operation is in bulk and in Golly's coordinates, and
/// returns when its work is done.
pub trait Engine: Send {
    fn world(&self) -> &World;

    /// Replaces every cell.
    fn fill(&mut self, soup: Soup, watch: &Watch) -> Result<(), EngineError>;

    fn edit(&mut self, edit: &Edit) -> Result<(), EngineError>;

    /// Advances up to `generations`, in passes of `pass`, and returns how many it finished.
    ///
    /// It returns soon after `budget` is spent, even in mid-pass. The board then still shows the
    /// last finished pass, and the next call with the same pass length carries on.
    fn advance(&mut self, generations: u64, pass: u32, budget: Duration) -> Result<u64, EngineError>;

    /// Takes back the last pass, if that was the last change and the engine still can.
    fn retract(&mut self) -> bool;

    fn census(&mut self) -> Result<Census, EngineError>;

    /// The live cells in any of the regions.
    fn read(&mut self, regions: &[Rect]) -> Result<Pattern, EngineError>;

    /// The density of life in a view, or `None` if it misses the board.
    fn picture(&mut self, view: View) -> Result<Option<Picture>, EngineError>;

    /// An independent copy.
    fn fork(&mut self, watch: &Watch) -> Result<Box<dyn Engine>, EngineError>;

    /// The pieces in which the board is stored. Faults are likeliest where they meet.
    fn shards(&self) -> Vec<Rect>;
}
