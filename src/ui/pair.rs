//! Two boards side by side: where each is, what it is, and the cells in which they differ.
//!
//! The halves are of one size, so a place in one is the same cell in the other.

use super::raster::{self, CachedPicture, corners};
use super::style;
use super::tab_bar::name_of_tab;
use crate::app::{App, Pair};
use crate::base::{brief, counted};
use crate::document::Differences;
use egui::text::{LayoutJob, TextWrapping};
use egui::{Align2, Color32, FontId, Painter, Rect, Stroke, vec2};

/// That of the captions under the boards.
const CAPTION_HEIGHT: f32 = 44.0;

/// The left half of the canvas and the right one, above their captions.
pub fn halves(canvas: Rect) -> [Rect; 2] {
    let gap = Pair::GAP as f32;
    let size =
        vec2(((canvas.width() - gap) / 2.0).floor(), canvas.height() - CAPTION_HEIGHT).max(vec2(1.0, 1.0));
    [0.0, size.x + gap].map(|left| Rect::from_min_size(canvas.min + vec2(left, 0.0), size))
}

#[derive(Default)]
pub struct PairMarks {
    differences: CachedPicture,
}

impl PairMarks {
    pub fn paint(&mut self, painter: &Painter, canvas: Rect, app: &App) {
        let Some(pair) = app.tabs.pair() else { return *self = Self::default() };
        let colours = style::colours();
        let [left, right] = halves(canvas);
        painter.rect_filled(canvas.with_min_y(left.bottom()), 0, colours.panel);
        painter.rect_filled(Rect::from_min_max(left.right_top(), right.left_bottom()), 0, colours.line);
        for (open, half) in app.tabs.in_sight().into_iter().zip([left, right]) {
            if let Differences::Marked { picture, .. } = &pair.differences {
                let texture = self.differences.of(painter.ctx(), picture);
                let place = corners(&open.viewport.camera, &picture.covered());
                raster::paint(
                    &painter.with_clip_rect(half),
                    texture,
                    place,
                    colours.bad.gamma_multiply(if picture.view.level == 0 { 0.55 } else { 0.25 }),
                );
            }
            let is_current = open.id() == app.tabs.current_id();
            let colour = if is_current { colours.accent } else { colours.text };
            let text =
                format!("{} at generation {} · {}", open.rule(), brief(open.generation()), name_of_tab(open));
            caption(painter, half.translate(vec2(0.0, 5.0)), text, colour);
            if is_current {
                painter.hline(half.x_range(), half.bottom() + 1.0, Stroke::new(2.0, colours.accent));
            }
        }
        let (text, colour) = match &pair.differences {
            Differences::None => ("No cell in view differs".to_owned(), colours.quiet),
            Differences::Marked { count, .. } => {
                (format!("Marked: {} in view", counted(count, "differing cell")), colours.bad)
            }
            Differences::TooMany => ("Zoom in to see the differences".to_owned(), colours.amber),
        };
        caption(painter, left.union(right).translate(vec2(0.0, 24.0)), text, colour);
    }
}

/// In the middle below a rectangle, and no wider.
fn caption(painter: &Painter, above: Rect, text: String, colour: Color32) {
    let mut job = LayoutJob::simple_singleline(text, FontId::proportional(13.0), colour);
    job.wrap = TextWrapping::truncate_at_width(above.width() - 12.0);
    let line = painter.layout_job(job);
    painter.galley(Align2::CENTER_TOP.anchor_size(above.center_bottom(), line.size()).min, line, colour);
}
