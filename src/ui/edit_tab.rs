//! The Cells tab: what can be done with a selection.
//!
//! Its buttons are commands of the table. Only the form for a random fill is its own.

use super::commands::{Command, button_grid};
use super::soup_form::SoupForm;
use super::widgets::{heading, note, row};
use crate::app::{Action, App, BuildAction, EditAction};
use crate::base::parse_count;
use crate::life::Symmetry;
use egui::{ComboBox, Ui};

#[derive(Default)]
pub struct EditTab {
    soup: SoupForm,
    /// The seed that the text was last set from. Each fill moves it on.
    shown_seed: Option<u64>,
}

impl EditTab {
    pub fn show(&mut self, ui: &mut Ui, app: &App, actions: &mut Vec<Action>) {
        use Command::*;
        heading(ui, "Selection");
        match &app.editor().selection {
            Some(area) => note(ui, format!("{} cells, from ({}).", area.size_text(), area.corner().brief())),
            None => note(ui, "Drag one out with the Select tool."),
        }
        button_grid(
            ui,
            &[&[SelectAll, Deselect], &[Shrink, Find], &[SaveSelection, Keep], &[Cut, Copy, Paste]],
            app,
            actions,
        );
        heading(ui, "Change");
        button_grid(
            ui,
            &[
                &[ClearInside, ClearOutside],
                &[FlipAcross, FlipDown],
                &[Anticlockwise, Clockwise],
                &[Advance, AdvanceOutside],
                &[Undo, Redo],
            ],
            app,
            actions,
        );
        symmetry(ui, app, actions);
        heading(ui, "Fill");
        let (density, seed, _) = app.editor().fill;
        if self.shown_seed.replace(seed) != Some(seed) && parse_count(&self.soup.seed) != Ok(seed) {
            self.soup.seed = seed.to_string();
        }
        let (density, seed) = self.soup.show(ui).unwrap_or((density, seed));
        if (density, seed, self.soup.symmetry) != app.editor().fill {
            actions.push(Action::Edit(EditAction::SetFill(density, seed, self.soup.symmetry)));
        }
        button_grid(ui, &[&[RandomFill, Invert]], app, actions);
    }
}

fn symmetry(ui: &mut Ui, app: &App, actions: &mut Vec<Action>) {
    let own = app.document().aids.symmetry.as_ref().map_or(Symmetry::None, |(symmetry, _)| *symmetry);
    row(ui, "Draw with", |ui, label| {
        let name = |symmetry: Symmetry| {
            if symmetry == Symmetry::None { "No symmetry" } else { Symmetry::ALL[symmetry as usize].1 }
        };
        let choices = |ui: &mut Ui| {
            for (symmetry, _) in Symmetry::ALL {
                let item = ui.selectable_label(symmetry == own, name(symmetry));
                actions.extend(item.clicked().then_some(BuildAction::SetSymmetry(symmetry).into()));
            }
        };
        let menu = ComboBox::from_id_salt("drawing").width(ui.available_width()).selected_text(name(own));
        menu.show_ui(ui, choices)
            .response
            .labelled_by(label.id)
            .on_hover_text("About the middle of the selection, or else of the view");
    });
}
