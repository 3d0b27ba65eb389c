//! The reference's first sweep under a rule with a range.
//!
//! The neighbourhood is cut into runs of equal weight along its rows. With the running sum of each row of the board, a run
//! is one subtraction.

use super::array::{Reference, aged};
use crate::life::rule::RangeRule;
use crate::life::{Cell, Rect};
use std::collections::VecDeque;
use std::ops::Range;

/// Its row and its columns are counted from the corner of the neighbourhood's square.
struct Run {
    row: usize,
    columns: Range<usize>,
    weight: i32,
}

fn runs_of(rule: &RangeRule) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    for (dx, dy) in rule.square().cells() {
        let [column, row] = [dx, dy].map(|offset| (offset + rule.reach()) as usize);
        let weight = rule.weight((dx, dy)) as i32;
        match runs.last_mut() {
            Some(run) if (run.row, run.columns.end, run.weight) == (row, column, weight) => {
                run.columns.end += 1
            }
            _ if weight != 0 => runs.push(Run { row, columns: column..column + 1, weight }),
            _ => {}
        }
    }
    runs
}

impl Reference {
    pub(super) fn mark_by_totals(&mut self, rule: &RangeRule, area: Rect) {
        let runs = runs_of(rule);
        let side = rule.square().height() as usize;
        let around = area.grown(rule.reach());
        let [now, next] = [self.world.is_odd, !self.world.is_odd].map(|is_odd| rule.background(is_odd));
        let corner = (self.world.area.left, self.world.area.top);
        let is_upside_down =
            |board: &Self, (x, y): Cell| board.world.is_upside_down((corner.0 + x, corner.1 + y));
        let has_both_ways = is_upside_down(self, (0, 0)) || is_upside_down(self, (1, 0));
        let mut sums: VecDeque<Vec<i32>> = VecDeque::new();
        for row in around.top..around.bottom {
            let values = (around.left..around.right)
                .map(|x| i32::from(rule.value(self.seen((x, row)) ^ u8::from(now))));
            sums.push_back(
                [0].into_iter()
                    .chain(values)
                    .scan(0i32, |sum, value| {
                        *sum = sum.wrapping_add(value);
                        Some(*sum)
                    })
                    .collect(),
            );
            if sums.len() < side {
                continue;
            }
            let totals_with = |row_of: &dyn Fn(usize) -> usize| {
                let mut totals = vec![0; area.width() as usize];
                for Run { row, columns, weight } in &runs {
                    let sums = &sums[row_of(*row)];
                    let ends = sums[columns.start..].iter().zip(&sums[columns.end..]);
                    totals
                        .iter_mut()
                        .zip(ends)
                        .for_each(|(total, (start, end))| *total += weight * end.wrapping_sub(*start));
                }
                totals
            };
            let totals = [
                totals_with(&|row| row),
                if has_both_ways { totals_with(&|row| side - 1 - row) } else { Vec::new() },
            ];
            let y = row - rule.reach();
            for x in area.left..area.right {
                let total = totals[usize::from(has_both_ways && is_upside_down(self, (x, y)))]
                    [(x - area.left) as usize];
                self.put_mark((x, y), |state| {
                    aged(state, rule.lives((state == 1) != now, total.into()) != next, rule.states())
                });
            }
            sums.pop_front();
        }
    }
}
