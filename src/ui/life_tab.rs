//! The Life tab: the open board, the form for a new one, and the keys.

use super::commands::Command;
use super::new_board::NewBoardForm;
use super::rule_field::rule_field;
use super::style;
use super::widgets::{fact, heading, note, row, sentence};
use crate::life::amount::{bytes, shortened};
use crate::life::rule::Neighbourhood;
use crate::life::{Edges, Grid, Rule};
use crate::workbench::{Action, Document, State, Stepping};
use egui::{Align, Label, Layout, RichText, Ui};

const MOST_COMMENTS_SHOWN: usize = 200;

#[derive(Default)]
pub struct LifeTab {
    form: NewBoardForm,
    /// The text of the open board's rule, and the rule that it was last set from.
    rule_text: String,
    rule: Option<(Rule, Grid)>,
}

impl LifeTab {
    pub fn show(&mut self, ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
        ui.scope(|ui| {
            if let Some((document, stepping)) = state.document.as_ref().zip(state.stepping.as_ref()) {
                heading(ui, &document.name);
                self.change_rule(ui, stepping.rule, document.grid, actions);
                if stepping.rule.neighbourhood() == Neighbourhood::Hexagonal {
                    row(ui, "", |ui, _| Command::Hexagons.checkbox(ui, state, actions));
                }
                describe(ui, document, stepping);
            }
        });
        ui.separator();
        ui.horizontal(|ui| {
            ui.heading("New board");
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                Command::OpenClipboard.button(ui, actions)
            });
        });
        self.form.show(ui, state, actions);
    }

    /// A rule without a suffix keeps the grid.
    fn change_rule(&mut self, ui: &mut Ui, rule: Rule, grid: Grid, actions: &mut Vec<Action>) {
        if self.rule.replace((rule, grid)) != Some((rule, grid)) {
            self.rule_text = rule.to_string();
        }
        let typed = rule_field(ui, "Its rule", &mut self.rule_text);
        ui.scope(|ui| {
            let (action, spelling) = match typed.rule {
                Some((rule, Some(other))) if other != grid => {
                    (Action::Regrid(rule, other), format!("{rule}{other}"))
                }
                Some((other, _)) if other != rule => (Action::SetRule(other), other.to_string()),
                _ => return,
            };
            if ui.button(format!("Change to {}", shortened(&spelling, 24))).clicked() || typed.is_chosen {
                actions.push(action);
            }
        });
    }
}

fn describe(ui: &mut Ui, Document { grid, comments, warnings, .. }: &Document, stepping: &Stepping) {
    for warning in warnings {
        ui.add(Label::new(RichText::new(sentence(warning)).small().color(style::colours().amber)).wrap());
    }
    for (name, text) in [("Name", comments.name()), ("Author", comments.author())] {
        text.into_iter().for_each(|text| fact(ui, name, text));
    }
    if *grid != Grid::Unbounded {
        fact(ui, "Size", &grid.size_text());
    }
    match grid.edges() {
        Edges::Shifted(..) | Edges::Klein { .. } => fact(ui, "Grid", &format!("{} ({grid})", grid.kind())),
        _ => fact(ui, "Grid", grid.kind()),
    }
    fact(ui, "Memory", &bytes(stepping.bytes));
    let remarks: Vec<&str> = comments.remarks().take(MOST_COMMENTS_SHOWN).collect();
    if !remarks.is_empty() {
        ui.collapsing("Comments", |ui| note(ui, remarks.join("\n")));
    }
}
