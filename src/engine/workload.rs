//! The work that a board has ahead of it, and what an engine expects that to cost.
//!
//! These are the question and the answer by which an engine is chosen. The figures are floats, since they
//! are estimates and may be of any size.

use super::dense::roomy_box;
use super::{Engine, EngineError, Summary};
use crate::life::tree::Tree;
use crate::life::{Cells, Extent, Grid, Rect, Region, Rule, TILE, World};

/// The generations that a board is taken to have ahead of it when nobody has said.
pub const OPEN_ENDED: f64 = 1e6;

/// More generations than this count as this many, so that costs stay finite.
const ENDLESS: f64 = 1e18;

/// About the most cells that one live cell keeps awake.
const AWAKE_PER_CELL: f64 = 4096.0;

const FEW_TILES: u64 = 1024;

/// How fast a board goes from one engine to the other, by the cells within its bounds.
const MOVED_CELLS_PER_SECOND: f64 = 1e9;

#[derive(Clone, Debug)]
pub struct Workload {
    pub rule: Rule,
    pub grid: Grid,
    pub bounds: Option<Region>,
    pub population: f64,
    /// The cells that each generation has to compute, if the rest may sleep.
    pub awake: f64,
    pub skip: bool,
    pub generations: f64,
    /// How many of them are asked for at a time.
    pub per_call: f64,
    /// The most bytes that the board and its copies may take.
    pub memory_limit: Option<u64>,
    /// Whether the board should start on HashLife.
    pub suits_tree: bool,
}

/// What an engine expects of a workload, in seconds.
#[derive(Clone, Copy, Debug)]
pub struct Cost {
    pub per_generation: f64,
    /// To get an empty board ready.
    pub to_start: f64,
}

const THIN_TILES: f64 = 8.0;

/// Whether enough of its tiles are alike. One that is small may be anything, and runs as well on either engine.
fn is_regular(tree: &Tree) -> bool {
    tree.tiles() >= 2 * tree.distinct_tiles() + FEW_TILES
}

/// Whether some cells are no more than a few tiles thick. Under a rule file that is a seed, or a machine with its tape.
fn is_thin(extent: &Extent) -> bool {
    let life = extent.bounds.as_ref().and_then(|life| life.within(Grid::Unbounded.area()));
    life.is_some_and(|life| {
        extent.tiles as f64 <= THIN_TILES * (life.width().max(life.height()) / TILE + 1) as f64
    })
}

impl Workload {
    pub fn of(engine: &mut dyn Engine, skip: bool, generations: f64) -> Result<Self, EngineError> {
        let Summary { population, bounds } = engine.summary()?;
        let population = population.to_f64().value().min(ENDLESS);
        // After a change an engine computes everything for a while, however little of it is alive.
        let awake: f64 = engine.awake()?.iter().map(|region| region.cell_count() as f64).sum();
        let awake = awake.min(population * AWAKE_PER_CELL);
        let World { rule, grid, .. } = engine.world().clone();
        let generations = generations.min(ENDLESS);
        Ok(Self {
            rule,
            grid,
            bounds,
            population,
            awake,
            skip,
            generations,
            per_call: ENDLESS,
            memory_limit: None,
            suits_tree: false,
        })
    }

    /// That of a board which has yet to be made from these cells.
    pub fn of_cells(world: &World, layers: &[Cells], skip: bool, generations: f64) -> Self {
        let extents: Vec<Extent> = layers.iter().map(Cells::extent).collect();
        let is_machine = world.rule.file().is_some() && matches!(&extents[..], [only] if is_thin(only));
        Self {
            rule: world.rule.clone(),
            grid: world.grid,
            population: extents.iter().map(|extent| extent.population.to_f64().value()).sum(),
            awake: extents.iter().map(|extent| extent.tiles as f64 * (TILE * TILE) as f64).sum(),
            bounds: Region::around_all(extents.into_iter().filter_map(|extent| extent.bounds)),
            skip,
            generations: generations.min(ENDLESS),
            per_call: ENDLESS,
            memory_limit: None,
            suits_tree: skip
                && world.grid == Grid::Unbounded
                && (is_machine || matches!(layers, [only] if only.as_tree().is_some_and(is_regular))),
        }
    }

    /// The part of its bounds that a dense engine can hold, or else one cell.
    pub fn life(&self) -> Rect {
        self.bounds.as_ref().and_then(|life| life.within(self.grid.area())).unwrap_or(Rect::of_cell((0, 0)))
    }

    /// What an engine holds that stores every cell.
    pub fn stored_area(&self) -> Rect {
        roomy_box(&self.rule, self.grid, self.life())
    }

    /// The cells that each generation has to compute on any engine.
    pub fn computed(&self) -> f64 {
        if self.skip || !self.grid.is_bounded() { self.awake } else { self.grid.area().size().cells() as f64 }
    }

    /// How long it takes to get the cells from one engine to another.
    pub fn seconds_to_move(&self) -> f64 {
        self.life().size().cells() as f64 / MOVED_CELLS_PER_SECOND
    }
}
