//! A rule with a range, as the kernels of both engines count it.
//!
//! The neighbourhood is cut into boxes of equal weight. With the running sum of each column, a column of a box is one
//! subtraction, so no cell is visited twice for being in many neighbourhoods. A table says what each total leads to.

use crate::life::Rect;
use crate::life::rule::{Lattice, RangeRule};

/// The bits of a verdict: a cell in state 0 is born, and one in state 1 survives.
pub const BORN: u8 = 1;
pub const SURVIVES: u8 = 2;

pub struct Counting {
    pub reach: i64,
    pub states: u16,
    /// Each with its weight, counted from the corner of the neighbourhood's square. Among triangles there is a second
    /// list, for those that are upside down.
    pub boxes: Vec<Vec<(Rect, i64)>>,
    /// A box has one row in so many, and a running sum adds as few. It is 2 where that takes far fewer boxes, as in a checkerboard.
    pub pitch: i64,
    /// What each state counts for, unless that is 1 for state 1 and nothing for the others.
    pub values: Option<[u8; 256]>,
    /// The total of the first verdict.
    pub least: i64,
    /// For cells as they are stored, in an even generation and in an odd one.
    pub verdicts: [Vec<u8>; 2],
}

impl Counting {
    pub fn new(rule: &RangeRule) -> Self {
        let solid = boxes_of(rule, 1);
        let striped = (solid.len() as i64 > 8 * rule.reach()).then(|| boxes_of(rule, 2));
        let (pitch, boxes) =
            striped.filter(|boxes| 2 * boxes.len() < solid.len()).map_or((1, solid), |boxes| (2, boxes));
        // With the cell itself counted like one above it, most shapes have no hole. The verdicts make up for that.
        let extra = rule.weight((0, -pitch)) - rule.weight((0, 0));
        let values: [u8; 256] = std::array::from_fn(|state| rule.value(state as u8));
        let most_value = i64::from(values.iter().copied().fold(1, u8::max));
        let sum = |part: fn(i64, i64) -> i64| {
            most_value
                * boxes
                    .iter()
                    .map(|&(area, weight)| area.width() * area.height() / pitch * part(weight, 0))
                    .sum::<i64>()
        };
        let totals = sum(i64::min)..=sum(i64::max);
        let verdicts = [false, true].map(|is_odd| {
            let (now, next) = (rule.background(is_odd), rule.background(!is_odd));
            let lives = |state: u8, total: i64| {
                let total = total - extra * i64::from(rule.value(state));
                u8::from(
                    rule.lives((state == 1) != now, if now { rule.total_amid(1) - total } else { total })
                        != next,
                )
            };
            totals.clone().map(|total| BORN * lives(0, total) + SURVIVES * lives(1, total)).collect()
        });
        let side = rule.square().height() + pitch - 1;
        let turned = |&(area, weight): &(Rect, i64)| {
            (Rect { top: side - area.bottom, bottom: side - area.top, ..area }, weight)
        };
        let upside_down = (rule.lattice() == Lattice::Triangles).then(|| boxes.iter().map(turned).collect());
        Self {
            reach: rule.reach(),
            states: rule.states(),
            boxes: [boxes].into_iter().chain(upside_down).collect(),
            pitch,
            values: Some(values).filter(|values| (0..256).any(|state| values[state] != u8::from(state == 1))),
            least: *totals.start(),
            verdicts,
        }
    }
}

fn boxes_of(rule: &RangeRule, pitch: i64) -> Vec<(Rect, i64)> {
    let reach = rule.reach();
    let mut boxes: Vec<(Rect, i64)> = Vec::new();
    // The first of the boxes that reach the last column.
    let mut open = 0;
    for x in 0..=2 * reach {
        let weight = |dy: i64| rule.weight((x - reach, if (x, dy) == (reach, 0) { -pitch } else { dy }));
        let mut column = Vec::new();
        for mut top in 0..pitch {
            let weights: Vec<i64> = (top - reach..=reach).step_by(pitch as usize).map(weight).collect();
            for run in weights.chunk_by(|first, second| first == second) {
                let height = pitch * run.len() as i64;
                column.extend((run[0] != 0).then_some((Rect::new(x, top, 1, height), run[0])));
                top += height;
            }
        }
        let shape = |&(area, weight): &(Rect, i64)| (area.top, area.bottom, weight);
        if column.iter().map(shape).eq(boxes[open..].iter().map(shape)) {
            boxes[open..].iter_mut().for_each(|(area, _)| area.right += 1);
        } else {
            open = boxes.len();
            boxes.extend(column);
        }
    }
    boxes
}
