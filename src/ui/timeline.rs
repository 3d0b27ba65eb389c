//! The slider under the board that scrubs through its history.
//!
//! A whole drag is one step of undo. While the board is on its way, the handle stays under the pointer.

use crate::app::{Action, App, PlayAction, PointerAction, TaskKind};
use crate::base::{brief, bytes};
use crate::document::Destination;
use dashu_int::UBig;
use dashu_int::ops::BitTest;
use egui::{Align, Layout, RichText, Slider, Ui, WidgetInfo, remap_clamp};

const HANDLE_RADIUS: f32 = 8.0;

#[derive(Default)]
pub struct TimelineBar {
    /// Where the handle is held, which the board may not have reached yet.
    held: Option<UBig>,
}

impl TimelineBar {
    pub fn show(&mut self, ui: &mut Ui, app: &App, actions: &mut Vec<Action>) {
        let timeline = app.document().timeline();
        let generation = app.document().generation();
        let from_first = |at: &UBig| at.max(&timeline.first) - &timeline.first;
        let span = from_first((&timeline.last).max(&generation));
        // The slider counts in units that a float holds exactly.
        let unit = span.bit_len().saturating_sub(f64::MANTISSA_DIGITS as usize);
        let end = (&span >> unit).to_f64().value();
        let mut place = (from_first(self.held.as_ref().unwrap_or(&generation)) >> unit).to_f64().value();
        ui.horizontal(|ui| {
            ui.label(RichText::new("Timeline").small().weak());
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let label = ui.label(RichText::new(brief(&timeline.first + &span)).small().weak());
                ui.add_space((48.0 - label.rect.width()).max(0.0));
                ui.spacing_mut().slider_width = ui.available_width().max(20.0);
                let slider = Slider::new(&mut place, 0.0..=end.max(1.0)).show_value(false).smart_aim(false);
                let slider = ui.add_enabled(end > 0.0, slider);
                slider.widget_info(|| WidgetInfo::slider(end > 0.0, place, "Timeline"));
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
                let target = &timeline.first
                    + UBig::try_from(place.round())
                        .ok()
                        .filter(|_| place < end)
                        .map_or(span, |place| place << unit);
                self.held = slider.is_pointer_button_down_on().then(|| target.clone());
                if slider.drag_stopped() || tap.is_some() {
                    actions.extend([
                        Action::Play(PlayAction::Travel { to: Destination::Generation(target), held: false }),
                        Action::Pointer(PointerAction::Release),
                    ]);
                } else if self.held.is_some()
                    && target != generation
                    && !app.document().has_task(|kind| kind == TaskKind::Travel)
                {
                    actions.push(Action::Play(PlayAction::Travel {
                        to: Destination::Generation(target),
                        held: true,
                    }));
                }
                let used = bytes(timeline.keyframe_bytes.into());
                let budget = bytes(timeline.most_keyframe_bytes.into());
                slider.on_hover_text(format!("Drag to rewind. Keyframes take {used} of at most {budget}"));
            });
        });
    }
}
