//! Any table as a binary decision diagram, in which each choice is one bitwise select.

use crate::life::Cell;
use crate::life::rule::{Around, Table, bit_at};
use rustc_hash::FxHashMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Branch {
    Fixed(bool),
    /// The cell at this offset, as it is.
    Cell(Cell),
    Choice(usize),
}

/// Takes one of two branches, by the cell at an offset.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Choice {
    pub cell: Cell,
    pub if_dead: Branch,
    pub if_alive: Branch,
}

/// Choices that each refer only to earlier ones, and the branch that is the next generation.
#[derive(Clone, Debug)]
pub struct Diagram {
    pub choices: Vec<Choice>,
    pub root: Branch,
}

impl Diagram {
    /// The size depends on the order in which the cells are asked, so two of them change places
    /// for as long as that helps.
    pub fn new(table: &Table) -> Self {
        let mut order = [(0, 0), (-1, -1), (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0)];
        let mut best = Self::in_order(table, &order);
        loop {
            let size = best.choices.len();
            for (first, second) in (0..9).flat_map(|first| (0..first).map(move |second| (first, second))) {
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

    fn in_order(table: &Table, order: &[Cell]) -> Self {
        let mut diagram = Self { choices: Vec::new(), root: Branch::Fixed(false) };
        diagram.root = diagram.branch(table, order, 0, &mut FxHashMap::default());
        diagram
    }

    /// The rest of the diagram, given those of the cells asked so far that are `alive`.
    fn branch(
        &mut self,
        table: &Table,
        order: &[Cell],
        alive: Around,
        known: &mut FxHashMap<Choice, usize>,
    ) -> Branch {
        let Some((&cell, rest)) = order.split_first() else { return Branch::Fixed(table.lives(alive)) };
        match [alive, alive | bit_at(cell)].map(|alive| self.branch(table, rest, alive, known)) {
            [Branch::Fixed(false), Branch::Fixed(true)] => Branch::Cell(cell),
            [if_dead, if_alive] if if_dead == if_alive => if_dead,
            [if_dead, if_alive] => Branch::Choice(
                *known.entry(Choice { cell, if_dead, if_alive }).or_insert_with_key(|&choice| {
                    self.choices.push(choice);
                    self.choices.len() - 1
                }),
            ),
        }
    }
}
