//! The Life tab: the open board, and the form for a new one.
//!
//! The field for the open board's rule follows the board, except while the user is typing another into it.

use super::commands::Command;
use super::new_board::NewBoardForm;
use super::rule_field::rule_field;
use super::style;
use super::widgets::{fact, heading, note, row, sentence};
use crate::app::{Action, App, EditAction};
use crate::base::{bytes, shortened};
use crate::document::{About, DocumentView, Opened};
use crate::life::{Edges, Grid, Resolved, Rule};
use egui::{Align, Label, Layout, RichText, Ui};

/// More lines of comments than this are laid out only as they are scrolled to, and are not wrapped.
const MOST_WRAPPED_COMMENTS: usize = 200;

#[derive(Default)]
pub struct LifeTab {
    form: NewBoardForm,
    /// The text of the open board's rule, and the rule that it was last set from.
    rule_text: String,
    rule: Option<(Rule, Grid)>,
}

impl LifeTab {
    pub fn show(&mut self, ui: &mut Ui, app: &App, actions: &mut Vec<Action>) {
        ui.scope(|ui| {
            if let Some(view) = app.view() {
                heading(ui, &view.name);
                self.change_rule(ui, &view.rule, view.opened.grid, actions);
                if view.rule.is_hexagonal() {
                    row(ui, "", |ui, _| Command::Hexagons.checkbox(ui, app, actions));
                }
                describe(ui, view);
            }
        });
        ui.separator();
        ui.horizontal(|ui| {
            ui.heading("New board");
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                Command::OpenClipboard.button(ui, actions)
            });
        });
        self.form.show(ui, app, actions);
    }

    /// A rule without a suffix keeps the grid.
    fn change_rule(&mut self, ui: &mut Ui, rule: &Rule, grid: Grid, actions: &mut Vec<Action>) {
        if self.rule.replace((rule.clone(), grid)) != Some((rule.clone(), grid)) {
            self.rule_text = rule.to_string();
        }
        let typed = rule_field(ui, "Its rule", &mut self.rule_text);
        ui.scope(|ui| {
            let (action, spelling) = match typed.rule {
                Some(Resolved { rule, grid: Some(other), .. }) if other != grid => {
                    (Action::Edit(EditAction::Regrid(rule.clone(), other)), format!("{rule}{other}"))
                }
                Some(Resolved { rule: other, .. }) if other != *rule => {
                    (Action::Edit(EditAction::SetRule(other.clone())), other.to_string())
                }
                _ => return,
            };
            if ui.button(format!("Change to {}", shortened(&spelling, 24))).clicked() || typed.is_chosen {
                actions.push(action);
            }
        });
    }
}

fn describe(ui: &mut Ui, view: &DocumentView) {
    let Opened { about, grid, .. } = &*view.opened;
    let About { comments, warnings, soup, .. } = &**about;
    for warning in warnings {
        ui.add(
            Label::new(RichText::new(sentence(&warning.to_string())).small().color(style::colours().amber))
                .wrap(),
        );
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
    if let Some(soup) = soup {
        fact(ui, "Soup", &format!("{}%, seed {}", (1e4 * soup.density()).round() / 100.0, soup.seed));
    }
    fact(ui, "Memory", &bytes(view.engine.bytes));
    if comments.remarks().next().is_some() {
        ui.collapsing("Comments", |ui| show_comments(ui, &comments.remarks().collect::<Vec<_>>()));
    }
}

fn show_comments(ui: &mut Ui, lines: &[&str]) {
    if lines.len() <= MOST_WRAPPED_COMMENTS {
        return note(ui, lines.join("\n"));
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    let height = ui.text_style_height(&egui::TextStyle::Small);
    egui::ScrollArea::both().max_height(24.0 * height).min_scrolled_height(24.0 * height).show_rows(
        ui,
        height,
        lines.len(),
        |ui, shown| {
            for line in &lines[shown] {
                ui.add(Label::new(RichText::new(*line).small().weak()).extend());
            }
        },
    );
}
