//! The pointer on the board, and the marks drawn over it.
//!
//! The cells themselves are drawn beneath the panels. Every event of the pointer is passed on, not only the
//! last of a frame.

use super::aids::{self, AidMarks};
use super::editing::EditMarks;
use super::gestures::Gestures;
use super::pair::{PairMarks, halves};
use super::raster::corners;
use super::sides::Sides;
use super::style;
use crate::app::{Action, App, PointerAction, TabAction, Tool, ViewAction};
use crate::document::DocumentId;
use crate::life::rule::Lattice;
use crate::life::{Point, Region};
use crate::render::{Camera, Canvas, Pixel};
use egui::epaint::RectShape;
use egui::{
    Color32, CursorIcon, Event, Painter, PointerButton, Pos2, Rect, Sense, Shape, Stroke, StrokeKind, Ui,
    Vec2,
};

/// Life that is smaller than this on screen, in points, gets a ring around it.
const SPECK: f32 = 5.0;

const MOST_MARKED_CELLS: usize = 20_000;

#[derive(Default)]
pub struct CanvasInput {
    /// The cell under the pointer.
    pub pointer: Option<Point>,
    /// The button that is dragging, and where it was last.
    drag: Option<(PointerButton, Pos2)>,
    gestures: Gestures,
    marks: EditMarks,
    aids: AidMarks,
    pair: PairMarks,
    sides: Sides,
}

impl CanvasInput {
    /// Takes the rest of the window, and returns where that is.
    pub fn show(&mut self, ui: &mut Ui, app: &App, actions: &mut Vec<Action>) -> Rect {
        let area = ui.available_rect_before_wrap();
        // The side panel's divider is grabbed from both of its sides.
        let reachable = area.with_max_x(area.right() - ui.style().interaction.resize_grab_radius_side);
        let response = ui.allocate_rect(reachable, Sense::CLICK | Sense::DRAG);
        let scale = f64::from(ui.pixels_per_point());
        let pixel = |point: Pos2| pixel_of(ui, point);
        let (seen, beside) = panes(area, app);
        let canvas =
            Canvas { corner: pixel(seen.min), size: pixel(seen.size().to_pos2()), pixels_per_point: scale };
        if canvas != app.camera().canvas() {
            actions.push(Action::View(ViewAction::SetCanvas(canvas)));
        }

        self.follow_buttons(ui, reachable, beside, app, actions);
        let (factor, pan) = ui.input(|input| self.gestures.read(input));
        let on_own = |at: Pos2| {
            beside
                .filter(|(other, _)| other.contains(at))
                .map_or(at, |(other, _)| at + (seen.min - other.min))
        };
        let hover = response.hover_pos().map(on_own).map(pixel);
        self.pointer =
            hover.map(|at| app.camera().cell_at(at)).filter(|cell| app.camera().board().contains(cell));
        if hover.is_some() {
            actions.extend((factor != 1.0).then_some(Action::View(ViewAction::Zoom {
                factor,
                about: hover.filter(|_| !app.document().shows_sides()),
            })));
            actions.extend((pan != Vec2::ZERO).then(|| Action::View(ViewAction::Pan(pixel(pan.to_pos2())))));
            let is_on_selection = self
                .pointer
                .as_ref()
                .zip(app.editor().selection.as_ref())
                .is_some_and(|(cell, area)| area.contains(cell));
            ui.ctx().set_cursor_icon(match self.drag {
                Some((held, _)) if held != PointerButton::Primary || has_hand(app) => CursorIcon::Grabbing,
                _ if has_hand(app) => CursorIcon::Grab,
                None if is_on_selection && app.editor().tool == Tool::Select => CursorIcon::Move,
                _ => CursorIcon::Crosshair,
            });
        }
        self.paint(ui, area, seen, app);
        area
    }

    fn paint(&mut self, ui: &Ui, area: Rect, own: Rect, app: &App) {
        let is_paired = app.tabs.pair().is_some();
        let painter = ui.painter_at(if is_paired { own } else { area });
        self.pair.paint(&ui.painter_at(area), area, app);
        mark(&painter, app);
        super::counts::paint(&painter, app);
        self.aids.paint(&painter, app);
        self.marks.paint(&painter, app);
        for (open, half) in
            app.tabs.in_sight().into_iter().zip(if is_paired { halves(area) } else { [area; 2] })
        {
            aids::labels(&ui.painter_at(half), open);
        }
        self.sides.paint(&ui.painter_at(area), area, app);
    }

    fn follow_buttons(
        &mut self,
        ui: &Ui,
        reachable: Rect,
        beside: Option<(Rect, DocumentId)>,
        app: &App,
        actions: &mut Vec<Action>,
    ) {
        let pixel = |point: Pos2| pixel_of(ui, point);
        // Every event counts, so that a quick stroke keeps its shape and a quick click is not missed.
        let on_top = |point: Pos2| {
            reachable.contains(point)
                && ui.ctx().layer_id_at(point).is_none_or(|layer| layer == ui.layer_id())
        };
        let pans = |button: PointerButton| button != PointerButton::Primary || has_hand(app);
        // A second finger on a screen turns a stroke into a gesture.
        if ui.input(|input| input.multi_touch().is_some()) {
            self.end_drag(actions);
        }
        for event in ui.input(|input| input.events.clone()) {
            match (event, self.drag) {
                (Event::PointerButton { pos, button, pressed: true, .. }, None)
                    if on_top(pos) && !app.is_prompting() =>
                {
                    ui.memory_mut(egui::Memory::stop_text_input);
                    if let Some((_, other)) = beside.filter(|(other, _)| other.contains(pos) && !pans(button))
                    {
                        actions.push(TabAction::Show(other).into());
                        continue;
                    }
                    self.drag = Some((button, pos));
                    actions
                        .extend((!pans(button)).then(|| Action::Pointer(PointerAction::PenDown(pixel(pos)))));
                }
                (Event::PointerButton { button, pressed: false, .. }, Some((held, _))) if button == held => {
                    self.end_drag(actions)
                }
                (Event::WindowFocused(false), Some(_)) => self.end_drag(actions),
                (Event::PointerMoved(pos), None) if app.editor().floating.is_some() && on_top(pos) => {
                    actions.push(Action::Pointer(PointerAction::Hover(app.camera().cell_at(pixel(pos)))));
                }
                (Event::PointerMoved(pos), Some((held, last))) => {
                    self.drag = Some((held, pos));
                    actions.push(if pans(held) {
                        Action::View(ViewAction::Pan(pixel((pos - last).to_pos2())))
                    } else {
                        Action::Pointer(PointerAction::PenTo(pixel(pos)))
                    });
                }
                _ => {}
            }
        }
    }

    /// For a frame in which something else has its place.
    pub fn leave(&mut self, actions: &mut Vec<Action>) {
        self.pointer = None;
        self.end_drag(actions);
    }

    fn end_drag(&mut self, actions: &mut Vec<Action>) {
        actions.extend(
            self.drag
                .take()
                .filter(|&(held, _)| held == PointerButton::Primary)
                .map(|_| Action::Pointer(PointerAction::Release)),
        );
    }
}

/// Where the current board is, and any other beside it.
fn panes(canvas: Rect, app: &App) -> (Rect, Option<(Rect, DocumentId)>) {
    match app.tabs.pair().map(|pair| (pair.sides, halves(canvas))) {
        // Three panes share one camera, which has the middle one.
        _ if app.document().shows_sides() => (canvas.shrink2(Vec2::X * canvas.width() / 3.0), None),
        Some(([first, other], [left, right])) if first == app.tabs.current_id() => {
            (left, Some((right, other)))
        }
        Some(([other, _], [left, right])) => (right, Some((left, other))),
        None => (canvas, None),
    }
}

/// Whether the left button pans too.
fn has_hand(app: &App) -> bool {
    app.document().shows_sides() || (app.editor().tool == Tool::Pan && app.editor().floating.is_none())
}

fn pixel_of(ui: &Ui, point: Pos2) -> Pixel {
    [point.x, point.y].map(|points| f64::from(points) * f64::from(ui.pixels_per_point()))
}

fn mark(painter: &Painter, app: &App) {
    let place = |cells: &Region| Rect::from_points(&corners(app.camera(), cells));
    if app.document().controls.shows_awake {
        let rim = Stroke::new(1.0, style::colours().amber.gamma_multiply(0.3));
        for area in &app.document().viewport.seen.awake {
            painter.add(patch(app.camera(), area, style::colours().amber.gamma_multiply(0.16), rim));
        }
    }
    if let Some(difference) = app.document().difference() {
        let visible = app.camera().view().region.seen_from(&Point::ORIGIN);
        for (cells, colour) in
            [(&difference.extra, style::colours().bad), (&difference.missing, style::colours().amber)]
        {
            for cell in visible
                .map(|visible| cells.within(visible))
                .unwrap_or_default()
                .cells()
                .take(MOST_MARKED_CELLS)
            {
                painter.add(patch(app.camera(), &Region::of_point(&cell.into()), colour, Stroke::NONE));
            }
        }
        let first = place(&Region::of_point(&difference.first.into()));
        painter.circle_stroke(first.center(), first.width() + 12.0, Stroke::new(2.0, style::colours().text));
    } else if let Some(life) =
        app.document().count().and_then(|count| count.summary.bounds.as_ref()).map(place)
        && life.size().max_elem() < SPECK
        && app.camera().cell_pixels() < 1.0
    {
        painter.circle_stroke(life.center(), 12.0, Stroke::new(1.0, style::colours().accent));
    }
}

/// Covers some cells, and is never too small to see.
fn patch(camera: &Camera, cells: &Region, fill: Color32, rim: Stroke) -> Shape {
    let corners = corners(camera, cells);
    let around = Rect::from_points(&corners);
    if camera.lattice == Lattice::Hexagons && around.size().min_elem() > 2.0 {
        return Shape::convex_polygon(corners.into(), fill, rim);
    }
    let around = Rect::from_center_size(around.center(), around.size().max(Vec2::splat(2.0)));
    RectShape::new(around, 0, fill, rim, StrokeKind::Inside).into()
}
