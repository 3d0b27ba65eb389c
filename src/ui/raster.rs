//! Rasters and patterns as pictures in the panels.

use super::style;
use crate::life::{Pattern, Rect};
use crate::workbench::{Raster, State, View};
use egui::{Color32, ColorImage, Context, Painter, TextureHandle, TextureOptions, pos2};

/// Empty blocks are transparent.
pub fn texture(context: &Context, raster: &Raster, colour: impl Fn(u8) -> Color32) -> TextureHandle {
    let pixels = raster
        .shades
        .iter()
        .map(|&shade| if shade == 0 { Color32::TRANSPARENT } else { colour(shade) })
        .collect();
    let options = TextureOptions { magnification: egui::TextureFilter::Nearest, ..TextureOptions::LINEAR };
    context.load_texture("raster", ColorImage::new([raster.width, raster.height()], pixels), options)
}

pub fn themed_texture(context: &Context, raster: &Raster, state: &State, states: u16) -> TextureHandle {
    texture(context, raster, |shade| {
        style::colour(state.settings.look.theme.colour_of(shade, raster.view.level, states))
    })
}

/// All of a pattern, in at most so many blocks a side.
pub fn of_whole(cells: &Pattern, most_blocks: u64) -> Raster {
    Raster::of_pattern(cells, View::fitting(cells.bounds().unwrap_or(Rect::of_cell((0, 0))), most_blocks))
}

/// Over four corners, clockwise from the top left. They may lean, as hexagons do.
pub fn paint(painter: &Painter, texture: &TextureHandle, corners: [egui::Pos2; 4], tint: Color32) {
    let mut mesh = egui::Mesh::with_texture(texture.id());
    for (pos, uv) in corners.into_iter().zip([pos2(0.0, 0.0), pos2(1.0, 0.0), pos2(1.0, 1.0), pos2(0.0, 1.0)])
    {
        mesh.vertices.push(egui::epaint::Vertex { pos, uv, color: tint });
    }
    mesh.indices = vec![0, 1, 2, 0, 2, 3];
    painter.add(mesh);
}

pub fn corners_of(area: egui::Rect) -> [egui::Pos2; 4] {
    [area.left_top(), area.right_top(), area.right_bottom(), area.left_bottom()]
}

/// The cells that a raster's blocks cover, which may be a little more than its view.
pub fn covered(raster: &Raster) -> Rect {
    let View { area, level } = raster.view;
    Rect::new(area.left, area.top, (raster.width as i64) << level, (raster.height() as i64) << level)
}
