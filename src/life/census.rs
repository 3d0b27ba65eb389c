//! The summary of a board. `census.wgsl` computes the same figures.

use super::pattern::word_bounds;
use super::{Pattern, Rect, TILE, mix, place_key};

/// How many cells live, where, and a fingerprint of exactly which.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Census {
    pub population: u64,
    pub bounds: Option<Rect>,
    /// Two sums of a hash of each tile row that holds life and of its place. They depend on the
    /// live cells alone, and parts can be added in any order.
    pub sums: [u32; 2],
}

impl Census {
    /// The keys that scramble a word's place.
    pub const KEYS: [u32; 2] = [0x243f_6a88, 0x85a3_08d3];

    pub fn of(pattern: &Pattern) -> Self {
        let of_word = |((x, y), bits): (super::Cell, u32)| Self {
            population: bits.count_ones().into(),
            bounds: Some(word_bounds((x, y), bits)),
            sums: Self::word_sums(x / TILE, y, bits),
        };
        pattern.words().map(of_word).fold(Self::default(), Self::merged)
    }

    /// What the run of 32 cells in this word column and row adds to the sums.
    #[inline(always)]
    pub fn word_sums(column: i64, y: i64, bits: u32) -> [u32; 2] {
        let [first, second] = place_key(column, y, Self::KEYS);
        if bits == 0 { [0; 2] } else { [mix(mix(bits) ^ first), mix(mix(bits) ^ second)] }
    }

    /// The census of two parts that share no tile row.
    pub fn merged(self, other: Self) -> Self {
        Self {
            population: self.population + other.population,
            bounds: self.bounds.into_iter().chain(other.bounds).reduce(Rect::union),
            sums: [0, 1].map(|lane| self.sums[lane].wrapping_add(other.sums[lane])),
        }
    }

    pub fn checksum(&self) -> u64 {
        u64::from(self.sums[0]) << 32 | u64::from(self.sums[1])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::HashSet;

    #[test]
    fn every_place_of_a_cell_has_its_own_checksum() {
        let checksum = |cell| Census::of(&[cell].into_iter().collect()).checksum();
        let all: HashSet<u64> = Rect::new(-100, -100, 200, 200).cells().map(checksum).collect();
        assert_eq!(all.len(), 40_000);
    }
}
