//! The slider under the board that scrubs through its history.

use crate::life::amount::{bytes, grouped};
use crate::workbench::{Action, Destination, KEYFRAME_BUDGET, State};
use egui::{Align, Layout, RichText, Slider, Ui, WidgetInfo};

#[derive(Default)]
pub struct TimelineBar {
    /// Where the handle is held, which the board may not have reached yet.
    held: Option<u128>,
}

impl TimelineBar {
    pub fn show(&mut self, ui: &mut Ui, state: &State, actions: &mut Vec<Action>) {
        let timeline = state.timeline();
        let span = timeline.last.max(state.generation).saturating_sub(timeline.first);
        let (mut place, end) =
            (self.held.unwrap_or(state.generation).saturating_sub(timeline.first) as f64, span as f64);
        ui.horizontal(|ui| {
            ui.label(RichText::new("Timeline").small().weak());
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let label = ui.label(RichText::new(grouped(timeline.first + span)).small().weak());
                ui.add_space((48.0 - label.rect.width()).max(0.0));
                ui.spacing_mut().slider_width = ui.available_width().max(20.0);
                let slider = Slider::new(&mut place, 0.0..=end.max(1.0)).show_value(false).smart_aim(false);
                let slider = ui.add_enabled(span > 0, slider);
                slider.widget_info(|| WidgetInfo::slider(span > 0, place, "Timeline"));
                let target = timeline.first + if place >= end { span } else { place.round() as u128 };
                self.held = slider.is_pointer_button_down_on().then_some(target);
                if slider.drag_stopped() {
                    actions.extend([Action::Travel(Destination::Generation(target), false), Action::Release]);
                } else if self.held.is_some() && target != state.generation && !state.is_travelling() {
                    actions.push(Action::Travel(Destination::Generation(target), true));
                }
                let (used, budget) = (bytes(timeline.keyframe_bytes.into()), bytes(KEYFRAME_BUDGET.into()));
                slider.on_hover_text(format!("Drag to rewind. Keyframes take {used} of at most {budget}"));
            });
        });
    }
}
