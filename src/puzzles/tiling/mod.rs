//! The tilings of a board by trominoes and dominoes: how many there are, and which.

mod enumeration;
mod pieces;
mod recurrence;
#[cfg(test)]
mod tests;
mod transfer;

pub use enumeration::{Blocks, Comparison};
pub use pieces::{Pieces, Tiling};
pub use recurrence::Recurrence;
pub use transfer::Transfer;

use super::Pulse;
use dashu_int::UBig;
use std::num::NonZeroU64;

/// The usual modulus, 1,000,000,007.
pub const DEFAULT_MODULUS: NonZeroU64 = NonZeroU64::new(1_000_000_007).unwrap();
pub const MAX_HEIGHT: u64 = 10;
/// Up to this height the transfer matrix is small enough to be turned into a recurrence.
const MAX_RECURRENT_HEIGHT: usize = 4;

/// Why a count was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TilingError {
    #[error("{0:?} is not a piece; choose from I2, I3 and L3")]
    Piece(String),
    #[error("the height must be from 1 to the limit of {MAX_HEIGHT}")]
    Height,
    #[error("n is past the limit of {0} for an exact count at this height; a modulus allows more")]
    TooLongForExact(u64),
    #[error("n is past the limit of {0} at this height")]
    TooLong(u64),
}

/// A board of any length, and what it is tiled with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Strip {
    height: usize,
    pieces: Pieces,
}

impl Strip {
    /// The one whose recurrence is well known.
    pub const CLASSIC: Self = Self { height: 3, pieces: Pieces::TROMINOES };

    pub fn new(height: u64, pieces: Pieces) -> Result<Self, TilingError> {
        (1..=MAX_HEIGHT)
            .contains(&height)
            .then_some(Self { height: height as usize, pieces })
            .ok_or(TilingError::Height)
    }

    pub fn height(self) -> usize {
        self.height
    }

    /// The longest board that is counted under a modulus within seconds, if there is a limit.
    pub fn longest_modular(self) -> Option<u64> {
        match self.height {
            ..=MAX_RECURRENT_HEIGHT => None,
            5..=6 => Some(100_000),
            7..=8 => Some(10_000),
            _ => Some(1000),
        }
    }

    pub fn longest_exact(self) -> u64 {
        match self.height {
            _ if self == Self::CLASSIC => 1_000_000,
            ..=MAX_RECURRENT_HEIGHT => 100_000,
            5..=7 => 1000,
            _ => 100,
        }
    }

    pub fn longest_drawn(self) -> u64 {
        self.longest_exact().min(1000)
    }
}

/// A count that is within the limits. With no modulus it is exact.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question {
    strip: Strip,
    length: UBig,
    modulus: Option<NonZeroU64>,
}

impl Question {
    pub fn new(strip: Strip, length: UBig, modulus: Option<NonZeroU64>) -> Result<Self, TilingError> {
        match (modulus, strip.longest_modular(), strip.longest_exact()) {
            (None, _, limit) if length > limit.into() => Err(TilingError::TooLongForExact(limit)),
            (Some(_), Some(limit), _) if length > limit.into() => Err(TilingError::TooLong(limit)),
            _ => Ok(Self { strip, length, modulus }),
        }
    }

    pub fn strip(&self) -> Strip {
        self.strip
    }

    pub fn length(&self) -> &UBig {
        &self.length
    }

    pub fn modulus(&self) -> Option<NonZeroU64> {
        self.modulus
    }

    /// The length, if it is at most `limit`.
    pub fn length_within(&self, limit: u64) -> Option<usize> {
        usize::try_from(&self.length).ok().filter(|&length| length as u64 <= limit)
    }

    pub fn count<E>(&self, pulse: Pulse<'_, E>) -> Result<UBig, E> {
        let mut counts = match self.strip.longest_modular().and_then(|limit| self.length_within(limit)) {
            Some(length) => Transfer::new(self.strip).counts(length, self.modulus, pulse)?,
            None => Recurrence::of(self.strip).terms(&self.length, 1, self.modulus, pulse)?,
        };
        Ok(counts.pop().unwrap_or_default())
    }
}
