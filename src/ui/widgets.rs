//! The few building blocks that all panels share.
//!
//! Fields are labelled for screen readers, and the tests find them by the same labels.

use super::style;
use crate::app::{Action, SLOW, WindowAction};
use crate::base::shortened;
use egui::{
    Align, Button, Context, Frame, Id, Key, Label, Layout, Modal, ProgressBar, Response, RichText, TextEdit,
    Ui, vec2,
};
use std::time::{Duration, Instant};

/// The width of the column of names in forms and lists of facts.
const NAME_WIDTH: f32 = 84.0;

/// Longer answers are shortened on screen, though copied whole.
const LONGEST_SHOWN: usize = 128;
/// A field is slow to draw with far more than this. Any text that is cut here is refused for its length.
pub const LONGEST_TYPED: usize = 5000;

pub fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(6.0);
    ui.add(Label::new(RichText::new(text).heading()).truncate());
}

/// A paragraph of explanation.
pub fn note(ui: &mut Ui, text: impl Into<String>) {
    ui.add(Label::new(RichText::new(text).small().weak()).wrap());
}

pub fn primary_button(text: &str) -> Button<'_> {
    Button::new(RichText::new(text).color(style::colours().well)).fill(style::colours().accent)
}

/// A raised box across the panel.
pub fn card(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    Frame::new().fill(style::colours().card).corner_radius(7).inner_margin(10).show(ui, |ui| {
        ui.set_width(ui.available_width());
        contents(ui);
    });
}

/// Two parts side by side, or one under the other if there is no room for that.
pub fn two_columns(ui: &mut Ui, mut part: impl FnMut(&mut Ui, usize)) {
    match ui.available_width() < 880.0 {
        true => (0..2).for_each(|index| part(ui, index)),
        false => {
            ui.spacing_mut().item_spacing.x = 24.0;
            ui.columns(2, |columns| {
                for (index, ui) in columns.iter_mut().enumerate() {
                    ui.spacing_mut().item_spacing.x = 8.0;
                    ui.with_layout(Layout::top_down(Align::Min), |ui| part(ui, index));
                }
            });
        }
    }
}

/// A square of a colour, and what that stands for.
pub fn legend(ui: &mut Ui, colour: egui::Color32, meaning: &str) {
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 16.0;
        ui.horizontal(|ui| {
            let (swatch, _) = ui.allocate_exact_size(vec2(12.0, 12.0), egui::Sense::hover());
            ui.painter().rect_filled(swatch, 2, colour);
            ui.small(meaning);
        });
    });
}

/// A name and, beside it, `contents`, which is given the name's response.
pub fn row<R>(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui, Response) -> R) -> R {
    let row = |ui: &mut Ui| {
        let size = vec2(NAME_WIDTH, ui.spacing().interact_size.y);
        let name = ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_size(size);
            ui.weak(name)
        });
        contents(ui, name.inner)
    };
    ui.horizontal(row).inner
}

pub fn fact(ui: &mut Ui, name: &str, value: &str) {
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 16.0;
        row(ui, name, |ui, _| ui.add(Label::new(value).truncate()));
    });
}

/// A note on the field above.
pub fn remark(ui: &mut Ui, text: String) {
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 14.0;
        row(ui, "", |ui, _| note(ui, text));
    });
}

/// A named text field across the rest of the row.
pub fn field(ui: &mut Ui, name: &str, text: &mut String) -> Response {
    row(ui, name, |ui, label| ui.add(text_box(text).id_salt(name)).labelled_by(label.id))
}

pub fn text_box(text: &mut String) -> TextEdit<'_> {
    TextEdit::singleline(text).char_limit(LONGEST_TYPED).margin(vec2(7.0, 5.0)).desired_width(f32::INFINITY)
}

/// A field whose text is parsed at once, with any complaint beneath it.
pub fn parsed_field<T>(
    ui: &mut Ui,
    name: &str,
    text: &mut String,
    parse: impl FnOnce(&str) -> Result<T, String>,
) -> Option<T> {
    field(ui, name, text);
    let value = parse(text);
    complaint(ui, value.as_ref().err());
    value.ok()
}

pub fn complaint(ui: &mut Ui, error: Option<&String>) {
    // Later widgets keep their ids whether or not there is one.
    match error {
        Some(error) => drop(
            ui.add(Label::new(RichText::new(sentence(error)).small().color(style::colours().bad)).wrap()),
        ),
        None => ui.skip_ahead_auto_ids(1),
    }
}

/// A phrase with a capital letter, unless it starts with a file's name.
pub fn sentence(phrase: &str) -> String {
    let first_word = phrase.split(' ').next().unwrap_or_default();
    let mut text = phrase.to_owned();
    if first_word.bytes().all(|byte| byte.is_ascii_lowercase()) {
        text.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    }
    text
}

/// A result under a caption, with a button that copies it whole, and any more `buttons`.
pub fn answer(ui: &mut Ui, caption: &str, value: &str, buttons: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if ui.small_button("Copy").clicked() {
                ui.ctx().copy_text(value.to_owned());
            }
            buttons(ui);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(RichText::new(caption).weak()).truncate())
            });
        });
    });
    let size = if value.len() <= 20 { 19.0 } else { 13.0 };
    ui.add(
        Label::new(
            RichText::new(shortened(value, LONGEST_SHOWN))
                .monospace()
                .size(size)
                .color(style::colours().accent),
        )
        .wrap(),
    );
}

/// One of a few values, as buttons side by side.
pub fn choice<T: Copy + PartialEq>(ui: &mut Ui, chosen: T, options: &[(T, &str, &str)]) -> Option<T> {
    ui.spacing_mut().item_spacing.x = 4.0;
    ui.spacing_mut().button_padding.x = 8.0;
    let mut is_clicked = |&&(value, name, help): &&(T, &str, &str)| {
        ui.add(Button::new(name).selected(value == chosen)).on_hover_text(help).clicked()
    };
    options.iter().filter(|option| is_clicked(option)).last().map(|&(value, ..)| value)
}

/// A dialog over everything else. Returns whether the user has dismissed it.
pub fn dialog(context: &Context, width: f32, contents: impl FnOnce(&mut Ui)) -> bool {
    let frame = Frame::popup(&context.global_style()).inner_margin(16);
    let modal = Modal::new(Id::unique(width as u32)).frame(frame).show(context, |ui| {
        ui.set_width(width.min(context.content_rect().width() - 60.0));
        contents(ui);
    });
    modal.should_close()
}

/// A dialog's title, any `notes`, and its one field, which keeps the focus. Returns whether Enter was
/// pressed in it.
pub fn question(ui: &mut Ui, title: &str, notes: &[&str], hint: &str, text: &mut String) -> bool {
    let title = ui.heading(title);
    notes.iter().for_each(|&text| note(ui, text));
    let field = ui.add(text_box(text).hint_text(hint)).labelled_by(title.id);
    if ui.memory(|memory| memory.focused().is_none()) && !field.lost_focus() {
        field.request_focus();
    }
    field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))
}

/// Whether work has gone on for long enough to be shown; quicker work would only flicker. Until then
/// it asks for a later frame.
pub fn is_slow(context: &Context, start: Instant) -> bool {
    let is_slow = start.elapsed() >= SLOW;
    if !is_slow {
        context.request_repaint_after(SLOW);
    }
    is_slow
}

/// A progress bar that keeps itself up to date.
pub fn progress(ui: &mut Ui, fraction: f64) {
    ui.add(ProgressBar::new(fraction as f32).desired_height(6.0).fill(style::colours().accent));
    ui.ctx().request_repaint_after(Duration::from_millis(150));
}

/// For what floats over the board.
pub fn card_frame(border: egui::Color32) -> egui::Frame {
    egui::Frame::new()
        .fill(style::colours().card)
        .stroke(egui::Stroke::new(1.0, border))
        .corner_radius(7)
        .inner_margin(egui::vec2(12.0, 7.0))
}

/// A dialog's two buttons. The first is enabled only if there is an action for it.
pub fn confirm(ui: &mut Ui, verb: &str, action: Option<Action>, is_entered: bool, actions: &mut Vec<Action>) {
    ui.horizontal(|ui| {
        let is_confirmed = ui.add_enabled(action.is_some(), primary_button(verb)).clicked() || is_entered;
        actions.extend(action.filter(|_| is_confirmed));
        actions.extend(ui.button("Cancel").clicked().then_some(Action::Window(WindowAction::Ask(None))));
    });
}
