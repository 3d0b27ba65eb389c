//! The length of a pass, and whether it skips.
//!
//! A dense engine takes each piece of the board through several generations at once, with a halo as wide
//! as life can travel in that time. The longest pass therefore sets the width of every halo and margin.

use crate::engine::Pace;
use crate::life::{Rule, World};

/// The most generations that an engine advances in one pass.
pub const LONGEST_PASS: u32 = 16;

/// The longest pass of the window. It is odd so that blinkers are seen to blink.
pub const LONGEST_ODD_PASS: u32 = LONGEST_PASS - 1;

/// How far a change can get in one pass.
pub fn reach_of_pass(rule: &Rule) -> i64 {
    LONGEST_PASS.max(rule.reach()).into()
}

/// How an engine steps. The results never depend on it, but a change wakes the whole board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stride {
    /// The length of a pass.
    pub generations: u32,
    /// Whether to leave out what is sure to be as it was two passes ago.
    pub skip: bool,
}

impl Stride {
    pub fn of(pace: Pace) -> Self {
        Self { generations: pace.step.unwrap_or(LONGEST_PASS).clamp(1, LONGEST_PASS), skip: pace.skip }
    }

    pub const LONGEST: Self = Self { generations: LONGEST_PASS, skip: true };

    /// The longest that a board allows, and that divides this one.
    pub fn on(self, world: &World) -> Self {
        let most = if world.are_copies_faithful() { LONGEST_PASS / world.rule.reach() } else { 1 };
        let generations = (1..=most).rfind(|&length| self.generations.is_multiple_of(length));
        Self { generations: generations.unwrap_or(1), ..self }
    }

    /// The next pass, with this many generations left to go.
    pub fn within(self, left: u64) -> Self {
        Self { generations: left.min(self.generations.min(LONGEST_PASS).into()).max(1) as u32, ..self }
    }
}
