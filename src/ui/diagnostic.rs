//! The report of the benchmark or the doctor, over the board.
//!
//! It is redrawn seldom, since a frame takes time from what is being measured.

use super::style;
use super::widgets::primary_button;
use crate::app::{Action, App, DiagnosticKind, EngineAction};
use egui::{Align, Align2, Area, Context, Frame, Id, Label, Layout, ProgressBar, Rect, RichText, ScrollArea};
use std::time::Duration;

/// A frame takes time from what is being measured, so there is little more than one for each row.
const REFRESH: Duration = Duration::from_secs(2);

pub fn show(context: &Context, canvas: Rect, app: &App, actions: &mut Vec<Action>) {
    let Some(diagnostic) = &app.diagnostic else { return };
    let area = Area::new(Id::unique("diagnostic"))
        .pivot(Align2::CENTER_TOP)
        .fixed_pos(canvas.center_top() + [0.0, 10.0].into());
    area.fade_in(false).show(context, |ui| {
        Frame::popup(ui.style()).inner_margin(14).show(ui, |ui| {
            ui.set_width((canvas.width() - 50.0).clamp(200.0, 640.0));
            ui.set_max_height((canvas.height() - 50.0).max(120.0));
            let text = &diagnostic.report;
            ui.horizontal(|ui| {
                ui.heading(match diagnostic.kind {
                    DiagnosticKind::Benchmark => "Benchmark",
                    DiagnosticKind::Doctor => "Doctor",
                });
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| match &diagnostic.running {
                    Some((_, forecast)) => {
                        actions.extend(
                            ui.button("Stop")
                                .clicked()
                                .then_some(Action::Engine(EngineAction::StopDiagnostic)),
                        );
                        ui.weak(forecast.text(None));
                    }
                    None => {
                        actions.extend(
                            ui.button("Close")
                                .clicked()
                                .then_some(Action::Engine(EngineAction::CloseDiagnostic)),
                        );
                        if ui.add(primary_button("Copy the report")).clicked() {
                            ui.ctx().copy_text(text.clone());
                        }
                    }
                });
            });
            if let Some((job, _)) = &diagnostic.running {
                ui.add(
                    ProgressBar::new(job.progress().fraction() as f32)
                        .desired_height(6.0)
                        .fill(style::colours().accent),
                );
                ui.ctx().request_repaint_after(REFRESH);
            }
            ScrollArea::both().auto_shrink([false, true]).show(ui, |ui| {
                ui.add(Label::new(RichText::new(text).monospace().size(12.0)).extend());
            });
        });
    });
}
