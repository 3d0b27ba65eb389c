//! The engine's cells, the reference's and their difference, side by side under the one camera.
//!
//! The pictures are made from the cells of the check's last comparison, and again only when the view moves.

use super::raster::corners;
use super::{raster, style};
use crate::app::{App, Verification};
use crate::engine::{Last, Raster, Report, View};
use crate::life::{Point, Region};
use crate::render::Camera;
use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, TextureHandle, vec2};
use std::sync::Arc;

const MOST_BORDERS: usize = 5000;

#[derive(Default)]
pub struct Sides {
    /// The pictures, with the check and the view that they are of.
    shown: Option<(Arc<Last>, View, Region, [TextureHandle; 3])>,
}

impl Sides {
    pub fn paint(&mut self, painter: &Painter, canvas: Rect, app: &App) {
        let (true, Verification::Done(verdict)) =
            (app.document().shows_sides(), &app.document().checks.verification)
        else {
            return self.shown = None;
        };
        let last = &verdict.report.last;
        let colours = style::colours();
        let view = View::fitting(app.camera().visible().grown(1u8), 1024);
        self.shown.take_if(|(shown, shown_view, ..)| !Arc::ptr_eq(shown, last) || *shown_view != view);
        let (_, _, covered, textures) = self.shown.get_or_insert_with(|| {
            let (covered, textures) = pictures(painter, last, &view, app);
            (Arc::clone(last), view, covered, textures)
        });
        let difference = if verdict.report.mismatch.is_some() { "Difference" } else { "Difference: none" };
        let width = canvas.width() / 3.0;
        let borders = borders(&verdict.report, covered, app.camera());
        let first_wrong = verdict.report.mismatch.as_ref().map(|mismatch| {
            Rect::from_points(&corners(app.camera(), &Region::of_point(&mismatch.first.into())))
        });
        for ((texture, title), column) in
            textures.iter().zip([verdict.engine, "Reference", difference]).zip([0.0, 1.0, 2.0])
        {
            let pane =
                Rect::from_min_size(canvas.min + vec2(column * width, 0.0), vec2(width, canvas.height()));
            let painter = painter.with_clip_rect(pane);
            let shift = vec2((column - 1.0) * width, 0.0);
            painter.rect_filled(pane, 0, colours.well);
            raster::paint(
                &painter,
                texture,
                corners(app.camera(), covered).map(|point| point + shift),
                Color32::WHITE,
            );
            let rim = Stroke::new(1.0, colours.amber.gamma_multiply(0.7));
            painter.extend(
                borders
                    .iter()
                    .map(|border| Shape::closed_line(border.map(|point| point + shift).into(), rim)),
            );
            if let Some(first) = first_wrong {
                painter.circle_stroke(
                    first.center() + shift,
                    first.width() + 9.0,
                    Stroke::new(2.0, colours.bad),
                );
            }
            frame(&painter, pane, title);
        }
    }
}

/// What the three cover, and the pictures.
fn pictures(painter: &Painter, last: &Last, view: &View, app: &App) -> (Region, [TextureHandle; 3]) {
    let [engine, reference] = last.cells.each_ref().map(|cells| {
        view.region.seen_from(&Point::ORIGIN).map(|area| cells.within(area)).unwrap_or_default()
    });
    let [engine, reference, wrong] = [&engine, &reference, &engine.clone().difference(&reference)]
        .map(|cells| Raster::of_pattern(cells, view.clone()));
    let themed = |picture: &Raster| {
        raster::themed_texture(painter.ctx(), picture, &app.look().theme, &app.document().rule())
    };
    let difference = raster::texture(painter.ctx(), &wrong, |_| style::colours().bad);
    (wrong.covered(), [themed(&engine), themed(&reference), difference])
}

/// The corners of a sampled check's windows that are in view. Outside them nothing was compared.
fn borders(report: &Report, seen: &Region, camera: &Camera) -> Vec<[Pos2; 4]> {
    let windows = report.last.windows.iter().filter(|_| report.windows.is_some());
    let in_view = windows.filter_map(|&window| seen.grown(1u8).intersection(&window.into()));
    in_view.take(MOST_BORDERS).map(|window| corners(camera, &window)).collect()
}

fn frame(painter: &Painter, pane: Rect, title: &str) {
    let colours = style::colours();
    let caption = pane.with_min_y(pane.bottom() - 30.0);
    painter.rect_filled(caption, 0, colours.card);
    painter.text(caption.center(), Align2::CENTER_CENTER, title, FontId::proportional(14.0), colours.text);
    painter.vline(pane.left(), pane.y_range(), Stroke::new(3.0, colours.line));
}
