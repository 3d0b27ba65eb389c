//! The Prison tab.

use super::style;
use super::widgets::{answer, card, complaint, field, heading, note, shortened};
use crate::life::amount::grouped;
use crate::puzzles::prison::Row;
use crate::workbench::{Action, PrisonAnswer, State};
use egui::{Role, Sense, Ui, WidgetInfo, vec2};

/// Wider rows are shown as digits only.
const MOST_CELLS_DRAWN: usize = 40;

pub struct PrisonTab {
    cells: String,
    days: String,
    asked: bool,
}

impl Default for PrisonTab {
    fn default() -> Self {
        Self { cells: "01011001".into(), days: "1,000,000,000".into(), asked: false }
    }
}

impl PrisonTab {
    pub fn show(&mut self, ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
        heading(ui, "Prison cells after N days");
        note(
            ui,
            "Each day an inner cell becomes occupied if its two neighbours were equal, and vacant otherwise. The end cells become vacant. Click a cell to toggle it.",
        );
        let short_row =
            (self.cells.len() <= 4 * MOST_CELLS_DRAWN).then(|| self.cells.parse::<Row>().ok()).flatten();
        let toggled = ui
            .scope(|ui| {
                short_row.and_then(|row| draw_row(ui, &row, Sense::click()).map(|index| row.toggled(index)))
            })
            .inner;
        let mut changed = toggled.map(|row| self.cells = row.to_string()).is_some();
        changed |= field(ui, "Cells", &mut self.cells).changed();
        complaint(ui, state.prison.errors[0].as_ref());
        changed |= field(ui, "Days", &mut self.days).changed();
        complaint(ui, state.prison.errors[1].as_ref());
        if !std::mem::replace(&mut self.asked, true) || changed {
            actions.push(Action::AskPrison { cells: self.cells.clone(), days: self.days.clone() });
        }

        ui.add_space(4.0);
        if let Some(PrisonAnswer { days, outcome }) = &state.prison.answer {
            ui.add_enabled_ui(state.prison.is_current(), |ui| {
                card(ui, |ui| {
                    answer(
                        ui,
                        &format!("On day {}", shortened(&grouped(days), 16)),
                        &outcome.row.to_string(),
                    );
                    draw_row(ui, &outcome.row, Sense::hover());
                    note(ui, outcome.explain(days));
                });
            });
        }
    }
}

/// Draws a row as squares, and returns the one that was clicked.
fn draw_row(ui: &mut Ui, row: &Row, sense: Sense) -> Option<usize> {
    if row.width() > MOST_CELLS_DRAWN {
        return None;
    }
    let side = (ui.available_width() / row.width() as f32).min(36.0);
    let mut clicked = None;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        for (index, occupied) in row.cells().enumerate() {
            let (square, response) = ui.allocate_exact_size(vec2(side - 0.05, side.max(18.0)), sense);
            let colour = if occupied { style::colours().accent } else { style::colours().line };
            ui.painter().rect_filled(square.shrink(side / 16.0), side / 8.0, colour);
            if sense.senses_click() {
                response.widget_info(|| {
                    WidgetInfo::selected(Role::CheckBox, true, occupied, format!("Cell {}", index + 1))
                });
                clicked = clicked
                    .or(response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked().then_some(index));
            }
        }
    });
    clicked
}
