//! The questions when a file's rule cannot be had, when an archive has several patterns, and when a save would lose something.
//!
//! Each answer makes the refused request again, with what the user has decided in it.

use super::rule_field::rule_field;
use super::widgets::{dialog, note, primary_button, sentence};
use crate::app::{Action, App, FileAction, FilePurpose, FileRequest, Query};
use crate::base::{counted, name_of, short_name_of};
use crate::document::{Input, OpenRequest, SaveRequest};
use crate::life::{Resolved, Rule};
use egui::{Align, Button, Context, Layout, ScrollArea, Ui};
use std::ffi::OsStr;
use std::ops::Range;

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
            FileRequest::Open(open) if query.choices.is_empty() => {
                self.other_rule(ui, query, open, app, actions)
            }
            FileRequest::Open(open) => one_of_archive(ui, &query.choices, open, actions),
            FileRequest::Save(save) => lossy_save(ui, query, save, actions),
        });
        actions.extend(is_dismissed.then_some(Action::File(FileAction::Retry(None))));
    }

    fn other_rule(
        &mut self,
        ui: &mut Ui,
        query: &Query,
        open: &OpenRequest,
        app: &App,
        actions: &mut Vec<Action>,
    ) {
        ui.heading("Open it under another rule?");
        ui.label(format!("{}.", query.why));
        note(
            ui,
            "Its cells can be opened under a rule of your choice, but will not evolve as the file means.",
        );
        let typed =
            rule_field(ui, "Rule to use", self.rule.get_or_insert_with(|| Rule::LIFE.to_string()), app);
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

fn one_of_archive(ui: &mut Ui, choices: &[String], open: &OpenRequest, actions: &mut Vec<Action>) {
    let Input::File(archive) = &open.input else { return };
    ui.heading("Which pattern?");
    note(ui, format!("{} holds {}.", short_name_of(archive), counted(choices.len(), "pattern")));
    let height = 0.5 * ui.ctx().content_rect().height();
    let list = |ui: &mut Ui, rows: Range<usize>| {
        ui.with_layout(Layout::top_down_justified(Align::LEFT), |ui| {
            for name in
                choices[rows].iter().filter(|name| ui.add(Button::new(name_of(name)).truncate()).clicked())
            {
                let mut path = archive.clone().into_os_string();
                path.extend(["/", name].map(OsStr::new));
                let again = OpenRequest { input: Input::File(path.into()), ..open.clone() };
                actions.push(Action::File(FileAction::Retry(Some(FileRequest::Open(Box::new(again))))));
            }
        });
    };
    let row = ui.spacing().interact_size.y;
    ScrollArea::vertical().max_height(height).min_scrolled_height(height).show_rows(
        ui,
        row,
        choices.len(),
        list,
    );
    actions.extend(ui.button("Cancel").clicked().then_some(Action::File(FileAction::Retry(None))));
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
