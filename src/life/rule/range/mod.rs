//! The family of rules that count the cells within a range: Larger than Life and HROT.
//!
//! Each cell in reach adds its weight, times the value of its state, to a total. Lists of totals say which cells are born
//! and which survive, and further states decay as in Generations. `shape` has the weights, and `notation` the spellings.

mod notation;
mod shape;

pub(super) use notation::{is_spelling, parse};

use super::Lattice;
use crate::base::counted;
use crate::life::{Cell, Rect};
use shape::Shape;
use std::ops::RangeInclusive;

type Totals = Vec<RangeInclusive<i64>>;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct RangeRule {
    range: i64,
    states: u16,
    shape: Shape,
    /// Whether a live cell counts itself, if it is spelled as MCell does.
    middle: Option<bool>,
    /// One for each state. Without them, state 1 is worth 1 and no other anything.
    values: Option<Vec<u8>>,
    /// In order, and apart.
    birth: Totals,
    survival: Totals,
    /// The sums of the negative and of the positive weights.
    weight_sums: [i64; 2],
}

impl RangeRule {
    pub const fn states(&self) -> u16 {
        self.states
    }

    pub const fn reach(&self) -> i64 {
        self.range * if self.shape.letter == 'L' { 2 } else { 1 }
    }

    /// The offsets that may have a weight.
    pub const fn square(&self) -> Rect {
        Rect::of_cell((0, 0)).grown(self.reach())
    }

    pub fn lattice(&self) -> Lattice {
        self.shape.lattice()
    }

    /// That of the cell at an offset within reach. Among triangles, each odd cell has the weights upside down.
    pub fn weight(&self, offset: Cell) -> i64 {
        let counts_itself = offset == (0, 0) && self.middle == Some(true) && self.shape.letter != 'W';
        self.shape.weight(self.range, offset) + i64::from(counts_itself)
    }

    /// What a cell in this state counts for.
    pub fn value(&self, state: u8) -> u8 {
        self.values
            .as_ref()
            .map_or((state == 1).into(), |values| values.get(usize::from(state)).copied().unwrap_or(0))
    }

    /// No total lies outside these.
    pub fn totals(&self) -> RangeInclusive<i64> {
        let most = self.values.iter().flatten().copied().fold(1, u8::max);
        self.weight_sums[0] * i64::from(most)..=self.weight_sums[1] * i64::from(most)
    }

    /// The total amid cells that are all in one state.
    pub fn total_amid(&self, state: u8) -> i64 {
        (self.weight_sums[0] + self.weight_sums[1]) * i64::from(self.value(state))
    }

    /// Whether a cell in state 0 or 1 is alive in the next generation.
    pub fn lives(&self, is_alive: bool, total: i64) -> bool {
        let totals = if is_alive { &self.survival } else { &self.birth };
        totals.get(totals.partition_point(|run| *run.end() < total)).is_some_and(|run| run.contains(&total))
    }

    pub fn has_birth_from_nothing(&self) -> bool {
        self.lives(false, self.total_amid(0))
    }

    /// Whether empty space comes alive and dies again in turn.
    pub fn strobes(&self) -> bool {
        self.has_birth_from_nothing() && !self.lives(true, self.total_amid(1))
    }

    /// Whether empty space is truly alive in an even or an odd generation. Cells are kept as their difference from it.
    pub fn background(&self, is_odd: bool) -> bool {
        self.has_birth_from_nothing() && (is_odd || !self.strobes())
    }

    pub fn is_unchanged_by(&self, to: impl Fn(Cell) -> Cell) -> bool {
        self.lattice() != Lattice::Triangles
            && self.square().cells().all(|offset| self.weight(offset) == self.weight(to(offset)))
    }

    pub fn description(&self) -> String {
        let states = if self.states > 2 { format!(", {} states", self.states) } else { String::new() };
        format!("range {}, {}{states}", self.range, self.shape.name())
    }

    pub fn in_words(&self) -> String {
        let is_weighted = matches!(self.shape.letter, 'W' | 'G');
        let counts = match self.middle {
            _ if is_weighted => format!("A cell adds up the weights of the cells within {}.", self.range),
            Some(true) => {
                format!("A cell counts itself and {}.", counted(self.weight_sums[1] as u64 - 1, "neighbour"))
            }
            _ => format!("A cell counts {}.", counted(self.weight_sums[1] as u64, "neighbour")),
        };
        let when = |totals: &Totals| match totals.len() {
            0 => "never".to_owned(),
            1..=6 => format!("at {}", notation::list(totals, " to ", ", ")),
            _ => "at the totals in its list".to_owned(),
        };
        let more = super::words::more_states(self.states, self.has_birth_from_nothing());
        format!("{counts} It is born {}, and survives {}.{more}", when(&self.birth), when(&self.survival))
    }
}
