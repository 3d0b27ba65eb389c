//! The whole board in a corner of the canvas. A click goes there.

use super::{raster, style};
use crate::workbench::{Action, Raster, State};
use egui::{
    Align2, Area, Color32, Context, Id, Rect, Role, Sense, Stroke, StrokeKind, TextureHandle, Vec2,
    WidgetInfo, pos2, vec2,
};
use std::sync::Arc;

const SIDE: f32 = 150.0;

#[derive(Default)]
pub struct Minimap {
    shown: Option<(Arc<Raster>, TextureHandle)>,
}

impl Minimap {
    pub fn show(&mut self, context: &Context, canvas: Rect, state: &State, actions: &mut Vec<Action>) {
        let Some(map) = state.map.as_ref().filter(|_| state.settings.shows_map && !state.shows_sides())
        else {
            return;
        };
        self.shown.take_if(|(shown, _)| !Arc::ptr_eq(shown, map));
        let (_, texture) = self.shown.get_or_insert_with(|| {
            (Arc::clone(map), raster::themed_texture(context, map, state, state.rule().states()))
        });
        let (cells, colours) = (raster::covered(map), style::colours());
        let blocks = vec2(map.width as f32, map.height() as f32);
        let area = Area::new(Id::unique("minimap"))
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
            let point = |x: i64, y: i64| {
                let share = |at: i64, side: i64| (at as f32 / side as f32).clamp(0.0, 1.0);
                pos2(
                    frame.left() + frame.width() * share(x - cells.left, cells.width()),
                    frame.top() + frame.height() * share(y - cells.top, cells.height()),
                )
            };
            let visible = state.camera.visible();
            let seen =
                Rect::from_min_max(point(visible.left, visible.top), point(visible.right, visible.bottom));
            let seen = Rect::from_center_size(seen.center(), seen.size().max(Vec2::splat(5.0)));
            ui.painter().rect_stroke(seen, 0, Stroke::new(1.5, colours.amber), StrokeKind::Inside);
            if let Some(share) = response
                .interact_pointer_pos()
                .map(|pointer| (frame.clamp(pointer) - frame.min) / frame.size())
            {
                let along = |share: f32, side: i64| (f64::from(share) * side as f64) as i64;
                actions.push(Action::CentreOn((
                    cells.left + along(share.x, cells.width()),
                    cells.top + along(share.y, cells.height()),
                )));
            }
            response.on_hover_text("Click or drag to go there");
        });
    }
}
