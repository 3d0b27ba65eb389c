//! The reference stepper, dressed as an engine.

use super::{Engine, EngineError, Picture, Shades, View, Watch, memory};
use crate::life::{Census, Edges, Edit, Paint, Pattern, Rect, Reference, Rule, Soup, TILE, World};
use std::time::{Duration, Instant};

/// Whole-board work is done in pieces of about this many cells a side.
const PIECE: i64 = 64 * TILE;

pub struct ReferenceEngine {
    world: World,
    board: Reference,
}

/// An empty reference board, if it is within the limit and the machine's memory.
pub fn new_reference(rule: Rule, area: Rect, edges: Edges) -> Result<Reference, EngineError> {
    let size = area.size();
    if size.cells() > Reference::MAX_CELLS {
        return Err(EngineError::TooLargeForReference(size));
    }
    memory::ensure_host_has(size.cells(), size)?;
    Reference::new(rule, area, edges).map_err(|_| EngineError::Memory {
        size,
        needed: size.cells(),
        available: None,
    })
}

impl ReferenceEngine {
    pub fn new(world: World) -> Result<Self, EngineError> {
        Ok(Self { world, board: new_reference(world.rule, world.area, world.edges())? })
    }

    fn cells_in(&self, region: Rect) -> Pattern {
        let mut cells = Pattern::default();
        self.board.read_into(region, &mut cells);
        cells
    }
}

/// Pieces that cover `area` and split no tile.
fn pieces(area: Rect) -> impl Iterator<Item = Rect> {
    let blocks = area.in_blocks(PIECE, PIECE).cells();
    blocks.filter_map(move |(x, y)| Rect::new(x * PIECE, y * PIECE, PIECE, PIECE).intersection(area))
}

impl Engine for ReferenceEngine {
    fn world(&self) -> &World {
        &self.world
    }

    fn fill(&mut self, soup: Soup, watch: &Watch) -> Result<(), EngineError> {
        self.board.clear();
        let total = pieces(self.world.area).count() as u64;
        for (done, piece) in (1..).zip(pieces(self.world.area)) {
            watch.check()?;
            self.board.edit(&Edit { cells: soup.pattern(piece), paint: Paint::Set });
            watch.report(done, total);
        }
        Ok(())
    }

    fn edit(&mut self, edit: &Edit) -> Result<(), EngineError> {
        self.board.edit(edit);
        Ok(())
    }

    fn advance(&mut self, generations: u64, _pass: u32, budget: Duration) -> Result<u64, EngineError> {
        let start = Instant::now();
        for done in 1..=generations {
            self.board.step();
            if start.elapsed() >= budget {
                return Ok(done);
            }
        }
        Ok(generations)
    }

    fn retract(&mut self) -> bool {
        false
    }

    fn census(&mut self) -> Result<Census, EngineError> {
        let parts = pieces(self.world.area).map(|piece| Census::of(&self.cells_in(piece)));
        Ok(parts.fold(Census::default(), Census::merged))
    }

    fn read(&mut self, regions: &[Rect]) -> Result<Pattern, EngineError> {
        let mut cells = Pattern::default();
        regions.iter().for_each(|&region| self.board.read_into(region, &mut cells));
        Ok(cells)
    }

    fn picture(&mut self, view: View) -> Result<Option<Picture>, EngineError> {
        let side = 1 << view.level;
        let Some(blocks) = view.area.intersection(self.world.area).map(|seen| seen.in_blocks(side, side))
        else {
            return Ok(None);
        };
        let area =
            Rect::new(blocks.left * side, blocks.top * side, blocks.width() * side, blocks.height() * side);
        let mut counts = vec![0u32; blocks.size().cells() as usize];
        for piece in area.intersection(self.world.area).into_iter().flat_map(pieces) {
            for (x, y) in self.cells_in(piece).cells() {
                counts[(((y - area.top) >> view.level) * blocks.width() + ((x - area.left) >> view.level))
                    as usize] += 1;
            }
        }
        let shade =
            |count: u32| ((u128::from(count) * 255) >> (2 * view.level)).max(count.min(1).into()) as u8;
        Ok(Some(Picture {
            corner: (area.left, area.top),
            level: view.level,
            columns: blocks.width() as u32,
            rows: blocks.height() as u32,
            stride: blocks.width() as u32,
            shades: Shades::Host(counts.into_iter().map(shade).collect()),
        }))
    }

    fn fork(&mut self, _watch: &Watch) -> Result<Box<dyn Engine>, EngineError> {
        let size = self.world.area.size();
        memory::ensure_host_has(size.cells(), size)?;
        Ok(Box::new(Self { world: self.world, board: self.board.clone() }))
    }

    fn shards(&self) -> Vec<Rect> {
        vec![self.world.area]
    }
}
