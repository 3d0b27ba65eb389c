//! The Engine tab: the engine, skipping, the doctor and the benchmark.
//!
//! Its buttons come from the list of engines, and show the choice that the document has really taken.

use super::commands::Command;
use super::widgets::{fact, heading, note, primary_button};
use crate::app::{Action, App, DiagnosticKind, EngineAction};
use crate::base::rounded;
use crate::engine::EngineChoice;
use egui::{Button, Checkbox, Ui};

pub fn show(ui: &mut Ui, app: &App, actions: &mut Vec<Action>) {
    let Some(view) = app.view() else { return };
    heading(ui, "What steps the board");
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.spacing_mut().button_padding.x = 8.0;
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
    note(
        ui,
        match view.engine.awaits_kernels {
            true => "The GPU's kernels are being compiled. The CPU steps the board meanwhile.",
            false => "A change keeps the board, even in play.",
        },
    );

    skipping(ui, app, actions);
    diagnostics(ui, app, actions);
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
