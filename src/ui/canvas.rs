//! The pointer on the board, and the marks drawn over it.

use super::editing::EditMarks;
use super::gestures::Gestures;
use super::sides::Sides;
use super::style;
use crate::life::{self, Cell};
use crate::workbench::{Action, Camera, Canvas, EditAction, Pixel, State, Tool};
use egui::epaint::RectShape;
use egui::{
    Color32, CursorIcon, Event, Painter, PointerButton, Pos2, Rect, Sense, Shape, Stroke, StrokeKind, Ui,
    Vec2, pos2,
};

/// Life that is smaller than this on screen, in points, gets a ring around it.
const SPECK: f32 = 5.0;

const MOST_MARKED_CELLS: usize = 20_000;

#[derive(Default)]
pub struct CanvasInput {
    /// The cell under the pointer.
    pub pointer: Option<Cell>,
    /// The button that is dragging, and where it was last.
    drag: Option<(PointerButton, Pos2)>,
    gestures: Gestures,
    marks: EditMarks,
    sides: Sides,
}

impl CanvasInput {
    /// Takes the rest of the window, and returns where that is.
    pub fn show(&mut self, ui: &mut Ui, state: &State, actions: &mut Vec<Action>) -> Rect {
        let area = ui.available_rect_before_wrap();
        // The side panel's divider is grabbed from both of its sides.
        let reachable = area.with_max_x(area.right() - ui.style().interaction.resize_grab_radius_side);
        let response = ui.allocate_rect(reachable, Sense::CLICK | Sense::DRAG);
        let scale = f64::from(ui.pixels_per_point());
        let pixel = |point: Pos2| -> Pixel { [f64::from(point.x) * scale, f64::from(point.y) * scale] };
        let canvas =
            Canvas { corner: pixel(area.min), size: pixel(area.size().to_pos2()), pixels_per_point: scale };
        if canvas != state.camera.canvas() {
            actions.push(Action::SetCanvas(canvas));
        }

        // Every event counts, so that a quick stroke keeps its shape and a quick click is not missed.
        let on_top = |point: Pos2| {
            reachable.contains(point)
                && ui.ctx().layer_id_at(point).is_none_or(|layer| layer == ui.layer_id())
        };
        let has_hand =
            state.shows_sides() || (state.editor.tool == Tool::Pan && state.editor.floating.is_none());
        let pans = |button: PointerButton| button != PointerButton::Primary || has_hand;
        // A second finger on a screen turns a stroke into a gesture.
        if ui.input(|input| input.multi_touch().is_some()) {
            self.end_drag(actions);
        }
        for event in ui.input(|input| input.events.clone()) {
            match (event, self.drag) {
                (Event::PointerButton { pos, button, pressed: true, .. }, None)
                    if on_top(pos) && !state.is_prompting() =>
                {
                    ui.memory_mut(egui::Memory::stop_text_input);
                    self.drag = Some((button, pos));
                    actions.extend((!pans(button)).then(|| Action::PenDown(pixel(pos))));
                }
                (Event::PointerButton { button, pressed: false, .. }, Some((held, _))) if button == held => {
                    self.end_drag(actions)
                }
                (Event::WindowFocused(false), Some(_)) => self.end_drag(actions),
                (Event::PointerMoved(pos), None) if state.editor.floating.is_some() && on_top(pos) => {
                    actions.push(Action::Edit(EditAction::Hover(state.camera.cell_at(pixel(pos)))));
                }
                (Event::PointerMoved(pos), Some((held, last))) => {
                    self.drag = Some((held, pos));
                    actions.push(if pans(held) {
                        Action::Pan(pixel((pos - last).to_pos2()))
                    } else {
                        Action::PenTo(pixel(pos))
                    });
                }
                _ => {}
            }
        }

        let (factor, pan) = ui.input(|input| self.gestures.read(input));
        let hover = response.hover_pos().map(pixel);
        self.pointer =
            hover.map(|at| state.camera.cell_at(at)).filter(|&cell| state.camera.board().contains(cell));
        if hover.is_some() {
            actions.extend(
                (factor != 1.0)
                    .then_some(Action::Zoom { factor, about: hover.filter(|_| !state.shows_sides()) }),
            );
            actions.extend((pan != Vec2::ZERO).then(|| Action::Pan(pixel(pan.to_pos2()))));
            let is_on_selection =
                self.pointer.zip(state.editor.selection).is_some_and(|(cell, area)| area.contains(cell));
            ui.ctx().set_cursor_icon(match self.drag {
                Some((held, _)) if pans(held) => CursorIcon::Grabbing,
                _ if has_hand => CursorIcon::Grab,
                None if is_on_selection && state.editor.tool == Tool::Select => CursorIcon::Move,
                _ => CursorIcon::Crosshair,
            });
        }
        let painter = ui.painter_at(area);
        mark(&painter, state);
        self.marks.paint(&painter, state);
        self.sides.paint(&painter, area, state);
        area
    }

    fn end_drag(&mut self, actions: &mut Vec<Action>) {
        actions.extend(
            self.drag.take().filter(|&(held, _)| held == PointerButton::Primary).map(|_| Action::Release),
        );
    }
}

fn mark(painter: &Painter, state: &State) {
    let place = |cells: life::Rect| Rect::from_points(&corners(&state.camera, cells));
    if state.shows_awake {
        let rim = Stroke::new(1.0, style::colours().amber.gamma_multiply(0.3));
        for &area in &state.awake_areas {
            painter.add(patch(&state.camera, area, style::colours().amber.gamma_multiply(0.16), rim));
        }
    }
    if let Some(difference) = state.difference() {
        let visible = state.camera.view().area;
        for (cells, colour) in
            [(&difference.extra, style::colours().bad), (&difference.missing, style::colours().amber)]
        {
            for cell in cells.within(visible).cells().take(MOST_MARKED_CELLS) {
                painter.add(patch(&state.camera, life::Rect::of_cell(cell), colour, Stroke::NONE));
            }
        }
        let first = place(life::Rect::of_cell(difference.first));
        painter.circle_stroke(first.center(), first.width() + 12.0, Stroke::new(2.0, style::colours().text));
    } else if let Some(life) = state.census.and_then(|(_, census)| census.bounds).map(place)
        && life.size().max_elem() < SPECK
        && state.camera.cell_pixels() < 1.0
    {
        painter.circle_stroke(life.center(), 12.0, Stroke::new(1.0, style::colours().accent));
    }
}

/// Covers some cells, and is never too small to see.
fn patch(camera: &Camera, cells: life::Rect, fill: Color32, rim: Stroke) -> Shape {
    let corners = corners(camera, cells);
    let around = Rect::from_points(&corners);
    if camera.draws_hexagons && around.size().min_elem() > 2.0 {
        return Shape::convex_polygon(corners.into(), fill, rim);
    }
    let around = Rect::from_center_size(around.center(), around.size().max(Vec2::splat(2.0)));
    RectShape::new(around, 0, fill, rim, StrokeKind::Inside).into()
}

/// Clockwise from the top left.
pub fn corners(camera: &Camera, life::Rect { left, top, right, bottom }: life::Rect) -> [Pos2; 4] {
    let point = |cell: Cell| {
        let [x, y] = camera.pixel_of(cell).map(|pixels| (pixels / camera.canvas().pixels_per_point) as f32);
        pos2(x, y)
    };
    [(left, top), (right, top), (right, bottom), (left, bottom)].map(point)
}
