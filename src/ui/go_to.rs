//! The prompt for a generation to go to.

use super::widgets::{complaint, note, primary_button, sentence, text_box};
use crate::life::amount::grouped;
use crate::workbench::numbers::parse_generation;
use crate::workbench::{Action, Dialog, State};
use egui::{Context, Frame, Id, Key, Modal};

#[derive(Default)]
pub struct GenerationPrompt {
    text: String,
}

impl GenerationPrompt {
    pub fn show(&mut self, context: &Context, state: &State, actions: &mut Vec<Action>) {
        if state.dialog != Some(Dialog::Generation) {
            return self.text.clear();
        }
        let frame = Frame::popup(&context.global_style()).inner_margin(16);
        let modal = Modal::new(Id::unique("generation")).frame(frame).show(context, |ui| {
            ui.set_width(380.0);
            let title = ui.heading("Go to generation");
            let outlook = match state.stepping.as_ref().and_then(|stepping| stepping.settled) {
                _ if !state.skipping => "Skipping is off, so every generation is computed.".to_owned(),
                Some(settled) => format!("{}, so any later one is near.", sentence(&settled.to_string())),
                None => "Once the board repeats, the rest is skipped.".to_owned(),
            };
            note(ui, format!("Such as 5000, 10^18, or +100 from now. {outlook}"));
            let field =
                ui.add(text_box(&mut self.text).hint_text(grouped(state.generation))).labelled_by(title.id);
            let entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            if ui.memory(|memory| memory.focused().is_none()) {
                field.request_focus();
            }
            let text = self.text.trim();
            let target = match text.strip_prefix('+') {
                Some(further) => parse_generation(further)
                    .and_then(|further| parse_generation(&(state.generation + further).to_string())),
                None => parse_generation(text),
            };
            complaint(ui, target.as_ref().err().filter(|_| !matches!(text, "" | "+")));
            ui.horizontal(|ui| {
                let go = ui.add_enabled(target.is_ok(), primary_button("Go")).clicked() || entered;
                actions.extend(target.ok().filter(|_| go).map(Action::GoTo));
                actions.extend(ui.button("Cancel").clicked().then_some(Action::Ask(None)));
            });
        });
        actions.extend(modal.should_close().then_some(Action::Ask(None)));
    }
}
