//! The Life tab: the open board, and the form for a new one.
//!
//! The one field for a rule follows the board, except while the user is typing another into it. A new board takes
//! what it has.

use super::commands::Command;
use super::new_board::NewBoardForm;
use super::rule_field::rule_field;
use super::widgets::{fact, note, row, sentence};
use super::{neighbourhood, style};
use crate::app::{Action, App, EditAction};
use crate::base::shortened;
use crate::document::{DocumentView, Opened};
use crate::engine::EngineKind;
use crate::formats::Provenance;
use crate::life::rule::Lattice;
use crate::life::{Edges, Grid, Resolved, Restating, Rule};
use crate::render::Palette;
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
        let rule = ui.scope(|ui| {
            let view = app.view()?;
            ui.horizontal(|ui| {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    Command::Notes.button(ui, actions);
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        ui.add(Label::new(RichText::new(&view.name).heading()).truncate())
                    });
                });
            });
            view.opened.about.caption.into_iter().for_each(|caption| note(ui, format!("{caption}.")));
            let rule = self.change_rule(ui, &view.rule, view.opened.grid, app, actions);
            explain(ui, rule.as_ref().map_or(&view.rule, |typed| &typed.rule));
            switches(ui, &view.rule, app, actions);
            describe(ui, view, app, actions);
            rule
        });
        ui.separator();
        ui.horizontal(|ui| {
            ui.heading("New board");
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                Command::OpenClipboard.button(ui, actions)
            });
        });
        self.form.show(ui, rule.inner.map(Resolved::without_alias), app, actions);
    }

    /// Returns what is in the field. A rule without a suffix keeps the grid.
    fn change_rule(
        &mut self,
        ui: &mut Ui,
        rule: &Rule,
        grid: Grid,
        app: &App,
        actions: &mut Vec<Action>,
    ) -> Option<Resolved> {
        if self.rule.replace((rule.clone(), grid)) != Some((rule.clone(), grid)) {
            self.rule_text = rule.to_string();
        }
        let typed = rule_field(ui, "Rule", &mut self.rule_text, app);
        ui.scope(|ui| {
            let (action, spelling) = match typed.rule.clone() {
                Some(Resolved { rule, grid: Some(other), .. }) if other != grid => {
                    (Action::Edit(EditAction::Regrid(rule.clone(), other)), format!("{rule}{other}"))
                }
                Some(Resolved { rule: other, .. }) if other != *rule => {
                    (Action::Edit(EditAction::SetRule(other.clone())), other.to_string())
                }
                _ => return,
            };
            let label = match spelling == rule.to_string() {
                true => "Load its file again".to_owned(),
                false => format!("Change to {}", shortened(&spelling, 24)),
            };
            if ui.button(label).clicked() || typed.is_chosen {
                actions.push(action);
            }
        });
        typed.rule
    }
}

fn explain(ui: &mut Ui, rule: &Rule) {
    ui.horizontal_top(|ui| {
        neighbourhood::show(ui, rule);
        ui.vertical(|ui| note(ui, rule.in_words()));
    });
}

/// Those that this rule has a use for.
fn switches(ui: &mut Ui, rule: &Rule, app: &App, actions: &mut Vec<Action>) {
    let switches = [
        (Command::Counts, rule.neighbours().is_some()),
        (Command::Hexagons, rule.lattice() != Lattice::Squares),
        (Command::Icons, Palette::has_icons(rule)),
    ];
    ui.horizontal_wrapped(|ui| {
        switches
            .into_iter()
            .filter(|&(_, applies)| applies)
            .for_each(|(command, _)| command.checkbox(ui, app, actions));
        if Restating::without_trails(rule).is_some() {
            Command::ClearHistory.button(ui, actions);
        }
    });
}

fn describe(ui: &mut Ui, view: &DocumentView, app: &App, actions: &mut Vec<Action>) {
    let Opened { about, grid, .. } = &*view.opened;
    let comments = &view.timeline.notes;
    for warning in &about.warnings {
        ui.add(
            Label::new(RichText::new(sentence(&warning.to_string())).small().color(style::colours().amber))
                .wrap(),
        );
    }
    for (name, text) in [("Name", comments.name()), ("Author", comments.author())] {
        text.into_iter().for_each(|text| fact(ui, name, text));
    }
    let shape = match grid.edges() {
        _ if *grid == Grid::Unbounded => sentence(grid.kind()),
        Edges::Shifted(..) | Edges::Klein { .. } => format!("{} ({grid})", sentence(grid.kind())),
        _ => format!("{} {}", grid.size_text(), grid.kind()),
    };
    fact(ui, "Grid", &shape);
    origin(ui, view, app, actions);
    if comments.remarks().next().is_some() {
        ui.collapsing("Comments", |ui| show_comments(ui, &comments.remarks().collect::<Vec<_>>()));
    }
}

/// How the board was made, and how to make it again.
fn origin(ui: &mut Ui, view: &DocumentView, app: &App, actions: &mut Vec<Action>) {
    let about = &view.opened.about;
    let start = match about.provenance.origin().map_or(about.soup, |origin| origin.soup) {
        Some(soup) if soup.level > 0 => format!("Soup of {}, seed {}", soup.percentage(), soup.seed),
        Some(_) => "An empty board".to_owned(),
        None if about.provenance.origin().is_some() => "The opening scene".to_owned(),
        None => "A pattern".to_owned(),
    };
    fact(ui, "Start", &start);
    let count = app.document().count().filter(|count| count.generation == view.generation);
    let checksum = match count.map(|count| count.checksum) {
        _ if !app.document().playback.is_paused() => "Pause to see it".to_owned(),
        Some(Some(checksum)) => format!("{checksum:016x}"),
        Some(None) if view.engine.factory.kind() == EngineKind::HashLife => "Too much to list".to_owned(),
        _ => "…".to_owned(),
    };
    fact(ui, "Checksum", &checksum);
    row(ui, "Again", |ui, _| match (app.document().command(), &view.timeline.provenance) {
        (Some(command), _) => {
            let button = ui.button(Command::CopyOrigin.entry().label).on_hover_text(command);
            actions.extend(button.clicked().then(Command::CopyOrigin.entry().action));
        }
        (None, Provenance::Edited) => {
            note(ui, "Edited by hand, in its cells or its rule, so no command makes it.")
        }
        (None, Provenance::Unknown) => note(ui, "Only a soup or the opening scene has a command."),
        (None, Provenance::Made(_)) => {}
    });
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
