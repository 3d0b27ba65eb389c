//! The reference stepper: one byte a cell, stepped in place.
//!
//! It is plain on purpose and shares no stepping code with the engines that it judges.

use super::{Cell, Edges, Edit, Paint, Pattern, Rect, Rule, TILE};
use std::collections::TryReserveError;

const DEAD: u8 = 0;
const ALIVE: u8 = 1;
const DYING: u8 = 2;
const NEWBORN: u8 = 3;

/// A board as one array, row by row.
#[derive(Clone, Debug)]
pub struct Reference {
    rule: Rule,
    area: Rect,
    edges: Edges,
    cells: Vec<u8>,
}

impl Reference {
    /// The most cells that the reference is asked to hold: 32,768 x 32,768.
    pub const MAX_CELLS: u128 = 1 << 30;

    /// An empty board.
    pub fn new(rule: Rule, area: Rect, edges: Edges) -> Result<Self, TryReserveError> {
        let count = usize::try_from(area.size().cells()).unwrap_or(usize::MAX);
        let mut cells = Vec::new();
        cells.try_reserve_exact(count)?;
        cells.resize(count, DEAD);
        Ok(Self { rule, area, edges, cells })
    }

    /// Advances one generation.
    pub fn step(&mut self) {
        for y in 0..self.area.height() as usize {
            self.mark_row(y);
        }
        for cell in &mut self.cells {
            *cell = if matches!(*cell, ALIVE | NEWBORN) { ALIVE } else { DEAD };
        }
    }

    /// Marks the deaths and births of one row. Marked cells still count as what they were.
    fn mark_row(&mut self, y: usize) {
        let (width, height) = (self.area.width() as usize, self.area.height() as usize);
        let (rule, torus) = (self.rule, self.edges == Edges::Torus);
        let above = if y > 0 { Some(y - 1) } else { torus.then_some(height - 1) };
        let below = if y + 1 < height { Some(y + 1) } else { torus.then_some(0) };
        // The live cells among three, one above another.
        let column = |cells: &[u8], x: usize| -> u8 {
            let alive = |row: Option<usize>| {
                row.map_or(0, |row| u8::from(matches!(cells[row * width + x], ALIVE | DYING)))
            };
            alive(above) + alive(Some(y)) + alive(below)
        };
        let beyond = |cells: &[u8], x: usize| if torus { column(cells, x) } else { 0 };

        let cells = self.cells.as_mut_slice();
        let (mut left, mut middle) = (beyond(cells, width - 1), column(cells, 0));
        for x in 0..width {
            let right = if x + 1 < width { column(cells, x + 1) } else { beyond(cells, 0) };
            let cell = &mut cells[y * width + x];
            let alive = *cell == ALIVE;
            let lives = rule.lives(alive, left + middle + right - u8::from(alive));
            *cell = [[DEAD, NEWBORN], [DYING, ALIVE]][usize::from(alive)][usize::from(lives)];
            (left, middle) = (middle, right);
        }
    }

    pub fn set_rule(&mut self, rule: Rule) {
        self.rule = rule;
    }

    pub fn clear(&mut self) {
        self.cells.fill(DEAD);
    }

    pub fn edit(&mut self, edit: &Edit) {
        let area = self.area;
        for cell in edit.cells.cells().filter(|&cell| area.contains(cell)) {
            let index = self.index(cell);
            self.cells[index] = match (edit.paint, self.cells[index]) {
                (Paint::Set, _) | (Paint::Flip, DEAD) => ALIVE,
                (Paint::Clear | Paint::Flip, _) => DEAD,
            };
        }
    }

    /// Adds the live cells of `region` to `pattern`.
    pub fn read_into(&self, region: Rect, pattern: &mut Pattern) {
        let Some(region) = region.intersection(self.area) else {
            return;
        };
        for y in region.top..region.bottom {
            let row = &self.cells[self.index((region.left, y))..][..region.width() as usize];
            for (run, x) in row.chunks(TILE as usize).zip((region.left..).step_by(TILE as usize)) {
                pattern.add_word((x, y), run.iter().rev().fold(0, |bits, &cell| bits << 1 | u32::from(cell)));
            }
        }
    }

    fn index(&self, (x, y): Cell) -> usize {
        ((y - self.area.top) * self.area.width() + x - self.area.left) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(generations: u32, area: Rect, edges: Edges, cells: &[Cell]) -> Vec<Cell> {
        let mut board = Reference::new(Rule::LIFE, area, edges).unwrap();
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
