//! The dialogs for a board's name, author and comments, for a label, and for the name of a pattern to keep.
//!
//! Each starts from what the board has, and changes nothing until it is confirmed.

use super::widgets::{complaint, confirm, field, note, question};
use crate::app::{Action, App, BrowseAction, NotesAction};
use crate::base::name_of;
use crate::formats::Comments;
use egui::{ScrollArea, TextEdit, Ui, vec2};

pub struct NotesForm {
    name: String,
    author: String,
    remarks: String,
    /// What those come to.
    notes: Result<Comments, String>,
    pub is_changed: bool,
}

impl NotesForm {
    pub fn of(notes: &Comments) -> Self {
        let [name, author] = [notes.name(), notes.author()].map(|text| text.unwrap_or_default().to_owned());
        Self {
            name,
            author,
            remarks: notes.remarks().collect::<Vec<_>>().join("\n"),
            notes: Ok(notes.clone()),
            is_changed: false,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, app: &App, actions: &mut Vec<Action>) {
        ui.heading("Notes");
        let name = field(ui, "Name", &mut self.name);
        if ui.memory(|memory| memory.focused().is_none()) && !name.lost_focus() {
            name.request_focus();
        }
        let author = field(ui, "Author", &mut self.author);
        let label = ui.weak("Comments");
        let height = (ui.ctx().content_rect().height() - 330.0).clamp(60.0, 260.0);
        let area = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
        let remarks = area.show(ui, |ui| {
            let text =
                TextEdit::multiline(&mut self.remarks).margin(vec2(7.0, 5.0)).desired_width(f32::INFINITY);
            ui.add(text.min_size(vec2(0.0, height))).labelled_by(label.id)
        });
        if name.changed() || author.changed() || remarks.inner.changed() {
            self.is_changed = true;
            self.notes = app.document().timeline().notes.rewritten(&self.name, &self.author, &self.remarks);
        }
        note(ui, "They are saved with the board. Labels are the lines with [[ LABEL … ]].");
        complaint(ui, self.notes.as_ref().err());
        let action = self.notes.as_ref().ok().map(|notes| NotesAction::Set(notes.clone().into()).into());
        confirm(ui, "Apply", action, false, actions);
    }
}

pub fn label(ui: &mut Ui, text: &mut String, app: &App, actions: &mut Vec<Action>) {
    let is_new = app.prompts.label.as_ref().is_none_or(|draft| draft.replaces.is_none());
    let help =
        if is_new { "\\n starts a new line." } else { "\\n starts a new line. With no text it is removed." };
    let is_entered = question(ui, "Text of the label", &[help], "", text);
    let verb = if is_new {
        "Add"
    } else if text.trim().is_empty() {
        "Remove"
    } else {
        "Change"
    };
    confirm(ui, verb, Some(NotesAction::SetLabel(text.clone()).into()), is_entered, actions);
}

pub fn keep(ui: &mut Ui, text: &mut String, app: &App, actions: &mut Vec<Action>) {
    let help =
        app.places.own.as_ref().map_or(String::new(), |folder| format!("It goes to {}.", name_of(folder)));
    let is_entered = question(ui, "Name of the pattern", &[&help], "", text);
    let action = (!text.trim().is_empty()).then(|| BrowseAction::Keep(text.trim().to_owned()).into());
    confirm(ui, "Keep", action, is_entered, actions);
}
