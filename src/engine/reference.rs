//! The reference stepper, dressed as an engine.

use super::{Engine, EngineError, MemoryLimit, Picture, Shortage, Stride, View, Watch, memory};
use crate::life::{Census, Edit, Paint, Pattern, Rect, Reference, Rule, Soup, TILE, World};
use std::time::{Duration, Instant};

/// Whole-board work is done in pieces of about this many cells a side.
const PIECE: i64 = 64 * TILE;

pub struct ReferenceEngine {
    board: Reference,
}

pub fn ensure_reference_holds(area: Rect) -> Result<(), EngineError> {
    if area.size().cells() > Reference::MAX_CELLS {
        Err(EngineError::TooLargeForReference(area.size()))
    } else {
        Ok(())
    }
}

/// An empty reference board, if it is within the limit and the machine's memory.
pub fn new_reference(world: World) -> Result<Reference, EngineError> {
    ensure_reference_holds(world.area)?;
    let (size, needed) = (world.area.size(), Reference::bytes_for(world.area));
    memory::ensure_host_has(needed, 0).map_err(|error| error.of_board(size))?;
    Reference::new(world).map_err(|_| EngineError::Memory {
        size: Some(size),
        needed,
        shortage: Shortage::System,
    })
}

impl ReferenceEngine {
    pub fn new(world: World, limit: MemoryLimit) -> Result<Self, EngineError> {
        limit.allow(Reference::bytes_for(world.area))?;
        Ok(Self { board: new_reference(world)? })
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
        &self.board.world
    }

    fn fill(&mut self, soup: Soup, area: Rect, watch: &Watch) -> Result<(), EngineError> {
        self.board.clear();
        let Some(area) = area.intersection(self.board.world.area).filter(|_| soup.level > 0) else {
            return Ok(());
        };
        let total = pieces(area).count() as u64;
        for (done, piece) in (1..).zip(pieces(area)) {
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

    fn set_rule(&mut self, rule: Rule, is_odd: bool) {
        (self.board.world.rule, self.board.world.is_odd) = (rule, is_odd);
    }

    fn advance(&mut self, generations: u64, _stride: Stride, budget: Duration) -> Result<u64, EngineError> {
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
        let parts = pieces(self.board.world.area).map(|piece| Census::of(&self.cells_in(piece)));
        Ok(parts.fold(Census::default(), Census::merged))
    }

    fn read(&mut self, regions: &[Rect]) -> Result<Pattern, EngineError> {
        let mut cells = Pattern::default();
        regions.iter().for_each(|&region| self.board.read_into(region, &mut cells));
        Ok(cells)
    }

    fn picture(&mut self, view: View) -> Result<Option<Picture>, EngineError> {
        let Some(blocks) = view.blocks_on(self.board.world.area) else { return Ok(None) };
        let area = blocks.in_cells(1 << view.level, 1 << view.level);
        let mut counts = vec![0; blocks.size().cells() as usize];
        for piece in area.intersection(self.board.world.area).into_iter().flat_map(pieces) {
            for (x, y) in self.cells_in(piece).cells() {
                counts[(((y - area.top) >> view.level) * blocks.width() + ((x - area.left) >> view.level))
                    as usize] += 1;
            }
        }
        let ages = view.shows_ages(self.board.world.rule.planes()).then(|| self.cells_in(area));
        Ok(Some(Picture::of_counts(blocks, view.level, &counts, &ages.unwrap_or_default())))
    }

    fn awake(&mut self) -> Result<Vec<Rect>, EngineError> {
        Ok(self.shards())
    }

    fn fork(&mut self, _watch: &Watch) -> Result<Box<dyn Engine>, EngineError> {
        memory::ensure_host_has(self.bytes(), 0)?;
        Ok(Box::new(Self { board: self.board.clone() }))
    }

    fn shards(&self) -> Vec<Rect> {
        vec![self.board.world.area]
    }

    fn bytes(&self) -> u128 {
        Reference::bytes_for(self.board.world.area)
    }
}
