//! A board's labels on an exported picture.
//!
//! They are as large as on the screen, in the middle of their cells, each on a patch of the board's own colour.

use super::figure::{TEXT_POINTS, font, width_of, write};
use super::{Camera, Pixel, Theme, ink_colour};
use crate::life::Point;
use crate::puzzles::Ink;
use tiny_skia::{Color, Pixmap};

/// Points from one line to the next, and beside the text.
const LINE: f32 = TEXT_POINTS + 3.0;
const MARGIN: f32 = 4.0;
/// How much of the patch covers the cells beneath it.
const OPACITY: f32 = 0.85;

impl Camera {
    /// Where a place is that lies so many cells beyond the middle of one.
    pub fn pixel_beyond(&self, cell: &Point, beyond: [f64; 2]) -> Pixel {
        let [left, down] = self.lean();
        let [x, y] = beyond.map(|cells| (cells + 0.5) * self.cell_pixels());
        let corner = self.pixel_of(cell);
        [corner[0] + x - left * y, corner[1] + down * y]
    }
}

/// The width and the height of the patch under some text, at so many pixels a point.
pub fn size_of_label(text: &str, scale: f32) -> [f32; 2] {
    let widest =
        font().map_or(0.0, |font| text.lines().map(|line| width_of(&font, scale, line)).fold(0.0, f32::max));
    [widest + 2.0 * MARGIN * scale, (text.lines().count() as f32 * LINE + MARGIN) * scale]
}

/// Draws text about a pixel of the camera's, on the red, green and blue of a picture of its canvas.
pub fn draw_label(picture: &mut [u8], width: u32, camera: &Camera, at: Pixel, text: &str, theme: &Theme) {
    let canvas = camera.canvas();
    let scale = canvas.pixels_per_point.clamp(1.0, 8.0) as f32;
    let Some(font) = font() else { return };
    let height = picture.len() as u32 / 3 / width;
    let size = size_of_label(text, scale);
    let corner = [0, 1].map(|axis| ((at[axis] - canvas.corner[axis]) as f32 - size[axis] / 2.0).round());
    // Only the part that is on the picture is made.
    let [left, top] = corner.map(|start| start.max(0.0) as u32);
    let [right, bottom] = [0, 1].map(|axis| ((corner[axis] + size[axis]) as u32).min([width, height][axis]));
    let Some(mut patch) = Pixmap::new(right.saturating_sub(left), bottom.saturating_sub(top)) else { return };
    let [red, green, blue] = theme.dead;
    patch.fill(Color::from_rgba8(red, green, blue, u8::MAX));
    for (number, line) in text.lines().enumerate() {
        let x = (corner[0] + size[0] / 2.0 - left as f32) / scale;
        let y = (corner[1] - top as f32) / scale + MARGIN / 2.0 + (number as f32 + 0.5) * LINE;
        write(&mut patch, &font, scale, [x, y], 0.5, line, ink_colour(Ink::Text, theme));
    }
    for (y, row) in (top..).zip(patch.data().chunks(4 * patch.width() as usize)) {
        let beneath = picture[3 * (y * width + left) as usize..].chunks_mut(3);
        for (old, new) in beneath.zip(row.chunks(4)).flat_map(|(old, new)| old.iter_mut().zip(new)) {
            *old = (f32::from(*old) + (f32::from(*new) - f32::from(*old)) * OPACITY).round() as u8;
        }
    }
}
