//! The reference stepper: one array of cells, stepped in place.
//!
//! It is plain on purpose and shares no stepping code with the engines that it judges. It runs the
//! rule as it is written, and has its own account of how edges join.

use super::rule::{Around, CROWD, Family};
use super::{Axis, Cell, Edges, Edit, Paint, Pattern, Rect, TILE, World};
use std::collections::TryReserveError;
use std::ops::Range;

/// A state in the low byte, and above it the mark.
type Wide = u16;
const STATE: Wide = 0xff;
/// Set on a cell whose neighbourhood leads to life. Its state stays until all cells are marked.
const MARK: Wide = 0x100;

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

/// What the second sweep makes of a cell, under a rule with so many states.
fn settled(cell: Wide, states: u16) -> Wide {
    let (state, is_marked) = (cell & STATE, cell & MARK != 0);
    let older = if state == 0 || state + 1 == states { 0 } else { state + 1 };
    if state <= 1 && is_marked { 1 } else { older }
}

/// A board as one array, row by row.
#[derive(Clone, Debug)]
pub struct Reference {
    /// Its rule may be changed for one with as many states.
    pub world: World,
    cells: Vec<Wide>,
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
        Ok(Self { world, cells })
    }

    /// Advances one generation.
    pub fn step(&mut self) {
        for y in 0..self.world.area.height() {
            self.mark_row(y, 0..self.world.area.width());
        }
        let states = self.world.rule.states();
        self.cells.iter_mut().for_each(|cell| *cell = settled(*cell, states));
        self.world.pass(1);
    }

    /// The first sweep of a step, at one cell.
    pub fn mark(&mut self, cell: Cell) -> Visit {
        let x = cell.0 - self.world.area.left;
        let around = self.mark_row(cell.1 - self.world.area.top, x..x + 1);
        let marked = self.cells[self.index(cell)];
        let next = settled(marked, self.world.rule.states());
        Visit { around: around & self.world.rule.neighbours(), state: marked as u8, next: next as u8 }
    }

    /// The second sweep, at one cell.
    pub fn settle(&mut self, cell: Cell) {
        let index = self.index(cell);
        self.cells[index] = settled(self.cells[index], self.world.rule.states());
    }

    /// A cell's state, and whether it has been marked to live.
    pub fn peek(&self, cell: Cell) -> (u8, bool) {
        let cell = self.cells[self.index(cell)];
        (cell as u8, cell & MARK != 0)
    }

    /// Whether empty space is truly alive, as it can be under B0. Cells are kept as their difference
    /// from it.
    fn background(&self, is_odd: bool) -> bool {
        let Family::Nearest(rule) = self.world.rule.family();
        let table = rule.table();
        table.lives(0) && (table.lives(CROWD) || is_odd)
    }

    /// Returns the neighbourhood of the last of these columns.
    fn mark_row(&mut self, y: i64, columns: Range<i64>) -> Around {
        let width = self.world.area.width();
        let height = self.world.area.height();
        let [now, next] = [self.world.is_odd, !self.world.is_odd].map(|is_odd| self.background(is_odd));
        let Family::Nearest(rule) = *self.world.rule.family();
        let table = rule.table();
        let inverted = if now { CROWD } else { 0 };
        let mut around = 0;
        for x in columns.start - 1..columns.end + 1 {
            let alive = |index: i64| Around::from(self.cells[index as usize] & STATE == 1);
            let column = if 0 < y && y + 1 < height && 0 <= x && x < width {
                let index = y * width + x;
                alive(index - width) << 6 | alive(index) << 3 | alive(index + width)
            } else {
                let seen = |y: i64| self.joined((x, y)).map_or(0, |(x, y)| alive(y * width + x));
                seen(y - 1) << 6 | seen(y) << 3 | seen(y + 1)
            };
            // The window slides to the right, so this column is the east of the cell before it.
            around = (around << 1 & 0b110_110_110) | column;
            if x > columns.start {
                self.cells[(y * width + x - 1) as usize] |=
                    MARK * Wide::from(table.lives(around ^ inverted) != next);
            }
        }
        around ^ inverted
    }

    /// The cell that is seen at a place in the array or one step outside it.
    #[cold]
    fn joined(&self, (x, y): Cell) -> Option<Cell> {
        let width = self.world.area.width();
        let height = self.world.area.height();
        let beside = x.div_euclid(width);
        let beyond = y.div_euclid(height);
        let reversed = |at: i64, side: i64, crossed: i64| if crossed == 0 { at } else { side - 1 - at };
        let (x, y) = match self.world.edges() {
            _ if (beside, beyond) == (0, 0) => return Some((x, y)),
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
