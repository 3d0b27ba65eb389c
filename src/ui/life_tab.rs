//! The Life tab: the open board, the form for a new one, and the keys.

use super::commands::TABLE;
use super::new_board::NewBoardForm;
use super::widgets::{complaint, fact, field, heading, note, row};
use crate::life::amount::bytes;
use crate::life::{Edges, Grid, Rule, parse_rule};
use crate::workbench::{Action, Document, State, Stepping};
use egui::{Key, Ui};

const MOST_COMMENTS_SHOWN: usize = 200;

const POINTER_HELP: [(&str, &str); 3] = [
    ("Left drag", "Draw, or erase from a live cell"),
    ("Right drag", "Pan; the middle button too"),
    ("Wheel", "Zoom about the pointer"),
];

#[derive(Default)]
pub struct LifeTab {
    form: NewBoardForm,
    /// The text of the open board's rule, and the rule that it was last set from.
    rule_text: String,
    rule: Option<Rule>,
}

impl LifeTab {
    pub fn show(&mut self, ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
        ui.scope(|ui| {
            if let Some((document, stepping)) = state.document.as_ref().zip(state.stepping.as_ref()) {
                heading(ui, &document.name);
                self.rule_field(ui, stepping.rule, actions);
                describe(ui, document, stepping);
            }
        });
        heading(ui, "New board");
        self.form.show(ui, state, actions);
        ui.add_space(6.0);
        ui.collapsing("Keys and pointer", |ui| {
            TABLE.iter().for_each(|entry| fact(ui, &entry.key_text(ui.ctx()), entry.help));
            POINTER_HELP.iter().for_each(|(gesture, help)| fact(ui, gesture, help));
        });
    }

    fn rule_field(&mut self, ui: &mut Ui, rule: Rule, actions: &mut Vec<Action>) {
        if self.rule.replace(rule) != Some(rule) {
            self.rule_text = rule.to_string();
        }
        let response = field(ui, "Its rule", &mut self.rule_text)
            .on_hover_text("The rule of this board. It can be changed in play");
        let typed = match parse_rule(&self.rule_text) {
            Ok((_, Some(_))) => Err("the grid cannot be changed; make a new board for that".to_owned()),
            parsed => parsed.map(|(rule, _)| rule).map_err(|error| error.to_string()),
        };
        complaint(ui, typed.as_ref().err());
        ui.scope(|ui| {
            if let Some(typed) = typed.ok().filter(|&typed| typed != rule) {
                let entered = response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
                if row(ui, "", |ui, _| ui.button(format!("Change to {typed}")).clicked()) || entered {
                    actions.push(Action::SetRule(typed));
                }
            }
        });
    }
}

fn describe(ui: &mut Ui, document: &Document, stepping: &Stepping) {
    fact(ui, "Size", &document.grid.size_text());
    let edges = match document.grid {
        Grid::Bounded(_, Edges::Torus) => "joined, as a torus",
        Grid::Tube(_, Edges::Torus) => "joined, as a tube",
        Grid::Bounded(_, Edges::Dead) | Grid::Tube(_, Edges::Dead) => "dead",
        Grid::Unbounded => "none",
    };
    fact(ui, "Edges", edges);
    fact(ui, "Memory", &bytes(stepping.bytes));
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
