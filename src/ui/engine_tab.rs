//! The Engine tab: the engine, skipping, the doctor and the benchmark.

use super::commands::Command;
use super::widgets::{fact, heading, note, primary_button};
use crate::life::amount::rounded;
use crate::workbench::{Action, EngineChoice, State, TrialKind};
use egui::{Button, Checkbox, Ui};

const ENGINES: [(EngineChoice, &str, &str); 4] = [
    (EngineChoice::Auto, "Auto", "The faster of the GPU and the CPU for this board, as it changes"),
    (EngineChoice::Gpu, "GPU", "Best for large, busy boards"),
    (EngineChoice::Cpu, "CPU", "Best for small, sparse or vast boards"),
    (EngineChoice::Reference, "Reference", "The slow, plain stepper that the others are checked against"),
];

pub fn show(ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
    let Some(stepping) = &state.stepping else { return };
    heading(ui, "What steps the board");
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.spacing_mut().button_padding.x = 8.0;
        for (choice, name, help) in ENGINES {
            let button =
                ui.add_enabled(state.jobs.is_empty(), Button::new(name).selected(stepping.choice == choice));
            actions.extend(button.on_hover_text(help).clicked().then_some(Action::ChooseEngine(choice)));
        }
    });
    fact(ui, "Running on", &stepping.machine.description());
    fact(ui, "Kernel", stepping.machine.kernel_name(stepping.rule));
    note(
        ui,
        match stepping.awaits_kernels {
            true => "The GPU's kernels are being compiled. The CPU steps the board meanwhile.",
            false => "A change keeps the board, even in play.",
        },
    );

    heading(ui, "Skipping");
    let mut skipping = state.skipping;
    if ui.checkbox(&mut skipping, "Skip what repeats").changed() {
        actions.push(Action::SetSkipping(skipping));
    }
    note(
        ui,
        "Empty, still and blinking regions sleep, and a board that repeats jumps to any generation. The cells are the same either way.",
    );
    let mut pauses = state.pauses_when_settled;
    if ui.add_enabled(skipping, Checkbox::new(&mut pauses, "Pause when the board settles")).changed() {
        actions.push(Action::SetPauseWhenSettled(pauses));
    }
    Command::ShowAwake.checkbox(ui, state, actions);
    let mut awake = format!("{} cells", rounded(state.awake_cells as f64));
    if state.grid().is_bounded() {
        awake += &format!(
            ", {:.1}%",
            100.0 * state.awake_cells as f64 / state.camera.board().size().cells() as f64
        );
    }
    fact(ui, "Awake", &awake);

    heading(ui, "This computer");
    note(
        ui,
        "The doctor checks that this adapter and the CPU give the right cells. The benchmark times every engine \
         and kernel, and Golly if it is installed. Each pauses the board for about a minute.",
    );
    let is_running = state.trial.as_ref().is_some_and(|trial| trial.running.is_some());
    ui.horizontal_wrapped(|ui| {
        for (kind, name) in
            [(TrialKind::Doctor, "Run the doctor"), (TrialKind::Benchmark, "Run the benchmark")]
        {
            let button = ui.add_enabled(!is_running, primary_button(name));
            actions.extend(button.clicked().then_some(Action::StartTrial(kind)));
        }
    });
}
