//! The Tiling tab's form and its answer.
//!
//! It asks again whenever a field changes. The pictures and tables are in the main area: see `tiling_stage`.

use super::calculator::{long_answer, status};
use super::style;
use super::widgets::{card, choice, complaint, field, heading, note, row};
use crate::app::calculators::{Field, Request, TilingForm};
use crate::app::{Action, App};
use crate::base::{grouped, shortened};
use crate::puzzles::tiling::{DEFAULT_MODULUS, MAX_HEIGHT, Pieces, Strip, TilingAnswer};
use egui::{Align2, Button, FontId, Rect, Role, Slider, Ui, WidgetInfo, vec2};

pub struct TilingTab {
    form: TilingForm,
    asked: Option<TilingForm>,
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
        Self { form, asked: None }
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
        let Some(TilingAnswer { question, count, .. }) = &calculator.answer else { return };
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
            *domino ^= piece_button(ui, *domino, "I2", "Dominoes", &[(0, 1), (1, 1)]);
            *straight ^= piece_button(ui, *straight, "I3", "Straight trominoes", &[(0, 1), (1, 1), (2, 1)]);
            *bent ^= piece_button(ui, *bent, "L3", "Bent trominoes", &[(0, 0), (0, 1), (1, 1)]);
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
}

/// A piece's cells over its name. Returns whether it was clicked.
fn piece_button(ui: &mut Ui, is_used: bool, name: &str, help: &str, cells: &[(u8, u8)]) -> bool {
    const SIDE: f32 = 10.0;
    let button = ui.add(Button::new("").selected(is_used).min_size(vec2(48.0, 46.0)));
    button.widget_info(|| WidgetInfo::selected(Role::Button, true, is_used, name));
    let colour = if is_used { style::colours().accent } else { style::colours().quiet };
    let columns = cells.iter().map(|&(x, _)| x + 1).max().unwrap_or(0);
    let corner = button.rect.center_top() + vec2(-SIDE * f32::from(columns) / 2.0, 5.0);
    for &(x, y) in cells {
        ui.painter().rect_filled(
            Rect::from_min_size(corner + SIDE * vec2(x.into(), y.into()), vec2(SIDE - 1.0, SIDE - 1.0)),
            1,
            colour,
        );
    }
    let foot = button.rect.center_bottom() - vec2(0.0, 3.0);
    ui.painter().text(foot, Align2::CENTER_BOTTOM, name, FontId::proportional(12.5), style::colours().text);
    button.on_hover_text(format!("{help}, in any rotation")).clicked()
}
