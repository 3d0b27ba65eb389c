//! The dialogs that the app can be asked to show.
//!
//! The app says which one is open. What is typed into it stays here until it is confirmed.

use super::commands::{Entry, TABLE};
use super::export_dialog::ExportDialog;
use super::manual::Manual;
use super::notes_dialog::{self, NotesForm};
use super::widgets::{complaint, confirm, dialog, heading, note, question, sentence};
use crate::app::{Action, App, Dialog, PlayAction, ViewAction, WindowAction};
use crate::base::{brief, parse_natural};
use crate::life::Point;
use dashu_int::IBig;
use egui::{Button, Context, Grid, Key, Modifiers, RichText, ScrollArea, Ui};

const MOST_FOUND: usize = 9;

const POINTER_HELP: [(&str, &str); 5] = [
    ("Left drag", "Use the tool, or land a paste"),
    ("Right drag", "Pan; the middle button too"),
    ("Wheel, pinch", "Zoom about the pointer"),
    ("Shift+wheel", "Pan sideways"),
    ("Two fingers", "Pan; with Ctrl, zoom"),
];

#[derive(Default)]
pub struct Dialogs {
    /// The one that `text` and `picked` belong to.
    shown: Option<Dialog>,
    /// What is typed into a dialog's one field, and the command that is picked out.
    text: String,
    picked: usize,
    export: ExportDialog,
    manual: Manual,
    notes: Option<NotesForm>,
}

impl Dialogs {
    pub fn show(&mut self, context: &Context, app: &App, actions: &mut Vec<Action>) {
        if self.shown != app.prompts.dialog {
            self.shown = app.prompts.dialog;
            let label = app.prompts.label.as_ref().filter(|_| self.shown == Some(Dialog::Label));
            self.text = label
                .and_then(|draft| Some(draft.replaces.as_ref()?.text.replace('\n', "\\n")))
                .unwrap_or_default();
            self.picked = 0;
            self.notes = None;
        }
        let is_dismissed = match app.prompts.dialog {
            None => return,
            Some(Dialog::Generation) => dialog(context, 380.0, |ui| self.generation(ui, app, actions)),
            Some(Dialog::Coordinates) => dialog(context, 380.0, |ui| self.coordinates(ui, app, actions)),
            Some(Dialog::Palette) => dialog(context, 460.0, |ui| self.palette(ui, app, actions)),
            Some(Dialog::Picture) => dialog(context, 420.0, |ui| self.export.show(ui, false, app, actions)),
            Some(Dialog::Record) => dialog(context, 424.0, |ui| self.export.show(ui, true, app, actions)),
            Some(Dialog::Manual) => dialog(context, 860.0, |ui| self.manual.show(ui, actions)),
            Some(Dialog::Notes) => {
                let form = self.notes.get_or_insert_with(|| NotesForm::of(&app.document().timeline().notes));
                // Once there is something to lose, only a button closes it.
                dialog(context, 560.0, |ui| form.show(ui, app, actions)) && !form.is_changed
            }
            Some(Dialog::Label) => {
                dialog(context, 380.0, |ui| notes_dialog::label(ui, &mut self.text, app, actions))
            }
            Some(Dialog::Keep) => {
                dialog(context, 380.0, |ui| notes_dialog::keep(ui, &mut self.text, app, actions))
            }
            Some(Dialog::Figure) => super::figure::enlarged(context, app, actions),
            Some(Dialog::Keys) => dialog(context, 620.0, |ui| keys(ui, actions)),
        };
        actions.extend(is_dismissed.then_some(Action::Window(WindowAction::Ask(None))));
    }

    fn generation(&mut self, ui: &mut Ui, app: &App, actions: &mut Vec<Action>) {
        let outlook = match app.view().and_then(|view| view.settled.as_ref()) {
            _ if !app.document().controls.skips => {
                "Skipping is off, so every generation is computed.".to_owned()
            }
            Some(settled) => format!("{}, so any later one is near.", sentence(&settled.to_string())),
            None => "Whatever repeats is skipped.".to_owned(),
        };
        let help = format!("Such as 5000, 10^100, or +100 from now. {outlook}");
        let is_entered =
            question(ui, "Go to generation", &[&help], &brief(app.document().generation()), &mut self.text);
        let text = self.text.trim();
        let target = match text.strip_prefix('+') {
            Some(further) => parse_natural(further)
                .and_then(|further| parse_natural(&(app.document().generation() + further).to_string())),
            None => parse_natural(text),
        };
        complaint(ui, target.as_ref().err().filter(|_| !matches!(text, "" | "+")));
        confirm(
            ui,
            "Go",
            target.ok().map(|value| Action::Play(PlayAction::GoTo(value))),
            is_entered,
            actions,
        );
    }

    fn coordinates(&mut self, ui: &mut Ui, app: &App, actions: &mut Vec<Action>) {
        let is_entered = question(ui, "Go to cell", &[], &app.camera().centre().brief(), &mut self.text);
        let coordinate = |text: &str| match text.trim().strip_prefix(['-', '−']) {
            // It would be unclear what the sign belongs to.
            Some(size) if size.contains(['+', '-']) => Err(String::new()),
            Some(size) => parse_natural(size).map(|size| -IBig::from(size)),
            None => parse_natural(text.trim_start_matches('+')).map(IBig::from),
        };
        let numbers: Result<Vec<IBig>, _> =
            self.text.split([',', ' ', '(', ')']).filter(|part| !part.is_empty()).map(coordinate).collect();
        let cell: Result<Point, String> = match numbers.map(<[IBig; 2]>::try_from) {
            Ok(Ok([x, y])) => Some(Point { x, y })
                .filter(|cell| app.camera().board().contains(cell))
                .ok_or_else(|| "that cell is off the board".into()),
            _ => Err("expected an x and a y, such as -120, 45 or 10^30, -2^99".into()),
        };
        complaint(ui, cell.as_ref().err().filter(|_| !self.text.is_empty()));
        confirm(ui, "Go", cell.ok().map(|value| Action::View(ViewAction::Visit(value))), is_entered, actions);
    }

    fn palette(&mut self, ui: &mut Ui, app: &App, actions: &mut Vec<Action>) {
        let [up, down] = [Key::ArrowUp, Key::ArrowDown]
            .map(|key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)));
        let is_entered = question(ui, "Find a command", &[], "Type to search", &mut self.text);
        let search = self.text.to_lowercase();
        let has = |text: String| search.split_whitespace().all(|word| text.to_lowercase().contains(word));
        let mut found: Vec<&Entry> = TABLE
            .iter()
            .filter(|entry| (entry.is_enabled)(app) && has(format!("{} {}", entry.label, entry.help)))
            .collect();
        found.sort_by_key(|entry| !has(entry.label.to_owned()));
        found.truncate(MOST_FOUND);
        self.picked = (self.picked + down).saturating_sub(up).min(found.len().saturating_sub(1));
        // A steady height keeps the field from jumping as the list shrinks.
        ui.allocate_ui([ui.available_width(), 0.0].into(), |ui| {
            ui.set_min_height(28.0 * MOST_FOUND as f32);
            ui.spacing_mut().item_spacing.y = 2.0;
            for (index, entry) in found.iter().enumerate() {
                let item = Button::selectable(index == self.picked, entry.label)
                    .shortcut_text(entry.key_text(ui.ctx()));
                if ui.add_sized([ui.available_width(), 26.0], item).on_hover_text(entry.help).clicked()
                    || (is_entered && index == self.picked)
                {
                    actions.extend([Action::Window(WindowAction::Ask(None)), (entry.action)()]);
                }
            }
            if found.is_empty() {
                note(ui, "No command matches.");
            }
        });
    }
}

fn keys(ui: &mut Ui, actions: &mut Vec<Action>) {
    let height = ui.ctx().content_rect().height() - 150.0;
    ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink([false, true]).show(
        ui,
        |ui| {
            ui.spacing_mut().interact_size.y = 18.0;
            let section = |ui: &mut Ui, title: &str, rows: Vec<[String; 3]>| {
                heading(ui, title);
                Grid::new(title).min_col_width(110.0).show(ui, |ui| {
                    for [key, label, help] in rows {
                        ui.label(RichText::new(key).color(super::style::colours().accent));
                        ui.horizontal(|ui| {
                            ui.set_min_width(175.0);
                            ui.label(label)
                        });
                        ui.label(RichText::new(help).small().weak());
                        ui.end_row();
                    }
                });
            };
            section(
                ui,
                "Pointer",
                POINTER_HELP.map(|(gesture, help)| [gesture.into(), help.into(), String::new()]).into(),
            );
            for entries in TABLE.chunk_by(|first, second| first.menu == second.menu) {
                let rows = entries
                    .iter()
                    .map(|entry| [entry.key_text(ui.ctx()), entry.label.into(), entry.help.into()])
                    .collect();
                section(ui, entries[0].menu, rows);
            }
        },
    );
    actions.extend(ui.button("Close").clicked().then_some(Action::Window(WindowAction::Ask(None))));
}
