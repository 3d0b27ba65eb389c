//! A board's name, author, comments and labels, and how its file wants it shown.
//!
//! Each change is a step of undo. The notes are the same in every generation.

use crate::app::prompts::LabelDraft;
use crate::app::{App, Dialog, OpenDocument};
use crate::document::{Speed, with_labels};
use crate::formats::{Comments, Viewing};
use crate::life::Region;
use crate::render::{Pixel, Theme};

/// A click this close to the middle of a label, in points, is on it.
const LABEL_REACH: Pixel = [40.0, 12.0];

/// The range of LifeViewer's zoom that enlarges.
const LABEL_ZOOMS: (f64, f64) = (1.0, 64.0);

#[derive(Clone, Debug, PartialEq)]
pub enum NotesAction {
    Set(Box<Comments>),
    /// Gives the label that is being edited this text. With none, it is removed.
    SetLabel(String),
}

impl App {
    pub(super) fn annotate(&mut self, action: NotesAction) {
        self.prompts.dialog = None;
        let draft = self.prompts.label.take();
        let zoom = self.camera().cell_points().clamp(LABEL_ZOOMS.0, LABEL_ZOOMS.1).round() as u32;
        let edit = move |old: &Comments| match (action, draft) {
            (NotesAction::Set(notes), _) => Ok(*notes),
            (NotesAction::SetLabel(_), None) => Ok(old.clone()),
            (NotesAction::SetLabel(text), Some(LabelDraft { cell, replaces })) => {
                let place =
                    replaces.and_then(|replaced| old.labels().iter().position(|label| *label == replaced));
                match (place, text.trim().is_empty()) {
                    (Some(place), true) => Ok(old.without_label(place)),
                    (Some(place), false) => old.with_label_text(place, &text),
                    (None, true) => Ok(old.clone()),
                    (None, false) => old.with_label(&cell, zoom, &text),
                }
            }
        };
        self.document_mut().edit(|document, _| document.edit_notes(edit), |_, ()| {});
    }

    /// Asks for the text of the label at a pixel, or of a new one there.
    pub(super) fn ask_for_label(&mut self, pixel: Pixel) {
        let camera = self.camera();
        let generation = self.document().generation();
        let hit = self.document().aids.labels.iter().rfind(|label| {
            let middle = camera.pixel_beyond(&label.cell, label.beyond);
            let reach = LABEL_REACH.map(|points| points * camera.canvas().pixels_per_point);
            label.is_shown_at(&generation)
                && (0..2).all(|axis| (middle[axis] - pixel[axis]).abs() <= reach[axis])
        });
        let cell = hit.map_or_else(|| camera.cell_at(pixel), |label| label.cell.clone());
        self.prompts.label = Some(LabelDraft { cell, replaces: hit.cloned() });
        self.prompts.dialog = Some(Dialog::Label);
    }
}

/// Ours that is most like one of LifeViewer's.
fn theme_like(name: &str) -> Option<Theme> {
    let own = match name {
        "Fire" | "Red" | "Yellow" | "Generations" | "MCell" => "Ember",
        "Poison" | "LifeHistory" => "Phosphor",
        "Blues" => "Blueprint",
        "Inverse" | "Day" | "Life32" | "Catagolue" => "Daylight",
        "Book" => "Paper",
        _ => "Night",
    };
    Theme::ALL.into_iter().find(|theme| theme.name == own)
}

impl OpenDocument {
    /// Shows a board as its file asks, after it has been fitted to its `life`.
    pub(in crate::app) fn show_as(&mut self, comments: &Comments, life: &Region) {
        let Viewing { x, y, zoom, step, rate, theme } = comments.viewing();
        let labels = &comments.labels();
        let camera = &mut self.viewport.camera;
        let labelled = with_labels(life, labels, camera.cell_points());
        if labelled != *life {
            camera.fit(&labelled.union(&life.grown(8)));
        }
        if let Some(zoom) = zoom {
            camera.zoom(zoom / camera.cell_points(), camera.middle());
        }
        if x.is_some() || y.is_some() {
            let [x, y] = [x, y].map(|cells| cells.unwrap_or(0.0).clamp(-1e15, 1e15).round() as i64);
            camera.centre_on(&life.middle().shifted((x, y)));
        }
        self.aids.theme = theme.and_then(theme_like);
        self.set_controls(|controls| {
            controls.step =
                step.filter(|&step| step > 1).map_or(controls.step, |step| controls.step.of(step, 1));
            controls.speed = rate.map_or(controls.speed, Speed::nearest_to);
        });
    }
}
