//! The count of each cell's neighbours, with the births and deaths to come.
//!
//! They come with the picture, so they are always those of the cells that are drawn beneath them.

use super::raster::corners;
use super::style;
use crate::app::{App, Viewport};
use crate::life::Region;
use egui::{Align2, Color32, FontId, Painter, Stroke};

/// Whether they are on the canvas now.
pub fn are_shown(app: &App) -> bool {
    app.settings.shows_counts
        && app.document().rule().neighbours().is_some()
        && app.camera().cell_points() >= Viewport::COUNTED_CELL_POINTS
}

/// The ring of a cell that is about to be born, and the disc of one that is about to die.
pub fn colours() -> [Color32; 2] {
    [style::colours().amber, style::colours().bad]
}

pub fn paint(painter: &Painter, app: &App) {
    let Some(outlook) = app.document().viewport.seen.outlook.as_ref().filter(|_| are_shown(app)) else {
        return;
    };
    let side = app.camera().cell_points() as f32;
    // Each size of type takes room of its own, so there are only a few.
    let font = FontId::proportional(((0.52 * side).min(96.0) / 3.0).round() * 3.0);
    let [birth, death] = colours();
    for (cell, visit) in &outlook.cells {
        let [first, _, last, _] = corners(app.camera(), &Region::of_point(cell));
        let middle = first.lerp(last, 0.5);
        let colour = match (visit.state, visit.next) {
            (0, 0) => style::colours().quiet,
            (0, _) => {
                painter.circle_stroke(middle, 0.36 * side, Stroke::new((0.07 * side).max(1.5), birth));
                birth
            }
            (1, 1) | (2.., _) => style::colours().well,
            (1, _) => {
                painter.circle_filled(middle, 0.38 * side, death);
                style::colours().well
            }
        };
        painter.text(middle, Align2::CENTER_CENTER, visit.count(), font.clone(), colour);
    }
}
