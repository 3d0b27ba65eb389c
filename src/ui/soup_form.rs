//! The fields that describe a soup, for a new board and for a selection.
//!
//! The field for the seed always shows the one that was used, so that any soup can be made again.

use super::widgets::{complaint, row, text_box};
use crate::base::{parse_count, parse_density};
use crate::life::Symmetry;
use egui::{ComboBox, Ui};

/// Seeds that are picked for the user are below this, so that they are easy to note down.
const SEEDS: u64 = 1_000_000_000;

pub struct SoupForm {
    density: String,
    pub seed: String,
    pub symmetry: Symmetry,
    /// Whether the seed has been typed since the last soup was made.
    is_seed_typed: bool,
}

impl Default for SoupForm {
    fn default() -> Self {
        Self { density: "35%".into(), seed: "1".into(), symmetry: Symmetry::None, is_seed_typed: false }
    }
}

impl SoupForm {
    /// The seed for a new soup: the one that is `shown` if that has been typed, and otherwise another,
    /// which the field then shows.
    pub fn take_seed(&mut self, shown: u64) -> u64 {
        if std::mem::take(&mut self.is_seed_typed) {
            return shown;
        }
        let seed = (shown % SEEDS + fastrand::u64(1..SEEDS)) % SEEDS;
        self.seed = seed.to_string();
        seed
    }

    /// The density and the seed, if both are good.
    pub fn show(&mut self, ui: &mut Ui) -> Option<(f64, u64)> {
        row(ui, "Density", |ui, label| {
            ui.add(text_box(&mut self.density).id_salt("Density").desired_width(58.0)).labelled_by(label.id);
            let label = ui.weak("Seed");
            self.is_seed_typed |=
                ui.add(text_box(&mut self.seed).id_salt("Seed")).labelled_by(label.id).changed();
        });
        let density = parse_density(&self.density);
        let seed = parse_count(&self.seed);
        complaint(ui, density.as_ref().err());
        complaint(ui, seed.as_ref().err());
        row(ui, "Symmetry", |ui, label| {
            let menu = ComboBox::from_id_salt("symmetry").width(ui.available_width());
            let (_, name) = Symmetry::ALL[self.symmetry as usize];
            let choices = |ui: &mut Ui| {
                for (value, name) in Symmetry::ALL {
                    ui.selectable_value(&mut self.symmetry, value, name);
                }
            };
            menu.selected_text(name).show_ui(ui, choices).response.labelled_by(label.id);
        });
        density.ok().zip(seed.ok())
    }
}
