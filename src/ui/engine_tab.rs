//! The Engine tab: the engine, the step, skipping, the doctor and the benchmark.
//!
//! Its buttons come from the list of engines, and show the choice that the document has really taken.

use super::commands::Command;
use super::widgets::{fact, heading, note, primary_button};
use crate::app::{Action, App, DiagnosticKind, EngineAction, PlayAction};
use crate::base::{brief, bytes, rounded};
use crate::document::StepSize;
use crate::engine::{EngineChoice, EngineKind};
use egui::{Button, Checkbox, DragValue, Ui};

pub fn show(ui: &mut Ui, app: &App, actions: &mut Vec<Action>) {
    let Some(view) = app.view() else { return };
    heading(ui, "What steps the board");
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.spacing_mut().button_padding.x = 5.0;
        for choice in EngineChoice::all() {
            let button = ui.add_enabled(
                !app.document().is_busy(),
                Button::new(choice.listing().label).selected(view.engine.choice == choice),
            );
            actions.extend(
                button
                    .on_hover_text(choice.listing().help)
                    .clicked()
                    .then_some(Action::Engine(EngineAction::Choose(choice))),
            );
        }
    });
    fact(ui, "Running on", &view.engine.factory.description());
    fact(ui, "Kernel", view.engine.factory.kernel_name(&view.rule));
    fact(ui, "Memory", &bytes(view.engine.bytes));
    note(
        ui,
        match view.engine.awaits_kernels {
            true => "The GPU's kernels are being compiled. The CPU steps the board meanwhile.".to_owned(),
            false => format!("{}. A change keeps the board, even in play.", view.engine.reason),
        },
    );

    step(ui, app, actions);
    skipping(ui, app, actions);
    diagnostics(ui, app, actions);
}

fn step(ui: &mut Ui, app: &App, actions: &mut Vec<Action>) {
    heading(ui, "The size of a step");
    let step = app.document().controls.step;
    let mut base = step.base();
    let mut exponent = step.exponent();
    ui.horizontal(|ui| {
        let label = ui.weak("Base");
        ui.add(DragValue::new(&mut base).range(StepSize::BASES).speed(0.05)).labelled_by(label.id);
        let label = ui.weak("Exponent");
        ui.add(DragValue::new(&mut exponent).speed(0.05)).labelled_by(label.id);
    });
    actions.extend(
        Some(step.of(base, exponent)).filter(|&new| new != step).map(|new| PlayAction::SetStep(new).into()),
    );
    Command::RisingSteps.checkbox(ui, app, actions);
    note(
        ui,
        match step.exponent() {
            0 => "Play goes generation by generation. Page Up makes the step larger.".to_owned(),
            _ => format!("Each step of play is {} generations.", brief(step.generations())),
        },
    );
}

fn skipping(ui: &mut Ui, app: &App, actions: &mut Vec<Action>) {
    heading(ui, "Skipping");
    let mut skipping = app.document().controls.skips;
    if ui.checkbox(&mut skipping, "Skip what repeats").changed() {
        actions.push(Action::Engine(EngineAction::SetSkipping(skipping)));
    }
    note(
        ui,
        "Empty, still and blinking regions sleep, and a board that repeats jumps to any generation. The cells are the same either way.",
    );
    let mut pauses = app.document().controls.pauses_when_settled;
    if ui.add_enabled(skipping, Checkbox::new(&mut pauses, "Pause when the board settles")).changed() {
        actions.push(Action::Engine(EngineAction::SetPauseWhenSettled(pauses)));
    }
    if app.view().is_some_and(|view| view.engine.factory.kind() == EngineKind::HashLife) {
        return note(ui, "HashLife always skips what repeats, and does not look for a cycle.");
    }
    Command::ShowAwake.checkbox(ui, app, actions);
    let awake_cells = app.document().count().map_or(0.0, |count| count.awake_cells as f64);
    let mut awake = format!("{} cells", rounded(awake_cells));
    if app.document().grid().is_bounded() {
        awake += &format!(", {:.1}%", 100.0 * awake_cells / app.camera().board().cell_count() as f64);
    }
    fact(ui, "Awake", &awake);
}

fn diagnostics(ui: &mut Ui, app: &App, actions: &mut Vec<Action>) {
    heading(ui, "This computer");
    note(
        ui,
        "The doctor checks that this adapter and the CPU give the right cells. The benchmark times every engine \
         and kernel, and Golly if it is installed. Each pauses the board for about a minute.",
    );
    let is_running = app.diagnostic.as_ref().is_some_and(|diagnostic| diagnostic.running.is_some());
    ui.horizontal_wrapped(|ui| {
        for (kind, name) in
            [(DiagnosticKind::Doctor, "Run the doctor"), (DiagnosticKind::Benchmark, "Run the benchmark")]
        {
            let button = ui.add_enabled(!is_running, primary_button(name));
            actions.extend(button.clicked().then_some(Action::Engine(EngineAction::StartDiagnostic(kind))));
        }
    });
}
