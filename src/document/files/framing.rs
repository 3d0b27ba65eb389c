//! What is in a picture of a board, and how large that is.
//!
//! A framing is a camera like the window's, with the blocks that have to be pictured for it. Sizes past the limits are
//! refused here, before any cell is looked at.

use crate::base::{brief, grouped};
use crate::document::Error;
use crate::engine::View;
use crate::formats::Label;
use crate::life::rule::Lattice;
use crate::life::{Grid, Rect, Region};
use crate::render::{Camera, LEAST_CELL_PIXELS, size_of_label};
use dashu_int::IBig;

const MOST_PIXELS: u64 = 1 << 26;

/// A label belongs to a pattern if it is within that pattern's own size of it, or within this.
const NEAR_CELLS: u8 = 64;
const LABEL_ROUNDS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sizing {
    /// A view as it is on screen. Anything else in whole pixels a cell, up to `most_zoom`, as large as fits in a square of `pixels`.
    Usual { pixels: u64, most_zoom: u64 },
    /// Pixels a cell. Except for a view, that is rounded to a whole number, or to a power of two of cells a pixel.
    Scale(f64),
    /// The pixels of the longer side.
    Side(u64),
}

impl Sizing {
    pub const MOST_SIDE: u64 = 16_384;

    pub fn parse_scale(text: &str) -> Result<f64, String> {
        let scale =
            text.trim().replace(',', ".").parse().ok().filter(|scale| (1e-18..=1000.0).contains(scale));
        scale.ok_or_else(|| "expected a number above 0, up to the limit of 1000".to_owned())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Framing {
    pub camera: Camera,
    pub view: View,
    pub size: [u32; 2],
}

impl Framing {
    pub fn of_view(camera: &Camera, sizing: Sizing) -> Result<Self, Error> {
        let [width, height] = camera.canvas().size;
        let camera = camera.magnified(match sizing {
            Sizing::Usual { .. } => 1.0,
            Sizing::Scale(scale) => scale / camera.cell_pixels(),
            Sizing::Side(pixels) => pixels as f64 / width.max(height),
        });
        Ok(Self { size: checked(camera.canvas().size.map(f64::round))?, view: whole_blocks(&camera), camera })
    }

    /// The same with room for the labels near the region, as far as the grid has any.
    pub fn of_labelled(
        region: &Region,
        labels: &[Label],
        grid: Grid,
        lattice: Lattice,
        sizing: Sizing,
    ) -> Result<Self, Error> {
        // More room may make the cells smaller, and then the text covers more of them.
        (0..LABEL_ROUNDS).try_fold(Self::of_region(region, grid, lattice, sizing)?, |framing, _| {
            let roomy = with_labels(region, labels, framing.camera.cell_pixels());
            Self::of_region(&grid.region_around(&roomy), grid, lattice, sizing)
        })
    }

    pub fn of_region(region: &Region, grid: Grid, lattice: Lattice, sizing: Sizing) -> Result<Self, Error> {
        let scale = |[width, height]: [f64; 2]| match (sizing, width.max(height)) {
            (Sizing::Usual { pixels, most_zoom }, side) if side <= pixels as f64 => {
                (pixels as f64 / side).floor().min(most_zoom as f64)
            }
            (Sizing::Usual { pixels, .. }, side) => (pixels as f64 / side).log2().floor().exp2(),
            (Sizing::Scale(scale), _) if scale >= 1.0 => scale.round(),
            (Sizing::Scale(scale), _) => scale.log2().round().exp2(),
            (Sizing::Side(pixels), side) => pixels as f64 / side,
        };
        let camera = Camera::around(region, grid.region(), lattice, scale);
        if camera.cell_pixels() < LEAST_CELL_PIXELS {
            return Err(Error::Invalid("a picture has a limit of about 10^290 cells a side".into()));
        }
        let size = checked(camera.canvas().size.map(|side| (side - 1e-6).ceil()))?;
        let mut view = whole_blocks(&camera);
        if lattice == Lattice::Squares {
            // The blocks start at its corner. One more all round is for a camera that moves.
            view.region = region.grown(IBig::ONE << view.level as usize);
        }
        Ok(Self { camera, view, size })
    }
}

/// A region with the labels that are near it, whose text is beside cells of this size.
pub fn with_labels(region: &Region, labels: &[Label], cell_points: f64) -> Region {
    let near = region.grown(region.width().max(region.height()).max(NEAR_CELLS.into()));
    let covered = |label: &Label| {
        let [x, y] = size_of_label(&label.text, 1.0)
            .map(|points| (f64::from(points) / 2.0 / cell_points).ceil().min(1e15) as i64);
        Region::at(&label.cell, Rect::spanning((-x, -y), (x, y))).intersection(&near)
    };
    labels
        .iter()
        .filter(|label| near.contains(&label.cell))
        .filter_map(covered)
        .fold(region.clone(), |all, label| all.union(&label))
}

/// The blocks that the window would picture.
fn whole_blocks(camera: &Camera) -> View {
    let View { region, level } = camera.view();
    View { region: region.aligned(level), level }
}

fn checked(size: [f64; 2]) -> Result<[u32; 2], Error> {
    let [width, height] = size.map(|side| side.max(1.0));
    if width.max(height) <= Sizing::MOST_SIDE as f64 && width * height <= MOST_PIXELS as f64 {
        return Ok([width as u32, height as u32]);
    }
    let [width, height] = [width, height].map(|side| brief(format!("{side:.0}")));
    Err(Error::Invalid(format!(
        "{width} x {height} pixels are past the limit of {} a side and {} in all; use a smaller scale",
        grouped(Sizing::MOST_SIDE),
        grouped(MOST_PIXELS)
    )))
}
