//! Where a spaceship is going, and how the ways of two lie to each other.
//!
//! A ship's place is the middle of its bounds, averaged over a period. That point moves at exactly the ship's
//! velocity whatever the phase, so lanes and timings do not depend on when they are measured.

use super::Cycle;
use crate::base::counted;
use crate::life::Point;

type Vector = [f64; 2];

fn dot([x, y]: Vector, [other_x, other_y]: Vector) -> f64 {
    x * other_x + y * other_y
}

fn cross([x, y]: Vector, [other_x, other_y]: Vector) -> f64 {
    x * other_y - y * other_x
}

fn amount(value: f64, noun: &str) -> String {
    let value = (value.abs() * 100.0).round() / 100.0;
    if value.fract() == 0.0 { counted(format!("{value:.0}"), noun) } else { format!("{value} {noun}s") }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Flight {
    origin: Point,
    /// From there, in cells.
    place: Vector,
    /// In cells a period, and the generations of that.
    shift: Vector,
    period: f64,
}

impl Flight {
    /// That of a cycle whose cells are counted from `origin`, unless it stays where it is.
    pub fn of(cycle: &Cycle, origin: Point) -> Option<Self> {
        let shift = Some(cycle.shift).filter(|&shift| shift != (0, 0)).map(|(x, y)| [x as f64, y as f64])?;
        let bounds = cycle.phases.iter().filter_map(|phase| phase.bounds());
        let sums =
            bounds.fold([0, 0], |[x, y], life| [x + life.left + life.right, y + life.top + life.bottom]);
        let phases = cycle.phases.len() as f64;
        // The average is that of the middle of the period.
        let since = (phases - 1.0) / 2.0 / phases;
        let place = [0, 1].map(|axis| sums[axis] as f64 / (2.0 * phases) - since * shift[axis]);
        Some(Self { origin, place, shift, period: cycle.period as f64 })
    }

    /// In words, with this one as the first.
    pub fn relation_to(&self, second: &Self) -> String {
        let origins = second.origin.distance_from(&self.origin);
        let apart = [0, 1].map(|axis| origins[axis] + second.place[axis] - self.place[axis]);
        let [own, other] = [self, second].map(|ship| ship.shift.map(|cells| cells / ship.period));
        if cross(self.shift, second.shift) != 0.0 {
            let [mine, theirs] = [other, own].map(|way| cross(apart, way) / cross(own, other));
            let order = match theirs - mine {
                lead if lead.abs() < 0.005 => "together".to_owned(),
                lead => format!(
                    "{} apart, the {} one first",
                    amount(lead, "generation"),
                    if lead > 0.0 { "starting" } else { "far" }
                ),
            };
            let verb = if mine.max(theirs) < 0.0 { "passed" } else { "pass" };
            return format!("Their lanes cross, and they {verb} there {order}");
        }
        let [x, y] = self.shift.map(f64::abs);
        let lanes = match cross(self.shift, apart) / if x == y { x } else { x.hypot(y) } {
            side if side.abs() < 0.005 => "The same lane".to_owned(),
            side => {
                let width = amount(side, if x == y { "half-diagonal" } else { "cell" });
                format!("{width} to the {}", if side > 0.0 { "right" } else { "left" })
            }
        };
        let closing = [own[0] - other[0], own[1] - other[1]];
        let timing = match dot(closing, closing) {
            0.0 => match dot(apart, own) / dot(own, own) {
                lead if lead.abs() < 0.005 => "level".to_owned(),
                lead => {
                    format!("{} {}", amount(lead, "generation"), if lead > 0.0 { "ahead" } else { "behind" })
                }
            },
            speed => match dot(apart, closing) / speed {
                time if time >= 0.0 => format!("they draw level in {}", amount(time, "generation")),
                time => format!("they were level {} ago", amount(time, "generation")),
            },
        };
        format!("{lanes}, and {timing}")
    }
}
