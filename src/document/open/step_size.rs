//! The size of a step in play, as a power of some base, as Golly has it.
//!
//! At a step of one generation the speed counts generations. At a larger one it counts steps, of which there
//! is at most one a frame, so that each is seen.

use crate::base::greatest_number;
use dashu_int::UBig;
use std::fmt;
use std::ops::RangeInclusive;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StepSize {
    base: u32,
    exponent: u32,
    /// Whether the exponent goes up by itself in play, for as long as the steps are quick.
    pub rises: bool,
}

impl Default for StepSize {
    fn default() -> Self {
        Self { base: 8, exponent: 0, rises: false }
    }
}

impl StepSize {
    pub const BASES: RangeInclusive<u32> = 2..=2_000_000_000;

    /// With this power, or the nearest that is within the limit on generations.
    pub fn of(self, base: u32, exponent: u32) -> Self {
        let base = base.clamp(*Self::BASES.start(), *Self::BASES.end());
        let most = greatest_number().ilog(&base.into()) as u32;
        Self { base, exponent: exponent.min(most), ..self }
    }

    pub fn base(self) -> u32 {
        self.base
    }

    pub fn exponent(self) -> u32 {
        self.exponent
    }

    /// One generation, with the same base.
    pub fn single(self) -> Self {
        Self { base: self.base, ..Self::default() }
    }

    pub fn larger(self) -> Self {
        self.of(self.base, self.exponent + 1)
    }

    pub fn smaller(self) -> Self {
        self.of(self.base, self.exponent.saturating_sub(1))
    }

    pub fn generations(self) -> UBig {
        UBig::from(self.base).pow(self.exponent as usize)
    }

    /// Whether play goes generation by generation.
    pub fn is_single(self) -> bool {
        self.exponent == 0 && !self.rises
    }
}

impl fmt::Display for StepSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}^{}", self.base, self.exponent)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_step_stays_within_the_limit_on_generations() {
        let step = StepSize::default();
        assert_eq!(step.of(10, u32::MAX).larger().to_string(), "10^999");
        assert_eq!((step.of(0, 3).generations(), step.smaller()), (8u8.into(), step));
    }
}
