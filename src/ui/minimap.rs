//! The whole board in a corner of the canvas. A click goes there.
//!
//! Its picture comes with each count of the board, and only while it is shown.

use super::{raster, style};
use crate::app::{Action, App, ViewAction};
use crate::engine::Raster;
use crate::life::Point;
use dashu_int::IBig;
use egui::{
    Align2, Area, Color32, Context, Id, Rect, Role, Sense, Stroke, StrokeKind, TextureHandle, Vec2,
    WidgetInfo, vec2,
};
use std::sync::Arc;

pub const ID: &str = "minimap";
const SIDE: f32 = 150.0;

#[derive(Default)]
pub struct Minimap {
    shown: Option<(Arc<Raster>, TextureHandle)>,
}

impl Minimap {
    pub fn show(&mut self, context: &Context, canvas: Rect, app: &App, actions: &mut Vec<Action>) {
        let Some(map) = app
            .document()
            .count()
            .and_then(|count| count.map.as_ref())
            .filter(|_| app.settings.shows_map && !app.document().shows_sides())
        else {
            return;
        };
        self.shown.take_if(|(shown, _)| !Arc::ptr_eq(shown, map));
        let (_, texture) = self.shown.get_or_insert_with(|| {
            (Arc::clone(map), raster::themed_texture(context, map, &app.look().theme, &app.document().rule()))
        });
        let cells = map.covered();
        let colours = style::colours();
        let blocks = vec2(map.width as f32, map.height() as f32);
        let area = Area::new(Id::unique(ID))
            .pivot(Align2::RIGHT_BOTTOM)
            .fixed_pos(canvas.right_bottom() - vec2(10.0, 10.0));
        area.fade_in(false).show(context, |ui| {
            let (frame, response) = ui.allocate_exact_size(
                (blocks * SIDE / blocks.max_elem()).max(Vec2::splat(12.0)),
                Sense::CLICK | Sense::DRAG,
            );
            response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "Map of the board"));
            ui.painter().rect(frame, 0, colours.well, Stroke::new(1.0, colours.quiet), StrokeKind::Outside);
            raster::paint(ui.painter(), texture, raster::corners_of(frame), Color32::WHITE);
            let corner = cells.corner();
            let sides = cells.sides();
            let point = |cell: Point| {
                let distance = cell.distance_from(&corner);
                frame.min
                    + frame.size()
                        * Vec2::from([0, 1].map(|axis| (distance[axis] / sides[axis]).clamp(0.0, 1.0) as f32))
            };
            let visible = app.camera().visible();
            let seen = Rect::from_min_max(point(visible.corner()), point(visible.last().shifted((1, 1))));
            let seen = Rect::from_center_size(seen.center(), seen.size().max(Vec2::splat(5.0)));
            ui.painter().rect_stroke(seen, 0, Stroke::new(1.5, colours.amber), StrokeKind::Inside);
            if let Some(share) = response
                .interact_pointer_pos()
                .map(|pointer| (frame.clamp(pointer) - frame.min) / frame.size())
            {
                let [x, y] = [0, 1].map(|axis| {
                    IBig::try_from((f64::from(share[axis]) * sides[axis]).floor()).unwrap_or_default()
                });
                actions.push(ViewAction::CentreOn(Point { x: corner.x + x, y: corner.y + y }).into());
            }
            response.on_hover_text("Click or drag to go there");
        });
    }
}
