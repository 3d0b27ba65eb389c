//! Splits a number of generations into steps that are powers of two.
//!
//! The lowest bit goes first, while the pattern is smallest. Every later step then keeps the phase of all shorter
//! ones, and so finds their results. Steps start short and double while they are quick, which costs few nodes
//! that one long step would not need, and lets progress be seen and kept.

use super::worker::Step;
use crate::engine::Pace;
use crate::life::World;
use dashu_int::UBig;
use dashu_int::ops::BitTest;
use std::time::Duration;

const FIRST_EXPONENT: u32 = 6;

/// Steps double until one takes this long, and also this share of the time so far.
const QUICK: Duration = Duration::from_millis(50);
const PARTS: u32 = 8;

/// For a board that is being watched, they double while under the first and halve when over the second.
const FRAME: Duration = Duration::from_millis(30);
const STALL: Duration = Duration::from_millis(500);

#[derive(Clone)]
pub struct Pacing {
    /// The exponent of the longest step to take.
    longest: u32,
    /// A step that has been begun, and the time that it has taken.
    begun: Option<(Step, Duration)>,
    spent: Duration,
}

impl Default for Pacing {
    fn default() -> Self {
        Self { longest: FIRST_EXPONENT, begun: None, spent: Duration::ZERO }
    }
}

impl Pacing {
    /// The next step of a board with some generations `left`, which is not none.
    pub fn next(&self, left: &UBig, world: &World) -> Step {
        let is_second_phase = world.is_in_second_phase();
        // Under a rule that strobes, longer steps all start in the first phase.
        let even = (world.rule.strobes() && !left.is_one()).then(|| left >> 1 << 1);
        let lowest = even.as_ref().unwrap_or(left).trailing_zeros().unwrap_or(0) as u32;
        match self.begun {
            _ if is_second_phase => Step { exponent: 0, is_second_phase },
            Some((step, _)) if (step.exponent as usize) < left.bit_len() => step,
            _ => Step { exponent: lowest.min(self.longest), is_second_phase },
        }
    }

    /// Takes note of some work on a step.
    pub fn worked(&mut self, step: Step, took: Duration, is_done: bool, pace: Pace) {
        self.spent += took;
        let took =
            took + self.begun.filter(|&(begun, _)| begun == step).map_or(Duration::ZERO, |(_, took)| took);
        self.begun = (!is_done).then_some((step, took));
        let is_watched = pace.step.is_some();
        let quick = if is_watched { FRAME } else { QUICK.max(self.spent / PARTS) };
        if is_done && took < quick {
            // After a short step for a low bit, the next bit may be far up.
            self.longest = self.longest.max(step.exponent + 1);
        } else if is_done && is_watched && took > STALL {
            self.longest = step.exponent.saturating_sub(1).max(1);
        }
    }

    /// The board has been changed, so what was begun is of no use.
    pub fn forget_step(&mut self) {
        self.begun = None;
    }
}
