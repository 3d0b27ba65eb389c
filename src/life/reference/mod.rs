//! The reference stepper: one array of cells, stepped in place.
//!
//! It is plain on purpose and shares no stepping code with the engines that it judges. It runs the
//! rule as it is written, and has its own account of how edges join. A first sweep marks each cell with its next
//! state, and a second settles the marks. `nearest`, `blocks` and `range` have the first sweep of each family.

mod array;
mod blocks;
mod nearest;
mod range;

pub use array::Reference;

use super::rule::{Around, Family};
use super::{Cell, Rect};

/// What the first sweep finds at a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Visit {
    /// The neighbours that it has taken for alive.
    pub around: Around,
    pub state: u8,
    pub next: u8,
}

impl Visit {
    pub fn count(self) -> u32 {
        self.around.count_ones()
    }
}

impl Reference {
    /// Advances one generation.
    pub fn step(&mut self) {
        self.step_within(self.world.area);
    }

    /// The same if only the cells of an area matter. The others are emptied.
    pub fn step_within(&mut self, area: Rect) {
        let whole = self.world.area;
        if let Some(area) = area.intersection(whole).map(|area| area.shifted((-whole.left, -whole.top))) {
            match self.world.rule.clone().family() {
                Family::Nearest(rule) => {
                    (area.top..area.bottom).for_each(|y| _ = self.mark_row(rule, y, area.left..area.right))
                }
                Family::Marked(rule) => self.mark_blocks(area, |cells| rule.next(cells)),
                Family::Range(rule) => self.mark_by_totals(rule, area),
                Family::File(rule) => self.mark_blocks(area, |cells| rule.next(cells)),
            }
        }
        self.cells.iter_mut().for_each(|cell| *cell >>= 8);
        self.world.pass(1);
    }

    /// The first sweep of a step at one cell, if the rule has `neighbours`.
    pub fn mark(&mut self, cell: Cell) -> Option<Visit> {
        let Family::Nearest(rule) = *self.world.rule.family() else { return None };
        let x = cell.0 - self.world.area.left;
        let around = self.mark_row(&rule, cell.1 - self.world.area.top, x..x + 1);
        let [state, next] = self.cells[self.index(cell)].to_le_bytes();
        Some(Visit { around: around & rule.neighbourhood().bits(), state, next })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::{Edges, Edit, Paint, Pattern, Rule, World};

    fn after(generations: u32, area: Rect, edges: Edges, cells: &[Cell]) -> Vec<Cell> {
        let mut board =
            Reference::new(World { area, ..World::bounded(Rule::LIFE, area.size(), edges) }).unwrap();
        board.edit(&Edit { cells: cells.iter().copied().collect(), paint: Paint::Set });
        (0..generations).for_each(|_| board.step());
        let mut pattern = Pattern::default();
        board.read_into(area, &mut pattern);
        pattern.cells().collect()
    }

    const GLIDER: [Cell; 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

    #[test]
    fn cells_beyond_a_dead_edge_are_dead() {
        let next = after(1, Rect::new(0, 0, 3, 4), Edges::Dead, &GLIDER);
        assert_eq!(next, [(0, 1), (2, 1), (1, 2), (2, 2), (1, 3)]);
    }

    #[test]
    fn a_glider_comes_home_on_a_torus_and_ends_as_a_block_in_a_corner() {
        let area = Rect::new(0, 0, 8, 8);
        assert_eq!(after(32, area, Edges::Torus, &GLIDER), GLIDER);
        assert_eq!(after(32, area, Edges::Dead, &GLIDER), [(6, 6), (7, 6), (6, 7), (7, 7)]);
    }

    #[test]
    fn on_a_thin_torus_a_cell_is_its_own_neighbour() {
        // The live cell sees itself twice and survives; those beside it see it three times.
        assert_eq!(after(1, Rect::new(0, 0, 5, 1), Edges::Torus, &[(2, 0)]), [(1, 0), (2, 0), (3, 0)]);
    }
}
