//! A camera, a look and a picture's place, as the numbers that drawing needs.
//!
//! They are the uniform of `draw.wgsl`, and `software` reads the same. All are in pixels, counted from the camera's origin.

use super::{Camera, Colour, Contrast, Look, Palette};
use crate::life::rule::Lattice;
use crate::life::{Point, Rule};
use bytemuck::{Pod, Zeroable};
use dashu_int::ops::RemEuclid;
use dashu_int::{IBig, UBig};

/// Below this many pixels, a hexagon is drawn as its rhombus and a triangle as a rectangle.
const SMALLEST_SHAPE: f64 = 3.0;
const SMALLEST_ICON: f64 = 8.0;

/// Every tenth grid line is bold, as in Golly.
const BOLD_EVERY: i64 = 10;

/// Grid lines fade in between these sizes of a cell, in points.
const GRID_FADE: [f64; 2] = [5.0, 12.0];

/// All that drawing needs besides the picture.
///
/// Many fields: a uniform is one flat block, and a test holds this one to the shader's.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Scene {
    pub outside: [f32; 4],
    pub outline: [f32; 4],
    pub dead: [f32; 4],
    pub grid: [f32; 4],
    pub sparse: [f32; 4],
    pub live: [f32; 4],
    pub dense: [f32; 4],
    pub old: [f32; 4],

    pub board: [f32; 4],
    pub contrast: [f32; 4],
    pub picture: [f32; 2],
    pub blocks: [f32; 2],
    pub crossing: [f32; 2],
    pub middle: [f32; 2],
    pub lean: [f32; 2],
    pub block_pixels: f32,
    pub cell_pixels: f32,
    pub level: f32,
    pub grid_strength: f32,
    pub line_pixels: f32,
    pub bold_every: f32,
    pub parity: f32,
    pub ageing: f32,
    pub trailing: f32,
    pub damping: f32,
}

/// What there is to know of the board besides its picture.
#[derive(Clone, Copy)]
pub struct BoardInfo<'a> {
    pub rule: &'a Rule,
    pub generation: &'a UBig,
    pub is_playing: bool,
    pub contrast: Contrast,
}

impl<'a> BoardInfo<'a> {
    /// For a board at rest, whose generation does not matter.
    pub fn still(rule: &'a Rule, contrast: Contrast) -> Self {
        const GENERATION: &UBig = &UBig::ZERO;
        Self { rule, generation: GENERATION, is_playing: false, contrast }
    }
}

/// Where a picture lies on the board.
#[derive(Clone, Default)]
pub(super) struct Shown {
    pub corner: Point,
    pub level: u32,
    pub blocks: [u32; 2],
}

/// The entry points of the shader, in their order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Drawing {
    Cells,
    States,
    Hexagons,
    Triangles,
    Icons,
    Densities,
}

impl Drawing {
    pub fn of(shown: &Shown, camera: &Camera, look: &Look, rule: &Rule) -> Self {
        match (shown.level, camera.lattice) {
            (1.., _) => Self::Densities,
            (0, Lattice::Hexagons) if camera.cell_pixels() >= SMALLEST_SHAPE => Self::Hexagons,
            (0, Lattice::Triangles) if camera.cell_pixels() >= SMALLEST_SHAPE => Self::Triangles,
            (0, Lattice::Squares)
                if camera.cell_pixels() >= SMALLEST_ICON && look.shows_icons && Palette::has_icons(rule) =>
            {
                Self::Icons
            }
            (0, Lattice::Squares) if Palette::is_plain(rule) && !look.remembers() => Self::Cells,
            (0, _) => Self::States,
        }
    }
}

impl Scene {
    pub fn new(shown: &Shown, camera: &Camera, look: &Look, subject: BoardInfo<'_>) -> Self {
        let theme = look.theme;
        let colour = |[red, green, blue]: Colour| [red, green, blue, 255].map(|part| f32::from(part) / 255.0);
        let pixel = |cell: &Point| camera.square_pixel_of(cell).map(|at| at as f32);
        let (board, Point { x, y }) = (camera.board(), camera.centre());
        let [left, top] = pixel(&board.corner());
        let [right, bottom] = pixel(&board.last().shifted((1, 1)));
        let bold_line = |at: &IBig| at - at.rem_euclid(IBig::from(BOLD_EVERY));
        Self {
            outside: colour(theme.outside),
            outline: colour(theme.outline),
            dead: colour(theme.dead),
            grid: colour(theme.grid),
            sparse: colour(theme.sparse),
            live: colour(theme.live),
            dense: colour(theme.dense),

            middle: camera.middle().map(|at| at as f32),
            lean: camera.lean().map(|part| part as f32),
            old: colour(theme.old),
            parity: u8::from((&shown.corner.x + &shown.corner.y - &board.left - &board.top) % 2 != 0).into(),
            ageing: look.colours_age.into(),
            trailing: look.shows_trails.into(),
            damping: (look.damps_flashing && subject.is_playing).into(),
            // A board thinner than a pixel still gets one.
            board: [left, top, right.max(left + 1.0), bottom.max(top + 1.0)],
            contrast: [subject.contrast.offset, subject.contrast.gain, 0.0, 0.0],
            picture: pixel(&shown.corner),
            blocks: shown.blocks.map(|side| side as f32),
            crossing: pixel(&Point { x: bold_line(x), y: bold_line(y) }),
            // Zoomed far out of the plane, a whole picture may be smaller than a pixel. It still gets one.
            block_pixels: ((camera.cell_pixels() * f64::from(shown.level).exp2()) as f32)
                .max(1.0 / (shown.blocks[0] / 4).max(shown.blocks[1]).max(1) as f32),
            cell_pixels: camera.cell_pixels() as f32,
            level: shown.level as f32,
            grid_strength: ((camera.cell_points() - GRID_FADE[0]) / (GRID_FADE[1] - GRID_FADE[0]))
                .clamp(0.0, look.shows_grid.into()) as f32,
            line_pixels: camera.canvas().pixels_per_point.round().max(1.0) as f32,
            bold_every: BOLD_EVERY as f32,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_scene_is_laid_out_as_in_the_shader() {
        macro_rules! offsets {
            ($($field:ident)+) => { [$((stringify!($field).to_owned(), std::mem::offset_of!(Scene, $field))),+] };
        }
        let wanted = offsets!(outside outline dead grid sparse live dense old board contrast picture blocks crossing
            middle lean block_pixels cell_pixels level grid_strength line_pixels bold_every parity
            ageing trailing damping);
        assert_eq!(crate::testing::field_offsets(include_str!("../../shaders/draw.wgsl"), "Scene"), wanted);
    }
}
