//! The reference's first sweep under a rule that asks for the states of nine cells: a marked rule, or a rule file.
//!
//! A table may have thousands of lines to try, so the answer for each block is remembered.

use super::array::{Answers, Reference};
use crate::life::Rect;
use crate::life::rule::Block;
use rustc_hash::FxHashMap;
use std::ops::Range;

const MOST_ANSWERS: usize = 1 << 18;

/// The cells of a row that are passed over together if they are empty.
const STRETCH: i64 = 128;

impl Reference {
    pub(super) fn mark_blocks(&mut self, area: Rect, next: impl Fn(&Block) -> u8) {
        for y in area.top..area.bottom {
            if self.answers.rule.as_ref() != Some(&self.world.rule) || self.answers.known.len() > MOST_ANSWERS
            {
                self.answers = Answers { rule: Some(self.world.rule.clone()), known: FxHashMap::default() };
            }
            for left in (area.left..area.right).step_by(STRETCH as usize) {
                let columns = left..area.right.min(left + STRETCH);
                if !self.is_empty_around(y, &columns) {
                    self.mark_stretch(y, columns, &next);
                }
            }
        }
    }

    /// Whether some cells of a row are known to have nothing beside them. No such rule has a birth from nothing.
    fn is_empty_around(&self, y: i64, columns: &Range<i64>) -> bool {
        let width = self.world.area.width();
        let is_empty = |y: i64| {
            let cells =
                &self.cells[(y * width + columns.start - 1) as usize..=(y * width + columns.end) as usize];
            cells.iter().fold(0, |any, cell| any | cell) == 0
        };
        0 < columns.start
            && columns.end < width
            && 0 < y
            && y + 1 < self.world.area.height()
            && (y - 1..=y + 1).all(is_empty)
    }

    fn mark_stretch(&mut self, y: i64, columns: Range<i64>, next: impl Fn(&Block) -> u8) {
        let mut block = Block::default();
        for x in columns.start - 2..columns.end {
            let [_, a, b, _, c, d, _, e, f] = block;
            block = [
                a,
                b,
                self.seen((x + 1, y - 1)),
                c,
                d,
                self.seen((x + 1, y)),
                e,
                f,
                self.seen((x + 1, y + 1)),
            ];
            if x >= columns.start && block != Block::default() {
                let answer = *self.answers.known.entry(block).or_insert_with(|| next(&block));
                self.put_mark((x, y), |_| answer);
            }
        }
    }
}
