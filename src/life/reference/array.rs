//! The reference's cells, and how its edges join.
//!
//! Each cell has room for a mark beside its state, which is how a generation is made in place.

use crate::life::rule::Block;
use crate::life::{Axis, Cell, Edges, Edit, Paint, Pattern, Rect, Rule, TILE, World};
use rustc_hash::FxHashMap;
use std::collections::TryReserveError;

/// A state in the low byte, and above it the mark, which is the next state.
type Wide = u16;

/// The next state under a rule with so many, in which cells that die go through the higher ones.
pub fn aged(state: u8, lives: bool, states: u16) -> u8 {
    let older = if state == 0 || u16::from(state) + 1 == states { 0 } else { state + 1 };
    if state <= 1 && lives { 1 } else { older }
}

/// What a rule has said of some blocks.
#[derive(Clone, Debug, Default)]
pub struct Answers {
    pub rule: Option<Rule>,
    pub known: FxHashMap<Block, u8>,
}

/// A board as one array, row by row.
#[derive(Clone, Debug)]
pub struct Reference {
    /// Its rule may be changed for one with as many states.
    pub world: World,
    pub(super) cells: Vec<Wide>,
    pub(super) answers: Answers,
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
    pub(super) fn seen(&self, (x, y): Cell) -> u8 {
        let width = self.world.area.width();
        let is_inside = (0..width).contains(&x) && (0..self.world.area.height()).contains(&y);
        if is_inside { Some((x, y)) } else { self.joined((x, y)) }
            .map_or(0, |(x, y)| self.cells[(y * width + x) as usize] as u8)
    }

    /// Gives the cell at a place in the array the mark for the state that `next` makes of its own.
    #[inline(always)]
    pub(super) fn put_mark(&mut self, (x, y): Cell, next: impl FnOnce(u8) -> u8) {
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

    pub(super) fn index(&self, (x, y): Cell) -> usize {
        let area = self.world.area;
        ((y - area.top) * area.width() + x - area.left) as usize
    }
}
