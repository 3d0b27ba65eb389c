//! The plot under the board, while the Study tab is open.
//!
//! It is laid out again only when its runs, its axes or its size change. An export has a size of its own, so that it
//! does not depend on the window's.

use super::figure::{paint, save_buttons};
use super::widgets::choice;
use crate::analysis::{Quantity, Series};
use crate::app::{Action, App, Exhibit, FileAction, FilePurpose, Run, Studies};
use crate::puzzles::{Figure, Ink};
use crate::render::{Curve, Plot};
use egui::{Align, Id, Layout, Ui};
use std::sync::Arc;

const EXPORTED_SIZE: [f32; 2] = [640.0, 400.0];

#[derive(Clone, Copy, Default, PartialEq)]
struct Axes {
    quantity: Quantity,
    is_logarithmic: [bool; 2],
}

#[derive(Default)]
pub struct PlotPanel {
    axes: Axes,
    /// With the axes and the version of the runs that it is of.
    shown: Option<(Axes, u64, Arc<Figure>)>,
}

pub fn ink_of(run: &Run) -> Ink {
    match run.id {
        Studies::PLAYED => Ink::Main,
        Studies::EARLIER => Ink::Quiet,
        id => Ink::Curve(id - Studies::EARLIER - 1),
    }
}

fn shown_runs(studies: &Studies) -> impl Iterator<Item = &Run> {
    studies.runs().filter(|run| run.is_shown)
}

fn figure_of(studies: &Studies, Axes { quantity, is_logarithmic }: Axes, size: [f32; 2]) -> Arc<Figure> {
    let curve = |run: &Run| Curve {
        name: run.series.name.clone(),
        ink: ink_of(run),
        stretches: run.series.stretches(quantity),
        events: run
            .series
            .rule_changes
            .iter()
            .map(|(generation, rule)| (generation.to_f64().value(), format!("to {rule}")))
            .collect(),
    };
    let plot = Plot {
        names: ["Generation", Quantity::ALL[quantity as usize].1],
        is_logarithmic,
        is_whole: [true, quantity != Quantity::Density],
        curves: shown_runs(studies).map(curve).collect(),
    };
    let origins: Vec<String> = shown_runs(studies).filter_map(|run| run.series.way()).collect();
    Arc::new(Figure { origin: origins.join("\n"), ..plot.figure(size) })
}

impl PlotPanel {
    pub fn show(&mut self, ui: &mut Ui, app: &App, actions: &mut Vec<Action>) {
        let studies = &app.document().studies;
        let is_narrow = ui.available_width() < 640.0;
        ui.horizontal(|ui| {
            self.axes.quantity = choice(ui, self.axes.quantity, &Quantity::ALL).unwrap_or(self.axes.quantity);
            if !is_narrow {
                self.options(ui, studies, actions);
            }
        });
        if is_narrow {
            ui.horizontal(|ui| self.options(ui, studies, actions));
        }
        let size: [f32; 2] = ui.available_size().floor().max(egui::vec2(120.0, 80.0)).into();
        self.shown.take_if(|(axes, version, figure)| {
            (*axes, *version, figure.size) != (self.axes, studies.version, size)
        });
        let (.., figure) = self
            .shown
            .get_or_insert_with(|| (self.axes, studies.version, figure_of(studies, self.axes, size)));
        paint(ui, Id::unique("plot"), figure, 1.0, app);
    }

    fn options(&mut self, ui: &mut Ui, studies: &Studies, actions: &mut Vec<Action>) {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.spacing_mut().button_padding.x = 6.0;
        let [across, up] = &mut self.axes.is_logarithmic;
        ui.checkbox(across, "Log x").on_hover_text("A logarithmic axis, which leaves out generation 0");
        ui.checkbox(up, "Log y").on_hover_text("A logarithmic axis, which leaves out counts of 0");
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            save_buttons(ui, "the plot", || figure_of(studies, self.axes, EXPORTED_SIZE), actions);
            if ui
                .button("All as CSV…")
                .on_hover_text("Every quantity of the runs that are shown, as one CSV")
                .clicked()
            {
                let text = Series::table_csv(shown_runs(studies).map(|run| &run.series));
                actions.push(FileAction::Offer(Exhibit::Text(text.into()), FilePurpose::Table).into());
            }
        });
    }
}
