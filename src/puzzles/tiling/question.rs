//! How many tilings a board has.
//!
//! A `Question` is within the limits once it has been made, and picks the method that suits its strip.

use super::error::TilingError;
use super::transfer::Transfer;
use super::{Recurrence, Strip};
use crate::base::{Cancelled, Progress};
use dashu_int::UBig;
use std::num::NonZeroU64;

/// The usual modulus, 1,000,000,007.
pub const DEFAULT_MODULUS: NonZeroU64 = NonZeroU64::new(1_000_000_007).unwrap();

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

    pub fn count(&self, progress: &Progress) -> Result<UBig, Cancelled> {
        let mut counts = match self.strip.longest_modular().and_then(|limit| self.length_within(limit)) {
            Some(length) => Transfer::new(self.strip).counts(length, self.modulus, progress)?,
            None => Recurrence::of(self.strip).terms(&self.length, 1, self.modulus, progress)?,
        };
        Ok(counts.pop().unwrap_or_default())
    }
}
