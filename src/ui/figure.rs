//! Figures in the panels, with their buttons, and enlarged.
//!
//! A figure's pixels are made once for each theme and scale, and kept in a texture.

use super::widgets::dialog;
use crate::app::{Action, App, Exhibit, FileAction, FilePurpose, WindowAction};
use crate::puzzles::Figure;
use crate::render::{Image, Theme};
use egui::{
    Align, Color32, ColorImage, Context, CursorIcon, Id, Label, Layout, Rect, Response, RichText, Role,
    ScrollArea, Sense, TextureHandle, TextureOptions, Ui, Vec2, WidgetInfo, vec2,
};
use std::sync::Arc;

const LARGEST_SCALE: f32 = 2.0;

/// A figure is not made smaller than this to keep it within the window's height.
const LEAST_SCALE: f32 = 1.0;

/// The buttons that save a figure, from the right. It is made only once one is clicked.
pub fn save_buttons(ui: &mut Ui, title: &str, figure: impl Fn() -> Arc<Figure>, actions: &mut Vec<Action>) {
    for (format, purpose) in [("SVG…", FilePurpose::Svg), ("PNG…", FilePurpose::Figure)] {
        let button = ui.button(format).on_hover_text("Save the picture");
        button.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("{format} {title}")));
        actions
            .extend(button.clicked().then(|| FileAction::Offer(Exhibit::Figure(figure()), purpose).into()));
    }
}

/// A figure's title, and its buttons with any `more` to the right of them.
fn title_bar(ui: &mut Ui, figure: &Arc<Figure>, actions: &mut Vec<Action>, more: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.spacing_mut().button_padding.x = 7.0;
            more(ui);
            save_buttons(ui, &figure.title, || Arc::clone(figure), actions);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(RichText::new(&figure.title).heading()).truncate())
            });
        });
    });
}

/// Under its title. `slot` tells it from the other pictures that are on show.
pub fn figure(ui: &mut Ui, slot: usize, figure: &Arc<Figure>, app: &App, actions: &mut Vec<Action>) {
    let mut enlarges = false;
    title_bar(ui, figure, actions, |ui| {
        let button = ui.button("Enlarge");
        button.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Enlarge {}", figure.title)));
        enlarges = button.clicked();
    });
    let room = ui.clip_rect().height();
    let by_height = ((room - 165.0) / figure.size[1]).min(room / 400.0).clamp(LEAST_SCALE, LARGEST_SCALE);
    let scale = (ui.available_width() / figure.size[0]).min(by_height);
    let picture =
        paint(ui, Id::unique(("figure", slot)), figure, scale, app).on_hover_cursor(CursorIcon::ZoomIn);
    actions.extend((enlarges || picture.clicked()).then(|| WindowAction::Enlarge(Arc::clone(figure)).into()));
    ui.add_space(4.0);
}

/// The dialog for the exhibit. Returns whether the user has dismissed it.
pub fn enlarged(context: &Context, app: &App, actions: &mut Vec<Action>) -> bool {
    let Some(Exhibit::Figure(figure)) = &app.prompts.exhibit else { return true };
    let room = context.content_rect().size() - vec2(110.0, 130.0);
    let scale =
        (room / Vec2::from(figure.size)).min_elem().max((room.x / figure.size[0]).min(2.0)).clamp(1.0, 4.0);
    dialog(context, scale * figure.size[0] + 14.0, |ui| {
        let mut closes = false;
        title_bar(ui, figure, actions, |ui| closes = ui.button("Close").clicked());
        actions.extend(closes.then_some(Action::Window(WindowAction::Ask(None))));
        ScrollArea::both()
            .max_height(room.y)
            .min_scrolled_height(room.y)
            .show(ui, |ui| paint(ui, Id::unique("enlarged"), figure, scale, app));
    })
}

/// The pixels are made once for each figure, theme and scale.
pub fn paint(ui: &mut Ui, slot: Id, figure: &Arc<Figure>, scale: f32, app: &App) -> Response {
    let theme = app.look().theme;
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
    // A screen reader gets all that is written in it.
    let words =
        || figure.texts().fold(format!("Picture: {}", figure.title), |words, text| words + "; " + text);
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, words()));
    let corner = (area.min * ui.pixels_per_point()).round() / ui.pixels_per_point();
    super::raster::paint(
        ui.painter(),
        &texture,
        super::raster::corners_of(Rect::from_min_size(corner, size)),
        Color32::WHITE,
    );
    response
}
