//! Density pictures, made and left on the GPU.
//!
//! Close views are counted straight from the cells. Far views are cut from a pyramid of pictures
//! of the whole board, so that moving the camera does not read billions of cells again.

use super::batcher::Launch;
use super::layout::{LANES, groups_for};
use super::pyramid::{BASE_LEVEL, Layer, WORD_SHADES, frame_of};
use super::{GpuEngine, GpuShades, Kernel, jobs};
use crate::engine::{EngineError, Picture, Shades};
use crate::life::Rect;

impl GpuEngine {
    /// Pictures `area`, which is on the board and counted from the layout's origin.
    pub(super) fn take_picture(&mut self, area: Rect, level: u32) -> Result<Picture, EngineError> {
        let level = level.min(BASE_LEVEL + self.pyramid.layers.len() as u32 - 1);
        let frame = frame_of(area, level);
        let stride = (frame.width() as u32).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT / 4);
        let layer = Layer {
            level,
            frame,
            stride,
            buffer: self.gpu.scratch(4 * u64::from(stride) * frame.height() as u64)?,
        };
        if level < BASE_LEVEL {
            self.shade(area, &layer)?;
        } else {
            let layers = self.pyramid.layers.clone();
            if let Some(outdated) = self.pyramid.outdated.take() {
                self.shade(outdated, &layers[0])?;
                layers.windows(2).try_for_each(|pair| self.reduce(&pair[0], &pair[1]))?;
            }
            self.reduce(&layers[(level - BASE_LEVEL) as usize], &layer)?;
        }
        self.batcher.finish()?;
        let (left, top) = self.layout.origin;
        let shades = GpuShades { buffer: layer.buffer, gpu: self.gpu.clone() };
        Ok(Picture {
            corner: (left + ((frame.left * WORD_SHADES) << level), top + (frame.top << level)).into(),
            level,
            columns: (frame.width() * WORD_SHADES) as u32,
            rows: frame.height() as u32,
            stride: 4 * stride,
            shades: if self.gpu.is_aside() { Shades::Host(shades.download()?) } else { Shades::Gpu(shades) },
        })
    }

    /// Counts the words of `layer` that `area` touches. No word straddles a seam.
    fn shade(&mut self, area: Rect, layer: &Layer) -> Result<(), EngineError> {
        for shard in &self.shards {
            let Some(part) = area.intersection(shard.own).map(|part| frame_of(part, layer.level)) else {
                continue;
            };
            let job = jobs::Shade {
                part: part.into(),
                frame: layer.frame.into(),
                stride: layer.stride,
                level: layer.level,
                planes: if layer.level == 0 { self.layout.planes as u32 } else { 1 },
            };
            let weight = self.layout.group_words() * (4 + (1 << layer.level));
            let launch = Launch::new(Kernel::Shade, shard.own, &job, weight)
                .reading(&shard.front)
                .with_data(&layer.buffer);
            self.batcher.queue(&launch, groups_for(part.size().cells() as u64))?;
        }
        Ok(())
    }

    /// Fills `layer` from a layer of the pyramid at the same level or the one below.
    fn reduce(&mut self, finer: &Layer, layer: &Layer) -> Result<(), EngineError> {
        let job = jobs::Reduce {
            frame: layer.frame.into(),
            stride: layer.stride,
            finer_words: finer.stride,
            finer_rows: finer.frame.height() as u32,
            halve: layer.level - finer.level,
        };
        let launch = Launch::new(Kernel::Reduce, self.layout.board, &job, 4 * LANES)
            .reading(&finer.buffer)
            .with_data(&layer.buffer);
        self.batcher.queue(&launch, groups_for(layer.frame.size().cells() as u64))
    }
}
