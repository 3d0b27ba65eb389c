//! Any table as a binary decision diagram, in which each choice is one bitwise select.
//!
//! A diagram may ask for the bits of the count as well as for cells. Once the count is known, most
//! arrangements are impossible, and an isotropic rule has few left to tell apart.

use crate::life::Cell;
use crate::life::rule::{Around, CENTRE, CROWD, Table, bit_at};
use rustc_hash::FxHashMap;

/// Adding up the neighbours costs about as much as this many choices.
const COUNTING_COST: usize = 7;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Input {
    /// The cell at this offset.
    Cell(Cell),
    /// This binary digit of the number of live cells among the eight neighbours.
    Count(usize),
}

impl Input {
    fn is_set_in(self, around: Around) -> bool {
        match self {
            Self::Cell(offset) => around & bit_at(offset) != 0,
            Self::Count(digit) => (around & !CENTRE).count_ones() >> digit & 1 != 0,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Branch {
    Fixed(bool),
    /// An input, as it is.
    Input(Input),
    Choice(usize),
}

/// Takes one of two branches, by an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Choice {
    pub input: Input,
    pub if_clear: Branch,
    pub if_set: Branch,
}

/// Choices that each refer only to earlier ones, and the branch that is the next generation.
#[derive(Clone, Debug)]
pub struct Diagram {
    pub choices: Vec<Choice>,
    pub root: Branch,
    /// Whether it may ask for the count.
    pub counts: bool,
}

impl Diagram {
    pub fn new(table: &Table) -> Self {
        let sides_first = [(0, 0), (0, -1), (1, 0), (0, 1), (-1, 0), (-1, -1), (1, -1), (1, 1), (-1, 1)];
        let around = [(0, 0), (-1, -1), (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0)];
        let counting = |cells: [Cell; 9]| {
            [2, 1, 0, 3].map(Input::Count).into_iter().chain(cells.map(Input::Cell)).collect()
        };
        let plain = Self::improved(table, around.map(Input::Cell).into());
        [sides_first, around].into_iter().map(|cells| Self::improved(table, counting(cells))).fold(
            plain,
            |best, other| {
                if other.cost() < best.cost() { other } else { best }
            },
        )
    }

    fn cost(&self) -> usize {
        self.choices.len() + if self.counts { COUNTING_COST } else { 0 }
    }

    /// The size depends on the order in which the inputs are asked, so two of them change places
    /// for as long as that helps.
    fn improved(table: &Table, mut order: Vec<Input>) -> Self {
        let mut best = Self::in_order(table, &order);
        loop {
            let size = best.choices.len();
            for (first, second) in
                (0..order.len()).flat_map(|first| (0..first).map(move |second| (first, second)))
            {
                order.swap(first, second);
                match Self::in_order(table, &order) {
                    smaller if smaller.choices.len() < best.choices.len() => best = smaller,
                    _ => order.swap(first, second),
                }
            }
            if best.choices.len() == size {
                return best;
            }
        }
    }

    fn in_order(table: &Table, order: &[Input]) -> Self {
        let counts = order.iter().any(|input| matches!(input, Input::Count(_)));
        let mut diagram = Self { choices: Vec::new(), root: Branch::Fixed(false), counts };
        diagram.root =
            diagram.branch(table, order, &mut Vec::from_iter(0..=CROWD), &mut FxHashMap::default());
        diagram
    }

    /// The rest of the diagram, given the neighbourhoods that are still `possible`.
    fn branch(
        &mut self,
        table: &Table,
        order: &[Input],
        possible: &mut [Around],
        known: &mut FxHashMap<Choice, usize>,
    ) -> Branch {
        let lives = table.lives(possible[0]);
        let is_open = possible.iter().any(|&around| table.lives(around) != lives);
        let Some((&input, rest)) = order.split_first().filter(|_| is_open) else {
            return Branch::Fixed(lives);
        };
        let mut cleared = 0;
        for index in 0..possible.len() {
            possible.swap(cleared, index);
            cleared += usize::from(!input.is_set_in(possible[cleared]));
        }
        if cleared == 0 || cleared == possible.len() {
            return self.branch(table, rest, possible, known);
        }
        let (clear, set) = possible.split_at_mut(cleared);
        match [clear, set].map(|possible| self.branch(table, rest, possible, known)) {
            [Branch::Fixed(false), Branch::Fixed(true)] => Branch::Input(input),
            [if_clear, if_set] if if_clear == if_set => if_clear,
            [if_clear, if_set] => Branch::Choice(
                *known.entry(Choice { input, if_clear, if_set }).or_insert_with_key(|&choice| {
                    self.choices.push(choice);
                    self.choices.len() - 1
                }),
            ),
        }
    }
}
