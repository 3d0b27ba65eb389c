//! The Tiling tab.
//!
//! The count, the drawing and the check are worked out apart, and each is shown as soon as it is there.

use super::calculator::{figure, long_answer, status};
use super::style;
use super::widgets::{card, choice, complaint, field, heading, note, primary_button, remark, row};
use crate::app::calculators::{Field, Request, TilingForm};
use crate::app::{Action, App};
use crate::base::{grouped, shortened};
use crate::puzzles::Figure;
use crate::puzzles::tiling::Drawing;
use crate::puzzles::tiling::{DEFAULT_MODULUS, MAX_HEIGHT, Pick, Pieces, Strip, TilingAnswer};
use dashu_int::UBig;
use egui::{Align, Button, Grid, Layout, RichText, Slider, Ui};
use std::sync::Arc;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Page {
    Draw,
    Why,
    Check,
}

const PAGES: [(Page, &str, &str); 3] = [
    (Page::Draw, "The tilings", "Page through them"),
    (Page::Why, "Why", "The recurrence, the blocks and the growth"),
    (Page::Check, "Check", "Compare three methods"),
];

pub struct TilingTab {
    form: TilingForm,
    asked: Option<TilingForm>,
    page: Page,
    /// The number of the tiling as typed, and the picture that it was last set from.
    number: String,
    numbered: Option<Arc<Figure>>,
}

impl Default for TilingTab {
    fn default() -> Self {
        let form = TilingForm {
            length: "15".into(),
            height: 3,
            pieces: Pieces::TROMINOES,
            modulus: grouped(DEFAULT_MODULUS),
            is_exact: false,
        };
        Self { form, asked: None, page: Page::Draw, number: String::new(), numbered: None }
    }
}

impl TilingTab {
    pub fn show(&mut self, ui: &mut Ui, app: &App, actions: &mut Vec<Action>) {
        let calculator = &app.calculators.tiling;
        heading(ui, &format!("Tilings of a {} x n board", self.form.height));
        self.fields(ui, app);
        if self.asked.as_ref() != Some(&self.form) {
            actions.push(Action::Calculate(Request::Tiling(self.asked.insert(self.form.clone()).clone())));
        }
        let is_current =
            status(ui, calculator, Request::CancelTiling, Some(Request::Tiling(self.form.clone())), actions);
        let Some(answer @ TilingAnswer { question, count, .. }) = &calculator.answer else { return };
        ui.multiply_opacity(if is_current { 1.0 } else { 0.5 });
        card(ui, |ui| {
            let board =
                format!("{} x {}", question.strip().height(), shortened(&grouped(question.length()), 14));
            long_answer(ui, &board, count, "digit", actions);
            note(
                ui,
                question.modulus().map_or("tilings, exactly".to_owned(), |modulus| {
                    format!("tilings, modulo {}", grouped(modulus))
                }),
            );
        });
        self.page = ui.horizontal(|ui| choice(ui, self.page, &PAGES)).inner.unwrap_or(self.page);
        match self.page {
            Page::Draw if question.length_within(question.strip().longest_drawn()).is_none() => {
                note(
                    ui,
                    format!("Tilings are drawn for n up to {}.", grouped(question.strip().longest_drawn())),
                );
            }
            Page::Draw => self.drawing(ui, app, actions),
            Page::Why => reasons(ui, answer, app, actions),
            Page::Check => check(ui, app, actions),
        }
    }

    fn fields(&mut self, ui: &mut Ui, app: &App) {
        let form = &mut self.form;
        let calculator = &app.calculators.tiling;
        field(ui, "Length n", &mut form.length);
        complaint(ui, calculator.error(Field::Length));
        row(ui, "Height", |ui, label| {
            ui.spacing_mut().slider_width = ui.available_width() - 54.0;
            ui.add(Slider::new(&mut form.height, 1..=MAX_HEIGHT)).labelled_by(label.id)
        });
        row(ui, "Pieces", |ui, _| {
            ui.spacing_mut().item_spacing.x = 4.0;
            let Pieces { domino, straight, bent } = &mut form.pieces;
            for (is_used, name, help) in [
                (domino, "I2", "Dominoes"),
                (straight, "I3", "Straight trominoes"),
                (bent, "L3", "Bent trominoes"),
            ] {
                *is_used ^= ui
                    .add(Button::new(name).selected(*is_used))
                    .on_hover_text(format!("{help}, in any rotation"))
                    .clicked();
            }
        });
        complaint(ui, calculator.error(Field::Pieces));
        let ways =
            [(false, "Modulo", "The remainder, for a far larger n"), (true, "Exactly", "The whole number")];
        form.is_exact = row(ui, "Count", |ui, _| choice(ui, form.is_exact, &ways)).unwrap_or(form.is_exact);
        ui.add_enabled_ui(!form.is_exact, |ui| field(ui, "Modulus", &mut form.modulus));
        complaint(ui, calculator.error(Field::Modulus));
        if let Ok(strip) = Strip::new(form.height, form.pieces) {
            let modular = strip.longest_modular().map_or("1,000 digits".to_owned(), grouped);
            note(
                ui,
                format!(
                    "n may reach {modular} under a modulus, {} exactly, and {} in a drawing.",
                    grouped(strip.longest_exact()),
                    grouped(strip.longest_drawn())
                ),
            );
        }
    }

    fn drawing(&mut self, ui: &mut Ui, app: &App, actions: &mut Vec<Action>) {
        let calculator = &app.calculators.drawing;
        let is_current =
            status(ui, calculator, Request::CancelTiling, Some(Request::Draw(Pick::Random)), actions);
        let Some(Drawing { count, tiling, .. }) = &calculator.answer else { return };
        let Some((number, picture)) = tiling else { return note(ui, "This board cannot be tiled.") };
        let mut pick = None;
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.spacing_mut().button_padding.x = 7.0;
            for (name, which) in [
                ("First", Pick::Number(UBig::ONE)),
                ("Previous", Pick::Previous),
                ("Next", Pick::Next),
                ("Last", Pick::Last),
                ("Random", Pick::Random),
            ] {
                pick = ui.button(name).clicked().then_some(which).or(pick.take());
            }
        });
        let typed = field(ui, "Number", &mut self.number);
        if typed.changed() {
            actions.push(Request::DrawNumber(self.number.clone()).into());
        }
        if !typed.has_focus()
            && self.numbered.replace(Arc::clone(picture)).is_none_or(|last| !Arc::ptr_eq(&last, picture))
        {
            self.number = grouped(number);
            // The field above has been drawn with the old one.
            ui.ctx().request_repaint();
        }
        complaint(ui, calculator.error(Field::Index));
        remark(ui, format!("of {}", shortened(&grouped(count), 26)));
        actions.extend(pick.map(|pick| Action::Calculate(Request::Draw(pick))));
        ui.multiply_opacity(if is_current { 1.0 } else { 0.5 });
        figure(ui, 2, picture, app, actions);
    }
}

fn reasons(ui: &mut Ui, answer: &TilingAnswer, app: &App, actions: &mut Vec<Action>) {
    note(ui, &answer.method);
    if answer.question.strip() == Strip::CLASSIC {
        card(ui, |ui| {
            note(
                ui,
                "From n = 0: 1, 1, 3, 10, 23, 62, and then\na(n) = a(n−1) + 2a(n−2) + 6a(n−3) + a(n−4) − a(n−6)",
            );
            ui.spacing_mut().interact_size.y = 14.0;
            for [term, value] in &answer.sum {
                ui.horizontal(|ui| {
                    ui.label(RichText::new(term).monospace().size(11.5).weak());
                    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                        ui.label(RichText::new(value).monospace().size(11.5))
                    });
                });
            }
        });
    }
    (3..).zip(&answer.figures).for_each(|(slot, shown)| figure(ui, slot, shown, app, actions));
}

fn check(ui: &mut Ui, app: &App, actions: &mut Vec<Action>) {
    let calculator = &app.calculators.check;
    note(
        ui,
        "Counts short boards in three independent ways: by laying out every tiling, by a sum over the blocks, and by the recurrence or matrix.",
    );
    if ui.add_enabled(calculator.progress().is_none(), primary_button("Compare the methods")).clicked() {
        actions.push(Action::Calculate(Request::Check));
    }
    status(ui, calculator, Request::CancelTiling, None, actions);
    let Some(checked) = &calculator.answer else { return };
    card(ui, |ui| {
        ui.colored_label(
            if checked.agrees { style::colours().accent } else { style::colours().bad },
            &checked.verdict,
        );
        ui.spacing_mut().interact_size.y = 14.0;
        Grid::new("methods").min_col_width(20.0).show(ui, |ui| {
            for row in &checked.rows {
                row.iter().for_each(|text| drop(ui.small(text)));
                ui.end_row();
            }
        });
    });
}
