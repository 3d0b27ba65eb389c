//! Counting the tilings of a board by trominoes and dominoes.

use super::profile;
use dashu_int::ops::{BitTest, RemEuclid};
use dashu_int::{IBig, UBig};
use std::num::NonZeroU64;
use std::str::FromStr;

/// The usual modulus, 1,000,000,007.
pub const DEFAULT_MODULUS: NonZeroU64 = NonZeroU64::new(1_000_000_007).unwrap();

const MAX_HEIGHT: u64 = 10;
const MAX_EXACT_LENGTH: u64 = 1_000_000;

/// The tilings of 3 x n by trominoes, for n from 0 to 5.
const FIRST_COUNTS: [u8; 6] = [1, 1, 3, 10, 23, 62];

/// a(n) is the sum of these times a(n-1), a(n-2) and so on.
const RECURRENCE: [i8; 6] = [1, 2, 6, 1, 0, -1];

/// The kinds of piece that may be used, in any rotation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pieces {
    pub domino: bool,
    pub straight: bool,
    pub bent: bool,
}

impl Pieces {
    pub const TROMINOES: Self = Self { domino: false, straight: true, bent: true };
}

/// Why a count was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TilingError {
    #[error("{0:?} is not a piece; choose from I2, I3 and L3")]
    Piece(String),
    #[error("the height must be from 1 to the limit of {MAX_HEIGHT}")]
    Height,
    #[error("n is past the limit of 1,000,000 for an exact count; use a modulus")]
    TooLongForExact,
    #[error("n is past the limit of {0} for this height and these pieces")]
    TooLong(u64),
}

/// Reads a list such as `I3,L3`.
impl FromStr for Pieces {
    type Err = TilingError;

    fn from_str(text: &str) -> Result<Self, TilingError> {
        let mut pieces = Self { domino: false, straight: false, bent: false };
        for name in text.split(',') {
            match name.trim().to_ascii_uppercase().as_str() {
                "I2" => pieces.domino = true,
                "I3" => pieces.straight = true,
                "L3" => pieces.bent = true,
                _ => return Err(TilingError::Piece(name.to_owned())),
            }
        }
        Ok(pieces)
    }
}

/// The tilings of `height` x `length`, exactly if there is no modulus.
pub fn count(
    height: u64,
    length: &UBig,
    pieces: Pieces,
    modulus: Option<NonZeroU64>,
) -> Result<UBig, TilingError> {
    if !(1..=MAX_HEIGHT).contains(&height) {
        return Err(TilingError::Height);
    }
    let at_most = |limit: u64| u64::try_from(length).ok().filter(|&length| length <= limit);
    if height == 3 && pieces == Pieces::TROMINOES {
        if modulus.is_none() {
            at_most(MAX_EXACT_LENGTH).ok_or(TilingError::TooLongForExact)?;
        }
        return Ok(by_recurrence(length, modulus));
    }
    let limit = profile::max_length(height);
    let length = at_most(limit).ok_or(TilingError::TooLong(limit))?;
    Ok(profile::count(height, length, pieces, modulus))
}

/// The tilings of 3 x `length` by trominoes, in a number of steps that follows its digits.
///
/// The recurrence lets x^6 be replaced by lower powers. Reduced that way, the coefficients of
/// x^n say how much of each of the first six counts a(n) holds.
pub fn by_recurrence(length: &UBig, modulus: Option<NonZeroU64>) -> UBig {
    const ORDER: usize = RECURRENCE.len();
    // The Euclidean remainder is never negative, whatever the last term subtracts.
    let reduced = |value: IBig| match modulus {
        Some(modulus) => value.rem_euclid(IBig::from(modulus.get())).into(),
        None => value,
    };
    let mut power = vec![IBig::ONE];
    for digit in (0..length.bit_len()).rev() {
        let raise = usize::from(length.bit(digit));
        let mut square = vec![IBig::ZERO; 2 * ORDER];
        for (i, first) in power.iter().enumerate() {
            for (j, second) in power.iter().enumerate().skip(i) {
                square[i + j + raise] += (first * second) << usize::from(i != j);
            }
        }
        for high in (ORDER..2 * ORDER).rev() {
            let coefficient = std::mem::take(&mut square[high]);
            for (back, factor) in (1..).zip(RECURRENCE) {
                square[high - back] += &coefficient * factor;
            }
        }
        power = square.into_iter().take(ORDER).map(reduced).collect();
    }
    let total = power.iter().zip(FIRST_COUNTS).map(|(share, count)| share * count).sum();
    reduced(total).into_parts().1
}

#[cfg(test)]
mod tests {
    use super::*;

    fn counted(height: u64, length: u64, pieces: &str, modulus: u64) -> String {
        count(height, &length.into(), pieces.parse().unwrap(), NonZeroU64::new(modulus)).unwrap().to_string()
    }

    /// Covers the first free cell with every piece that fits, in every way.
    fn brute_force(free: &[(i64, i64)], shapes: &[&[(i64, i64)]]) -> u64 {
        let Some(&(x, y)) = free.first() else {
            return 1;
        };
        let mut total = 0;
        for shape in shapes {
            for &(pivot_x, pivot_y) in *shape {
                let covers =
                    |cell: &(i64, i64)| shape.contains(&(cell.0 - x + pivot_x, cell.1 - y + pivot_y));
                let rest: Vec<_> = free.iter().copied().filter(|cell| !covers(cell)).collect();
                if rest.len() + shape.len() == free.len() {
                    total += brute_force(&rest, shapes);
                }
            }
        }
        total
    }

    #[test]
    fn both_methods_match_brute_force() {
        let shapes: [&[(i64, i64)]; 8] = [
            &[(0, 0), (1, 0)],
            &[(0, 0), (0, 1)],
            &[(0, 0), (1, 0), (2, 0)],
            &[(0, 0), (0, 1), (0, 2)],
            &[(0, 0), (1, 0), (0, 1)],
            &[(0, 0), (1, 0), (1, 1)],
            &[(0, 0), (0, 1), (1, 1)],
            &[(1, 0), (0, 1), (1, 1)],
        ];
        for (pieces, shapes, most_cells) in
            [("I3,L3", &shapes[2..], 33), ("I2,I3,L3", &shapes[..], 16), ("L3", &shapes[4..], 30)]
        {
            for height in 1..=5 {
                for length in 0..=most_cells / height {
                    let board: Vec<_> = (0..length).flat_map(|x| (0..height).map(move |y| (x, y))).collect();
                    let wanted = brute_force(&board, shapes).to_string();
                    assert_eq!(
                        counted(height as u64, length as u64, pieces, 0),
                        wanted,
                        "{height} x {length} by {pieces}"
                    );
                }
            }
        }
    }

    #[test]
    fn the_negative_term_is_safe_under_any_modulus() {
        for modulus in [1, 2, 7, 1000, DEFAULT_MODULUS.get(), u64::MAX].map(NonZeroU64::new) {
            for length in 0..120u64 {
                let wanted = profile::count(3, length, Pieces::TROMINOES, modulus);
                assert_eq!(by_recurrence(&length.into(), modulus), wanted, "{length} modulo {modulus:?}");
            }
        }
    }

    #[test]
    fn known_answers() {
        let usual = DEFAULT_MODULUS.get();
        assert_eq!(counted(3, 6, "I3,L3", usual), "170");
        assert_eq!(counted(3, 100_000, "I3,L3", usual), "797876148");
        assert_eq!(counted(3, 10u64.pow(18), "I3,L3", usual), "776755633");
        assert_eq!(counted(3, 10u64.pow(18), "I3,L3", u64::MAX), "715294713317176755");
        assert_eq!(counted(3, 50, "I3,L3", 0), "732358710740614216249");
        assert_eq!(counted(9, 9, "I3,L3", 0), "928789262080");
        assert_eq!(counted(8, 8, "I2", 0), "12988816");
    }

    #[test]
    fn limits_are_refused_at_once() {
        let long = UBig::from(1_000_001u32);
        assert_eq!(count(3, &long, Pieces::TROMINOES, None), Err(TilingError::TooLongForExact));
        assert_eq!(count(10, &long, Pieces::TROMINOES, None), Err(TilingError::TooLong(100)));
        assert_eq!(count(0, &UBig::ONE, Pieces::TROMINOES, None), Err(TilingError::Height));
        assert_eq!("I3,T4".parse::<Pieces>(), Err(TilingError::Piece("T4".into())));
    }
}
