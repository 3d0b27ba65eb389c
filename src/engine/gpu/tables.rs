//! What the kernels that go a cell at a time read of their rule, and the order of their dispatches.
//!
//! A marked rule or a rule file is one dispatch for each block of a shard. A rule with a range has its sums and totals made
//! first, in a work buffer that holds one block.

use super::layout::{LANES, groups_for};
use super::sleep::BAND_ROWS;
use super::{Kernel, StripWidth};
use crate::engine::counting::Counting;
use crate::life::rule::{Family, Lookup};
use crate::life::{Rect, Rule};
use std::collections::BTreeMap;
use std::ops::Range;

const STRIP: i64 = StripWidth::Narrow.cells();

/// The side of a block, which keeps the work buffer within any adapter's binding.
const BLOCK_SIDE: i64 = 2048;

/// The terms of one dispatch. Lavapipe cuts a much longer loop short, and a GPU's watchdog might.
const MOST_TERMS: u32 = 4096;

/// Summing the rows as well takes about as long as this many terms.
const ROW_SUM_TERMS: usize = 100;

/// One dispatch for a block.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stage {
    Sums { along_rows: bool },
    Totals { terms: Range<u32> },
    Band,
}

/// What a rule with a range has besides its table.
#[derive(Clone, Copy)]
pub struct Terms {
    pub reach: i64,
    pub pitch: i64,
    pub slab_rows: i64,
    pub sums_rows: bool,
    pub count: u32,
    /// Where in the table the terms start, upright and upside down.
    pub starts: [u32; 2],
    /// The same of the verdicts for even and odd generations, of which a word has 16.
    pub verdicts: [u32; 2],
    pub least: i64,
}

pub struct Tables {
    pub words: Vec<u32>,
    /// The kernel that writes the cells.
    pub kernel: Kernel,
    pub asked: [u32; 4],
    pub terms: Option<Terms>,
}

/// The corners of the boxes among the sums, or else the ends of their columns.
fn terms_of(boxes: &[(Rect, i64)], sums_rows: bool) -> Vec<u32> {
    let mut terms: BTreeMap<(i64, i64), i64> = BTreeMap::new();
    for &(area, weight) in boxes {
        let columns: Vec<(i64, i64)> = match sums_rows {
            true => vec![(area.left, -weight), (area.right, weight)],
            false => (area.left..area.right).map(|x| (x + 1, weight)).collect(),
        };
        for (x, weight) in columns {
            *terms.entry((area.top, x)).or_default() -= weight;
            *terms.entry((area.bottom, x)).or_default() += weight;
        }
    }
    terms
        .into_iter()
        .filter(|&(_, weight)| weight != 0)
        .flat_map(|((y, x), weight)| [(y << 16 | x) as u32, weight as u32])
        .collect()
}

impl Tables {
    /// `None` for a rule whose kernel is made of gates.
    pub fn of(rule: &Rule) -> Option<Self> {
        let planes = rule.planes() as u32;
        match rule.family() {
            Family::Nearest(_) => None,
            Family::Marked(marked) => Some(Self::of_lookup(marked.lookup(), planes)),
            Family::Range(range) => Some(Self::of_counting(&Counting::new(range), planes)),
            Family::File(file) => Some(Self::of_lookup(file.lookup(), planes)),
        }
    }

    fn of_lookup(Lookup { levels }: &Lookup, planes: u32) -> Self {
        let mut words: Vec<u32> = levels.iter().flat_map(|level| level.classes.map(u32::from)).collect();
        let mut asked = [0; 4];
        for (number, level) in levels.iter().enumerate() {
            let next_start = if number + 1 < levels.len() { words.len() + level.next.len() } else { 0 };
            words.extend(level.next.iter().map(|node| node + next_start as u32));
            asked[number / 3] |=
                ((level.offset.0 + 1 + 4 * (level.offset.1 + 1)) as u32) << (4 * (number % 3));
        }
        Self { words, kernel: Kernel::Lookup { planes, levels: levels.len() as u32 }, asked, terms: None }
    }

    fn of_counting(counting: &Counting, planes: u32) -> Self {
        let values = counting.values.unwrap_or(std::array::from_fn(|state| (state == 1).into()));
        let mut words: Vec<u32> = values.map(u32::from).into();
        let mut append = |more: Vec<u32>| {
            words.extend(&more);
            (words.len() - more.len()) as u32
        };
        let [by_columns, by_corners] =
            [false, true].map(|sums_rows| terms_of(&counting.boxes[0], sums_rows).len() / 2);
        let sums_rows = by_corners + ROW_SUM_TERMS < by_columns;
        let starts: Vec<u32> =
            counting.boxes.iter().map(|boxes| append(terms_of(boxes, sums_rows))).collect();
        let packed =
            |sixteen: &[u8]| sixteen.iter().rev().fold(0, |word, &verdict| word << 2 | u32::from(verdict));
        let terms = Terms {
            reach: counting.reach,
            pitch: counting.pitch,
            slab_rows: ((4 * counting.reach) as u64).next_power_of_two().clamp(64, 1024) as i64,
            sums_rows,
            count: if sums_rows { by_corners } else { by_columns } as u32,
            starts: [starts[0], starts[starts.len() - 1]],
            verdicts: counting
                .verdicts
                .each_ref()
                .map(|verdicts| append(verdicts.chunks(16).map(packed).collect())),
            least: counting.least,
        };
        Self { words, kernel: Kernel::Verdict { planes }, asked: [0; 4], terms: Some(terms) }
    }

    /// The dispatches for a shard's own cells, each with its block and its workgroups.
    pub fn stages(&self, own: Rect) -> Vec<(Rect, Stage, u32)> {
        let whole = in_bands(own);
        let side = if self.terms.is_some() { BLOCK_SIDE } else { 1 << 31 };
        let mut stages = Vec::new();
        for block in whole.chunks(side, side) {
            let cells = block.size().cells() as u64;
            if let Some(terms) = self.terms {
                let (slabs, width, height) = terms.slabs(block);
                stages.push((block, Stage::Sums { along_rows: false }, groups_for(slabs * width)));
                stages.extend(
                    terms
                        .sums_rows
                        .then(|| (block, Stage::Sums { along_rows: true }, groups_for(slabs * height))),
                );
                for first in (0..terms.count.max(1)).step_by(MOST_TERMS as usize) {
                    let terms = first..terms.count.min(first + MOST_TERMS);
                    stages.push((block, Stage::Totals { terms }, (cells / LANES) as u32));
                }
            }
            stages.push((block, Stage::Band, (cells / (STRIP * BAND_ROWS) as u64) as u32));
        }
        stages
    }
}

/// The same rows and columns in whole bands of whole strips.
fn in_bands(own: Rect) -> Rect {
    let strips = own.in_blocks(STRIP, 1).in_cells(STRIP, 1);
    Rect { bottom: own.top + (own.height() as u64).next_multiple_of(BAND_ROWS as u64) as i64, ..strips }
}

impl Terms {
    /// How many slabs a block has, and the width and the height of their sums.
    pub fn slabs(self, block: Rect) -> (u64, u64, u64) {
        let summed = |side: i64| (side + 2 * self.reach + 1) as u64;
        (
            (block.height() as u64).div_ceil(self.slab_rows as u64),
            summed(block.width()),
            summed(self.slab_rows + 1),
        )
    }

    /// The size of the work buffer for a board.
    pub fn work_bytes(self, board: Rect) -> u64 {
        let [width, height] =
            [board.width() + 2 * STRIP, board.height() + BAND_ROWS].map(|side| side.min(BLOCK_SIDE));
        let (slabs, summed_width, summed_height) = self.slabs(Rect::new(0, 0, width, height));
        4 * ((width * height) as u64 + slabs * summed_width * summed_height)
    }
}
