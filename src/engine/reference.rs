//! The reference stepper, dressed as an engine.
//!
//! It lets any board be run by the plain code that the other engines are checked against. It has no
//! passes and never sleeps, and `auto` never chooses it.

use super::dense::{Dense, Flat, Stride, bands, move_by_bands, paint_by_masks};
use super::{Claim, EngineError, Memory, NearView, Picture, Shortage, ensure_host_has};
use crate::base::Progress;
use crate::life::{Edit, Paint, Pattern, Placement, Rect, Reference, Rule, Soup, TILE, Tally, World};
use std::time::{Duration, Instant};

/// Whole-board work is done in pieces of about this many cells a side.
const PIECE: i64 = 64 * TILE;

pub struct ReferenceEngine {
    board: Reference,
    claim: Claim,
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
    let size = world.area.size();
    let needed = Reference::bytes_for(world.area);
    ensure_host_has(needed, 0).map_err(|error| error.of_board(size))?;
    Reference::new(world).map_err(|_| EngineError::Memory {
        size: Some(size),
        needed,
        shortage: Shortage::System,
    })
}

impl ReferenceEngine {
    pub fn new(world: World, memory: &Memory) -> Result<Self, EngineError> {
        let claim = memory.claim(Reference::bytes_for(world.area))?;
        Ok(Self { board: new_reference(world)?, claim })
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

impl Dense for ReferenceEngine {
    fn world(&self) -> &World {
        &self.board.world
    }

    fn fill(&mut self, soup: Soup, area: Rect, progress: &Progress) -> Result<(), EngineError> {
        self.board.clear();
        let Some(area) = area.intersection(self.board.world.area).filter(|_| soup.level > 0) else {
            return Ok(());
        };
        let total = pieces(area).count() as u64;
        for (done, piece) in (1..).zip(pieces(area)) {
            progress.check()?;
            self.board.edit(&Edit { cells: soup.pattern(piece), paint: Paint::Set });
            progress.report(done, total);
        }
        Ok(())
    }

    fn paint(&mut self, cells: &Pattern, paint: Paint) -> Result<(), EngineError> {
        self.board.edit(&Edit { cells: cells.clone(), paint });
        Ok(())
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
        let memory = self.claim.memory().clone();
        move_by_bands(self, area, placement, &memory, progress)
    }

    fn set_rule(&mut self, rule: Rule, is_odd: bool) -> Result<(), EngineError> {
        self.board.world.rule = rule;
        self.board.world.is_odd = is_odd;
        Ok(())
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

    fn tally(&mut self) -> Result<Tally, EngineError> {
        let parts = pieces(self.board.world.area).map(|piece| Tally::of(&self.cells_in(piece)));
        Ok(parts.fold(Tally::default(), Tally::merged))
    }

    fn read(&mut self, regions: &[Rect]) -> Result<Pattern, EngineError> {
        let mut cells = Pattern::default();
        regions.iter().for_each(|&region| self.board.read_into(region, &mut cells));
        Ok(cells)
    }

    fn picture(&mut self, view: NearView) -> Result<Option<Picture>, EngineError> {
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

    fn fork(&mut self, progress: &Progress) -> Result<Box<dyn Dense>, EngineError> {
        Ok(Box::new(self.copy(progress)?))
    }

    fn shards(&self) -> Vec<Rect> {
        vec![self.board.world.area]
    }

    fn bytes(&self) -> u128 {
        Reference::bytes_for(self.board.world.area)
    }
}

impl Flat for ReferenceEngine {
    fn blank(&self, area: Rect) -> Result<Self, EngineError> {
        Self::new(World { area, ..self.board.world.clone() }, self.claim.memory())
    }

    fn copy(&mut self, _progress: &Progress) -> Result<Self, EngineError> {
        let claim = self.claim.memory().claim(self.bytes())?;
        ensure_host_has(self.bytes(), 0)?;
        Ok(Self { board: self.board.clone(), claim })
    }

    fn lay(
        &mut self,
        from: &mut Self,
        area: Rect,
        placement: Placement,
        progress: &Progress,
    ) -> Result<(), EngineError> {
        bands(from, Some(area), progress, |band| {
            self.board.edit(&Edit { cells: band.placed(placement), paint: Paint::Set });
            Ok(())
        })
    }

    fn bounds_in(&mut self, area: Rect) -> Result<Option<Rect>, EngineError> {
        let pieces = area.intersection(self.board.world.area).into_iter().flat_map(pieces);
        Ok(pieces.filter_map(|piece| self.cells_in(piece).bounds()).reduce(Rect::union))
    }
}
