//! The Study tab: what a pattern is, and how its population goes.
//!
//! The plot joins only counts that are near each other, since nothing is known of the generations between.

use super::style;
use super::widgets::{answer, card, fact, heading, note, parsed_field, primary_button};
use crate::analysis::{Identity, Populations};
use crate::app::{Action, App, CheckAction, FileAction, FilePurpose};
use crate::base::{grouped, parse_within, rounded};
use egui::{Button, Ui};
use egui_plot::{GridInput, GridMark, Line, Plot, PlotUi, Points};

pub struct StudyTab {
    most: String,
}

impl Default for StudyTab {
    fn default() -> Self {
        Self { most: grouped(Identity::USUAL_GENERATIONS) }
    }
}

impl StudyTab {
    pub fn show(&mut self, ui: &mut Ui, app: &App, actions: &mut Vec<Action>) {
        heading(ui, "Identify");
        note(
            ui,
            "Runs a copy until its shape comes back. A selection is taken alone, on the unbounded plane.",
        );
        let most = parsed_field(ui, "Generations", &mut self.most, |text| {
            parse_within(text, 1..=Identity::MOST_GENERATIONS)
        });
        let label =
            if app.editor().selection.is_some() { "Identify the selection" } else { "Identify the board" };
        if ui.add_enabled(most.is_some() && !app.document().is_busy(), primary_button(label)).clicked() {
            actions.extend(most.map(|value| Action::Check(CheckAction::Identify(value))));
        }
        ui.scope(|ui| {
            if let Some(identity) = &app.document().studies.identity {
                card(ui, |ui| {
                    for (name, value) in identity.facts() {
                        if name == "apgcode" {
                            answer(ui, name, &value, |_| {})
                        } else {
                            fact(ui, name, &value)
                        }
                    }
                });
            }
        });

        heading(ui, "Population");
        let points = &app.document().studies.populations.0;
        Plot::new("population")
            .height(190.0)
            .include_y(0.0)
            .grid_color(style::colours().line)
            .grid_spacing(8.0..=20.0)
            .x_grid_spacer(marks)
            .y_grid_spacer(marks)
            .allow_zoom(false)
            .allow_drag(false)
            .allow_scroll(false)
            .allow_boxed_zoom(false)
            .x_axis_label("Generation")
            .x_axis_formatter(|mark, _| axis_label(mark.value))
            .y_axis_formatter(|mark, _| axis_label(mark.value))
            .show(ui, |plot| draw_counts(plot, &app.document().studies.populations));
        note(
            ui,
            "Counted up to ten times a second, and at each single step. No line crosses a jump, and the plot ends at 10^300.",
        );
        if ui.add_enabled(!points.is_empty(), Button::new("Save as CSV…")).clicked() {
            actions.push(Action::File(FileAction::Choose(FilePurpose::Population)));
        }
    }
}

fn axis_label(value: f64) -> String {
    if value < 1e15 { rounded(value) } else { format!("{value:.1e}").replace(".0e", "e") }
}

/// Each stretch of counts is a line, with a dot at each end.
fn draw_counts(plot: &mut PlotUi<'_>, populations: &Populations) {
    let colour = style::colours().accent;
    let mut ends = Vec::new();
    for stretch in populations.stretches() {
        ends.extend(stretch.first().into_iter().chain(stretch.last()).copied());
        if stretch.len() > 1 {
            plot.line(Line::new("Population", stretch).color(colour).width(1.5));
        }
    }
    plot.points(Points::new("Population", ends).color(colour).radius(2.0));
}

/// Two to five round whole numbers.
fn marks(GridInput { bounds: (low, high), .. }: GridInput) -> Vec<GridMark> {
    let least = ((high - low) / 4.5).max(1.0);
    let decade = 10f64.powf(least.log10().floor());
    let step_size = [1.0, 2.0, 5.0]
        .map(|factor| factor * decade)
        .into_iter()
        .find(|&step| step >= least)
        .unwrap_or(10.0 * decade);
    let first = (low.max(0.0) / step_size).ceil();
    let values = (0..5).map(|index| (first + f64::from(index)) * step_size);
    values.filter(|&value| value <= high).map(|value| GridMark { value, step_size }).collect()
}
