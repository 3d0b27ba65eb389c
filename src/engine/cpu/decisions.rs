//! Runs any table as its decision diagram. Each choice is made for a block of rows at a time, so
//! that reading the list of them costs little beside the selects themselves.

use super::generation::{Ageing, Generation, neighbours};
use super::logic::{Line, Vector, neighbour_digits};
use super::scratch::{AlignedRow, BLOCK_ROWS, Scratch};
use super::sheet::ROW_WORDS;
use crate::engine::gates::{Branch, Diagram, Input};
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u32x16};
use std::ops::Range;

/// The wires start with the left neighbours, the cells and the right neighbours of a block and the
/// rows above and below it. Then come the four digits of the count, a block of zeros, one of ones, and the choices.
const INPUT_ROWS: usize = BLOCK_ROWS + 2;
const DIGITS: usize = 3 * INPUT_ROWS;
const ZEROS: usize = DIGITS + 4 * BLOCK_ROWS;
const ONES: usize = ZEROS + BLOCK_ROWS;

/// A choice, as the first rows of its wires.
#[derive(Clone, Copy)]
struct Select {
    input: usize,
    if_clear: usize,
    if_set: usize,
    out: usize,
}

#[inline(always)]
fn put<S: Simd>(cells: Vector<S>, row: usize, column: usize, wires: &mut [AlignedRow]) {
    cells.store_slice(&mut wires[row].0[column..][..Vector::<S>::LEN]);
}

/// Makes inputs of one vector of a block's row.
#[inline(always)]
fn take_row<S: Simd>(simd: S, words: &[u32], row: usize, column: usize, wires: &mut [AlignedRow]) -> Line<S> {
    let [left, middle, right] = neighbours(simd, &words[row * ROW_WORDS..]);
    put::<S>(left, row, column, wires);
    put::<S>(middle, INPUT_ROWS + row, column, wires);
    put::<S>(right, 2 * INPUT_ROWS + row, column, wires);
    Line::new(simd, [left, middle, right])
}

impl Select {
    #[inline(always)]
    fn run<S: Simd>(
        &self,
        simd: S,
        wires: &[std::cell::Cell<AlignedRow>],
        gate: impl Fn(u32x16<S>, u32x16<S>, u32x16<S>) -> u32x16<S>,
    ) {
        let (input, out) = (&wires[self.input..][..BLOCK_ROWS], &wires[self.out..][..BLOCK_ROWS]);
        let (clear, set) = (&wires[self.if_clear..][..BLOCK_ROWS], &wires[self.if_set..][..BLOCK_ROWS]);
        for row in 0..BLOCK_ROWS {
            let chosen = gate(
                u32x16::simd_from(simd, input[row].get().0),
                u32x16::simd_from(simd, clear[row].get().0),
                u32x16::simd_from(simd, set[row].get().0),
            );
            out[row].set(AlignedRow(chosen.into()));
        }
    }
}

pub struct ByDecisions<A> {
    level: Level,
    ageing: A,
    selects: Vec<Select>,
    root: usize,
    wire_rows: usize,
    counts: bool,
}

const fn first_row(input: Input) -> usize {
    match input {
        Input::Cell((x, y)) => (x + 1) as usize * INPUT_ROWS + (y + 1) as usize,
        Input::Count(digit) => DIGITS + digit * BLOCK_ROWS,
    }
}

impl<A: Ageing> ByDecisions<A> {
    /// A choice takes over the rows of one that is needed no longer, to keep them all in cache.
    pub fn new(level: Level, diagram: &Diagram, ageing: A) -> Self {
        let wire = |branch: Branch, selects: &[Select]| match branch {
            Branch::Fixed(false) => ZEROS,
            Branch::Fixed(true) => ONES,
            Branch::Input(input) => first_row(input),
            Branch::Choice(index) => selects[index].out,
        };
        let (mut selects, mut spare, mut wire_rows) = (Vec::new(), Vec::new(), ONES + BLOCK_ROWS);
        for (index, choice) in diagram.choices.iter().enumerate() {
            let branches = [choice.if_clear, choice.if_set];
            let is_spent = |branch: &Branch| {
                let mut later =
                    diagram.choices[index + 1..].iter().flat_map(|later| [later.if_clear, later.if_set]);
                matches!(branch, Branch::Choice(_)) && later.all(|used| used != *branch)
            };
            spare.extend(branches.into_iter().filter(is_spent).map(|branch| wire(branch, &selects)));
            let out = spare.pop().unwrap_or(wire_rows);
            wire_rows = wire_rows.max(out + BLOCK_ROWS);
            let [if_clear, if_set] = branches.map(|branch| wire(branch, &selects));
            selects.push(Select { input: first_row(choice.input), if_clear, if_set, out });
        }
        Self { level, ageing, root: wire(diagram.root, &selects), selects, wire_rows, counts: diagram.counts }
    }

    #[inline(always)]
    fn make_block<S: Simd>(&self, simd: S, rows: Range<usize>, scratch: &mut Scratch) {
        let (lanes, words, wires) =
            (Vector::<S>::LEN, scratch.cells.0.as_flattened_mut(), &mut scratch.wires[..]);
        let inputs = &mut wires[..ZEROS];
        for column in (0..ROW_WORDS / lanes).map(|column| column * lanes) {
            let words = &words[rows.start * ROW_WORDS + column..][..=INPUT_ROWS * ROW_WORDS];
            let (mut above, mut middle) =
                (take_row(simd, words, 0, column, inputs), take_row(simd, words, 1, column, inputs));
            if self.counts {
                for row in 0..BLOCK_ROWS {
                    let below = take_row(simd, words, row + 2, column, inputs);
                    let [ones, twos, fours, eight] = neighbour_digits(simd, [&above, &middle, &below]);
                    put::<S>(ones, DIGITS + row, column, inputs);
                    put::<S>(twos, DIGITS + BLOCK_ROWS + row, column, inputs);
                    put::<S>(fours, DIGITS + 2 * BLOCK_ROWS + row, column, inputs);
                    put::<S>(eight, DIGITS + 3 * BLOCK_ROWS + row, column, inputs);
                    (above, middle) = (middle, below);
                }
            } else {
                for row in 2..INPUT_ROWS {
                    take_row(simd, words, row, column, inputs);
                }
            }
        }
        let wires = std::cell::Cell::from_mut(wires).as_slice_of_cells();
        for select in &self.selects {
            // Loads are what limits it, so a branch that is all dead is not loaded.
            match (select.if_clear, select.if_set) {
                (ZEROS, _) => select.run(
                    simd,
                    wires,
                    #[inline(always)]
                    |input, _, set| input & set,
                ),
                (_, ZEROS) => select.run(
                    simd,
                    wires,
                    #[inline(always)]
                    |input, clear, _| !input & clear,
                ),
                _ => select.run(
                    simd,
                    wires,
                    #[inline(always)]
                    |input, clear, set| clear ^ (input & (clear ^ set)),
                ),
            }
        }
        for (row, y) in rows.enumerate() {
            let (was_alive, lives) =
                (wires[first_row(Input::Cell((0, 0))) + row].get(), wires[self.root + row].get());
            for column in (0..ROW_WORDS / lanes).map(|column| column * lanes) {
                let was_alive = Vector::<S>::from_slice(simd, &was_alive.0[column..][..lanes]);
                let lives = Vector::<S>::from_slice(simd, &lives.0[column..][..lanes]);
                let at = y * ROW_WORDS + column;
                self.ageing
                    .age(simd, &mut scratch.ages, at, was_alive, lives)
                    .store_slice(&mut words[at..][..lanes]);
            }
        }
    }
}

impl<A: Ageing> Generation for ByDecisions<A> {
    fn make(&self, rows: Range<usize>, scratch: &mut Scratch) {
        if scratch.wires.len() < self.wire_rows {
            scratch.wires.resize(self.wire_rows, AlignedRow::default());
            scratch.wires[ONES..][..BLOCK_ROWS].fill(AlignedRow([u32::MAX; ROW_WORDS]));
        }
        dispatch!(self.level, simd => for top in rows.clone().step_by(BLOCK_ROWS) {
            self.make_block(simd, top..rows.end.min(top + BLOCK_ROWS), scratch);
        });
    }
}
