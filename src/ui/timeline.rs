//! The slider under the board that scrubs through its history.

use crate::life::amount::{bytes, grouped};
use crate::workbench::{Action, Destination, KEYFRAME_BUDGET, State};
use egui::{Align, Layout, RichText, Slider, Ui, WidgetInfo, remap_clamp};

const HANDLE_RADIUS: f32 = 8.0;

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
                // A slider overlooks a tap that begins and ends within one frame.
                let tap = slider
                    .hover_pos()
                    .filter(|_| !slider.drag_stopped() && ui.input(|input| input.pointer.primary_clicked()));
                if let Some(tap) = tap {
                    place = end
                        * f64::from(remap_clamp(
                            tap.x,
                            slider.rect.x_range().shrink(HANDLE_RADIUS),
                            0.0..=1.0,
                        ));
                }
                let target = timeline.first + if place >= end { span } else { place.round() as u128 };
                self.held = slider.is_pointer_button_down_on().then_some(target);
                if slider.drag_stopped() || tap.is_some() {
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
