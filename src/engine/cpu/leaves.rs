//! Steps a square of 32 x 32 cells in registers, for the leaves of HashLife.
//!
//! Each lane of a vector is a row. With n vectors, the first holds rows 0, n, 2n..., the next rows 1, n + 1...
//! and so on, so the rows above and below a vector are vectors too. The square's rim wears away by a cell a
//! generation, and the caller keeps to the middle.

use super::logic::{Line, Logic, Vector, neighbour_digits};
use crate::engine::gates::{Branch, Diagram, Input};
use crate::life::tree::Bitmap;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

const ROWS: usize = 32;

/// The rows of the square in the narrowest vectors.
const MOST_VECTORS: usize = 8;

/// Only the first `depth` are in use.
type Rows<S> = [Vector<S>; MOST_VECTORS];

/// One value for each cell of the square, while a decision diagram is run.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Wire([u32; ROWS]);

/// One table of a rule, compiled for an instruction set.
pub trait SquareKernel: Send + Sync {
    /// The live cells of four leaves, in reading order. `wires` is space to work in.
    fn advance(&self, square: &mut [Bitmap; 4], generations: u32, wires: &mut Vec<Wire>);
}

#[inline(always)]
const fn depth<S: Simd>() -> usize {
    ROWS / Vector::<S>::LEN
}

#[inline(always)]
fn load<S: Simd>(simd: S, square: &[Bitmap; 4]) -> Rows<S> {
    let lanes = Vector::<S>::LEN;
    let [west, east] = [[square[0], square[2]], [square[1], square[3]]];
    let mut rows = [Vector::<S>::splat(simd, 0); MOST_VECTORS];
    let half = depth::<S>() / 2;
    // All of the even rows in order, and then all of the odd ones.
    for at in 0..half {
        let west = Vector::<S>::from_slice(simd, &west.as_flattened()[at * lanes..][..lanes]);
        let east = Vector::<S>::from_slice(simd, &east.as_flattened()[at * lanes..][..lanes]);
        rows[at] = (west & 0xffff) | (east << 16);
        rows[half + at] = (west >> 16) | (east & 0xffff_0000);
    }
    for _ in 0..half.ilog2() {
        let before = rows;
        for at in 0..half {
            (rows[at], rows[half + at]) = before[2 * at].deinterleave(before[2 * at + 1]);
        }
    }
    rows
}

/// Undoes `load`.
#[inline(always)]
fn store<S: Simd>(mut rows: Rows<S>, square: &mut [Bitmap; 4]) {
    let lanes = Vector::<S>::LEN;
    let half = depth::<S>() / 2;
    for _ in 0..half.ilog2() {
        let before = rows;
        for at in 0..half {
            (rows[2 * at], rows[2 * at + 1]) = before[at].interleave(before[half + at]);
        }
    }
    let [mut west, mut east] = [[Bitmap::default(); 2]; 2];
    for at in 0..half {
        let [even, odd] = [rows[at], rows[half + at]];
        ((even & 0xffff) | (odd << 16)).store_slice(&mut west.as_flattened_mut()[at * lanes..][..lanes]);
        ((even >> 16) | (odd & 0xffff_0000)).store_slice(&mut east.as_flattened_mut()[at * lanes..][..lanes]);
    }
    *square = [west[0], east[0], west[1], east[1]];
}

/// The left neighbours, the cells and the right neighbours of the vector of rows at `index`, from -1 to `depth`.
#[inline(always)]
fn around<S: Simd>(rows: &Rows<S>, index: isize) -> [Vector<S>; 3] {
    let cells = match index {
        -1 => rows[depth::<S>() - 1].rotate_elements_right::<1>(),
        _ if index as usize == depth::<S>() => rows[0].rotate_elements_left::<1>(),
        _ => rows[index as usize],
    };
    [cells << 1, cells, cells >> 1]
}

/// A rule that only counts.
pub struct SquareByCounts<L> {
    pub level: Level,
    pub logic: L,
}

impl<L: Logic> SquareByCounts<L> {
    #[inline(always)]
    fn run<S: Simd>(&self, simd: S, square: &mut [Bitmap; 4], generations: u32) {
        let mut rows = load(simd, square);
        for _ in 0..generations {
            let before = rows;
            let mut above = Line::new(simd, around::<S>(&before, -1));
            let mut middle = Line::new(simd, around::<S>(&before, 0));
            for (index, cells) in rows[..depth::<S>()].iter_mut().enumerate() {
                let below = Line::new(simd, around::<S>(&before, index as isize + 1));
                *cells = self.logic.next(simd, [&above, &middle, &below]);
                above = middle;
                middle = below;
            }
        }
        store::<S>(rows, square);
    }
}

impl<L: Logic> SquareKernel for SquareByCounts<L> {
    fn advance(&self, square: &mut [Bitmap; 4], generations: u32, _: &mut Vec<Wire>) {
        dispatch!(self.level, simd => self.run(simd, square, generations));
    }
}

/// The wires start with the nine cells of a neighbourhood, in reading order.
const DIGITS: usize = 9;
const ZEROS: usize = DIGITS + 4;
const ONES: usize = ZEROS + 1;
const CHOICES: usize = ONES + 1;

/// Any other rule, as its decision diagram.
pub struct SquareByDecisions {
    level: Level,
    /// For each choice, the wires of its input, and of its branches for clear and for set.
    choices: Vec<[usize; 3]>,
    result: usize,
}

impl SquareByDecisions {
    pub fn new(level: Level, diagram: &Diagram) -> Self {
        let wire = |branch: Branch| match branch {
            Branch::Fixed(is_set) => ZEROS + usize::from(is_set),
            Branch::Input(Input::Cell((x, y))) => (3 * y + x + 4) as usize,
            Branch::Input(Input::Count(digit)) => DIGITS + digit,
            Branch::Choice(index) => CHOICES + index,
        };
        let choices = diagram.choices.iter();
        let choices = choices.map(|choice| [Branch::Input(choice.input), choice.if_clear, choice.if_set]);
        Self {
            level,
            choices: choices.map(|branches| branches.map(wire)).collect(),
            result: wire(diagram.root),
        }
    }

    #[inline(always)]
    fn run<S: Simd>(&self, simd: S, square: &mut [Bitmap; 4], generations: u32, wires: &mut [Wire]) {
        let lanes = Vector::<S>::LEN;
        let mut rows = load(simd, square);
        for _ in 0..generations {
            for index in 0..depth::<S>() {
                let at = index as isize;
                let near = [around::<S>(&rows, at - 1), around::<S>(&rows, at), around::<S>(&rows, at + 1)];
                let lines = [Line::new(simd, near[0]), Line::new(simd, near[1]), Line::new(simd, near[2])];
                let digits = neighbour_digits(simd, [&lines[0], &lines[1], &lines[2]]);
                for wire in 0..ZEROS {
                    let input = if wire < DIGITS { near[wire / 3][wire % 3] } else { digits[wire - DIGITS] };
                    input.store_slice(&mut wires[wire].0[index * lanes..][..lanes]);
                }
            }
            for (out, &[input, if_clear, if_set]) in (CHOICES..).zip(&self.choices) {
                let mut chosen = Wire::default();
                let [input, if_clear, if_set] = [&wires[input].0, &wires[if_clear].0, &wires[if_set].0];
                for (row, chosen) in chosen.0.iter_mut().enumerate() {
                    *chosen = if_clear[row] ^ (input[row] & (if_clear[row] ^ if_set[row]));
                }
                wires[out] = chosen;
            }
            for (index, cells) in rows[..depth::<S>()].iter_mut().enumerate() {
                *cells = Vector::<S>::from_slice(simd, &wires[self.result].0[index * lanes..][..lanes]);
            }
        }
        store::<S>(rows, square);
    }
}

impl SquareKernel for SquareByDecisions {
    fn advance(&self, square: &mut [Bitmap; 4], generations: u32, wires: &mut Vec<Wire>) {
        if wires.len() < CHOICES + self.choices.len() {
            wires.resize(CHOICES + self.choices.len(), Wire::default());
            wires[ONES] = Wire([u32::MAX; ROWS]);
        }
        dispatch!(self.level, simd => self.run(simd, square, generations, wires));
    }
}
