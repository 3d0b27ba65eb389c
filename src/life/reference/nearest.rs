//! The reference's first sweep under a rule of 512 neighbourhoods.
//!
//! A window of three columns slides along each row, and the rule's table is asked about what it shows.

use super::array::{Reference, aged};
use crate::life::rule::{Around, CROWD, NearestRule};
use std::ops::Range;

impl Reference {
    /// Returns the neighbourhood of the last of these columns.
    pub(super) fn mark_row(&mut self, rule: &NearestRule, y: i64, columns: Range<i64>) -> Around {
        let width = self.world.area.width();
        let height = self.world.area.height();
        let table = rule.table();
        // Whether empty space is truly alive, as it can be under B0. Cells are kept as their difference from it.
        let [now, next] = [self.world.is_odd, !self.world.is_odd]
            .map(|is_odd| table.lives(0) && (table.lives(CROWD) || is_odd));
        let inverted = if now { CROWD } else { 0 };
        let mut around = 0;
        for x in columns.start - 1..columns.end + 1 {
            let column = if 0 < y && y + 1 < height && 0 <= x && x < width {
                let alive = |index: i64| Around::from(self.cells[index as usize] as u8 == 1);
                let index = y * width + x;
                alive(index - width) << 6 | alive(index) << 3 | alive(index + width)
            } else {
                let alive = |y: i64| Around::from(self.seen((x, y)) == 1);
                alive(y - 1) << 6 | alive(y) << 3 | alive(y + 1)
            };
            // The window slides to the right, so this column is the east of the cell before it.
            around = (around << 1 & 0b110_110_110) | column;
            if x > columns.start {
                self.put_mark((x - 1, y), |state| {
                    aged(state, table.lives(around ^ inverted) != next, rule.states())
                });
            }
        }
        around ^ inverted
    }
}
