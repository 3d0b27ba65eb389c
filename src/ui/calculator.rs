//! What the two calculators' tabs share: answers, progress and pictures.
//!
//! A figure's pixels are made once for each theme and scale, and kept in a texture.

use super::widgets::{answer, dialog, is_slow, note, progress};
use crate::app::calculators::{Calculator, Exhibit, Request};
use crate::app::{Action, App, Dialog, FileAction, FilePurpose, WindowAction};
use crate::base::counted;
use crate::puzzles::Figure;
use crate::render::{Image, Theme};
use egui::{
    Align, Color32, ColorImage, Context, CursorIcon, Id, Label, Layout, Rect, Response, RichText, Role,
    ScrollArea, Sense, TextureHandle, TextureOptions, Ui, Vec2, WidgetInfo, vec2,
};
use std::sync::Arc;

const TALLEST: f32 = 520.0;
/// A longer answer is offered as a file too.
const SHORT_ANSWER: usize = 40;

/// Shows slow work with its button, or that it was cancelled. Returns whether the answer is good to show in full colour.
pub fn status<T: Send + 'static>(
    ui: &mut Ui,
    calculator: &Calculator<T>,
    cancel: Request,
    again: Option<Request>,
    actions: &mut Vec<Action>,
) -> bool {
    let slow = calculator.progress().filter(|(start, _)| is_slow(ui.ctx(), *start));
    let is_quick = calculator.progress().is_some() && slow.is_none();
    ui.scope(|ui| {
        let mut line = |ui: &mut Ui, verb: &str, request: Request, rest: &dyn Fn(&mut Ui)| {
            ui.horizontal(|ui| {
                actions.extend(ui.button(verb).clicked().then_some(Action::Calculate(request)));
                rest(ui);
            });
        };
        match (slow, again.filter(|_| calculator.was_cancelled())) {
            (Some((_, done)), _) => line(ui, "Cancel", cancel, &|ui| progress(ui, done)),
            (None, Some(again)) => line(ui, "Start again", again, &|ui| note(ui, "Cancelled.")),
            (None, None) => {}
        }
    });
    calculator.is_current || is_quick
}

/// An answer of `unit`s, which can be saved if it is long.
pub fn long_answer(ui: &mut Ui, caption: &str, value: &Arc<str>, unit: &str, actions: &mut Vec<Action>) {
    let is_long = value.len() > SHORT_ANSWER;
    answer(ui, caption, value, |ui| {
        if is_long && ui.small_button("Save…").on_hover_text("Save all of it as text").clicked() {
            actions.extend([
                Action::Calculate(Request::Hold(Exhibit::Text(Arc::clone(value)))),
                Action::File(FileAction::Choose(FilePurpose::Answer)),
            ]);
        }
    });
    if is_long {
        note(ui, counted(value.len(), unit));
    }
}

/// Under its title. `slot` tells it from the other pictures that are on show.
pub fn figure(ui: &mut Ui, slot: usize, figure: &Arc<Figure>, app: &App, actions: &mut Vec<Action>) {
    ui.add_space(4.0);
    ui.add(Label::new(&figure.title).truncate());
    let scale = (ui.available_width() / figure.size[0]).min(TALLEST / figure.size[1]);
    let picture =
        paint(ui, Id::unique(("figure", slot)), figure, scale, app).on_hover_cursor(CursorIcon::ZoomIn);
    ui.horizontal(|ui| {
        let mut offer = |verb: &str, is_chosen: bool, action: Action| {
            let button = ui.button(verb);
            button
                .widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("{verb} {}", figure.title)));
            if button.clicked() || is_chosen {
                actions
                    .extend([Action::Calculate(Request::Hold(Exhibit::Figure(Arc::clone(figure)))), action]);
            }
        };
        offer("Enlarge", picture.clicked(), Action::Window(WindowAction::Ask(Some(Dialog::Figure))));
        offer("Save as PNG…", false, Action::File(FileAction::Choose(FilePurpose::Figure)));
    });
}

/// The dialog for the exhibit. Returns whether the user has dismissed it.
pub fn enlarged(context: &Context, app: &App, actions: &mut Vec<Action>) -> bool {
    let Some(Exhibit::Figure(figure)) = &app.calculators.exhibit else { return true };
    let room = context.content_rect().size() - vec2(110.0, 130.0);
    let scale =
        (room / Vec2::from(figure.size)).min_elem().max((room.x / figure.size[0]).min(2.0)).clamp(1.0, 4.0);
    dialog(context, scale * figure.size[0] + 14.0, |ui| {
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                actions
                    .extend(ui.button("Close").clicked().then_some(Action::Window(WindowAction::Ask(None))));
                actions.extend(
                    ui.button("Save as PNG…")
                        .clicked()
                        .then_some(Action::File(FileAction::Choose(FilePurpose::Figure))),
                );
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(Label::new(RichText::new(&figure.title).heading()).truncate())
                });
            });
        });
        ScrollArea::both()
            .max_height(room.y)
            .min_scrolled_height(room.y)
            .show(ui, |ui| paint(ui, Id::unique("enlarged"), figure, scale, app));
    })
}

/// The pixels are made once for each figure, theme and scale.
fn paint(ui: &mut Ui, slot: Id, figure: &Arc<Figure>, scale: f32, app: &App) -> Response {
    let theme = app.settings.look.theme;
    let pixels = (scale * ui.pixels_per_point()).max(0.9);
    let made = ui.data(|data| data.get_temp::<(Arc<Figure>, Theme, f32, TextureHandle)>(slot));
    let made = made.filter(|made| Arc::ptr_eq(&made.0, figure) && (made.1, made.2) == (theme, pixels));
    let texture = made.map(|made| made.3).unwrap_or_else(|| {
        let image = Image::of(figure, &theme, pixels, ui.input(|input| input.max_texture_side) as u32);
        let image = ColorImage::from_rgba_premultiplied(image.size.map(|side| side as usize), &image.bytes);
        let texture = ui.ctx().load_texture("figure", image, TextureOptions::LINEAR);
        ui.data_mut(|data| data.insert_temp(slot, (Arc::clone(figure), theme, pixels, texture.clone())));
        texture
    });
    let size = (Vec2::from(figure.size) * scale * ui.pixels_per_point()).round() / ui.pixels_per_point();
    let (area, response) = ui.allocate_exact_size(size, Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, format!("Picture: {}", figure.title)));
    let corner = (area.min * ui.pixels_per_point()).round() / ui.pixels_per_point();
    super::raster::paint(
        ui.painter(),
        &texture,
        super::raster::corners_of(Rect::from_min_size(corner, size)),
        Color32::WHITE,
    );
    response
}
