//! The Life tab: the open board, the form for a new one, and the keys.

use super::commands::TABLE;
use super::new_board::NewBoardForm;
use super::widgets::{fact, heading, note};
use crate::life::amount::{bytes, counted};
use crate::life::{Edges, Grid};
use crate::workbench::{Action, Document, State};
use egui::Ui;

const MOST_COMMENTS_SHOWN: usize = 200;

const POINTER_HELP: [(&str, &str); 3] = [
    ("Left drag", "Draw, or erase from a live cell"),
    ("Right drag", "Pan; the middle button too"),
    ("Wheel", "Zoom about the pointer"),
];

pub fn show(ui: &mut Ui, state: &State, form: &mut NewBoardForm, actions: &mut Vec<Action>) {
    ui.scope(|ui| state.document.as_ref().map(|document| describe(ui, document)));
    heading(ui, "New board");
    form.show(ui, state, actions);
    ui.add_space(6.0);
    ui.collapsing("Keys and pointer", |ui| {
        TABLE.iter().for_each(|entry| fact(ui, &entry.key_text(ui.ctx()), entry.help));
        POINTER_HELP.iter().for_each(|(gesture, help)| fact(ui, gesture, help));
    });
}

fn describe(ui: &mut Ui, document: &Document) {
    let (world, size) = (document.world, document.world.area.size());
    heading(ui, &document.name);
    fact(ui, "Rule", &world.rule.to_string());
    fact(ui, "Size", &size.to_string());
    let edges = match world.grid {
        Grid::Bounded(_, Edges::Torus) => "joined, as a torus",
        Grid::Bounded(_, Edges::Dead) => "dead",
        Grid::Unbounded => "dead, far from the pattern",
    };
    fact(ui, "Edges", edges);
    fact(ui, "Memory", &format!("{} for {}", bytes(document.bytes), counted(size.cells(), "cell")));
    if !document.comments.is_empty() {
        ui.collapsing("Comments", |ui| {
            let lines = document.comments.iter().take(MOST_COMMENTS_SHOWN);
            note(
                ui,
                lines
                    .map(|line| line.split_once(' ').map_or("", |(_, text)| text))
                    .collect::<Vec<_>>()
                    .join("\n"),
            );
        });
    }
}
