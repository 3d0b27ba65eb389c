//! The CPU engine: one bit a cell and plane, in tiles that exist only where there is life.

mod cells;
mod decisions;
mod generation;
mod kernel;
mod logic;
mod pass;
mod program;
mod scratch;
mod sheet;
mod survey;
mod tiles;
mod vectors;

pub use vectors::Cpu;

use super::{Engine, EngineError, MemoryLimit, Picture, Stride, View, Watch, memory};
use crate::life::{Census, Edit, Pattern, Rect, Rule, Soup, World};
use program::Program;
use std::time::Duration;
use tiles::{Lattice, Tiles, tile_bytes};
use vectors::pool;

#[derive(Clone)]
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
    pub fn new(cpu: Cpu, world: World, limit: MemoryLimit) -> Self {
        Self {
            cpu,
            world,
            program: Program::new(cpu, world.rule),
            tiles: Tiles::new(&world, limit),
            front: 0,
            stride: None,
            in_pass: false,
            retractable: None,
            edited: Vec::new(),
            emptied: Vec::new(),
            batch_tiles: pass::batch_tiles(),
        }
    }

    /// The memory that a board takes if all of `life` is alive.
    pub fn bytes_for(world: &World, life: Rect) -> u128 {
        Lattice::over(world.area).places_in(life).size().cells() * tile_bytes(world.rule.planes())
    }
}

impl Engine for CpuEngine {
    fn world(&self) -> &World {
        &self.world
    }

    fn fill(&mut self, soup: Soup, area: Rect, watch: &Watch) -> Result<(), EngineError> {
        pool()?.install(|| self.fill_tiles(soup, area, watch))
    }

    fn edit(&mut self, edit: &Edit) -> Result<(), EngineError> {
        self.paint(edit)
    }

    fn set_rule(&mut self, rule: Rule, is_odd: bool) {
        if rule != self.world.rule {
            self.program = Program::new(self.cpu, rule);
        }
        (self.world.rule, self.world.is_odd, self.stride, self.retractable) = (rule, is_odd, None, None);
    }

    fn advance(&mut self, generations: u64, stride: Stride, budget: Duration) -> Result<u64, EngineError> {
        pool()?.install(|| self.run_passes(generations, stride, budget))
    }

    fn retract(&mut self) -> bool {
        let Some(generations) = self.retractable.take() else { return false };
        (self.front, self.stride) = (1 - self.front, None);
        self.world.pass(generations.into());
        true
    }

    fn census(&mut self) -> Result<Census, EngineError> {
        Ok(pool()?.install(|| self.take_census()))
    }

    fn read(&mut self, regions: &[Rect]) -> Result<Pattern, EngineError> {
        Ok(self.read_regions(regions))
    }

    fn picture(&mut self, view: View) -> Result<Option<Picture>, EngineError> {
        Ok(pool()?.install(|| self.take_picture(view)))
    }

    fn awake(&mut self) -> Result<Vec<Rect>, EngineError> {
        Ok(self.due_areas())
    }

    fn fork(&mut self, _watch: &Watch) -> Result<Box<dyn Engine>, EngineError> {
        memory::ensure_host_has(self.bytes(), 0)?;
        Ok(Box::new(self.clone()))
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
