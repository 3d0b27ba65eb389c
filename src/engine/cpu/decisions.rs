//! Runs any table as its decision diagram. Each choice is made for a block of rows at a time, so
//! that reading the list of them costs little beside the selects themselves. Loads and stores are
//! what limits it, so the latest result stays in registers.

use super::generation::{Ageing, Generation, Patch, neighbours};
use super::logic::{Line, Vector, neighbour_digits};
use super::scratch::{AlignedRow, BLOCK_ROWS, Scratch};
use super::sheet::ROW_WORDS;
use crate::engine::gates::{Branch, Diagram, Input};
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use std::ops::Range;

/// The wires have a vector for each row. They start with the left neighbours, the cells and the right
/// neighbours of a block and the rows above and below it. Then come the four digits of the count, a
/// block of zeros, one of ones, and the choices that are kept.
const INPUT_ROWS: usize = BLOCK_ROWS + 2;
const DIGITS: usize = 3 * INPUT_ROWS;
const ZEROS: usize = DIGITS + 4 * BLOCK_ROWS;
const ONES: usize = ZEROS + BLOCK_ROWS;

type Block<S> = [Vector<S>; BLOCK_ROWS];

/// A choice between the block in hand and another. Wires are given by their first rows. It is no
/// `enum`, since a jump table costs more than the gates.
#[derive(Clone, Copy)]
struct Step {
    /// What is taken in hand first, unless it is there already.
    load: Option<usize>,
    input: usize,
    other: usize,
    /// Whether the block in hand is chosen where the input is set.
    holds_set: bool,
    store: Option<usize>,
}

#[inline(always)]
fn put<S: Simd>(cells: Vector<S>, row: usize, wires: &mut [u32]) {
    cells.store_slice(&mut wires[row * Vector::<S>::LEN..][..Vector::<S>::LEN]);
}

/// Makes inputs of one of a block's rows.
#[inline(always)]
fn take_row<S: Simd>(simd: S, words: &[u32], row: usize, wires: &mut [u32]) -> Line<S> {
    let [left, middle, right] = neighbours(simd, &words[row * ROW_WORDS..]);
    put::<S>(left, row, wires);
    put::<S>(middle, INPUT_ROWS + row, wires);
    put::<S>(right, 2 * INPUT_ROWS + row, wires);
    Line::new(simd, [left, middle, right])
}

#[inline(always)]
fn combine<S: Simd>(
    simd: S,
    held: &mut Block<S>,
    wires: &[u32],
    [first, second]: [usize; 2],
    gate: impl Fn(Vector<S>, Vector<S>, Vector<S>) -> Vector<S>,
) {
    let lanes = Vector::<S>::LEN;
    let first = &wires[first * lanes..][..BLOCK_ROWS * lanes];
    let second = &wires[second * lanes..][..BLOCK_ROWS * lanes];
    for (row, held) in held.iter_mut().enumerate() {
        *held = gate(
            *held,
            Vector::<S>::from_slice(simd, &first[row * lanes..][..lanes]),
            Vector::<S>::from_slice(simd, &second[row * lanes..][..lanes]),
        );
    }
}

impl Step {
    #[inline(always)]
    fn run<S: Simd>(self, simd: S, held: &mut Block<S>, wires: &mut [u32]) {
        if let Some(wire) = self.load {
            combine(
                simd,
                held,
                wires,
                [wire; 2],
                #[inline(always)]
                |_, wire, _| wire,
            );
        }
        let both = [self.input, self.other];
        if self.other == ZEROS {
            if self.holds_set {
                combine(
                    simd,
                    held,
                    wires,
                    [self.input; 2],
                    #[inline(always)]
                    |held, input, _| held & input,
                );
            } else {
                combine(
                    simd,
                    held,
                    wires,
                    [self.input; 2],
                    #[inline(always)]
                    |held, input, _| held & !input,
                );
            }
        } else if self.holds_set {
            combine(
                simd,
                held,
                wires,
                both,
                #[inline(always)]
                |held, input, other| held ^ (!input & (held ^ other)),
            );
        } else {
            combine(
                simd,
                held,
                wires,
                both,
                #[inline(always)]
                |held, input, other| held ^ (input & (held ^ other)),
            );
        }
        if let Some(wire) = self.store {
            let wire = &mut wires[wire * Vector::<S>::LEN..][..BLOCK_ROWS * Vector::<S>::LEN];
            for (row, &cells) in held.iter().enumerate() {
                put::<S>(cells, row, wire);
            }
        }
    }
}

pub struct ByDecisions<A> {
    level: Level,
    ageing: A,
    /// They end with the next generation in hand.
    steps: Vec<Step>,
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
        let wire = |branch: Branch, kept: &[Option<usize>]| match branch {
            Branch::Fixed(false) => Some(ZEROS),
            Branch::Fixed(true) => Some(ONES),
            Branch::Input(input) => Some(first_row(input)),
            Branch::Choice(index) => kept[index],
        };
        let is_used_from = |branch: Branch, index: usize| {
            diagram.choices.iter().skip(index).any(|later| [later.if_clear, later.if_set].contains(&branch))
        };
        let mut steps = Vec::new();
        let mut kept = Vec::new();
        let mut spare = Vec::new();
        let mut wire_rows = ONES + BLOCK_ROWS;
        for (index, choice) in diagram.choices.iter().enumerate() {
            let input = first_row(choice.input);
            let latest = index.checked_sub(1).map(Branch::Choice);
            let holds_set = latest == Some(choice.if_set) || choice.if_clear == Branch::Fixed(false);
            let [held, other] =
                if holds_set { [choice.if_set, choice.if_clear] } else { [choice.if_clear, choice.if_set] };
            let load = wire(held, &kept).filter(|_| latest != Some(held));
            let step =
                Step { load, input, other: wire(other, &kept).unwrap_or(ZEROS), holds_set, store: None };
            let spent = [held, other]
                .into_iter()
                .filter(|&branch| matches!(branch, Branch::Choice(_)) && !is_used_from(branch, index + 1));
            spare.extend(spent.filter_map(|branch| wire(branch, &kept)));
            let out =
                is_used_from(Branch::Choice(index), index + 2).then(|| spare.pop().unwrap_or(wire_rows));
            wire_rows = wire_rows.max(out.map_or(0, |out| out + BLOCK_ROWS));
            steps.push(Step { store: out, ..step });
            kept.push(out);
        }
        // A diagram without choices is one wire.
        let whole =
            |load: usize| Step { load: Some(load), input: ONES, other: ZEROS, holds_set: true, store: None };
        steps.extend(wire(diagram.root, &kept).map(whole));
        Self { level, ageing, steps, wire_rows, counts: diagram.counts }
    }

    #[inline(always)]
    fn make_block<S: Simd>(&self, simd: S, rows: Range<usize>, column: usize, scratch: &mut Scratch) {
        let lanes = Vector::<S>::LEN;
        let first = rows.start * ROW_WORDS + column;
        let words = &mut scratch.cells.0.as_flattened_mut()[first..][..=INPUT_ROWS * ROW_WORDS];
        let wires: &mut [u32] = bytemuck::cast_slice_mut(&mut scratch.wires);
        let inputs = &mut wires[..ZEROS * lanes];
        let mut above = take_row(simd, words, 0, inputs);
        let mut middle = take_row(simd, words, 1, inputs);
        if self.counts {
            for row in 0..BLOCK_ROWS {
                let below = take_row(simd, words, row + 2, inputs);
                let [ones, twos, fours, eight] = neighbour_digits(simd, [&above, &middle, &below]);
                put::<S>(ones, DIGITS + row, inputs);
                put::<S>(twos, DIGITS + BLOCK_ROWS + row, inputs);
                put::<S>(fours, DIGITS + 2 * BLOCK_ROWS + row, inputs);
                put::<S>(eight, DIGITS + 3 * BLOCK_ROWS + row, inputs);
                above = middle;
                middle = below;
            }
        } else {
            for row in 2..INPUT_ROWS {
                take_row(simd, words, row, inputs);
            }
        }
        let mut held = [Vector::<S>::splat(simd, 0); BLOCK_ROWS];
        for step in &self.steps {
            step.run(simd, &mut held, wires);
        }
        // Over all of the block, since a loop of unknown length would put it in memory.
        for (row, &lives) in held.iter().enumerate() {
            if row < rows.len() {
                let was_alive = Vector::<S>::from_slice(
                    simd,
                    &wires[(first_row(Input::Cell((0, 0))) + row) * lanes..][..lanes],
                );
                self.ageing
                    .age(simd, &mut scratch.ages, first + row * ROW_WORDS, was_alive, lives)
                    .store_slice(&mut words[row * ROW_WORDS..][..lanes]);
            }
        }
    }

    #[inline(always)]
    fn make_patch<S: Simd>(&self, simd: S, patch: &Patch, scratch: &mut Scratch) {
        let lanes = Vector::<S>::LEN;
        if scratch.wires.len() < self.wire_rows {
            scratch.wires.resize(self.wire_rows, AlignedRow::default());
            bytemuck::cast_slice_mut(&mut scratch.wires)[ONES * lanes..][..BLOCK_ROWS * lanes].fill(u32::MAX);
        }
        for column in patch.columns(lanes) {
            for top in patch.rows.clone().step_by(BLOCK_ROWS) {
                self.make_block(simd, top..patch.rows.end.min(top + BLOCK_ROWS), column, scratch);
            }
        }
    }
}

impl<A: Ageing> Generation for ByDecisions<A> {
    fn make(&self, patch: &Patch, scratch: &mut Scratch) {
        dispatch!(self.level, simd => self.make_patch(simd, patch, scratch));
    }
}
