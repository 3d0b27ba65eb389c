//! The questions when a file's rule is not ours, and when a save would lose something.
//!
//! Each answer makes the refused request again, with what the user has decided in it.

use super::rule_field::rule_field;
use super::widgets::{dialog, note, primary_button, sentence};
use crate::app::{Action, App, FileAction, FilePurpose, FileRequest, Query};
use crate::document::{OpenRequest, SaveRequest};
use crate::life::Resolved;
use egui::{Context, Ui};

#[derive(Default)]
pub struct QueryDialog {
    /// The rule that is being typed, while there is a question.
    rule: Option<String>,
}

impl QueryDialog {
    pub fn show(&mut self, context: &Context, app: &App, actions: &mut Vec<Action>) {
        let Some(query) = &app.prompts.query else {
            self.rule = None;
            return;
        };
        let is_dismissed = dialog(context, 480.0, |ui| match &query.request {
            FileRequest::Open(open) => self.other_rule(ui, query, open, actions),
            FileRequest::Save(save) => lossy_save(ui, query, save, actions),
        });
        actions.extend(is_dismissed.then_some(Action::File(FileAction::Retry(None))));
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
                again.recipe.rule = typed.rule.map(Resolved::without_alias);
                actions.push(Action::File(FileAction::Retry(Some(FileRequest::Open(again)))));
            }
            actions.extend(ui.button("Cancel").clicked().then_some(Action::File(FileAction::Retry(None))));
        });
    }
}

fn lossy_save(ui: &mut Ui, query: &Query, save: &SaveRequest, actions: &mut Vec<Action>) {
    ui.heading("Save it all the same?");
    ui.label(format!("{}.", sentence(&query.why)));
    ui.horizontal(|ui| {
        if ui.add(primary_button("Choose another file…")).clicked() {
            let purpose = if save.area.is_some() { FilePurpose::SaveSelection } else { FilePurpose::Save };
            actions
                .extend([Action::File(FileAction::Retry(None)), Action::File(FileAction::Choose(purpose))]);
        }
        if ui.button("Save anyway").clicked() {
            actions.push(Action::File(FileAction::Retry(Some(FileRequest::Save(SaveRequest {
                is_lossy: true,
                ..save.clone()
            })))));
        }
        actions.extend(ui.button("Cancel").clicked().then_some(Action::File(FileAction::Retry(None))));
    });
}
