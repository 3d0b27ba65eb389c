//! The transfer matrix from one column to the next, kept as a sparse factor for each row.
//!
//! The cells are covered in column order. A profile is the set of cells from the present one on
//! that earlier pieces already cover, and the profiles of each row are numbered from the empty one.

use super::Strip;
use super::pieces::{Shape, Tiling, offsets};
use crate::base::{Cancelled, Progress};
use dashu_int::UBig;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::num::NonZeroU64;

/// To the next cell and a profile there, by laying one of the row's shapes unless the cell is covered.
#[derive(Clone, Copy)]
struct Move {
    to: u32,
    shape: Option<u8>,
}

/// The moves from each profile of a row.
#[derive(Clone)]
struct Factor {
    moves: Vec<Move>,
    starts: Vec<u32>,
}

impl Factor {
    fn profiles(&self) -> usize {
        self.starts.len() - 1
    }

    fn moves_from(&self, profile: usize) -> &[Move] {
        &self.moves[self.starts[profile] as usize..self.starts[profile + 1] as usize]
    }
}

/// The ways to finish the board from each profile, as numbers of one length side by side.
#[derive(Clone)]
struct Ways {
    words_each: usize,
    words: Vec<u64>,
}

impl Ways {
    fn words_of(&self, profile: usize) -> &[u64] {
        &self.words[profile * self.words_each..][..self.words_each]
    }

    fn of(&self, profile: usize) -> UBig {
        UBig::from_le_bytes(
            &self.words_of(profile).iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>(),
        )
    }

    /// A column has at most ten cells with eight choices each, so it adds at most 30 bits.
    fn make_room(&mut self) {
        if self.words.chunks(self.words_each).any(|number| number[self.words_each - 1] >> 32 != 0) {
            self.words = self
                .words
                .chunks(self.words_each)
                .flat_map(|number| number.iter().copied().chain([0]))
                .collect();
            self.words_each += 1;
        }
    }

    /// The same, one cell earlier.
    fn before(&self, factor: &Factor, add: impl Fn(&mut [u64], &[u64])) -> Self {
        let mut words = vec![0; factor.profiles() * self.words_each];
        for (profile, sum) in words.chunks_exact_mut(self.words_each).enumerate() {
            factor.moves_from(profile).iter().for_each(|next| add(sum, self.words_of(next.to as usize)));
        }
        Self { words, ..*self }
    }
}

pub struct Transfer {
    shapes: Vec<Vec<Shape>>,
    factors: Vec<Factor>,
    /// The cells that each profile between two columns covers, in column order.
    covered: Vec<u32>,
}

impl Transfer {
    /// Finds the profiles that can be reached from the empty one.
    pub fn new(Strip { height, pieces }: Strip) -> Self {
        let shapes = pieces.shapes_by_row(height);
        let mut factors = vec![Factor { moves: Vec::new(), starts: vec![0] }; height];
        let mut profiles = vec![Vec::<u32>::new(); height];
        let mut numbers = vec![FxHashMap::default(); height];
        profiles[0].push(0);
        numbers[0].insert(0, 0);
        while let Some(row) = (0..height).find(|&row| factors[row].profiles() < profiles[row].len()) {
            let covered = profiles[row][factors[row].profiles()];
            let below = (row + 1) % height;
            let masks = (0..).zip(&shapes[row]).map(|(index, shape)| {
                (Some(index), offsets(shape, height).map(|offset| 1 << offset).sum::<u32>())
            });
            for (shape, mask) in
                masks.chain((covered & 1 != 0).then_some((None, 0))).filter(|(_, mask)| covered & mask == 0)
            {
                let to = *numbers[below].entry((covered | mask) >> 1).or_insert_with_key(|&profile| {
                    profiles[below].push(profile);
                    profiles[below].len() as u32 - 1
                });
                factors[row].moves.push(Move { to, shape });
            }
            let end = factors[row].moves.len() as u32;
            factors[row].starts.push(end);
        }
        Self { shapes, factors, covered: profiles.swap_remove(0) }
    }

    /// The cells of the next two columns that a profile covers, one bit each.
    pub fn covered(&self, profile: usize) -> u32 {
        self.covered[profile]
    }

    /// A row of the matrix: the profiles that one more column can lead to, each with the ways in which it can.
    pub fn row(&self, profile: usize) -> BTreeMap<usize, u64> {
        self.factors.iter().fold([(profile, 1)].into(), |reached: BTreeMap<usize, u64>, factor| {
            let mut next = BTreeMap::new();
            for (profile, ways) in reached {
                factor
                    .moves_from(profile)
                    .iter()
                    .for_each(|step| *next.entry(step.to as usize).or_default() += ways);
            }
            next
        })
    }

    /// The rows and the columns of the matrix.
    pub fn size(&self) -> usize {
        self.factors[0].profiles()
    }

    /// With no columns left, if the board is to end in this profile.
    fn ending_in(&self, profile: usize) -> Ways {
        Ways { words_each: 1, words: (0..self.size()).map(|other| u64::from(other == profile)).collect() }
    }

    /// The same with one more column left.
    fn longer(&self, mut ways: Ways, modulus: Option<NonZeroU64>) -> Ways {
        let factors = self.factors.iter().rev();
        let Some(modulus) = modulus.map(NonZeroU64::get) else {
            ways.make_room();
            let add = |sum: &mut [u64], more: &[u64]| {
                let mut carry = false;
                sum.iter_mut()
                    .zip(more)
                    .for_each(|(sum, &more)| (*sum, carry) = sum.carrying_add(more, carry));
            };
            return factors.fold(ways, |ways, factor| ways.before(factor, add));
        };
        let add = |sum: &mut [u64], more: &[u64]| {
            let (less, is_short) = sum[0].overflowing_sub(modulus - more[0]);
            sum[0] = less.wrapping_add(modulus * u64::from(is_short));
        };
        factors.fold(ways, |ways, factor| ways.before(factor, add))
    }

    /// The count for each length from 0 to `length`.
    pub fn counts(
        &self,
        length: usize,
        modulus: Option<NonZeroU64>,
        progress: &Progress,
    ) -> Result<Vec<UBig>, Cancelled> {
        let mut ways = self.ending_in(0);
        ways.words[0] = modulus.map_or(1, |modulus| 1 % modulus);
        let mut counts = vec![ways.of(0)];
        for done in 0..length {
            progress.report_and_check(done as u64, length as u64)?;
            ways = self.longer(ways, modulus);
            counts.push(ways.of(0));
        }
        Ok(counts)
    }

    /// Of the first `size` powers of the matrix.
    pub(super) fn traces(&self) -> Vec<UBig> {
        let mut traces = vec![UBig::ZERO; self.size()];
        for profile in 0..self.size() {
            let mut ways = self.ending_in(profile);
            for trace in &mut traces {
                ways = self.longer(ways, None);
                *trace += ways.of(profile);
            }
        }
        traces
    }

    /// Counts the tilings, lets `choose` say which of them it wants, from 0, and finds that one. They
    /// are in the order of the piece on the first cell in which they differ.
    ///
    /// Only one column in the square root of `length` is kept, and the rest are made again.
    pub fn find(
        &self,
        length: usize,
        choose: impl FnOnce(&UBig) -> Option<UBig>,
        progress: &Progress,
    ) -> Result<(UBig, Option<Tiling>), Cancelled> {
        let stride = length.isqrt().max(1);
        let total = 2 * length as u64;
        let mut ways = self.ending_in(0);
        let mut kept = Vec::new();
        for left in 0..length {
            progress.report_and_check(left as u64, total)?;
            kept.extend((left % stride == 0).then(|| (left, ways.clone())));
            ways = self.longer(ways, None);
        }
        let count = ways.of(0);
        let Some(mut index) = choose(&count).filter(|index| *index < count) else { return Ok((count, None)) };
        let mut shapes = Vec::new();
        let mut profile = 0;
        for (first, ways) in kept.into_iter().rev() {
            let mut stretch = vec![ways];
            for left in 1..stride.min(length - first) {
                progress.report_and_check(
                    (2 * length - first - stride.min(length - first) + left) as u64,
                    total,
                )?;
                stretch.push(self.longer(stretch[left - 1].clone(), None));
            }
            for after in stretch.iter().rev() {
                profile = self.cross_column(profile, after, &mut index, &mut shapes);
            }
        }
        Ok((count, Some(Tiling::laid(self.factors.len(), &shapes))))
    }

    /// Passes over the moves that lead only to tilings before the one at `index`.
    fn cross_column(
        &self,
        mut profile: usize,
        after: &Ways,
        index: &mut UBig,
        shapes: &mut Vec<Shape>,
    ) -> usize {
        let mut known = FxHashMap::default();
        for (row, factor) in self.factors.iter().enumerate() {
            for next in factor.moves_from(profile) {
                let ways = self.ways_within(row + 1, next.to as usize, after, &mut known);
                if *index < ways {
                    shapes.extend(next.shape.map(|shape| self.shapes[row][usize::from(shape)]));
                    profile = next.to as usize;
                    break;
                }
                *index -= ways;
            }
        }
        profile
    }

    fn ways_within(
        &self,
        row: usize,
        profile: usize,
        after: &Ways,
        known: &mut FxHashMap<(usize, usize), UBig>,
    ) -> UBig {
        let Some(factor) = self.factors.get(row) else { return after.of(profile) };
        if !known.contains_key(&(row, profile)) {
            let ways = factor
                .moves_from(profile)
                .iter()
                .map(|next| self.ways_within(row + 1, next.to as usize, after, known))
                .sum();
            known.insert((row, profile), ways);
        }
        known[&(row, profile)].clone()
    }
}
