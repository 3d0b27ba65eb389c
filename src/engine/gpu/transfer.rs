//! Moves cells between patterns and the board, a slab at a time: 32 rows of one strip.
//!
//! This is the only way by which cells pass between the host and the device. Only the slabs that are
//! wanted go, a bounded number at once, since running out of staging memory loses the device.

use super::batcher::Launch;
use super::layout::{Layout, groups_for};
use super::{Buffer, GpuEngine, Kernel, jobs};
use crate::engine::EngineError;
use crate::life::{Cell, Paint, Pattern, Rect, TILE, Tile};

/// The slabs in one transfer: 4 MiB of narrow ones.
const MOST_SLABS: usize = 8192;

/// A slab starts with its strip and its top row.
const HEADER_WORDS: usize = 2;

/// The operations of `transfer.wgsl`.
pub const READ: u32 = 0;

pub const fn operation(paint: Paint) -> u32 {
    match paint {
        Paint::Set => 1,
        Paint::Clear => 2,
        Paint::Flip => 3,
    }
}

/// Slabs in the kernel's form.
#[derive(Default)]
struct Slabs {
    /// The top left cell of each, counted from the layout's origin.
    corners: Vec<Cell>,
    words: Vec<u32>,
}

impl Slabs {
    fn push_empty(&mut self, (x, y): Cell, layout: &Layout) {
        self.corners.push((x, y));
        self.words.extend([(x / layout.strip.cells()) as u32, y as u32]);
        self.words.resize(self.corners.len() * slab_words(layout), 0);
    }
}

fn slab_words(layout: &Layout) -> usize {
    HEADER_WORDS + (layout.strip.words() * TILE as u64) as usize
}

impl GpuEngine {
    pub(super) fn upload(&mut self, cells: &Pattern, paint: Paint) -> Result<(), EngineError> {
        let mut steps = paint.steps(self.layout.planes);
        steps.try_for_each(|(plane, source, paint)| self.paint_plane(plane, cells.tiles_of(source), paint))
    }

    fn paint_plane<'a>(
        &mut self,
        plane: usize,
        tiles: impl Iterator<Item = (Cell, &'a Tile)>,
        paint: Paint,
    ) -> Result<(), EngineError> {
        let layout = self.layout;
        let mut slabs = Slabs::default();
        for ((x, y), tile) in tiles {
            if layout.localise(Rect::new(x, y, TILE, TILE)).is_none() {
                continue;
            }
            // Tiles come in reading order, so those of one slab come together.
            let (x, y) = (x - layout.origin.0, y - layout.origin.1);
            let into_strip = x % layout.strip.cells();
            if slabs.corners.last() != Some(&(x - into_strip, y)) {
                if slabs.corners.len() == MOST_SLABS {
                    self.transfer(&std::mem::take(&mut slabs), plane, operation(paint))?;
                }
                slabs.push_empty((x - into_strip, y), &layout);
            }
            let start = slabs.words.len() - slab_words(&layout) + HEADER_WORDS + into_strip as usize;
            slabs.words[start..][..tile.len()].copy_from_slice(tile);
        }
        if !slabs.corners.is_empty() {
            self.transfer(&slabs, plane, operation(paint))?;
        }
        Ok(())
    }

    pub(super) fn read_regions(&mut self, regions: &[Rect]) -> Result<Pattern, EngineError> {
        let layout = self.layout;
        let width = self.layout.strip.cells();
        let mut wanted = regions
            .iter()
            .filter_map(|&region| layout.localise(region))
            .flat_map(|region| {
                region
                    .in_blocks(width, TILE)
                    .cells()
                    .map(move |(strip, band)| ((strip * width, band * TILE), region))
            })
            .peekable();
        let mut cells = Pattern::default();
        while wanted.peek().is_some() {
            let batch: Vec<(Cell, Rect)> = wanted.by_ref().take(MOST_SLABS).collect();
            let mut slabs = Slabs::default();
            batch.iter().for_each(|&(corner, _)| slabs.push_empty(corner, &layout));
            for plane in 0..layout.planes {
                let buffer = self.transfer(&slabs, plane, READ)?;
                for (&((x, y), region), slab) in
                    batch.iter().zip(self.gpu.download(&buffer)?.chunks(slab_words(&layout)))
                {
                    for (tile, x) in
                        slab[HEADER_WORDS..].as_chunks().0.iter().zip((x..).step_by(TILE as usize))
                    {
                        let corner = (x + layout.origin.0, y + layout.origin.1);
                        cells.add_tile(plane, corner, tile, region.shifted(layout.origin));
                    }
                }
            }
        }
        Ok(cells)
    }

    /// Runs the kernel over some slabs, and returns the buffer that holds them.
    fn transfer(&mut self, slabs: &Slabs, plane: usize, operation: u32) -> Result<Buffer, EngineError> {
        #[cfg(test)]
        self.gpu.faults().count_transfer();
        let bytes: &[u8] = bytemuck::cast_slice(&slabs.words);
        let buffer = self.gpu.scratch(bytes.len() as u64)?;
        self.gpu.guarded(|| self.gpu.queue().write_buffer(&buffer, 0, bytes))?;
        let shard_at = |corner: &Cell| self.layout.shard_at(*corner);
        let mut first_slab = 0;
        for run in slabs.corners.chunk_by(|a, b| shard_at(a) == shard_at(b)) {
            let shard = &self.shards[shard_at(&run[0])];
            let job = jobs::Transfer { first_slab, slabs: run.len() as u32, operation };
            let launch = Launch::new(Kernel::Transfer, shard.own, &job, self.layout.group_words());
            self.batcher.queue(
                &launch.on_plane(plane).writing(&shard.front).with_data(&buffer),
                groups_for(run.len() as u64 * TILE as u64),
            )?;
            first_slab += job.slabs;
        }
        self.batcher.finish()?;
        Ok(buffer)
    }
}
