//! A stepper over a set of cells, for boards too large or runs too long for the reference.

use super::*;

use crate::life::{Cell, Rect, Tally};
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Clone)]
pub struct Sparse {
    pub world: World,
    cells: FxHashSet<Cell>,
}

impl Sparse {
    pub fn new(world: World, cells: &Pattern) -> Self {
        Self {
            world: world.clone(),
            cells: cells.cells().filter(|&cell| world.area.contains(cell)).collect(),
        }
    }

    /// The cell of the board that lies at a place.
    pub fn wrapped(world: &World, cell: Cell) -> Option<Cell> {
        let beyond =
            || world.seen_through(Rect::of_cell(cell)).first().map(|(part, _)| (part.left, part.top));
        Some(cell).filter(|&cell| world.area.contains(cell)).or_else(beyond)
    }

    pub fn advance(&mut self, generations: u64) {
        let rule = crate::testing::nearest(&self.world.rule);
        let lives = rule.table().counts().expect("a rule that only counts");
        for _ in 0..generations {
            let mut counts: FxHashMap<Cell, u8> = self.cells.iter().map(|&cell| (cell, 0)).collect();
            for &cell in &self.cells {
                let around = Rect::of_cell(cell).grown(1).cells().filter(|&near| near != cell);
                around
                    .filter_map(|near| Self::wrapped(&self.world, near))
                    .for_each(|near| *counts.entry(near).or_default() += 1);
            }
            counts.retain(|cell, count| lives[usize::from(self.cells.contains(cell))] >> *count & 1 != 0);
            self.cells = counts.into_keys().collect();
        }
    }

    pub fn edit(&mut self, edit: &Edit) {
        for cell in edit.cells.cells().filter(|&cell| self.world.area.contains(cell)) {
            let was_alive = self.cells.remove(&cell);
            if edit.paint == Paint::Set || (edit.paint == Paint::Flip && !was_alive) {
                self.cells.insert(cell);
            }
        }
    }

    pub fn pattern(&self) -> Pattern {
        self.cells.iter().copied().collect()
    }

    /// Compares every live cell and the tally.
    #[track_caller]
    pub fn assert_matches(&self, engine: &mut dyn Dense) {
        let wanted = self.pattern();
        let regions: Vec<Rect> = wanted.tiles().map(|((x, y), _)| Rect::new(x, y, 32, 32)).collect();
        let wrong = engine.read(&regions).unwrap().difference(&wanted);
        assert!(wrong.is_empty(), "{} cells differ, within {:?}", wrong.population(), wrong.bounds());
        assert_eq!(engine.tally().unwrap(), Tally::of(&wanted));
    }
}

#[test]
fn the_sparse_stepper_agrees_with_the_reference() {
    for edges in ALL_EDGES {
        let world = World::new(Rule::LIFE, grid_of(Size { width: 32, height: 20 }, edges));
        let cells = Soup::half_full().pattern(world.area);
        let mut sparse = Sparse::new(world.clone(), &cells);
        let mut reference = Rig::Reference.holding(world, &cells);
        sparse.advance(25);
        advance(&mut *reference, 25, Stride::LONGEST);
        sparse.assert_matches(&mut *reference);
    }
}
