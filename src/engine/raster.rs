//! A part of a board as one byte a block on the host, for images and the minimap.

use super::{Engine, EngineError, Shades, View};
use crate::life::Pattern;

/// Shades as a `Picture` has them, but starting exactly at the corner of the view.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Raster {
    pub view: View,
    pub width: usize,
    pub shades: Vec<u8>,
}

impl Raster {
    fn empty(view: View) -> Self {
        let [width, height] = view.size_in_blocks().map(|side| side as usize);
        Self { view, width, shades: vec![0; width * height] }
    }

    pub fn height(&self) -> usize {
        self.shades.len() / self.width
    }

    /// Keeps the greater shade for the block of a cell, or of a block that overlaps the view's rim.
    fn raise(&mut self, (x, y): (i64, i64), side: i64, shade: u8) {
        let View { area, level } = self.view;
        if shade > 0 && x + side > area.left && y + side > area.top && x < area.right && y < area.bottom {
            let index = ((y - area.top).max(0) >> level) as usize * self.width
                + ((x - area.left).max(0) >> level) as usize;
            self.shades[index] = self.shades[index].max(shade);
        }
    }

    /// Only the picture leaves the engine, not the cells.
    pub fn of_board(engine: &mut dyn Engine, view: View) -> Result<Self, EngineError> {
        let mut raster = Self::empty(view);
        let Some(picture) = engine.picture(view)? else { return Ok(raster) };
        let bytes = match picture.shades {
            Shades::Gpu(shades) => shades.download()?,
            Shades::Host(bytes) => bytes,
        };
        for (row, shades) in (0..picture.rows.into()).zip(bytes.chunks(picture.stride as usize)) {
            for (column, &shade) in (0..picture.columns.into()).zip(shades) {
                let place = |corner: i64, block: i64| corner + (block << picture.level);
                raster.raise(
                    (place(picture.corner.0, column), place(picture.corner.1, row)),
                    1 << picture.level,
                    shade,
                );
            }
        }
        Ok(raster)
    }

    /// A block with anything in it counts as full.
    pub fn of_pattern(cells: &Pattern, view: View) -> Self {
        let mut raster = Self::empty(view);
        let cells = cells.within(view.area);
        if view.level < 5 {
            cells.states().for_each(|(cell, state)| {
                raster.raise(cell, 1, if view.level == 0 { state.wrapping_neg() } else { 255 })
            });
        } else {
            cells.tiles().for_each(|(corner, _)| raster.raise(corner, crate::life::TILE, 255));
        }
        raster
    }
}
