//! The dialog for a picture or a recording.
//!
//! It says how large the result will be, or why it would be refused, before a file is chosen.

use super::widgets::{choice, complaint, confirm, note, parsed_field, remark, row};
use crate::app::{Action, App, Export, FileAction, FilePurpose, Scope};
use crate::base::{grouped, parse_within};
use crate::document::{Recording, Sizing};
use crate::formats::Film;
use egui::Ui;

const SCOPES: [(Scope, &str, &str); 3] = [
    (Scope::View, "The view", "What is in view"),
    (Scope::Selection, "The selection", "The selected rectangle"),
    (Scope::Board, "The board", "All of a bounded board, or else all that the life reaches"),
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum SizeBy {
    Usual,
    Scale,
    Side,
}

const SIZES: [(SizeBy, &str, &str); 3] = [
    (SizeBy::Usual, "Automatic", "The view as it is on screen, and anything else in whole pixels a cell"),
    (SizeBy::Scale, "By the cell", "So many pixels for each cell"),
    (SizeBy::Side, "By the side", "So many pixels for the longer side"),
];

pub struct ExportDialog {
    scope: Scope,
    size_by: SizeBy,
    scale: String,
    side: String,
    generations: String,
    every: String,
    rate: String,
    follows: bool,
    is_one_period: bool,
}

impl Default for ExportDialog {
    fn default() -> Self {
        Self {
            scope: Scope::View,
            size_by: SizeBy::Usual,
            scale: "8".into(),
            side: "1,920".into(),
            generations: "120".into(),
            every: "1".into(),
            rate: Recording::USUAL_RATE.to_string(),
            follows: false,
            is_one_period: false,
        }
    }
}

impl ExportDialog {
    pub fn show(&mut self, ui: &mut Ui, is_recording: bool, app: &App, actions: &mut Vec<Action>) {
        ui.heading(if is_recording { "Record" } else { "Export a picture" });
        let what =
            if is_recording { "A GIF or an APNG of a copy of the board, run from here." } else { "A PNG." };
        note(ui, format!("{what} It has the screen's theme, ages, trails, grid and hexagons."));
        self.scope = row(ui, "Of", |ui, _| choice(ui, self.scope, &SCOPES)).unwrap_or(self.scope);
        self.size_by = row(ui, "Size", |ui, _| choice(ui, self.size_by, &SIZES)).unwrap_or(self.size_by);
        let sizing = ui.scope(|ui| match self.size_by {
            SizeBy::Usual => Some(None),
            SizeBy::Scale => parsed_field(ui, "Pixels a cell", &mut self.scale, Sizing::parse_scale)
                .map(|scale| Some(Sizing::Scale(scale))),
            SizeBy::Side => {
                parsed_field(ui, "Pixels", &mut self.side, |text| parse_within(text, 1..=Sizing::MOST_SIDE))
                    .map(|side| Some(Sizing::Side(side)))
            }
        });
        let still = Export::picture(self.scope);
        let export = if is_recording { self.film(ui, still) } else { Some(still) };
        let export = export.zip(sizing.inner).map(|(export, sizing)| Export { sizing, ..export });
        let size = export.map(|export| app.size_of(export)).transpose();
        complaint(ui, size.as_ref().err());
        ui.scope(|ui| {
            if let Ok(Some([width, height])) = size {
                let may_grow = is_recording
                    && self.scope == Scope::Board
                    && (self.follows || !app.document().grid().is_bounded());
                remark(
                    ui,
                    format!(
                        "{} x {} pixels{}",
                        grouped(width),
                        grouped(height),
                        if may_grow { " for the life as it is now" } else { "" }
                    ),
                );
            }
        });
        let action = export
            .filter(|_| size.is_ok())
            .map(|export| FileAction::Choose(FilePurpose::Record(export)).into());
        confirm(ui, "Choose the file…", action, false, actions);
    }

    /// The fields that only a recording has.
    fn film(&mut self, ui: &mut Ui, still: Export) -> Option<Export> {
        let generations =
            parsed_field(ui, "Generations", &mut self.generations, |text| parse_within(text, 1..=u64::MAX));
        let every = parsed_field(ui, "Frame every", &mut self.every, |text| parse_within(text, 1..=u64::MAX));
        let rate =
            parsed_field(ui, "Frames/s", &mut self.rate, |text| parse_within(text, 1..=Film::FASTEST.into()));
        row(ui, "", |ui, _| {
            ui.checkbox(&mut self.is_one_period, "Loop one period").on_hover_text(
                "End after one period of the picture, which has to be within so many generations",
            );
            ui.checkbox(&mut self.follows, "Follow a ship")
                .on_hover_text("Go along with the spaceship that is selected, or else is all of the board");
        });
        let Self { follows, is_one_period, .. } = *self;
        Some(Export {
            generations: generations?,
            every: every?,
            rate: rate? as u16,
            follows,
            is_one_period,
            ..still
        })
    }
}
