//! The form for a new board.
//!
//! Its buttons are enabled only while the form is right, and each field says what is wrong with it.

use super::grid_chooser::GridChooser;

use super::soup_form::SoupForm;
use super::widgets::{note, parsed_field, primary_button, row};
use crate::app::{Action, App, EditAction, FileAction};
use crate::base::bytes;
use crate::document::Recipe;
use crate::life::{Resolved, Size, Soup, Symmetry, World, parse_size};
use egui::{Align, Button, Layout, Ui, UiBuilder, vec2};

const PRESETS: [(&str, u64); 4] = [("1K", 1024), ("4K", 4096), ("16K", 16_384), ("64K", 65_536)];

pub struct NewBoardForm {
    size: String,
    grid: GridChooser,

    soup: SoupForm,
}

impl Default for NewBoardForm {
    fn default() -> Self {
        Self { size: Size::square(4096).to_string(), grid: GridChooser::default(), soup: SoupForm::default() }
    }
}

impl NewBoardForm {
    /// `rule` is what the tab's one field for a rule has, if that is right.
    pub fn show(&mut self, ui: &mut Ui, rule: Option<Resolved>, app: &App, actions: &mut Vec<Action>) {
        // The buttons come first, so that they are in sight in a low window and stay put as the fields grow.
        let (_, top) = ui.allocate_space(vec2(ui.available_width(), ui.spacing().interact_size.y));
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

        let soup = self.soup.show(ui);

        let (rule, suffix) =
            (rule.as_ref().map(|found| found.rule.clone()), rule.and_then(|found| found.grid));
        if let Some(grid) = suffix {
            note(ui, format!("The rule's suffix sets the edges, and the size: {}.", grid.size_text()));
        }
        let grid = suffix.or(chosen);
        let world = rule
            .zip(grid)
            .map(|(rule, grid)| World::new(rule, grid))
            .filter(|world| world.grid.is_bounded() || size.is_some());
        let patch = size.filter(|_| grid.is_some_and(|grid| !grid.is_bounded()));

        let mut top = ui.new_child(
            UiBuilder::new().id_salt("buttons").max_rect(top).layout(Layout::left_to_right(Align::Center)),
        );
        self.buttons(&mut top, world.as_ref().filter(|_| !app.document().is_busy()), patch, soup, actions);
        if let Some((world, view)) = world.zip(app.view()) {
            let needed = view
                .engine
                .factory
                .bytes_for(&world, world.grid.room(patch.unwrap_or(world.area.size()).centred()));
            note(ui, format!("It gets the rule above. A soup needs {} of memory.", bytes(needed)));
        }
    }

    /// There is no `world` while the form is wrong or the board is busy.
    fn buttons(
        &mut self,
        ui: &mut Ui,
        world: Option<&World>,
        patch: Option<Size>,
        soup: Option<(f64, u64)>,
        actions: &mut Vec<Action>,
    ) {
        let mut make = |soup: Option<Soup>, symmetry: Symmetry| {
            let rule = world.map(|world| Resolved::new(world.rule.clone(), Some(world.grid)));
            actions.push(
                FileAction::NewBoard(Box::new(Recipe { rule, soup, patch, symmetry, ..Recipe::default() }))
                    .into(),
            );
        };
        let new = ui.add_enabled(world.is_some() && soup.is_some(), primary_button("New soup"));
        if new.on_hover_text("With a new seed, unless you have typed one").clicked() {
            make(
                soup.and_then(|(density, seed)| Soup::new(density, self.soup.take_seed(seed))),
                self.soup.symmetry,
            );
        }
        if ui.add_enabled(world.is_some(), Button::new("Empty")).clicked() {
            make(Some(Soup::EMPTY), Symmetry::None);
        }
        let same = ui.add_enabled(world.is_some(), Button::new("Same cells"));
        if same.on_hover_text("The cells of the open board, on this grid and under this rule").clicked() {
            actions.extend(world.map(|world| EditAction::Regrid(world.rule.clone(), world.grid).into()));
        }
    }
}
