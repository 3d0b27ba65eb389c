//! The question before a board is thrown away, and the offer of those that a crash has left.
//!
//! Enter saves and Escape cancels. No key throws anything away.

use super::style;
use super::widgets::{card_frame, dialog, note, primary_button};
use crate::app::{Action, Answer, App, FileAction};
use crate::base::{counted, listed, shortened, time_span};
use crate::document::Unsaved;
use egui::{Context, Key, Label, Ui};

pub fn question(context: &Context, app: &App, actions: &mut Vec<Action>) {
    let (Some(unsaved), Some(document), None) = (app.document().question(), app.view(), app.prompts.path)
    else {
        return;
    };
    let mut answer = None;
    let is_dismissed = dialog(context, 400.0, |ui| {
        ui.add(Label::new(egui::RichText::new(format!("Save {}?", document.name)).heading()).truncate());
        ui.label(match unsaved {
            Unsaved::Edits => "It has changes that are in no file.".to_owned(),
            Unsaved::Run(work) => format!(
                "It has been stepped for {} since it was last in a file.",
                time_span(work.as_secs_f64())
            ),
        });
        let others = app.others_to_ask_about();
        if others > 0 {
            note(ui, format!("After it, {} with unsaved work.", counted(others, "more tab")));
        }
        ui.horizontal(|ui| {
            let is_entered = ui.memory(|memory| memory.focused().is_none())
                && ui.input(|input| input.key_pressed(Key::Enter));
            let choices = [
                (ui.add(primary_button("Save")).clicked() || is_entered, Answer::Save),
                (ui.button("Don't save").clicked(), Answer::Discard),
                (others > 0 && ui.button("Don't save any").clicked(), Answer::DiscardAll),
                (ui.button("Cancel").clicked(), Answer::Cancel),
            ];
            answer = choices.into_iter().find(|&(is_chosen, _)| is_chosen).map(|(_, answer)| answer);
        });
    });
    actions.extend(
        answer
            .or(is_dismissed.then_some(Answer::Cancel))
            .map(|value| Action::File(FileAction::Answer(value))),
    );
}

pub fn offer(ui: &mut Ui, app: &App, actions: &mut Vec<Action>) {
    let Some(orphan) = app.orphans.last() else { return };
    card_frame(style::colours().amber).show(ui, |ui| {
        ui.set_width(ui.available_width());
        let age = time_span(orphan.written.elapsed().unwrap_or_default().as_secs_f64());
        let names: Vec<String> = app.orphans.iter().map(|orphan| orphan.name.clone()).collect();
        ui.label(match &names[..] {
            [name] => {
                format!("Cellarium stopped before {name} was saved. There is an autosave from {age} ago.")
            }
            _ => format!(
                "Cellarium stopped before {} boards were saved: {}. The latest autosave is from {age} ago.",
                names.len(),
                shortened(&listed(&names), 200)
            ),
        });
        let [recover, delete] =
            if names.len() == 1 { ["Recover", "Delete it"] } else { ["Recover all", "Delete all"] };
        ui.horizontal(|ui| {
            let choices = [
                (ui.add(primary_button(recover)), Action::File(FileAction::Recover)),
                (
                    ui.button("Later").on_hover_text("Ask again at the next start"),
                    Action::File(FileAction::PassOverOrphans { discards: false }),
                ),
                (ui.button(delete), Action::File(FileAction::PassOverOrphans { discards: true })),
            ];
            actions
                .extend(choices.into_iter().filter(|(button, _)| button.clicked()).map(|(_, action)| action));
        });
    });
}
