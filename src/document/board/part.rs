//! A part of a board, taken off it.
//!
//! What is small comes as tiles. A part of a tree that is too large for that stays a tree.

use super::Board;
use crate::analysis::Identity;
use crate::base::{Progress, bytes};
use crate::document::Error;
use crate::engine::{Cpu, Factory, read_each};
use crate::formats::MOST_TILES;
use crate::life::{Cells, Grid, Paint, Pattern, Region, Size, World};

/// The most memory of the tiles that are lifted off the board.
const MOST_LIFTED_BYTES: u64 = 64 << 20;

/// A tree of more tiles than this is not listed.
const FEW_TILES: u64 = 1 << 16;

/// Whether cells in this frame are worth listing, and RLE can hold them.
pub fn is_small(cells: &Cells, frame: &Region) -> bool {
    cells.as_tree().is_none_or(|tree| {
        tree.tiles() <= FEW_TILES && frame.width().max(frame.height()) <= Size::MAX_SIDE.into()
    })
}

impl Board {
    /// The cells of a region where they are: as a tree if they are a large one, and else as tiles.
    pub fn lift(&mut self, region: &Region, progress: &Progress) -> Result<Cells, Error> {
        let origin = region.corner();
        match self.engine().tree(region, progress)? {
            Some(tree) if is_small(&tree, region) => {
                return Ok(Cells::at(origin.clone(), tree.into_tiles(&origin, MOST_TILES)?));
            }
            Some(tree) => return Ok(tree),
            None => {}
        }
        let mut lifted = Pattern::default();
        read_each(self.engine(), std::slice::from_ref(region), progress, |cells| {
            lifted.paint(&cells.into_tiles(&origin, MOST_TILES)?, Paint::Set);
            if lifted.bytes() <= MOST_LIFTED_BYTES {
                return Ok(());
            }
            let limit = bytes(MOST_LIFTED_BYTES.into());
            Err(Error::Invalid(format!(
                "the selected cells are past the limit of {limit} for this; they can still be saved"
            )))
        })?;
        Ok(Cells::at(origin, lifted))
    }

    /// What the cells of a region are, alone on the plane, over at most so many generations.
    pub fn identify_part(
        &mut self,
        region: &Region,
        most: u64,
        progress: &Progress,
    ) -> Result<Identity, Error> {
        let cells = self.lift(region, progress)?;
        let world = World { grid: Grid::Unbounded, area: Grid::Unbounded.area(), ..self.world().clone() };
        let setup = self.setup();
        let factory =
            if cells.as_tree().is_some() { setup.hardware.hashlife() } else { Factory::Cpu(Cpu::best()) };
        let engine = factory.start(&world, &[cells], &setup.memory, progress)?;
        Ok(Identity::of(engine, setup, self.generation().clone(), most, progress)?)
    }
}
