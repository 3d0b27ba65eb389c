//! What the two calculators' tabs share: answers, progress and tables.
//!
//! What is too long for the screen is cut short there, and whole when it is copied or saved.

use super::widgets::{answer, card, is_slow, note, progress};
use crate::app::calculators::{Calculator, Request};
use crate::app::{Action, Exhibit, FileAction, FilePurpose};
use crate::base::{counted, shortened};
use egui::{Align, Grid, Label, Layout, RichText, Role, ScrollArea, Ui, WidgetInfo};
use std::sync::Arc;

const LONGEST_CELL: usize = 100;
/// A longer answer is offered as a file too.
const SHORT_ANSWER: usize = 40;

/// Shows slow work with its button, or that it was cancelled. Returns whether the answer is good to show in full colour.
pub fn status<T: Send + 'static>(
    ui: &mut Ui,
    calculator: &Calculator<T>,
    cancel: Request,
    again: Option<Request>,
    actions: &mut Vec<Action>,
) -> bool {
    let slow = calculator.progress().filter(|(start, _)| is_slow(ui.ctx(), *start));
    let is_quick = calculator.progress().is_some() && slow.is_none();
    ui.scope(|ui| {
        let mut line = |ui: &mut Ui, verb: &str, request: Request, rest: &dyn Fn(&mut Ui)| {
            ui.horizontal(|ui| {
                actions.extend(ui.button(verb).clicked().then_some(Action::Calculate(request)));
                rest(ui);
            });
        };
        match (slow, again.filter(|_| calculator.was_cancelled())) {
            (Some((_, done)), _) => line(ui, "Cancel", cancel, &|ui| progress(ui, done)),
            (None, Some(again)) => line(ui, "Start again", again, &|ui| note(ui, "Cancelled.")),
            (None, None) => {}
        }
    });
    calculator.is_current || is_quick
}

/// An answer of `unit`s, which can be saved if it is long.
pub fn long_answer(ui: &mut Ui, caption: &str, value: &Arc<str>, unit: &str, actions: &mut Vec<Action>) {
    let is_long = value.len() > SHORT_ANSWER;
    answer(ui, caption, value, |ui| {
        if is_long && ui.small_button("Save…").on_hover_text("Save all of it as text").clicked() {
            actions.push(
                FileAction::Offer(Exhibit::Text(format!("{value}\n").into()), FilePurpose::Answer).into(),
            );
        }
    });
    if is_long {
        note(ui, counted(value.len(), unit));
    }
}

/// Rows under a heading, with a button that copies them with tabs between the columns.
pub fn table<const N: usize>(ui: &mut Ui, title: &str, heading: [&str; N], rows: &[[String; N]]) {
    card(ui, |ui| {
        ui.horizontal(|ui| {
            ui.label(title);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let copy = ui.button("Copy").on_hover_text("As text, which a spreadsheet takes too");
                copy.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Copy {title}")));
                if copy.clicked() {
                    let lines = [heading.join("\t")].into_iter().chain(rows.iter().map(|row| row.join("\t")));
                    ui.ctx().copy_text(lines.map(|line| line + "\n").collect());
                }
            });
        });
        ui.spacing_mut().interact_size.y = 15.0;
        let cell = |text: &str| {
            let text = if text.is_ascii() { shortened(text, LONGEST_CELL) } else { text.to_owned() };
            let is_sentence = text.starts_with(char::is_uppercase);
            Label::new(if is_sentence {
                RichText::new(text).small()
            } else {
                RichText::new(text).monospace()
            })
            .extend()
        };
        ScrollArea::horizontal().id_salt(title).show(ui, |ui| {
            Grid::new(title).spacing([18.0, 3.0]).min_col_width(20.0).show(ui, |ui| {
                heading.into_iter().for_each(|name| drop(ui.weak(name)));
                for row in rows {
                    ui.end_row();
                    row.iter().for_each(|text| drop(ui.add(cell(text))));
                }
            })
        });
    });
}
