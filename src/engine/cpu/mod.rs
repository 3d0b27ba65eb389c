//! The CPU engine: one bit a cell, in tiles that exist only where there is life.

mod cells;
mod kernel;
mod logic;
mod pass;
mod sheet;
mod survey;
mod tiles;
mod vectors;

pub use vectors::Cpu;

use super::{Engine, EngineError, MemoryLimit, Picture, Stride, View, Watch, memory};
use crate::life::{Census, Edit, Pattern, Rect, Rule, Soup, World};
use std::time::Duration;
use tiles::{Lattice, TILE_BYTES, Tiles};
use vectors::pool;

#[derive(Clone)]
pub struct CpuEngine {
    cpu: Cpu,
    world: World,
    tiles: Tiles,
    /// The side that holds the board. A pass writes only to the other.
    front: usize,
    /// What the last pass was, if what is due follows from it.
    stride: Option<Stride>,
    /// Whether a pass ran out of time.
    in_pass: bool,
    /// Whether the other side holds the board as it was one pass ago.
    can_retract: bool,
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
            tiles: Tiles::new(world.area, limit),
            front: 0,
            stride: None,
            in_pass: false,
            can_retract: false,
            edited: Vec::new(),
            emptied: Vec::new(),
            batch_tiles: pass::batch_tiles(),
        }
    }

    /// The memory that a board takes if all of `life` is alive.
    pub fn bytes_for(world: &World, life: Rect) -> u128 {
        Lattice::over(world.area).places_in(life).size().cells() * TILE_BYTES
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

    fn set_rule(&mut self, rule: Rule) {
        (self.world.rule, self.stride) = (rule, None);
    }

    fn advance(&mut self, generations: u64, stride: Stride, budget: Duration) -> Result<u64, EngineError> {
        pool()?.install(|| self.run_passes(generations, stride, budget))
    }

    fn retract(&mut self) -> bool {
        let possible = std::mem::take(&mut self.can_retract);
        if possible {
            (self.front, self.stride) = (1 - self.front, None);
        }
        possible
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
