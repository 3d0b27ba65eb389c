//! The row of buttons along the top.

use super::commands::Command;
use super::widgets::primary_button;
use crate::workbench::{Action, Speed, State};
use egui::{Slider, Ui, WidgetInfo, vec2};

pub fn show(ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 6.0;
        if ui.available_width() < 840.0 {
            ui.spacing_mut().button_padding.x = 6.0;
        }
        Command::Open.button(ui, actions);
        Command::Save.button(ui, actions);
        ui.separator();
        let run = primary_button(if state.running || state.journey.is_some() { "Pause" } else { "Run" });
        Command::Run.custom_button(ui, run.min_size(vec2(62.0, 0.0)), actions);
        Command::Step.button(ui, actions);
        Command::Reset.button(ui, actions);
        Command::GoTo.button(ui, actions);
        ui.separator();
        Command::FitLife.button(ui, actions);
        Command::FitBoard.button(ui, actions);
        ui.separator();
        speed(ui, state.speed, actions);
    });
}

fn speed(ui: &mut Ui, speed: Speed, actions: &mut Vec<Action>) {
    Command::Slower.button(ui, actions);
    let mut notch = speed.notch();
    ui.spacing_mut().slider_width = (ui.available_width() - 130.0).clamp(40.0, 150.0);
    let slider = ui.add(Slider::new(&mut notch, 0..=Speed::FLAT_OUT.notch()).show_value(false));
    slider.widget_info(|| WidgetInfo::slider(true, notch as f64, "Speed"));
    if slider.on_hover_text("Speed").changed() {
        actions.push(Action::SetSpeed(Speed::at(notch)));
    }
    Command::Faster.button(ui, actions);
    ui.weak(speed.to_string());
}
