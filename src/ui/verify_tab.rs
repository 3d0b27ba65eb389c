//! The Verify tab.
//!
//! It starts checks against the reference and shows their verdicts. Large boards are sampled unless the
//! user says otherwise.

use super::style;
use super::widgets::{
    card, choice, fact, heading, legend, note, parsed_field, primary_button, progress, row, sentence,
};
use crate::analysis::Verdict;
use crate::app::{Action, App, CheckAction, Verification};
use crate::base::{counted, grouped, parse_within, rounded};
use crate::engine::{EngineKind, MAX_SAMPLES, SAMPLE_SIDE};
use crate::life::Reference;
use egui::{Button, RadioButton, RichText, Ui};

/// Above this many cells a check of them all takes minutes, so samples are the default.
const QUICK_CELLS: u128 = 1 << 27;

const ENGINES: [(EngineKind, &str, &str); 3] = [
    (EngineKind::Gpu, "GPU", "The WGSL kernel, even if the board is on the CPU"),
    (EngineKind::Cpu, "CPU", "The vectorised kernel, even if the board is on the GPU"),
    (EngineKind::HashLife, "HashLife", "The tree and its remembered results, on the unbounded plane"),
];

pub struct VerifyTab {
    engine: EngineKind,
    generations: String,
    samples: String,
    /// What the user chose, if anything.
    sampled: Option<bool>,
}

impl Default for VerifyTab {
    fn default() -> Self {
        Self { engine: EngineKind::Gpu, generations: "100".into(), samples: "100".into(), sampled: None }
    }
}

impl VerifyTab {
    pub fn show(&mut self, ui: &mut Ui, app: &App, actions: &mut Vec<Action>) {
        heading(ui, "Check an engine");
        note(
            ui,
            "Runs a copy of this board on the chosen engine and on the plain reference, and compares them after every pass. Your board plays on.",
        );
        self.engine = row(ui, "Check the", |ui, _| choice(ui, self.engine, &ENGINES)).unwrap_or(self.engine);
        let generations =
            parsed_field(ui, "Generations", &mut self.generations, |text| parse_within(text, 1..=u64::MAX));
        let samples = self.coverage(ui, app.document().whole_board().cell_count());

        let busy = matches!(app.document().checks.verification, Verification::Running(_))
            || app.document().is_busy();
        let request = generations.zip(samples).filter(|_| !busy);
        ui.add_space(2.0);
        ui.horizontal(|ui| {
            let check = ui.add_enabled(request.is_some(), primary_button("Verify now"));
            let plant = ui.add_enabled(request.is_some(), Button::new("Plant a fault"));
            let plant = plant.on_hover_text(
                "Inverts the cell in the middle of the view halfway through, on the engine's side only",
            );
            if let Some((generations, samples)) = request.filter(|_| check.clicked() || plant.clicked()) {
                actions.push(Action::Check(CheckAction::Verify {
                    engine: self.engine,
                    generations,
                    samples,
                    plant_fault: plant.clicked(),
                }));
            }
        });
        let in_passing = app.document().checks.in_passing.as_ref().map(|(_, checked)| checked);
        let mut keeps = in_passing.is_some();
        let switch = ui.checkbox(&mut keeps, "Keep checking in play").on_hover_text(
            "Checks random windows of the playing board, on its own engine, and stops at any difference",
        );
        actions.extend(switch.changed().then_some(Action::Check(CheckAction::KeepChecking(keeps))));
        ui.scope(|ui| {
            in_passing.into_iter().for_each(|count| {
                note(ui, format!("Samples of {} have matched.", counted(count, "generation")))
            })
        });
        ui.add_space(4.0);
        outcome(ui, app, actions);
    }

    /// The number of samples, or no number for every cell. `None` if the field is wrong.
    fn coverage(&mut self, ui: &mut Ui, cells: u128) -> Option<Option<u32>> {
        let whole_possible = cells <= Reference::MAX_CELLS;
        let sampled = !whole_possible || self.sampled.unwrap_or(cells > QUICK_CELLS);
        row(ui, "Compare", |ui, _| {
            let whole = ui.add_enabled(whole_possible, RadioButton::new(!sampled, "All cells"));
            if whole.on_disabled_hover_text("This board is too large for the reference").clicked() {
                self.sampled = Some(false);
            }
            if ui.radio(sampled, "Samples").clicked() {
                self.sampled = Some(true);
            }
        });
        if !sampled {
            return Some(None);
        }
        let count =
            parsed_field(ui, "Windows", &mut self.samples, |text| parse_within(text, 0..=MAX_SAMPLES.into()));
        note(
            ui,
            format!(
                "Random windows of {SAMPLE_SIDE} x {SAMPLE_SIDE} cells. The corners, edges and shard seams are always added."
            ),
        );
        count.map(|count| Some(count as u32))
    }
}

fn show_verdict(ui: &mut Ui, verdict: &Verdict, on_canvas: bool) {
    let compared = format!(
        "Compared {} from generation {} to {}, with {}.",
        verdict.report.coverage(),
        grouped(&verdict.start),
        grouped(verdict.end()),
        verdict.kernel
    );
    let Some(mismatch) = &verdict.report.mismatch else {
        ui.label(
            RichText::new(format!("The {} matches the reference", verdict.engine))
                .heading()
                .color(style::colours().accent),
        );
        return note(ui, compared);
    };
    let title = if verdict.planted {
        "The planted fault was found".into()
    } else {
        format!("The {} differs", verdict.engine)
    };
    ui.label(RichText::new(title).heading().color(style::colours().bad));
    let (x, y) = mismatch.first;
    let cells = counted(mismatch.differing_cells(), "cell");
    ui.label(format!("First at generation {}, cell ({x}, {y}); {cells} in all.", grouped(verdict.end())));
    if verdict.planted {
        ui.label(format!(
            "That cell was inverted on purpose, to show that the check can fail. The {} is not at fault.",
            verdict.engine
        ));
    }
    note(ui, compared);
    if on_canvas {
        legend(ui, style::colours().bad, "Alive only in the engine");
        legend(ui, style::colours().amber, "Alive only in the reference");
    }
}

/// How the last check has gone.
fn outcome(ui: &mut Ui, app: &App, actions: &mut Vec<Action>) {
    match &app.document().checks.verification {
        Verification::Idle => {}
        Verification::Running(job) => card(ui, |ui| {
            ui.label(format!("Comparing… {:.0}%", 100.0 * job.progress().fraction()));
            progress(ui, job.progress().fraction());
            actions.extend(ui.button("Cancel").clicked().then_some(Action::Check(CheckAction::CancelVerify)));
        }),
        Verification::Done(verdict) => card(ui, |ui| {
            let mut compares = app.document().checks.compares_sides;
            let switch = ui.checkbox(&mut compares, "Show both side by side");
            actions.extend(switch.changed().then_some(Action::Check(CheckAction::CompareSides(compares))));
            show_verdict(
                ui,
                verdict,
                app.document().shows_difference() && !app.document().checks.compares_sides,
            );
            let last = &verdict.report.last;
            let cells = verdict.report.cells_compared as f64 * last.generations as f64;
            let cells = [
                if verdict.report.windows.is_some() {
                    app.document().whole_board().cell_count() as f64 * last.generations as f64
                } else {
                    cells
                },
                cells,
            ];
            for side in (0..2).filter(|_| last.generations > 0) {
                fact(
                    ui,
                    ["Engine", "Reference"][side],
                    &format!("{} cells/s", rounded(cells[side] / last.took[side].as_secs_f64().max(1e-9))),
                );
            }
        }),
        Verification::Failed(why) => card(ui, |ui| {
            ui.label(RichText::new("Could not check").heading().color(style::colours().amber));
            ui.label(sentence(why));
        }),
    }
}
