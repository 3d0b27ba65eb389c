//! Why a question about tilings is refused.
//!
//! Each limit is there so that an answer comes within seconds.

pub const MAX_HEIGHT: u64 = 10;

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
