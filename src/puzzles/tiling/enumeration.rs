//! Tilings found one by one, by backtracking. It shares only the shapes with the other methods.
//!
//! It gives up after a fixed number of tries, and reports only the lengths that it has finished.

use super::pieces::{Shape, Tiling, offsets};
use super::transfer::Transfer;
use super::{Recurrence, Strip};
use crate::base::{Cancelled, Progress};
use dashu_int::UBig;

/// The tilings of one width that no vertical line can cut.
pub struct Blocks {
    pub count: u64,
    pub examples: Vec<Tiling>,
}

struct Search {
    height: usize,
    shapes: Vec<Vec<Shape>>,
    wants_blocks: bool,
    most_examples: usize,
    /// The pieces that may still be tried, over all lengths.
    tries: u64,
    covered: Vec<bool>,
    laid: Vec<Shape>,
}

impl Search {
    fn new(Strip { height, pieces }: Strip, wants_blocks: bool, most_examples: usize, tries: u64) -> Self {
        Self {
            height,
            shapes: pieces.shapes_by_row(height),
            wants_blocks,
            most_examples,
            tries,
            covered: Vec::new(),
            laid: Vec::new(),
        }
    }

    /// What it finds for each length from 1 to `longest`, as far as the tries go.
    fn run(mut self, longest: usize, progress: &Progress) -> Result<Vec<Blocks>, Cancelled> {
        let mut all = Vec::new();
        let tries = self.tries;
        for length in 1..=longest {
            progress.report_and_check(tries - self.tries, tries)?;
            self.covered = vec![false; self.height * length];
            let mut found = Blocks { count: 0, examples: Vec::new() };
            let Some(()) = self.extend(0, 1, &mut found) else { break };
            all.push(found);
        }
        Ok(all)
    }

    /// The cells before `from` are covered, and the pieces reach into this many `columns`.
    fn extend(&mut self, from: usize, columns: usize, found: &mut Blocks) -> Option<()> {
        let Some(cell) = (from..self.covered.len()).find(|&cell| !self.covered[cell]) else {
            found.count += 1;
            found.examples.extend(
                (found.examples.len() < self.most_examples).then(|| Tiling::laid(self.height, &self.laid)),
            );
            return Some(());
        };
        let (column, row) = (cell / self.height, cell % self.height);
        if self.wants_blocks && column >= columns {
            return Some(());
        }
        for index in 0..self.shapes[row].len() {
            let shape = self.shapes[row][index];
            let cells = offsets(shape, self.height).map(|offset| cell + offset);
            self.tries = self.tries.checked_sub(1)?;
            if cells.clone().all(|cell| self.covered.get(cell) == Some(&false)) {
                cells.clone().for_each(|cell| self.covered[cell] = true);
                self.laid.push(shape);
                self.extend(cell + 1, columns.max(column + 1 + shape[shape.len() - 1].0 as usize), found)?;
                self.laid.pop();
                cells.for_each(|cell| self.covered[cell] = false);
            }
        }
        Some(())
    }
}

impl Blocks {
    /// Of each width from 1 to `widest`, as far as they are found in a moment.
    pub fn of(
        strip: Strip,
        widest: usize,
        most_examples: usize,
        progress: &Progress,
    ) -> Result<Vec<Self>, Cancelled> {
        Search::new(strip, true, most_examples, 3_000_000).run(widest, progress)
    }
}

/// The counts from n = 0 on by enumeration, by the sum over blocks, and by the six-term recurrence
/// or else the transfer matrix. The first two end where they grow slow.
#[derive(Debug)]
pub struct Comparison(pub [Vec<UBig>; 3]);

impl Comparison {
    const TRIES: u64 = 60_000_000;

    pub fn new(strip: Strip, longest: usize, progress: &Progress) -> Result<Self, Cancelled> {
        let enumerated = Search::new(strip, false, 0, Self::TRIES).run(longest, progress)?;
        let enumerated: Vec<UBig> =
            [1].into_iter().chain(enumerated.iter().map(|found| found.count)).map(UBig::from).collect();
        // Every tiling is a shorter one followed by a block, in one way only.
        let blocks = Search::new(strip, true, 0, Self::TRIES).run(longest, progress)?;
        let mut summed = vec![UBig::ONE];
        for _ in &blocks {
            summed
                .push(summed.iter().rev().zip(&blocks).map(|(shorter, blocks)| shorter * blocks.count).sum());
        }
        let lengths = summed.len().max(enumerated.len());
        let usual = match strip {
            Strip::CLASSIC => {
                let recurrence = Recurrence::of(strip);
                (0..lengths)
                    .map(|length| recurrence.terms(&length.into(), 1, None, progress))
                    .collect::<Result<Vec<_>, _>>()?
                    .concat()
            }
            _ => Transfer::new(strip).counts(lengths - 1, None, progress)?,
        };
        Ok(Self([enumerated, summed, usual]))
    }

    pub fn first_difference(&self) -> Option<usize> {
        let [enumerated, summed, usual] = &self.0;
        (0..usual.len()).find(|&length| {
            [enumerated, summed]
                .iter()
                .any(|counts| counts.get(length).is_some_and(|count| *count != usual[length]))
        })
    }
}
