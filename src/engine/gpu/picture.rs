//! Density pictures, made and left on the GPU.
//!
//! Close views are counted straight from the cells. Far views are cut from a pyramid of pictures
//! of the whole board, so that moving the camera does not read billions of cells again.

use super::batcher::Launch;
use super::layout::{LANES, groups_for};
use super::{Buffer, Gpu, GpuEngine, Kernel, jobs};
use crate::engine::{EngineError, Picture, Shades};
use crate::life::Rect;

/// The pyramid's finest level, and the coarsest that `shade.wgsl` can count.
const BASE_LEVEL: u32 = 5;

/// The shades in a word.
const WORD_SHADES: i64 = 4;

/// A picture's bytes, ready to be copied to a texture.
#[derive(Clone, Debug)]
pub struct GpuShades {
    pub buffer: Buffer,
    gpu: Gpu,
}

impl GpuShades {
    pub fn is_on(&self, gpu: &Gpu) -> bool {
        self.gpu.is(gpu)
    }

    pub fn download(&self) -> Result<Vec<u8>, EngineError> {
        Ok(bytemuck::pod_collect_to_vec(&self.gpu.download(&self.buffer)?))
    }
}

/// A rectangle of words and rows at one level, in a buffer.
#[derive(Clone)]
struct Sheet {
    level: u32,
    frame: Rect,
    /// Words from one row to the next.
    stride: u32,
    buffer: Buffer,
}

/// Pictures of the whole board, from the base level up to a single word.
pub struct Pyramid {
    sheets: Vec<Sheet>,
    /// Where cells have changed since the sheets were made.
    outdated: Option<Rect>,
}

/// The words and rows of a picture at `level` that `area` touches.
fn frame_of(area: Rect, level: u32) -> Rect {
    area.in_blocks(WORD_SHADES << level, 1 << level)
}

impl Pyramid {
    /// `None` if the adapter cannot hold it.
    pub fn new(gpu: &Gpu, board: Rect) -> Option<Self> {
        let sheet = |(level, frame): (u32, Rect)| {
            let buffer = gpu.storage(4 * frame.size().cells() as u64)?;
            Some(Sheet { level, frame, stride: frame.width() as u32, buffer })
        };
        Some(Self { sheets: Self::frames(board).map(sheet).collect::<Option<_>>()?, outdated: Some(board) })
    }

    pub fn bytes_for(board: Rect) -> u128 {
        Self::frames(board).map(|(_, frame)| 4 * frame.size().cells()).sum()
    }

    fn frames(board: Rect) -> impl Iterator<Item = (u32, Rect)> {
        let top = (board.right.max(board.bottom) as u64).next_power_of_two().ilog2().max(BASE_LEVEL);
        (BASE_LEVEL..=top).map(move |level| (level, frame_of(board, level)))
    }

    pub fn outdate(&mut self, area: Rect) {
        self.outdated = Some(self.outdated.map_or(area, |earlier| earlier.union(area)));
    }
}

impl GpuEngine {
    /// Pictures `area`, which is on the board and counted from the layout's origin.
    pub(super) fn take_picture(&mut self, area: Rect, level: u32) -> Result<Picture, EngineError> {
        let level = level.min(BASE_LEVEL + self.pyramid.sheets.len() as u32 - 1);
        let frame = frame_of(area, level);
        let stride = (frame.width() as u32).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT / 4);
        let sheet = Sheet {
            level,
            frame,
            stride,
            buffer: self.gpu.scratch(4 * u64::from(stride) * frame.height() as u64)?,
        };
        if level < BASE_LEVEL {
            self.shade(area, &sheet)?;
        } else {
            let sheets = self.pyramid.sheets.clone();
            if let Some(outdated) = self.pyramid.outdated.take() {
                self.shade(outdated, &sheets[0])?;
                sheets.windows(2).try_for_each(|pair| self.reduce(&pair[0], &pair[1]))?;
            }
            self.reduce(&sheets[(level - BASE_LEVEL) as usize], &sheet)?;
        }
        self.batcher.finish()?;
        let ((left, top), shades) =
            (self.layout.origin, GpuShades { buffer: sheet.buffer, gpu: self.gpu.clone() });
        Ok(Picture {
            corner: (left + ((frame.left * WORD_SHADES) << level), top + (frame.top << level)),
            level,
            columns: (frame.width() * WORD_SHADES) as u32,
            rows: frame.height() as u32,
            stride: 4 * stride,
            shades: if self.gpu.is_aside() { Shades::Host(shades.download()?) } else { Shades::Gpu(shades) },
        })
    }

    /// Counts the words of `sheet` that `area` touches. No word straddles a seam.
    fn shade(&mut self, area: Rect, sheet: &Sheet) -> Result<(), EngineError> {
        for shard in &self.shards {
            let Some(part) = area.intersection(shard.own).map(|part| frame_of(part, sheet.level)) else {
                continue;
            };
            let job = jobs::Shade {
                part: part.into(),
                frame: sheet.frame.into(),
                stride: sheet.stride,
                level: sheet.level,
                planes: if sheet.level == 0 { self.layout.planes as u32 } else { 1 },
            };
            let weight = self.layout.group_words() * (4 + (1 << sheet.level));
            let launch = Launch::new(Kernel::Shade, shard.own, &job, weight)
                .reading(&shard.front)
                .with_data(&sheet.buffer);
            self.batcher.queue(&launch, groups_for(part.size().cells() as u64))?;
        }
        Ok(())
    }

    /// Fills `sheet` from a sheet of the pyramid at the same level or the one below.
    fn reduce(&mut self, finer: &Sheet, sheet: &Sheet) -> Result<(), EngineError> {
        let job = jobs::Reduce {
            frame: sheet.frame.into(),
            stride: sheet.stride,
            finer_words: finer.stride,
            finer_rows: finer.frame.height() as u32,
            halve: sheet.level - finer.level,
        };
        let launch = Launch::new(Kernel::Reduce, self.layout.board, &job, 4 * LANES)
            .reading(&finer.buffer)
            .with_data(&sheet.buffer);
        self.batcher.queue(&launch, groups_for(sheet.frame.size().cells() as u64))
    }
}
