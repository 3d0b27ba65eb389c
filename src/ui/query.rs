//! The questions when a file's rule is not ours, and when a save would lose something.

use super::rule_field::rule_field;
use super::widgets::{dialog, note, primary_button, sentence};
use crate::workbench::{Action, FilePurpose, FileRequest, OpenRequest, Query, SaveRequest, State};
use egui::{Context, Ui};

#[derive(Default)]
pub struct QueryDialog {
    /// The rule that is being typed, while there is a question.
    rule: Option<String>,
}

impl QueryDialog {
    pub fn show(&mut self, context: &Context, state: &State, actions: &mut Vec<Action>) {
        let Some(query) = &state.query else {
            self.rule = None;
            return;
        };
        let is_dismissed = dialog(context, 480.0, |ui| match &query.request {
            FileRequest::Open(open) => self.other_rule(ui, query, open, actions),
            FileRequest::Save(save) => lossy_save(ui, query, save, actions),
        });
        actions.extend(is_dismissed.then_some(Action::Retry(None)));
    }

    fn other_rule(&mut self, ui: &mut Ui, query: &Query, open: &OpenRequest, actions: &mut Vec<Action>) {
        ui.heading("Open it under another rule?");
        ui.label(format!("{}.", query.why));
        note(
            ui,
            "Its cells can be opened under a rule of your choice, but will not evolve as the file means.",
        );
        let typed =
            rule_field(ui, "Rule to use", self.rule.get_or_insert_with(|| query.nearest_rule.clone()));
        ui.horizontal(|ui| {
            let button = ui.add_enabled(typed.rule.is_some(), primary_button("Open under this rule"));
            if button.clicked() || (typed.is_chosen && typed.rule.is_some()) {
                let mut again = Box::new(open.clone());
                again.recipe.rule = typed.rule;
                actions.push(Action::Retry(Some(FileRequest::Open(again))));
            }
            actions.extend(ui.button("Cancel").clicked().then_some(Action::Retry(None)));
        });
    }
}

fn lossy_save(ui: &mut Ui, query: &Query, save: &SaveRequest, actions: &mut Vec<Action>) {
    ui.heading("Save it all the same?");
    ui.label(format!("{}.", sentence(&query.why)));
    ui.horizontal(|ui| {
        if ui.add(primary_button("Choose another file…")).clicked() {
            let purpose = if save.area.is_some() { FilePurpose::SaveSelection } else { FilePurpose::Save };
            actions.extend([Action::Retry(None), Action::Choose(purpose)]);
        }
        if ui.button("Save anyway").clicked() {
            actions
                .push(Action::Retry(Some(FileRequest::Save(SaveRequest { is_lossy: true, ..save.clone() }))));
        }
        actions.extend(ui.button("Cancel").clicked().then_some(Action::Retry(None)));
    });
}
