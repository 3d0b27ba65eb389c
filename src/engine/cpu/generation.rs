//! One generation of the rows in the scratch area.
//!
//! Each cell is written where its upper left neighbour was, so it works in place and needs the
//! next word only.

use super::logic::{Line, Logic, Vector};
use super::scratch::{MOST_ROWS, Scratch, ScratchPlane};
use super::sheet::ROW_WORDS;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use std::ops::Range;

/// The part of the scratch area outside which there is nothing, and will be nothing next.
pub struct Patch {
    /// Whole pairs of them.
    pub rows: Range<usize>,
    pub words: Range<usize>,
}

impl Patch {
    /// The first word of each vector that it reaches into, from the left.
    #[inline(always)]
    pub fn columns(&self, lanes: usize) -> impl Iterator<Item = usize> {
        (self.words.start / lanes..self.words.end.min(ROW_WORDS).div_ceil(lanes))
            .map(move |column| column * lanes)
    }
}

/// A rule, compiled for an instruction set.
pub trait Generation: Send + Sync {
    /// Makes each row from itself and the next two.
    fn make(&self, patch: &Patch, scratch: &mut Scratch);
}

/// What becomes of the cells that die.
pub trait Ageing: Copy + Send + Sync + 'static {
    /// Writes the ages of the vector of cells that goes to word `at`, and returns which of them are
    /// alive. `lives` is what the table says of them.
    fn age<S: Simd>(
        self,
        simd: S,
        ages: &mut [ScratchPlane],
        at: usize,
        was_alive: Vector<S>,
        lives: Vector<S>,
    ) -> Vector<S>;
}

/// With two states they are gone at once.
#[derive(Clone, Copy)]
pub struct Ageless;

/// With three, they rest for a generation.
#[derive(Clone, Copy)]
pub struct Resting;

/// With more, they count up to this last age.
#[derive(Clone, Copy)]
pub struct Counting(pub u16);

impl Ageing for Ageless {
    #[inline(always)]
    fn age<S: Simd>(
        self,
        _: S,
        _: &mut [ScratchPlane],
        _: usize,
        _: Vector<S>,
        lives: Vector<S>,
    ) -> Vector<S> {
        lives
    }
}

impl Ageing for Resting {
    #[inline(always)]
    fn age<S: Simd>(
        self,
        simd: S,
        ages: &mut [ScratchPlane],
        at: usize,
        was_alive: Vector<S>,
        lives: Vector<S>,
    ) -> Vector<S> {
        let words = &mut ages[0].0.as_flattened_mut()[at..][..=2 * ROW_WORDS];
        let [_, resting, _] = neighbours(simd, &words[ROW_WORDS..]);
        (was_alive & !lives).store_slice(&mut words[..Vector::<S>::LEN]);
        lives & !resting
    }
}

impl Ageing for Counting {
    #[inline(always)]
    fn age<S: Simd>(
        self,
        simd: S,
        ages: &mut [ScratchPlane],
        at: usize,
        was_alive: Vector<S>,
        lives: Vector<S>,
    ) -> Vector<S> {
        let lanes = Vector::<S>::LEN;
        let mut dying = Vector::<S>::splat(simd, 0);
        let mut goes_on = Vector::<S>::splat(simd, 0);
        for (bit, plane) in ages.iter_mut().enumerate() {
            let words = &mut plane.0.as_flattened_mut()[at..][..=2 * ROW_WORDS];
            let [_, digit, _] = neighbours(simd, &words[ROW_WORDS..]);
            digit.store_slice(&mut words[..lanes]);
            dying |= digit;
            goes_on |= digit ^ u32::from(self.0 >> bit & 1).wrapping_neg();
        }
        let mut carry = dying | (was_alive & !lives);
        for plane in ages {
            let words = &mut plane.0.as_flattened_mut()[at..][..lanes];
            let digit = Vector::<S>::from_slice(simd, words);
            ((digit ^ carry) & goes_on).store_slice(words);
            carry &= digit;
        }
        lives & !dying
    }
}

/// The left neighbours that start at the first word, their cells, and the right neighbours.
#[inline(always)]
pub fn neighbours<S: Simd>(simd: S, words: &[u32]) -> [Vector<S>; 3] {
    let lanes = Vector::<S>::LEN;
    let left = Vector::<S>::from_slice(simd, &words[..lanes]);
    let next = Vector::<S>::from_slice(simd, &words[1..=lanes]);
    [left, (left >> 1) | (next << 31), (left >> 2) | (next << 30)]
}

/// A rule that only counts, and so fits in registers.
pub struct ByCounts<L, A> {
    pub level: Level,
    pub logic: L,
    pub ageing: A,
}

impl<L: Logic, A: Ageing> Generation for ByCounts<L, A> {
    fn make(&self, patch: &Patch, scratch: &mut Scratch) {
        dispatch!(self.level, simd => by_counts(simd, self.logic, self.ageing, patch, scratch));
    }
}

#[inline(always)]
fn by_counts<S: Simd>(
    simd: S,
    logic: impl Logic,
    ageing: impl Ageing,
    patch @ Patch { rows, .. }: &Patch,
    scratch: &mut Scratch,
) {
    let lanes = Vector::<S>::LEN;
    let ages = scratch.ages.as_mut_slice();
    let words = scratch.cells.0.as_flattened_mut();
    for column in patch.columns(lanes) {
        let top = &words[rows.start * ROW_WORDS + column..];
        let mut first = Line::new(simd, neighbours(simd, top));
        let mut second = Line::new(simd, neighbours(simd, &top[ROW_WORDS..]));
        for pair in rows.start / 2..rows.end.min(MOST_ROWS - 2) / 2 {
            let at = 2 * pair * ROW_WORDS + column;
            let words = &mut words[at..][..=4 * ROW_WORDS];
            let third = Line::new(simd, neighbours(simd, &words[2 * ROW_WORDS..]));
            let fourth = Line::new(simd, neighbours(simd, &words[3 * ROW_WORDS..]));
            let upper = logic.next(simd, [&first, &second, &third]);
            ageing.age(simd, ages, at, second.me, upper).store_slice(&mut words[..lanes]);
            let lower = logic.next(simd, [&second, &third, &fourth]);
            ageing
                .age(simd, ages, at + ROW_WORDS, third.me, lower)
                .store_slice(&mut words[ROW_WORDS..][..lanes]);
            first = third;
            second = fourth;
        }
    }
}
