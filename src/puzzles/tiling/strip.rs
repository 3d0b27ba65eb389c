//! A board of some height and any length, with the pieces that it is tiled with.
//!
//! Its height decides the method of counting, and so how long a board can be asked about.

use super::error::TilingError;
use super::{MAX_HEIGHT, Pieces};

/// Up to this height the transfer matrix is small enough to be turned into a recurrence.
pub const MAX_RECURRENT_HEIGHT: usize = 4;

/// A board of any length, and what it is tiled with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Strip {
    pub(super) height: usize,
    pub(super) pieces: Pieces,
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

    /// The command that counts its tilings at some length.
    pub fn command(self, length: impl std::fmt::Display) -> String {
        let Pieces { domino, straight, bent } = self.pieces;
        let names = [domino.then_some("I2"), straight.then_some("I3"), bent.then_some("L3")];
        let pieces = names.into_iter().flatten().collect::<Vec<_>>().join(",");
        format!("cellarium tiling {length} --height {} --pieces {pieces}", self.height)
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
