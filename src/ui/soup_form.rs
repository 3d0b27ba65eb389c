//! The fields that describe a soup, for a new board and for a selection.

use super::widgets::{complaint, row, text_box};
use crate::life::Symmetry;
use crate::workbench::numbers::{parse_count, parse_density};
use egui::{ComboBox, Ui};

pub struct SoupForm {
    density: String,
    pub seed: String,
    pub symmetry: Symmetry,
}

impl Default for SoupForm {
    fn default() -> Self {
        Self { density: "35%".into(), seed: "1".into(), symmetry: Symmetry::None }
    }
}

impl SoupForm {
    /// The density and the seed, if both are good.
    pub fn show(&mut self, ui: &mut Ui) -> Option<(f64, u64)> {
        row(ui, "Density", |ui, label| {
            ui.add(text_box(&mut self.density).id_salt("Density").desired_width(58.0)).labelled_by(label.id);
            let label = ui.weak("Seed");
            ui.add(text_box(&mut self.seed).id_salt("Seed")).labelled_by(label.id);
        });
        let (density, seed) = (parse_density(&self.density), parse_count(&self.seed));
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
