//! A part of a board as one byte a block on the host, for images and the minimap.
//!
//! A `Picture` lies on its engine's lattice of blocks, and may be on the GPU. A raster starts exactly
//! at the corner of its view, and can be made from loose cells too.

use super::picture::histogram;
use super::{Engine, EngineError, View};
use crate::life::tree::{LEAF_LEVEL, Nodes, QUARTERS};
use crate::life::{Cell, Cells, Pattern, Point, Region, TILE};
use dashu_int::IBig;

/// A block is shaded by 8 x 8 parts. One cell alone is bright enough to be seen in a small picture.
const SHADING_LEVELS: u32 = 3;
const FAINTEST_SHADE: u8 = 40;
const SHADE_RANGE: u8 = 192;

/// Shades as a `Picture` has them.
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

    /// How many of its blocks have each shade.
    pub fn histogram(&self) -> [u64; 256] {
        histogram(&self.shades)
    }

    /// The cells that its blocks cover, which may be a little more than its view.
    pub fn covered(&self) -> Region {
        let View { region, level } = &self.view;
        let [width, height] = [self.width, self.height()].map(|blocks| IBig::from(blocks) << *level as usize);
        Region { right: &region.left + width, bottom: &region.top + height, ..region.clone() }
    }

    /// Only the picture leaves the engine, not the cells.
    pub fn of_board(engine: &mut dyn Engine, view: View) -> Result<Self, EngineError> {
        let mut raster = Self::empty(view.clone());
        let Some(picture) = engine.picture(&view)? else { return Ok(raster) };
        let bytes = picture.shades.on_host()?;
        // Where each of the picture's columns or rows goes. One that overlaps the view's rim counts.
        let side = IBig::ONE << picture.level as usize;
        let places = |first: &IBig, count: u32, low: &IBig, high: &IBig| -> Vec<Option<usize>> {
            let place = |block: u32| {
                let start = first + &side * block;
                let is_seen = &start + &side > *low && start < *high;
                usize::try_from((start - low).max(IBig::ZERO) >> view.level as usize).ok().filter(|_| is_seen)
            };
            (0..count).map(place).collect()
        };
        let columns = places(&picture.corner.x, picture.columns, &view.region.left, &view.region.right);
        let rows = places(&picture.corner.y, picture.rows, &view.region.top, &view.region.bottom);
        for (row, shades) in rows.into_iter().zip(bytes.chunks(picture.stride as usize)) {
            for (column, &shade) in columns.iter().zip(shades) {
                row.zip(*column).into_iter().for_each(|(row, column)| raster.raise(column, row, shade));
            }
        }
        Ok(raster)
    }

    /// A block with anything in it counts as full.
    pub fn of_pattern(cells: &Pattern, view: View) -> Self {
        let level = view.level;
        let area = view.region.to_rect();
        let mut raster = Self::empty(view);
        let Some(area) = area else { return raster };
        let cells = cells.within(area);
        let mut mark = |(x, y): Cell, shade: u8| {
            let [column, row] =
                [x - area.left, y - area.top].map(|offset| offset.max(0).unbounded_shr(level) as usize);
            raster.raise(column, row, shade);
        };
        if level < TILE.ilog2() {
            cells
                .states()
                .for_each(|(cell, state)| mark(cell, if level == 0 { state.wrapping_neg() } else { 255 }));
        } else {
            cells.tiles().for_each(|(corner, _)| mark(corner, 255));
        }
        raster
    }

    /// The same of cells in any form. Those of a tree are not listed, unless it is small.
    pub fn of_cells(cells: &Cells, view: View) -> Self {
        let corner = view.region.corner();
        let Some(tree) = cells.as_tree().filter(|_| view.level >= LEAF_LEVEL) else {
            let tiles = cells.clone().into_tiles(&corner, u64::MAX).unwrap_or_default();
            let near = View { region: view.region.shifted(&Point { x: -corner.x, y: -corner.y }), ..view };
            return Self { view, ..Self::of_pattern(&tiles, near) };
        };
        let mut raster = Self::empty(view.clone());
        let half = IBig::ONE << (tree.level() - 1) as usize;
        let mut nodes =
            vec![(tree.root(), [&cells.origin.x - &half - corner.x, &cells.origin.y - &half - corner.y])];
        for level in (LEAF_LEVEL..tree.level()).rev() {
            for (quad, [x, y]) in std::mem::take(&mut nodes) {
                for (part, (right, down)) in quad.into_iter().zip(QUARTERS).filter(|&(part, _)| part != 0) {
                    let place = [
                        &x + (IBig::from(right) << level as usize),
                        &y + (IBig::from(down) << level as usize),
                    ];
                    if level > view.level {
                        nodes.push((tree.parts(level, part), place));
                    } else {
                        let [column, row] =
                            place.map(|at| usize::try_from(at >> view.level as usize).unwrap_or(0));
                        raster.raise(column.min(raster.width - 1), row.min(raster.height() - 1), 255);
                    }
                }
            }
        }
        raster
    }

    /// The same with each block shaded by how much of it is taken, so that a crowded pattern is more than its outline.
    pub fn shaded(cells: &Cells, view: View) -> Self {
        let finer = view.level.min(SHADING_LEVELS);
        let fine = Self::of_cells(cells, View { level: view.level - finer, ..view.clone() });
        if finer == 0 {
            return fine;
        }
        let mut raster = Self::empty(view);
        for (place, _) in fine.shades.iter().enumerate().filter(|&(_, &shade)| shade != 0) {
            let [column, row] = [place % fine.width, place / fine.width].map(|at| at >> finer);
            let shade = &mut raster.shades[row * raster.width + column];
            *shade = FAINTEST_SHADE.max(*shade) + (SHADE_RANGE >> (2 * finer));
        }
        raster
    }

    /// Keeps the greater shade for a block.
    fn raise(&mut self, column: usize, row: usize, shade: u8) {
        let kept = &mut self.shades[row * self.width + column];
        *kept = shade.max(*kept);
    }
}
