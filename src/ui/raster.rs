//! Rasters and patterns as pictures in the panels.
//!
//! Empty blocks are transparent, so a picture can be laid over the board.

use super::style;
use crate::engine::{Raster, View};
use crate::life::{Pattern, Point, Rect, Region, Rule};
use crate::render::{Camera, Palette, Theme};
use dashu_int::IBig;
use egui::{Color32, ColorImage, Context, Painter, TextureHandle, TextureOptions, pos2};
use std::sync::Arc;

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

/// The white texture of a picture, which is made again only for another picture. States above 1 are fainter.
#[derive(Default)]
pub struct CachedPicture(Option<(Arc<Raster>, TextureHandle)>);

impl CachedPicture {
    pub fn of(&mut self, context: &Context, picture: &Arc<Raster>) -> &TextureHandle {
        let white = |shade: u8| Color32::WHITE.gamma_multiply(if shade == u8::MAX { 1.0 } else { 0.45 });
        self.0.take_if(|(kept, _)| !Arc::ptr_eq(kept, picture));
        &self.0.get_or_insert_with(|| (Arc::clone(picture), texture(context, picture, white))).1
    }
}

pub fn themed_texture(context: &Context, raster: &Raster, theme: &Theme, rule: &Rule) -> TextureHandle {
    let palette = Palette::new(theme, rule);
    let colours: [Color32; 256] =
        std::array::from_fn(|shade| style::colour(palette.of_shade(shade as u8, raster.view.level)));
    texture(context, raster, |shade| colours[usize::from(shade)])
}

/// All of a pattern, in at most so many blocks a side.
pub fn of_whole(cells: &Pattern, most_blocks: u64) -> Raster {
    Raster::of_pattern(
        cells,
        View::fitting(cells.bounds().unwrap_or(Rect::of_cell((0, 0))).into(), most_blocks),
    )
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

/// Where some cells are on the canvas, clockwise from the top left.
pub fn corners(camera: &Camera, Region { left, top, right, bottom }: &Region) -> [egui::Pos2; 4] {
    let point = |(x, y): (&IBig, &IBig)| {
        let [x, y] = camera
            .pixel_of(&Point { x: x.clone(), y: y.clone() })
            .map(|pixels| (pixels / camera.canvas().pixels_per_point) as f32);
        pos2(x, y)
    };
    [(left, top), (right, top), (right, bottom), (left, bottom)].map(point)
}
