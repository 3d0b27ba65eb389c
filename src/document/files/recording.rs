//! Pictures and recordings of a board.
//!
//! A picture is a recording of one frame. Only the shades of each frame leave the engine, so a board of any
//! size can be recorded. Sizes past the limits are refused before the first frame.

use crate::base::{Progress, grouped, name_of};
use crate::document::Error;
use crate::engine::{Engine, Pace, Raster, View, advance_exactly};
use crate::formats::{AtomicFile, Film, ImageKind};
use crate::life::{Point, Region};
use crate::render::Theme;
use std::path::Path;

const MOST_SIDE: u64 = 16_384;
const MOST_PIXELS: u64 = 1 << 26;
const MOST_FRAMES: u64 = 100_000;

/// What is in a frame, and how many pixels a side each of its blocks gets.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Framing {
    pub view: View,
    zoom: u64,
}

impl Framing {
    /// At the nearest whole number of pixels a cell, or the nearest power of two of cells a pixel.
    pub fn at(region: Region, scale: f64) -> Self {
        Self {
            view: View { region, level: (-scale.log2()).round().max(0.0) as u32 },
            zoom: scale.round().max(1.0) as u64,
        }
    }

    /// As large as fits in a square of `pixels`.
    pub fn within(region: Region, pixels: u64, most_zoom: u64) -> Self {
        let side = region.width().max(region.height()).try_into().unwrap_or(u64::MAX);
        Self { view: View::fitting(region, pixels), zoom: (pixels / side).clamp(1, most_zoom) }
    }

    fn size(&self) -> Result<[u16; 2], Error> {
        match self.view.size_in_blocks().map(|side| side.saturating_mul(self.zoom)) {
            [width @ ..=MOST_SIDE, height @ ..=MOST_SIDE] if width * height <= MOST_PIXELS => {
                Ok([width as u16, height as u16])
            }
            [width, height] => Err(Error::Invalid(format!(
                "{} x {} pixels are past the limit of {} a side and {} in all; use a smaller scale",
                grouped(width),
                grouped(height),
                grouped(MOST_SIDE),
                grouped(MOST_PIXELS)
            ))),
        }
    }

    fn pixels(&self, raster: &Raster) -> Vec<u8> {
        let zoom = self.zoom as usize;
        let widened = |row: &[u8]| {
            row.iter().flat_map(|&shade| std::iter::repeat_n(shade, zoom)).collect::<Vec<_>>().repeat(zoom)
        };
        raster.shades.chunks(raster.width).flat_map(widened).collect()
    }
}

/// A recording. With no generations it is a still.
#[derive(Clone, Debug)]
pub struct Recording {
    pub framing: Framing,
    pub theme: Theme,
    pub generations: u64,
    pub every: u64,
}

impl Recording {
    /// The kind of file and its frames, unless it is sure to be refused.
    pub fn check(path: &Path, generations: u64, every: u64) -> Result<(ImageKind, u64), Error> {
        let frames = (generations / every).saturating_add(1);
        match ImageKind::of(path) {
            _ if frames > MOST_FRAMES => Err(Error::Invalid(format!(
                "{} frames are past the limit of {}",
                grouped(frames),
                grouped(MOST_FRAMES)
            ))),
            Some(ImageKind::Png) if frames > 1 => Ok((ImageKind::Apng, frames)),
            Some(kind) => Ok((kind, frames)),
            None => Err(Error::Invalid(format!(
                "cannot save {}: the name must end in .gif, .apng or .png",
                name_of(path)
            ))),
        }
    }

    /// All of a bounded board, or else all that the life reaches in any frame. It stops as soon as
    /// that is too much for a `scale`.
    pub fn reach(
        engine: &mut dyn Engine,
        generations: u64,
        every: u64,
        scale: Option<f64>,
        progress: &Progress,
    ) -> Result<Region, Error> {
        let grid = engine.world().grid;
        let mut reach = engine.summary()?.bounds;
        if !grid.is_bounded() && generations >= every {
            let mut scout = engine.fork(progress)?;
            for frame in 1..=generations / every {
                advance_exactly(&mut *scout, every, Pace::FREE, progress)?;
                reach = Region::around_all(reach.into_iter().chain(scout.summary()?.bounds));
                reach
                    .clone()
                    .zip(scale)
                    .map(|(reach, scale)| Framing::at(reach, scale).size())
                    .transpose()?;
                progress.report(frame, generations / every);
            }
        }
        Ok(grid.region_around(&reach.unwrap_or_else(|| Region::of_point(&Point::ORIGIN))))
    }

    /// Advances the engine as it goes, and returns the frames and their size. A failure leaves any
    /// old file whole. A PNG may have a `label`.
    pub fn write(
        &self,
        engine: &mut dyn Engine,
        path: &Path,
        label: Option<String>,
        progress: &Progress,
    ) -> Result<(u64, [u16; 2]), Error> {
        let failed = |cause| Error::writing(path, cause);
        let (kind, frames) = Self::check(path, self.generations, self.every)?;
        let size = self.framing.size()?;
        let view = &self.framing.view;
        let states = engine.world().rule.states();
        let palette: Vec<u8> =
            (0..=255).flat_map(|shade| self.theme.colour_of(shade, view.level, states)).collect();
        let mut file = AtomicFile::create(path).map_err(failed)?;
        let mut film = Film::new(&mut file, kind, size, frames as u32, &palette, label).map_err(failed)?;
        for frame in 0..frames {
            advance_exactly(engine, if frame > 0 { self.every } else { 0 }, Pace::FREE, progress)?;
            film.add(&self.framing.pixels(&Raster::of_board(engine, view.clone())?)).map_err(failed)?;
            progress.report(frame + 1, frames);
        }
        film.finish().map_err(failed)?;
        file.commit().map_err(failed).map(|()| (frames, size))
    }
}
