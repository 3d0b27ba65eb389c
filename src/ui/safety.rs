//! The question before a board is thrown away, and the offer of one that a crash has left.

use super::overlays::card_frame;
use super::style;
use super::widgets::{dialog, primary_button};
use crate::life::amount::time_span;
use crate::workbench::{Action, Answer, State, Unsaved};
use egui::{Context, Key, Label, Ui};

pub fn question(context: &Context, state: &State, actions: &mut Vec<Action>) {
    let (Some(unsaved), Some(document), None) = (state.question, &state.document, state.prompt) else {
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
        ui.horizontal(|ui| {
            let is_entered = ui.memory(|memory| memory.focused().is_none())
                && ui.input(|input| input.key_pressed(Key::Enter));
            let choices = [
                (ui.add(primary_button("Save")).clicked() || is_entered, Answer::Save),
                (ui.button("Don't save").clicked(), Answer::Discard),
                (ui.button("Cancel").clicked(), Answer::Cancel),
            ];
            answer = choices.into_iter().find(|&(is_chosen, _)| is_chosen).map(|(_, answer)| answer);
        });
    });
    actions.extend(answer.or(is_dismissed.then_some(Answer::Cancel)).map(Action::Answer));
}

pub fn offer(ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
    let Some(leftover) = state.leftovers.last() else { return };
    card_frame(style::colours().amber).show(ui, |ui| {
        ui.set_width(ui.available_width());
        let age = time_span(leftover.written.elapsed().unwrap_or_default().as_secs_f64());
        ui.label(format!(
            "Cellarium stopped before {} was saved. There is an autosave from {age} ago.",
            leftover.name
        ));
        ui.horizontal(|ui| {
            let choices = [
                (ui.add(primary_button("Recover")), Action::Recover),
                (
                    ui.button("Later").on_hover_text("Offer it again at the next start"),
                    Action::PassOverLeftover { discards: false },
                ),
                (ui.button("Delete it"), Action::PassOverLeftover { discards: true }),
            ];
            actions
                .extend(choices.into_iter().filter(|(button, _)| button.clicked()).map(|(_, action)| action));
        });
    });
}
