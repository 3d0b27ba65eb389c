//! What editing shows on the board: the selection, a floating paste, and a shape.
//!
//! None of it is on the board yet, so it is drawn over the picture and not by an engine.

use super::raster::corners;
use super::{raster, style};
use crate::app::App;
use crate::engine::{Raster, View};
use crate::life::{Cells, Form, Region};
use egui::{Color32, Painter, Shape, Stroke, TextureHandle};
use std::sync::Arc;

const PREVIEW_BLOCKS: u64 = 1024;

#[derive(Default)]
pub struct EditMarks {
    /// The picture of a floating paste, which is made once and then only moved.
    floating: Option<(Arc<Cells>, Region, TextureHandle)>,
    /// A texture has to last until its frame is drawn.
    shape: Option<TextureHandle>,
}

impl EditMarks {
    pub fn paint(&mut self, painter: &Painter, app: &App) {
        let camera = app.camera();
        let editor = app.editor();
        let colours = style::colours();
        let outline = |area: &Region, colour: Color32| {
            // Only what is near the view, since points far outside it lose their precision.
            let near = area.intersection(&camera.view().region).map(|area| corners(camera, &area).into());
            painter.extend(near.map(|points| {
                Shape::convex_polygon(points, colour.gamma_multiply(0.12), Stroke::new(1.5, colour))
            }));
        };
        editor.shown_selection().iter().for_each(|area| outline(area, colours.text));
        self.shape = editor.shape(&camera.view().region).and_then(|(shape, _)| {
            let Form::Tiles(tiles) = &shape.form else { return None };
            let picture = raster::of_whole(tiles, PREVIEW_BLOCKS);
            let texture = raster::texture(painter.ctx(), &picture, |_| colours.amber);
            raster::paint(
                painter,
                &texture,
                corners(camera, &picture.covered().shifted(&shape.origin)),
                Color32::WHITE,
            );
            Some(texture)
        });
        let Some(floating) = &editor.floating else { return self.floating = None };
        self.floating.take_if(|(cells, ..)| !Arc::ptr_eq(cells, floating.cells()));
        let (_, covered, texture) = self.floating.get_or_insert_with(|| {
            let rule = app.document().rule();
            let picture =
                Raster::of_cells(floating.cells(), View::fitting(floating.frame().clone(), PREVIEW_BLOCKS));
            (
                Arc::clone(floating.cells()),
                picture.covered(),
                match rule.states() {
                    2 => raster::texture(painter.ctx(), &picture, |_| colours.amber),
                    _ => raster::themed_texture(painter.ctx(), &picture, &app.look().theme, &rule),
                },
            )
        });
        let area = floating.region();
        outline(&area, colours.amber);
        // Cells in their own colours would look as if they had landed, and would hide the ghost.
        let tint = Color32::WHITE.gamma_multiply(if app.document().rule().states() > 2 { 0.6 } else { 1.0 });
        raster::paint(painter, texture, corners(camera, &covered.shifted(&area.corner())), tint);
    }
}
