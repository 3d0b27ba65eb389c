//! The reference stepper: one array of cells, stepped in place.
//!
//! It is plain on purpose and shares no stepping code with the engines that it judges. It runs the
//! rule as it is written, and has its own account of how edges join. A first sweep marks each cell with its next
//! state, and a second settles the marks. `nearest`, `blocks` and `range` have the first sweep of each family.

mod blocks;
mod nearest;
mod range;

use super::rule::{Around, Family};
use super::{Axis, Cell, Edges, Edit, Paint, Pattern, Rect, TILE, World};
use std::collections::TryReserveError;

/// A state in the low byte, and above it the mark, which is the next state.
type Wide = u16;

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

/// The next state under a rule with so many, in which cells that die go through the higher ones.
fn aged(state: u8, lives: bool, states: u16) -> u8 {
    let older = if state == 0 || u16::from(state) + 1 == states { 0 } else { state + 1 };
    if state <= 1 && lives { 1 } else { older }
}

/// A board as one array, row by row.
#[derive(Clone, Debug)]
pub struct Reference {
    /// Its rule may be changed for one with as many states.
    pub world: World,
    cells: Vec<Wide>,
    answers: blocks::Answers,
}

impl Reference {
    /// The most cells that the reference is asked to hold: 32,768 x 32,768.
    pub const MAX_CELLS: u128 = 1 << 30;

    pub const fn bytes_for(area: Rect) -> u128 {
        area.size().cells() * size_of::<Wide>() as u128
    }

    /// An empty board.
    pub fn new(world: World) -> Result<Self, TryReserveError> {
        let count = usize::try_from(world.area.size().cells()).unwrap_or(usize::MAX);
        let mut cells = Vec::new();
        cells.try_reserve_exact(count)?;
        cells.resize(count, 0);
        Ok(Self { world, cells, answers: Default::default() })
    }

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

    /// The second sweep, at one cell.
    pub fn settle(&mut self, cell: Cell) {
        let index = self.index(cell);
        self.cells[index] >>= 8;
    }

    /// A cell's state, and whether it has been marked to live.
    pub fn peek(&self, cell: Cell) -> (u8, bool) {
        let [state, next] = self.cells[self.index(cell)].to_le_bytes();
        (state, next == 1)
    }

    /// The state that is seen at a place in the array or outside it.
    #[inline(always)]
    fn seen(&self, (x, y): Cell) -> u8 {
        let width = self.world.area.width();
        let is_inside = (0..width).contains(&x) && (0..self.world.area.height()).contains(&y);
        if is_inside { Some((x, y)) } else { self.joined((x, y)) }
            .map_or(0, |(x, y)| self.cells[(y * width + x) as usize] as u8)
    }

    /// Gives the cell at a place in the array the mark for the state that `next` makes of its own.
    #[inline(always)]
    fn put_mark(&mut self, (x, y): Cell, next: impl FnOnce(u8) -> u8) {
        let cell = &mut self.cells[(y * self.world.area.width() + x) as usize];
        *cell = Wide::from_le_bytes([*cell as u8, next(*cell as u8)]);
    }

    /// The cell that is seen at a place one step outside the array, or any way out beyond a torus or a dead edge.
    #[cold]
    fn joined(&self, (x, y): Cell) -> Option<Cell> {
        let width = self.world.area.width();
        let height = self.world.area.height();
        let beside = x.div_euclid(width);
        let beyond = y.div_euclid(height);
        let reversed = |at: i64, side: i64, crossed: i64| if crossed == 0 { at } else { side - 1 - at };
        let (x, y) = match self.world.edges() {
            Edges::Dead => return None,
            Edges::Torus => (x, y),
            Edges::Shifted(Axis::Across, by) => (x + by * beyond, y),
            Edges::Shifted(Axis::Down, by) => (x, y + by * beside),
            Edges::Klein { twisted: Axis::Across, is_shifted } => {
                (reversed(x, width - i64::from(is_shifted), beyond), y)
            }
            Edges::Klein { twisted: Axis::Down, is_shifted } => {
                (x, reversed(y, height - i64::from(is_shifted), beside))
            }
            Edges::Cross => (reversed(x, width, beyond), reversed(y, height, beside)),
            Edges::Sphere => match (beside, beyond) {
                (0, _) => (y.clamp(0, width - 1), x),
                (_, 0) => (y, x.clamp(0, height - 1)),
                _ => (x.clamp(0, width - 1), y.clamp(0, height - 1)),
            },
        };
        Some((x.rem_euclid(width), y.rem_euclid(height)))
    }

    pub fn clear(&mut self) {
        self.cells.fill(0);
    }

    pub fn edit(&mut self, edit: &Edit) {
        let area = self.world.area;
        for (cell, state) in edit.cells.states().filter(|&(cell, _)| area.contains(cell)) {
            let index = self.index(cell);
            self.cells[index] = match (edit.paint, self.cells[index]) {
                (Paint::Set, _) => state.into(),
                (Paint::Flip, 0) => 1,
                (Paint::Clear | Paint::Flip, _) => 0,
            };
        }
    }

    /// Adds the cells of `region` to `pattern`.
    pub fn read_into(&self, region: Rect, pattern: &mut Pattern) {
        let Some(region) = region.intersection(self.world.area) else {
            return;
        };
        for (plane, y) in (0..self.world.rule.planes())
            .flat_map(|plane| (region.top..region.bottom).map(move |y| (plane, y)))
        {
            let bit = |state: Wide| u32::from((2 * state).saturating_sub(1) >> plane & 1);
            let row = &self.cells[self.index((region.left, y))..][..region.width() as usize];
            for (run, x) in row.chunks(TILE as usize).zip((region.left..).step_by(TILE as usize)) {
                pattern.add_word(
                    plane,
                    (x, y),
                    run.iter().rev().fold(0, |bits, &cell| bits << 1 | bit(cell)),
                );
            }
        }
    }

    fn index(&self, (x, y): Cell) -> usize {
        let area = self.world.area;
        ((y - area.top) * area.width() + x - area.left) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::Rule;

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
