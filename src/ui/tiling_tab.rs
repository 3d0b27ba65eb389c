//! The Tiling tab.

use super::widgets::{answer, card, complaint, field, heading, note, shortened};
use crate::life::amount::grouped;
use crate::puzzles::tiling::DEFAULT_MODULUS;
use crate::workbench::{Action, State, TilingAnswer};
use egui::Ui;

pub struct TilingTab {
    length: String,
    asked: bool,
}

impl Default for TilingTab {
    fn default() -> Self {
        Self { length: "30".into(), asked: false }
    }
}

impl TilingTab {
    pub fn show(&mut self, ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
        heading(ui, "Tilings of a 3 x n board");
        note(ui, "The ways to cover the board with straight and L-shaped trominoes, in any rotation.");
        let changed = field(ui, "Length n", &mut self.length).changed();
        complaint(ui, state.tiling.errors[0].as_ref());
        if !std::mem::replace(&mut self.asked, true) || changed {
            actions.push(Action::AskTiling { length: self.length.clone() });
        }

        ui.add_space(4.0);
        if let Some(TilingAnswer { length, count, exact }) = &state.tiling.answer {
            ui.add_enabled_ui(state.tiling.is_current(), |ui| {
                card(ui, |ui| {
                    ui.label(format!("Tilings of 3 x {}", shortened(&grouped(length), 26)));
                    answer(ui, &format!("Modulo {}", grouped(DEFAULT_MODULUS)), &count.to_string());
                    if let Some(exact) = exact.as_ref().filter(|&exact| exact != count) {
                        answer(ui, "Exactly", &exact.to_string());
                    }
                });
            });
        }
        ui.add_space(4.0);
        note(
            ui,
            "From n = 0: 1, 1, 3, 10, 23, 62, and then\na(n) = a(n−1) + 2a(n−2) + 6a(n−3) + a(n−4) − a(n−6).",
        );
    }
}
