//! Picks one object out of the cells around it.
//!
//! Cells belong together if they are close enough to have a common neighbour. The parts of an oscillator can be
//! further apart, so wider gaps are bridged until what is taken repeats by itself.

use super::Cycle;
use crate::base::Progress;
use crate::engine::EngineError;
use crate::life::{Cell, Pattern, Rect, World};
use rustc_hash::FxHashMap;

/// The distances that are bridged in turn, in the rule's reach.
const GAPS: [i64; 6] = [2, 3, 4, 6, 9, 12];
const MOST_GENERATIONS: u64 = 512;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Object {
    pub cells: Pattern,
    pub cycle: Option<Cycle>,
}

impl Object {
    /// The one that has the cell `seed`, among the cells of a `window`. `None` if it goes on beyond that.
    pub fn around(
        seed: Cell,
        (cells, window): (&Pattern, Rect),
        world: &World,
        progress: &Progress,
    ) -> Result<Option<Self>, EngineError> {
        let mut tried: Vec<Pattern> = Vec::new();
        for gap in GAPS.map(|gap| gap * i64::from(world.rule.reach())) {
            let cells = cluster(cells, seed, gap);
            if cells.bounds().is_none_or(|life| !window.encloses(life.grown(gap))) {
                break;
            } else if tried.last() == Some(&cells) {
                continue;
            } else if let cycle @ Some(_) = Cycle::of(world, &cells, MOST_GENERATIONS, progress)? {
                return Ok(Some(Self { cells, cycle }));
            }
            tried.push(cells);
        }
        Ok(tried.into_iter().next().map(|cells| Self { cells, cycle: None }))
    }

    /// Its cells in each phase, or as they are if they never come back.
    pub fn phases(&self) -> &[Pattern] {
        self.cycle.as_ref().map_or(std::slice::from_ref(&self.cells), |cycle| &cycle.phases)
    }
}

/// The cells that can be reached from `seed` in leaps of at most `gap` along each axis.
fn cluster(cells: &Pattern, seed: Cell, gap: i64) -> Pattern {
    let square_of = |(x, y): Cell| (x.div_euclid(gap), y.div_euclid(gap));
    let mut squares: FxHashMap<Cell, Vec<Cell>> = FxHashMap::default();
    cells.cells().for_each(|cell| squares.entry(square_of(cell)).or_default().push(cell));
    let mut taken = Pattern::default();
    let mut ends = vec![seed];
    while let Some(end) = ends.pop() {
        taken.add_cell(end, cells.state(end));
        let reach = Rect::of_cell(end).grown(gap);
        for square in Rect::of_cell(square_of(end)).grown(1).cells() {
            if let Some(left) = squares.get_mut(&square) {
                ends.extend(left.extract_if(.., |cell| reach.contains(*cell)));
            }
        }
    }
    taken
}
