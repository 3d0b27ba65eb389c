//! The population, the bounds and the checksum of some cells, in machine integers.
//!
//! Tallies of parts add up in any order, so every dense engine counts in its own layout and gets the same.
//! `tally.wgsl` computes the same figures.

use super::hash::{mix, place_key};
use super::pattern::word_bounds;
use super::{Pattern, Rect, TILE};

/// How many cells are occupied, where, and a fingerprint of exactly which.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub population: u64,
    pub bounds: Option<Rect>,
    /// Two sums of a hash of each tile row that holds anything, and of its place and plane. They
    /// depend on the cells alone, and parts can be added in any order.
    pub sums: [u32; 2],
}

impl Tally {
    /// The keys that scramble the place of a word in this plane.
    pub const fn keys(plane: usize) -> [u32; 2] {
        let salt = (plane as u32).wrapping_mul(0x9e37_79b9);
        [0x243f_6a88 ^ salt, 0x85a3_08d3 ^ salt.rotate_left(16)]
    }

    pub fn of(pattern: &Pattern) -> Self {
        let of_plane = |plane: usize| {
            let of_word = |((x, y), bits): (super::Cell, u32)| Self {
                population: bits.count_ones().into(),
                bounds: Some(word_bounds((x, y), bits)),
                sums: Self::word_sums(Self::keys(plane), x / TILE, y, bits),
            };
            pattern.words_of(plane).map(of_word).fold(Self::default(), Self::merged)
        };
        (1..pattern.planes()).map(of_plane).fold(of_plane(0), Self::with_ages)
    }

    /// With the tally of a plane of ages, whose cells have been counted already.
    pub fn with_ages(self, ages: Self) -> Self {
        self.merged(Self { sums: ages.sums, ..Self::default() })
    }

    /// What the run of 32 cells in this word column and row adds to the sums.
    #[inline(always)]
    pub fn word_sums(keys: [u32; 2], column: i64, y: i64, bits: u32) -> [u32; 2] {
        let [first, second] = place_key(column, y, keys);
        if bits == 0 { [0; 2] } else { [mix(mix(bits) ^ first), mix(mix(bits) ^ second)] }
    }

    /// The tally of two parts that share no tile row.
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
        let checksum = |cell| Tally::of(&[cell].into_iter().collect()).checksum();
        let all: HashSet<u64> = Rect::new(-100, -100, 200, 200).cells().map(checksum).collect();
        assert_eq!(all.len(), 40_000);
    }

    #[test]
    fn every_state_of_a_cell_has_its_own_checksum() {
        let checksum = |state: u8| Tally::of(&[((3, 4), state)].into_iter().collect()).checksum();
        assert_eq!((0..=255).map(checksum).collect::<HashSet<u64>>().len(), 256);
    }
}
