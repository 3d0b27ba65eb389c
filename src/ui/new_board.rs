//! The form for a new board.

use super::grid_chooser::GridChooser;
use super::rule_field::rule_field;
use super::soup_form::SoupForm;
use super::widgets::{note, parsed_field, primary_button, row};
use crate::life::amount::bytes;
use crate::life::{Rule, Size, Soup, World};
use crate::workbench::numbers::parse_size;
use crate::workbench::{Action, Recipe, State};
use egui::{Button, Ui};

const PRESETS: [(&str, u64); 4] = [("1K", 1024), ("4K", 4096), ("16K", 16_384), ("64K", 65_536)];

pub struct NewBoardForm {
    size: String,
    grid: GridChooser,
    rule: String,
    soup: SoupForm,
}

impl Default for NewBoardForm {
    fn default() -> Self {
        Self {
            size: Size::square(4096).to_string(),
            grid: GridChooser::default(),
            rule: Rule::LIFE.to_string(),
            soup: SoupForm::default(),
        }
    }
}

impl NewBoardForm {
    pub fn show(&mut self, ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
        let size = parsed_field(ui, "Size", &mut self.size, parse_size);
        row(ui, "", |ui, _| {
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.spacing_mut().button_padding.x = 6.0;
            for (name, preset) in PRESETS.map(|(name, side)| (name, Size::square(side))) {
                if ui
                    .add(Button::new(name).selected(size == Some(preset)))
                    .on_hover_text(preset.to_string())
                    .clicked()
                {
                    self.size = preset.to_string();
                }
            }
        });
        let chosen = self.grid.show(ui, size);
        let rule = rule_field(ui, "Rule", &mut self.rule).rule;
        let soup = self.soup.show(ui).and_then(|(density, seed)| Soup::new(density, seed));

        let (rule, suffix) = (rule.map(|(rule, _)| rule), rule.and_then(|(_, suffix)| suffix));
        if let Some(grid) = suffix {
            note(ui, format!("The rule's suffix sets the edges, and the size: {}.", grid.size_text()));
        }
        let grid = suffix.or(chosen);
        let world = rule
            .zip(grid)
            .map(|(rule, grid)| World::new(rule, grid))
            .filter(|world| world.grid.is_bounded() || size.is_some());
        let patch = size.filter(|_| grid.is_some_and(|grid| !grid.is_bounded()));

        ui.horizontal(|ui| {
            let mut offer = |button: Button<'_>, soup: Option<Soup>| {
                let ready = world.filter(|_| soup.is_some() && state.jobs.is_empty());
                if ui.add_enabled(ready.is_some(), button).clicked() {
                    let rule = ready.map(|world| (world.rule, Some(world.grid)));
                    actions.push(Action::NewBoard(Box::new(Recipe {
                        rule,
                        soup,
                        patch,
                        symmetry: self.soup.symmetry,
                        ..Recipe::default()
                    })));
                }
            };
            offer(primary_button("New soup"), soup);
            offer(Button::new("Empty"), Some(Soup::EMPTY));
            let ready = world.filter(|_| state.jobs.is_empty());
            let same = ui.add_enabled(ready.is_some(), Button::new("Same cells"));
            if same.on_hover_text("The cells of the open board, on this grid and under this rule").clicked() {
                actions.extend(ready.map(|world| Action::Regrid(world.rule, world.grid)));
            }
        });
        if let Some((world, stepping)) = world.zip(state.stepping.as_ref()) {
            let needed = stepping
                .machine
                .bytes_for(&world, world.grid.room(patch.unwrap_or(world.area.size()).centred()));
            note(ui, format!("A soup needs {} of memory.", bytes(needed)));
        }
    }
}
