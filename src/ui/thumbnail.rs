//! The small picture beside a pattern in a list.
//!
//! Its cells are whole pixels, so that a small pattern stays crisp.

use super::{raster, style};
use egui::{Color32, Rect, TextureHandle, Ui};

pub fn thumbnail(ui: &Ui, frame: Rect, texture: Option<&TextureHandle>) {
    ui.painter().rect_filled(frame, 5, style::colours().well);
    let Some(texture) = texture else { return };
    let scale = ((frame.width() - 4.0) / texture.resolution_vec2().max_elem()).floor().clamp(1.0, 8.0);
    let size = texture.resolution_vec2() * scale;
    let picture = Rect::from_min_size((frame.center() - size / 2.0).round(), size);
    raster::paint(ui.painter(), texture, raster::corners_of(picture), Color32::WHITE);
}
