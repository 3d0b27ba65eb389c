//! What the aids to building draw over the board: a ghost, copies, a symmetry's axes, a ruler, and the labels.
//!
//! Only what is near the view is drawn, since points far outside it lose their precision.

use super::raster::{self, CachedPicture, corners};
use super::style;
use crate::app::{App, OpenDocument};
use crate::life::{Point, Region, Symmetry};
use crate::puzzles::Ink;
use crate::render::Camera;
use egui::text::LayoutJob;
use egui::{Align, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, pos2, vec2};

const MOST_MARKED_COPIES: usize = 5000;
const MOST_LABELS: usize = 2000;

/// From this many times as far as a label is meant to be read, it is only a dot, and hides nothing.
const FARTHEST_READ: f64 = 8.0;

#[derive(Default)]
pub struct AidMarks {
    ghost: CachedPicture,
}

pub fn ghost_colour() -> Color32 {
    style::ink(Ink::Second)
}

fn middle_of(camera: &Camera, cell: &Point, beyond: [f64; 2]) -> Pos2 {
    let [x, y] =
        camera.pixel_beyond(cell, beyond).map(|pixels| (pixels / camera.canvas().pixels_per_point) as f32);
    pos2(x, y)
}

impl AidMarks {
    pub fn paint(&mut self, painter: &Painter, app: &App) {
        let open = app.document();
        let camera = app.camera();
        match &open.aids.ghost.picture {
            Some(Ok(picture)) => {
                let texture = self.ghost.of(painter.ctx(), picture);
                raster::paint(
                    painter,
                    texture,
                    corners(camera, &picture.covered()),
                    ghost_colour().gamma_multiply(0.6),
                );
            }
            _ => self.ghost = CachedPicture::default(),
        }
        copies(painter, open);
        open.aids.symmetry.iter().for_each(|(symmetry, frame)| axes(painter, camera, *symmetry, frame));
        if let Some(ruler) = &open.aids.ruler {
            let stroke = Stroke::new(1.5, style::colours().amber);
            let ends = ruler.ends.each_ref().map(|cell| middle_of(camera, cell, [0.0; 2]));
            if ends.iter().all(|end| end.to_vec2().abs().max_elem() < 1e6) {
                painter.line_segment(ends, stroke);
            }
            ends.into_iter().for_each(|end| _ = painter.circle_stroke(end, 5.0, stroke));
        }
    }
}

fn copies(painter: &Painter, open: &OpenDocument) {
    let camera = &open.viewport.camera;
    let Some((copies, _)) = open.aids.copies.as_ref().filter(|(_, found_in)| *found_in == open.generation())
    else {
        return;
    };
    let Some(seen) = camera.view().region.seen_from(&copies.origin) else { return };
    for place in copies.places.iter().filter_map(|place| place.intersection(seen)).take(MOST_MARKED_COPIES) {
        let around = Rect::from_points(&corners(camera, &Region::at(&copies.origin, place))).expand(2.0);
        painter.rect_stroke(around, 2, Stroke::new(1.5, style::ink(Ink::Highlight)), StrokeKind::Outside);
    }
}

/// The mirrors as lines, and a ring about the middle.
fn axes(painter: &Painter, camera: &Camera, symmetry: Symmetry, frame: &Region) {
    let beyond = [frame.width(), frame.height()].map(|side| if side % 2u8 == 0 { -0.5 } else { 0.0 });
    let middle = middle_of(camera, &frame.middle(), beyond);
    let mirrors = match symmetry {
        Symmetry::Mirror => 1,
        Symmetry::TwoMirrors => 2,
        Symmetry::Kaleidoscope => 4,
        Symmetry::None | Symmetry::HalfTurn | Symmetry::QuarterTurn => 0,
    };
    let [left, down] = camera.lean().map(|cells| cells as f32);
    let stroke = Stroke::new(1.0, style::colours().amber.gamma_multiply(0.8));
    let canvas = painter.clip_rect();
    for [x, y] in [[0.0, 1.0], [1.0, 0.0], [1.0, 1.0], [1.0, -1.0]].into_iter().take(mirrors) {
        let way = vec2(x - left * y, down * y).normalized();
        let nearest = middle + way * (canvas.center() - middle).dot(way);
        let half: Vec2 = way * canvas.size().length() / 2.0;
        painter.extend(Shape::dashed_line(&[nearest - half, nearest + half], stroke, 6.0, 5.0));
    }
    painter.circle_stroke(middle, 6.0, stroke);
}

pub fn labels(painter: &Painter, open: &OpenDocument) {
    let colours = style::colours();
    let generation = open.generation();
    let near = painter.clip_rect().expand(400.0);
    let shown = open.aids.labels.iter().filter(|label| label.is_shown_at(&generation));
    let placed = shown.map(|label| (label, middle_of(&open.viewport.camera, &label.cell, label.beyond)));
    for (label, middle) in placed.filter(|(_, middle)| near.contains(*middle)).take(MOST_LABELS) {
        if open.viewport.camera.cell_points() * FARTHEST_READ < label.zoom {
            painter.circle(middle, 2.5, colours.text, Stroke::new(1.0, colours.well));
            continue;
        }
        let job =
            LayoutJob::simple(label.text.clone(), FontId::proportional(14.0), colours.text, f32::INFINITY);
        let text = painter.layout_job(LayoutJob { halign: Align::Center, ..job });
        let patch = Rect::from_center_size(middle, text.size());
        painter.rect_filled(patch.expand2(vec2(4.0, 2.0)), 3, colours.well.gamma_multiply(0.85));
        painter.galley(patch.center_top(), text, colours.text);
    }
}
