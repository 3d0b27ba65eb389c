//! Runs any table as its decision diagram. Each choice is made for a block of rows at a time, so
//! that reading the list of them costs little beside the selects themselves.

use super::generation::{Ageing, Generation, neighbours};
use super::logic::Vector;
use super::scratch::{AlignedRow, BLOCK_ROWS, Scratch};
use super::sheet::ROW_WORDS;
use crate::engine::gates::{Branch, Diagram};
use crate::life::Cell;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u32x16};
use std::ops::Range;

/// The wires start with the left neighbours, the cells and the right neighbours of a block and the
/// rows above and below it. Then come a block of zeros, one of ones, and the choices.
const INPUT_ROWS: usize = BLOCK_ROWS + 2;
const ZEROS: usize = 3 * INPUT_ROWS;
const ONES: usize = ZEROS + BLOCK_ROWS;

/// A choice, as the first rows of its wires.
#[derive(Clone, Copy)]
struct Select {
    cell: usize,
    if_dead: usize,
    if_alive: usize,
    out: usize,
}

pub struct ByDecisions<A> {
    level: Level,
    ageing: A,
    selects: Vec<Select>,
    root: usize,
    wire_rows: usize,
}

const fn input((x, y): Cell) -> usize {
    (x + 1) as usize * INPUT_ROWS + (y + 1) as usize
}

impl<A: Ageing> ByDecisions<A> {
    /// A choice takes over the rows of one that is needed no longer, to keep them all in cache.
    pub fn new(level: Level, diagram: &Diagram, ageing: A) -> Self {
        let wire = |branch: Branch, selects: &[Select]| match branch {
            Branch::Fixed(false) => ZEROS,
            Branch::Fixed(true) => ONES,
            Branch::Cell(cell) => input(cell),
            Branch::Choice(index) => selects[index].out,
        };
        let (mut selects, mut spare, mut wire_rows) = (Vec::new(), Vec::new(), ONES + BLOCK_ROWS);
        for (index, choice) in diagram.choices.iter().enumerate() {
            let branches = [choice.if_dead, choice.if_alive];
            let is_spent = |branch: &Branch| {
                let mut later =
                    diagram.choices[index + 1..].iter().flat_map(|later| [later.if_dead, later.if_alive]);
                matches!(branch, Branch::Choice(_)) && later.all(|used| used != *branch)
            };
            spare.extend(branches.into_iter().filter(is_spent).map(|branch| wire(branch, &selects)));
            let out = spare.pop().unwrap_or(wire_rows);
            wire_rows = wire_rows.max(out + BLOCK_ROWS);
            let [if_dead, if_alive] = branches.map(|branch| wire(branch, &selects));
            selects.push(Select { cell: input(choice.cell), if_dead, if_alive, out });
        }
        Self { level, ageing, root: wire(diagram.root, &selects), selects, wire_rows }
    }

    #[inline(always)]
    fn make_block<S: Simd>(&self, simd: S, rows: Range<usize>, scratch: &mut Scratch) {
        let (lanes, words, wires) =
            (Vector::<S>::LEN, scratch.cells.0.as_flattened_mut(), &mut scratch.wires[..]);
        for row in 0..INPUT_ROWS {
            for column in (0..ROW_WORDS / lanes).map(|column| column * lanes) {
                let three = neighbours(simd, &words[(rows.start + row) * ROW_WORDS + column..]);
                for (side, cells) in three.into_iter().enumerate() {
                    cells.store_slice(&mut wires[side * INPUT_ROWS + row].0[column..][..lanes]);
                }
            }
        }
        let wires = std::cell::Cell::from_mut(wires).as_slice_of_cells();
        for select in &self.selects {
            let [cell, if_dead, if_alive, out] = [select.cell, select.if_dead, select.if_alive, select.out]
                .map(|first| &wires[first..first + BLOCK_ROWS]);
            for row in 0..BLOCK_ROWS {
                let cell = u32x16::simd_from(simd, cell[row].get().0);
                let if_dead = u32x16::simd_from(simd, if_dead[row].get().0);
                let if_alive = u32x16::simd_from(simd, if_alive[row].get().0);
                out[row].set(AlignedRow((if_dead ^ (cell & (if_dead ^ if_alive))).into()));
            }
        }
        for (row, y) in rows.enumerate() {
            let (was_alive, lives) = (wires[input((0, 0)) + row].get(), wires[self.root + row].get());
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
