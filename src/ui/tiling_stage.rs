//! The main area of the Tiling tab: the gallery, the table, the states, the reasons and the check.
//!
//! They are worked out apart, and each is shown as soon as it is there.

use super::calculator::{status, table};
use super::figure::figure;
use super::style;
use super::widgets::{choice, complaint, note, primary_button, text_box, two_columns};
use crate::app::calculators::{Field, Request};
use crate::app::{Action, App};
use crate::base::{grouped, shortened};
use crate::puzzles::Figure;
use crate::puzzles::tiling::{Drawing, Pick, Question, Strip, TilingAnswer};
use dashu_int::UBig;
use egui::{Response, Ui};
use std::sync::Arc;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Page {
    Gallery,
    Table,
    States,
    Why,
    Check,
}

const PAGES: [(Page, &str, &str); 5] = [
    (Page::Gallery, "Gallery", "Page through the tilings"),
    (Page::Table, "Table", "The counts for n = 1 to k"),
    (Page::States, "States", "The states of the recurrence, and how a column leads from one to another"),
    (Page::Why, "Why", "The recurrence, the blocks and the growth"),
    (Page::Check, "Check", "Compare three methods"),
];

pub struct TilingStage {
    page: Page,
    /// The number of the first tiling as typed, and the picture that it was last set from.
    number: String,
    numbered: Option<Arc<Figure>>,
    /// The length of the table as typed, and what the table was last asked for.
    longest: String,
    listed: Option<(Question, String)>,
}

impl Default for TilingStage {
    fn default() -> Self {
        Self {
            page: Page::Gallery,
            number: String::new(),
            numbered: None,
            longest: "20".into(),
            listed: None,
        }
    }
}

fn short_field(ui: &mut Ui, name: &str, text: &mut String) -> Response {
    let label = ui.weak(name);
    ui.add(text_box(text).id_salt(name).desired_width(110.0)).labelled_by(label.id)
}

impl TilingStage {
    pub fn show(&mut self, ui: &mut Ui, app: &App, actions: &mut Vec<Action>) {
        self.page = ui.horizontal(|ui| choice(ui, self.page, &PAGES)).inner.unwrap_or(self.page);
        ui.separator();
        let Some(answer @ TilingAnswer { question, .. }) = &app.calculators.tiling.answer else { return };
        let longest = question.strip().longest_drawn();
        match self.page {
            Page::Gallery if question.length_within(longest).is_none() => {
                note(ui, format!("Tilings are drawn for n up to {}.", grouped(longest)))
            }
            Page::Gallery => self.gallery(ui, app, actions),
            Page::Table => self.counts(ui, question, app, actions),
            Page::States => states(ui, answer, app, actions),
            Page::Why => reasons(ui, answer, app, actions),
            Page::Check => check(ui, app, actions),
        }
    }

    fn gallery(&mut self, ui: &mut Ui, app: &App, actions: &mut Vec<Action>) {
        let calculator = &app.calculators.drawing;
        let first = Pick::Number(UBig::ONE);
        let is_current =
            status(ui, calculator, Request::CancelTiling, Some(Request::Draw(first.clone())), actions);
        let Some(Drawing { count, tiling, .. }) = &calculator.answer else { return };
        let Some((number, picture)) = tiling else { return note(ui, "This board cannot be tiled.") };
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.spacing_mut().button_padding.x = 7.0;
            for (name, pick) in [
                ("First", first),
                ("Previous", Pick::Previous),
                ("Next", Pick::Next),
                ("Last", Pick::Last),
                ("Random", Pick::Random),
            ] {
                actions.extend(ui.button(name).clicked().then(|| Request::Draw(pick).into()));
            }
            ui.add_space(8.0);
            let typed = short_field(ui, "Number", &mut self.number);
            actions.extend(typed.changed().then(|| Request::DrawNumber(self.number.clone()).into()));
            if !typed.has_focus()
                && self.numbered.replace(Arc::clone(picture)).is_none_or(|last| !Arc::ptr_eq(&last, picture))
            {
                self.number = grouped(number);
                // The field has been drawn with the old one.
                ui.ctx().request_repaint();
            }
            ui.weak(format!("of {}", shortened(&grouped(count), 26)));
        });
        complaint(ui, calculator.error(Field::Index));
        ui.multiply_opacity(if is_current { 1.0 } else { 0.5 });
        figure(ui, 2, picture, app, actions);
    }

    fn counts(&mut self, ui: &mut Ui, question: &Question, app: &App, actions: &mut Vec<Action>) {
        let calculator = &app.calculators.table;
        ui.horizontal(|ui| short_field(ui, "From n = 1 to", &mut self.longest));
        complaint(ui, calculator.error(Field::Longest));
        let wanted = (question.clone(), self.longest.clone());
        let request = Request::Table(self.longest.clone());
        actions.extend((self.listed.replace(wanted.clone()) != Some(wanted)).then(|| request.clone().into()));
        let is_current = status(ui, calculator, Request::CancelTiling, Some(request), actions);
        let Some(rows) = &calculator.answer else { return };
        let column =
            question.modulus().map_or("tilings".to_owned(), |modulus| format!("tilings modulo {modulus}"));
        ui.multiply_opacity(if is_current { 1.0 } else { 0.5 });
        table(ui, "The counts", ["n", &column], rows);
    }
}

fn states(ui: &mut Ui, answer: &TilingAnswer, app: &App, actions: &mut Vec<Action>) {
    let Some(states) = &answer.states else { return };
    ui.label(&states.summary);
    ui.add_space(8.0);
    two_columns(ui, |ui, column| match (column, &states.diagram) {
        (0, Some(diagram)) => figure(ui, 5, diagram, app, actions),
        _ if column == usize::from(states.diagram.is_some()) && !states.equations.is_empty() => {
            note(
                ui,
                "a(n) counts the tilings. Each other letter counts the ways to finish n columns from its state. At n = 0, a is 1 and the others are 0.",
            );
            table(ui, "The equations", ["ways", "sum over the arrows"], &states.equations);
        }
        _ => {}
    });
}

fn reasons(ui: &mut Ui, answer: &TilingAnswer, app: &App, actions: &mut Vec<Action>) {
    ui.label(&answer.method);
    two_columns(ui, |ui, column| {
        if column == 0 && answer.question.strip() == Strip::CLASSIC {
            ui.label("From n = 0: 1, 1, 3, 10, 23, 62, and then\na(n) = a(n−1) + 2a(n−2) + 6a(n−3) + a(n−4) − a(n−6)");
            if !answer.sum.is_empty() {
                table(ui, "The last step", ["term", "value"], &answer.sum);
            }
        }
        answer
            .figures
            .iter()
            .rev()
            .nth(column)
            .into_iter()
            .for_each(|shown| figure(ui, 3 + column, shown, app, actions));
    });
}

fn check(ui: &mut Ui, app: &App, actions: &mut Vec<Action>) {
    let calculator = &app.calculators.check;
    ui.label("Counts short boards in three independent ways: by laying out every tiling, by a sum over the blocks, and by the recurrence or matrix.");
    if ui.add_enabled(calculator.progress().is_none(), primary_button("Compare the methods")).clicked() {
        actions.push(Action::Calculate(Request::Check));
    }
    status(ui, calculator, Request::CancelTiling, None, actions);
    let Some((checked, [heading, rows @ ..])) =
        calculator.answer.as_ref().map(|checked| (checked, &checked.rows[..]))
    else {
        return;
    };
    ui.colored_label(
        if checked.agrees { style::colours().accent } else { style::colours().bad },
        &checked.verdict,
    );
    table(ui, "The three counts", heading.each_ref().map(String::as_str), rows);
}
