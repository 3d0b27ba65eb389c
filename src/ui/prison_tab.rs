//! The Prison tab.
//!
//! It asks again whenever a field changes, and shows the last answer until the new one is there.

use super::calculator::{long_answer, status, table};
use super::figure::figure;
use super::style;
use super::widgets::{
    LONGEST_TYPED, card, complaint, fact, field, heading, note, row, text_box, two_columns,
};
use crate::app::calculators::{Field, PrisonForm, Request};
use crate::app::{Action, App};
use crate::base::{counted, grouped, shortened};
use crate::puzzles::prison::{CELLS_SHOWN, MAX_CELLS, PrisonAnswer, Row};
use egui::{DragValue, Event, Id, Role, Sense, Ui, WidgetInfo, vec2};

const CELLS_IN_A_LINE: usize = 16;

pub struct PrisonTab {
    form: PrisonForm,
    /// What was last asked, and the last good row.
    asked: Option<PrisonForm>,
    row: Option<Row>,
    cells_field: Option<Id>,
}

impl Default for PrisonTab {
    fn default() -> Self {
        let form = PrisonForm { cells: "01011001".into(), days: "1,000,000,000".into(), first_shown: 0 };
        Self { row: form.cells.parse().ok(), form, asked: None, cells_field: None }
    }
}

impl PrisonTab {
    pub fn show(&mut self, ui: &mut Ui, app: &App, actions: &mut Vec<Action>) {
        let calculator = &app.calculators.prison;
        heading(ui, "Prison cells after N days");
        note(
            ui,
            "Each day an inner cell becomes occupied if its two neighbours were equal, and vacant otherwise. The end cells become vacant. Click a cell to toggle it.",
        );
        ui.scope(|ui| self.cells(ui));
        complaint(ui, calculator.error(Field::Cells));
        ui.scope(|ui| self.width(ui));
        field(ui, "Days", &mut self.form.days);
        complaint(ui, calculator.error(Field::Days));
        if self.asked.as_ref() != Some(&self.form) {
            self.row = self.form.cells.parse().ok().or(self.row.take());
            actions.push(Action::Calculate(Request::Prison(self.asked.insert(self.form.clone()).clone())));
        }
        let again = calculator.was_cancelled().then(|| Request::Prison(self.form.clone()));
        let is_current = status(ui, calculator, Request::CancelPrison, again, actions);
        let Some(PrisonAnswer { days, cells, cycle, explanation, .. }) = &calculator.answer else {
            return;
        };
        ui.multiply_opacity(if is_current { 1.0 } else { 0.5 });
        card(ui, |ui| {
            long_answer(ui, &format!("On day {}", shortened(&grouped(days), 14)), cells, "cell", actions);
            if let Some(cycle) = cycle {
                fact(ui, "Lead-in", &counted(cycle.lead_in, "day"));
                fact(ui, "Period", &counted(cycle.period, "day"));
            }
            note(ui, explanation);
        });
    }

    /// The row as squares and as text. Text that is too long for a field is kept out of it.
    fn cells(&mut self, ui: &mut Ui) {
        if let Some(row) = &self.row
            && let Some(index) = ui.scope(|ui| squares(ui, row, self.form.first_shown)).inner
        {
            self.form.cells = row.toggled(index).to_string();
        }
        if self.cells_field.is_some_and(|id| ui.memory(|memory| memory.has_focus(id))) {
            let is_long =
                |event: &mut Event| matches!(event, Event::Paste(text) if text.len() > LONGEST_TYPED / 4);
            if let Some(Event::Paste(text)) =
                ui.input_mut(|input| input.events.extract_if(.., is_long).last())
            {
                self.form.cells = text;
            }
        }
        // Half of the field's room is kept free, so that no paste is ever cut short.
        let is_long = self.form.cells.len() > LONGEST_TYPED / 2;
        let mut stand_in = String::new();
        let cells = row(ui, "Cells", |ui, label| {
            let text = text_box(if is_long { &mut stand_in } else { &mut self.form.cells });
            ui.add(text.id_salt("Cells").hint_text(if is_long { "Too long to show" } else { "" }))
                .labelled_by(label.id)
        });
        self.cells_field = Some(cells.id);
        if !stand_in.is_empty() {
            self.form.cells = stand_in;
        }
    }

    fn width(&mut self, ui: &mut Ui) {
        let Some(cells) = &self.row else { return };
        let mut width = cells.width();
        row(ui, "Width", |ui, label| {
            // Tight enough for seven digits.
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.spacing_mut().button_padding.x = 6.0;
            if ui
                .add(DragValue::new(&mut width).range(1..=MAX_CELLS).update_while_editing(false))
                .labelled_by(label.id)
                .changed()
            {
                self.form.cells =
                    cells.to_string().chars().chain(std::iter::repeat('0')).take(width).collect();
            }
            if ui.button("Random").clicked() {
                self.form.cells = (0..width).map(|_| fastrand::digit(2)).collect();
            }
            if ui.button("Clear").clicked() {
                self.form.cells = "0".repeat(width);
            }
        });
        let last = cells.width().saturating_sub(CELLS_SHOWN);
        let mut first = self.form.first_shown.min(last) + 1;
        if last > 0 {
            row(ui, "Draw from", |ui, label| {
                ui.add(DragValue::new(&mut first).range(1..=last + 1).prefix("cell ")).labelled_by(label.id)
            });
        }
        self.form.first_shown = first - 1;
    }
}

/// The main area: the days, and how the jump follows from them.
pub fn stage(ui: &mut Ui, app: &App, actions: &mut Vec<Action>) {
    let calculator = &app.calculators.prison;
    let Some(answer) = &calculator.answer else { return };
    ui.multiply_opacity(if calculator.is_current || calculator.progress().is_some() { 1.0 } else { 0.5 });
    two_columns(ui, |ui, column| {
        answer.figures.get(column).into_iter().for_each(|shown| figure(ui, column, shown, app, actions));
        match column {
            0 => table(ui, "The jump", ["sum", "meaning"], &answer.arithmetic),
            _ => table(ui, "The first days", ["day", "cells"], &answer.table),
        }
    });
}

/// Draws some of a row as squares, and returns the one that was clicked.
fn squares(ui: &mut Ui, row: &Row, first: usize) -> Option<usize> {
    let shown: Vec<usize> = (first..row.width()).take(CELLS_SHOWN).collect();
    let side = (ui.available_width() / shown.len().clamp(8, CELLS_IN_A_LINE) as f32).floor().min(36.0);
    let mut clicked = None;
    ui.spacing_mut().item_spacing = vec2(0.0, 0.0);
    ui.spacing_mut().interact_size.y = side;
    for line in shown.chunks(CELLS_IN_A_LINE) {
        ui.horizontal(|ui| {
            for &index in line {
                let (square, response) = ui.allocate_exact_size(vec2(side, side), Sense::click());
                let is_occupied = row.is_occupied(index);
                let name = format!("Cell {}", grouped(index + 1));
                let colour = if is_occupied { style::colours().accent } else { style::colours().line };
                ui.painter().rect_filled(square.shrink(side / 16.0), side / 8.0, colour);
                response.widget_info(|| WidgetInfo::selected(Role::CheckBox, true, is_occupied, &name));
                if response.on_hover_text(name).on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
                    clicked = Some(index);
                }
            }
        });
    }
    clicked
}
