//! The reference, taken through its steps one cell at a time.
//!
//! The first sweep marks each cell that is to change, and the second settles the marks. Without the marks each cell is
//! settled at once, so the later ones see neighbours of the wrong generation. Every cell is stepped by `Reference` itself.

use super::{Cell, Edit, Paint, Pattern, Rect, Reference, Visit, World};
use crate::base::counted;

/// What a cell holds between the sweeps if it was alive and is now dead, and if it was dead and is now alive.
pub const DIED: u8 = 2;
pub const BORN: u8 = 3;

/// What the last step has done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SweepStep {
    None,
    Marked(Cell, Visit),
    /// With what the cell held before.
    Settled(Cell, u8),
    /// It has ended a generation.
    Ended,
}

/// For a rule of two states that has `neighbours`.
#[derive(Clone)]
pub struct Sweep {
    board: Reference,
    pub uses_marks: bool,
    /// That which is being left, or has just been.
    pub generation: usize,
    /// The steps that have been taken from there.
    done: usize,
    pub last: SweepStep,
}

impl Sweep {
    pub fn new(world: World, cells: Pattern, uses_marks: bool) -> Option<Self> {
        let mut board = Reference::new(world).ok()?;
        board.edit(&Edit { cells, paint: Paint::Set });
        Some(Self { board, uses_marks, generation: 0, done: 0, last: SweepStep::None })
    }

    pub fn area(&self) -> Rect {
        self.board.world.area
    }

    fn cell_count(&self) -> usize {
        self.area().size().cells() as usize
    }

    /// Whether a sweep has just ended.
    pub fn is_between_sweeps(&self) -> bool {
        self.last == SweepStep::Ended || (self.uses_marks && self.done == self.cell_count())
    }

    pub fn step(&mut self) {
        if self.last == SweepStep::Ended {
            self.generation += 1;
            self.done = 0;
        }
        let sweep = self.done / self.cell_count();
        let cell = self.area().cells().nth(self.done % self.cell_count()).unwrap_or_default();
        self.last = match (sweep, self.uses_marks) {
            (0, _) => self.board.mark(cell).map_or(SweepStep::None, |visit| SweepStep::Marked(cell, visit)),
            (1, true) => SweepStep::Settled(cell, self.number_at(cell)),
            _ => return self.last = SweepStep::Ended,
        };
        if sweep == 1 || !self.uses_marks {
            self.board.settle(cell);
        }
        self.done += 1;
    }

    /// 0 or 1, or one of the two marks.
    pub fn number_at(&self, cell: Cell) -> u8 {
        let (column, row) = self.place_of(cell);
        let index = (row * self.area().width() + column) as usize;
        let is_between = self.uses_marks && index < self.done && self.done <= index + self.cell_count();
        match self.board.peek(cell) {
            (1, false) if is_between => DIED,
            (0, true) if is_between => BORN,
            (state, _) => state,
        }
    }

    /// The column and the row, from 0.
    fn place_of(&self, (x, y): Cell) -> Cell {
        (x - self.area().left, y - self.area().top)
    }

    /// The last step in words.
    pub fn explanation(&self) -> String {
        let name = |cell: Cell| {
            let (column, row) = self.place_of(cell);
            format!("Row {row}, column {column}")
        };
        match self.last {
            SweepStep::None => "Each step takes the next cell, in reading order.".to_owned(),
            SweepStep::Marked(cell, visit) => {
                let verdict = match (visit.state, visit.next, self.uses_marks) {
                    (0, 0, _) => "it stays dead",
                    (1, 1, _) => "it survives",
                    (0, _, true) => "it is born. It is marked 3, and still counts as dead",
                    (_, _, true) => "it dies. It is marked 2, and still counts as alive",
                    (0, _, false) => "it is born. It becomes 1 at once, and later cells count it too soon",
                    (_, _, false) => "it dies. It becomes 0 at once, and later cells miss it",
                };
                let state = if visit.state == 0 { "dead" } else { "alive" };
                format!(
                    "{} is {state} with {}, so {verdict}.",
                    name(cell),
                    counted(visit.count(), "live neighbour")
                )
            }
            SweepStep::Settled(cell, DIED) => format!("{} has the mark 2, and becomes 0.", name(cell)),
            SweepStep::Settled(cell, BORN) => format!("{} has the mark 3, and becomes 1.", name(cell)),
            SweepStep::Settled(cell, state) => format!("{} has no mark, and stays {state}.", name(cell)),
            SweepStep::Ended => format!("This is generation {}.", self.generation + 1),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::{Edges, Rule, Size, Soup};
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(60))]

        #[test]
        fn cell_by_cell_it_steps_as_the_reference_does(
            width in 1..7u64, height in 1..7u64, seed: u64, is_torus: bool, rule in "Life|B2-a/S12|B2/S34H",
        ) {
            let edges = if is_torus { Edges::Torus } else { Edges::Dead };
            let world = World::bounded(Rule::resolve(&rule).unwrap().rule, Size { width, height }, edges);
            let mut sweep = Sweep::new(world.clone(), Soup::new(0.4, seed).unwrap().pattern(world.area), true).unwrap();
            let mut whole = sweep.board.clone();
            for generation in 0..3 {
                whole.step();
                (0..=2 * width * height).for_each(|_| sweep.step());
                prop_assert_eq!((sweep.last, sweep.generation), (SweepStep::Ended, generation));
                prop_assert_eq!(world.area.cells().map(|cell| sweep.number_at(cell)).collect::<Vec<_>>(), world.area.cells().map(|cell| whole.peek(cell).0).collect::<Vec<_>>());
            }
        }
    }
}
