//! The CPU engine: one bit a cell and plane, in tiles that exist only where there is life.
//!
//! So it needs no box on an unbounded grid, and its memory follows the life. Read `tiles` and `sheet`
//! for how cells are stored, `pass` for what is computed when, and `kernel` for how one tile goes
//! through a pass. Most rules are stepped as bits, and the others by the kernels in `bytes`.

mod bytes;
mod cells;
mod cost;
mod decisions;
mod far;
mod generation;
mod kernel;
mod leaf_program;
mod leaves;
mod logic;
mod pass;
mod program;
mod scratch;
mod sheet;
mod summaries;
mod tiles;
mod vectors;

pub use cost::CpuSpeed;
pub use leaf_program::{LeafProgram, LeafScratch};
pub use vectors::{Cpu, pool};

use super::dense::{Dense, Stride, move_by_bands, paint_by_masks};
use super::{EngineError, Memory, NearView, Picture};
use crate::base::Progress;
use crate::life::tree::Tree;
use crate::life::{Paint, Pattern, Placement, Rect, Rule, Soup, Tally, World};
use program::Program;
use std::time::Duration;
use tiles::{Lattice, Tiles, tile_bytes};

/// The tiles for each thread between two looks at the clock.
const BATCH_TILES: usize = 512;

pub struct CpuEngine {
    cpu: Cpu,
    world: World,
    program: Program,
    tiles: Tiles,
    /// The side that holds the board. A pass writes only to the other.
    front: usize,
    /// What the last pass was, if what is due follows from it.
    stride: Option<Stride>,
    /// Whether a pass ran out of time.
    in_pass: bool,
    /// The length of the last pass, if the other side holds the board as it was before it.
    retractable: Option<u32>,
    /// The slots of the tiles that were edited, and of those that this pass has left empty.
    edited: Vec<usize>,
    emptied: Vec<usize>,
    /// The most tiles between two looks at the clock.
    pub(super) batch_tiles: usize,
}

impl CpuEngine {
    pub fn new(cpu: Cpu, world: World, memory: &Memory) -> Self {
        Self {
            cpu,
            world: world.clone(),
            program: Program::new(cpu, &world.rule),
            tiles: Tiles::new(&world, memory),
            front: 0,
            stride: None,
            in_pass: false,
            retractable: None,
            edited: Vec::new(),
            emptied: Vec::new(),
            batch_tiles: BATCH_TILES * Cpu::threads(),
        }
    }

    /// About the least that it takes with the cells of a tree. A tile holds nearly a square's cells, and reaches
    /// across two squares.
    pub fn least_bytes_for(world: &World, tree: &Tree) -> u128 {
        u128::from(tree.squares() / 2) * tile_bytes(world.rule.planes())
    }

    /// The memory that a board takes if all of `life` is alive.
    pub fn bytes_for(world: &World, life: Rect) -> u128 {
        Lattice::over(world.area).places_in(life).size().cells() * tile_bytes(world.rule.planes())
    }
}

impl Dense for CpuEngine {
    fn world(&self) -> &World {
        &self.world
    }

    fn fill(&mut self, soup: Soup, area: Rect, progress: &Progress) -> Result<(), EngineError> {
        pool()?.install(|| self.fill_tiles(soup, area, progress))
    }

    fn paint(&mut self, cells: &Pattern, paint: Paint) -> Result<(), EngineError> {
        self.paint_tiles(cells, paint)
    }

    fn paint_area(&mut self, area: Rect, paint: Paint, progress: &Progress) -> Result<(), EngineError> {
        paint_by_masks(self, area, paint, progress)
    }

    fn move_area(
        &mut self,
        area: Rect,
        placement: Placement,
        progress: &Progress,
    ) -> Result<(), EngineError> {
        let memory = self.tiles.memory().clone();
        move_by_bands(self, area, placement, &memory, progress)
    }

    fn set_rule(&mut self, rule: Rule, is_odd: bool) -> Result<(), EngineError> {
        if rule != self.world.rule {
            self.program = Program::new(self.cpu, &rule);
        }
        self.world.rule = rule;
        self.world.is_odd = is_odd;
        self.stride = None;
        self.retractable = None;
        Ok(())
    }

    fn advance(&mut self, generations: u64, stride: Stride, budget: Duration) -> Result<u64, EngineError> {
        pool()?.install(|| self.run_passes(generations, stride, budget))
    }

    fn retract(&mut self) -> bool {
        let Some(generations) = self.retractable.take() else { return false };
        self.front = 1 - self.front;
        self.stride = None;
        self.world.pass(generations.into());
        true
    }

    fn tally(&mut self) -> Result<Tally, EngineError> {
        Ok(pool()?.install(|| self.take_tally()))
    }

    fn count(&mut self) -> Result<Tally, EngineError> {
        Ok(pool()?.install(|| self.take_count()))
    }

    fn read(&mut self, regions: &[Rect]) -> Result<Pattern, EngineError> {
        Ok(self.read_regions(regions))
    }

    fn picture(&mut self, view: NearView) -> Result<Option<Picture>, EngineError> {
        Ok(pool()?.install(|| self.take_picture(view)))
    }

    fn awake(&mut self) -> Result<Vec<Rect>, EngineError> {
        Ok(self.due_areas())
    }

    fn fork(&mut self, _progress: &Progress) -> Result<Box<dyn Dense>, EngineError> {
        Ok(Box::new(Self {
            tiles: self.tiles.copy()?,
            world: self.world.clone(),
            program: self.program.clone(),
            edited: self.edited.clone(),
            emptied: self.emptied.clone(),
            ..*self
        }))
    }

    fn shards(&self) -> Vec<Rect> {
        let tiles = self.tiles.list.iter().zip(&self.tiles.sheets[self.front]);
        let cells = tiles
            .filter(|(_, sheet)| sheet.life.all != 0)
            .map(|(tile, _)| self.tiles.lattice.cells_of(tile.place));
        cells.filter_map(|cells| cells.intersection(self.world.area)).collect()
    }

    fn bytes(&self) -> u128 {
        self.tiles.bytes()
    }
}
