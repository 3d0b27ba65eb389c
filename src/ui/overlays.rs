//! What floats over the board: notices, a job's progress, and the prompt for a path.

use super::style;
use super::widgets::{dialog, is_slow, primary_button, progress, question, sentence};
use crate::life::amount::grouped;
use crate::workbench::{Action, FilePurpose, JobKind, State, Verification};
use egui::{Align, Align2, Area, Color32, Context, Frame, Id, Label, Layout, Rect, Stroke, Ui, vec2};
use std::path::PathBuf;

pub fn messages(context: &Context, canvas: Rect, state: &State, actions: &mut Vec<Action>) {
    let job = state.jobs.front().filter(|job| is_slow(context, job.start));
    let journey = state.journey.as_ref().filter(|journey| is_slow(context, journey.start));
    let has_news = !state.notices.is_empty() || !state.leftovers.is_empty() || state.rescue.is_some();
    if job.is_none() && journey.is_none() && !has_news && !state.shows_check() {
        return;
    }
    let area = Area::new(Id::unique("messages"))
        .pivot(Align2::CENTER_TOP)
        .fixed_pos(canvas.center_top() + vec2(0.0, 10.0));
    area.fade_in(false).show(context, |ui| {
        ui.set_width((canvas.width() - 20.0).clamp(140.0, 620.0));
        super::safety::offer(ui, state, actions);
        if let Some(watch) = &state.rescue {
            let text = "The GPU was lost. Bringing the board back";
            banner(ui, style::colours().amber, text, None, Some(watch.fraction()), actions);
        }
        if let Some(job) = job {
            let text = match job.kind {
                JobKind::Create => "Making the board".to_owned(),
                JobKind::Open => format!("Opening {}", job.subject),
                JobKind::Save => format!("Saving {}", job.subject),
                JobKind::Move => "Moving the board to its new engine".to_owned(),
                JobKind::Travel => "Replaying".to_owned(),
                JobKind::Edit => "Editing".to_owned(),
                JobKind::Identify => "Identifying".to_owned(),
            };
            let cancel = Some(("Cancel", Action::CancelJob));
            banner(ui, style::colours().line, &text, cancel, Some(job.watch.fraction()), actions);
        }
        if let Some(journey) = journey {
            let text = format!(
                "Going to generation {}: {}",
                grouped(journey.target),
                journey.forecast.text(Some("gen"))
            );
            banner(
                ui,
                style::colours().line,
                &text,
                Some(("Cancel", Action::CancelJourney)),
                Some(journey.watch.fraction()),
                actions,
            );
        }
        if state.shows_check() {
            let generation = match &state.verification {
                Verification::Done(verdict) => verdict.end(),
                _ => state.generation,
            };
            let text = format!(
                "This is the checked copy at generation {}. Your board is unchanged.",
                grouped(generation)
            );
            banner(
                ui,
                style::colours().amber,
                &text,
                Some(("Back to my board", Action::CloseDifference)),
                None,
                actions,
            );
        }
        for notice in &state.notices {
            let colour = if notice.is_error { style::colours().bad } else { style::colours().line };
            banner(
                ui,
                colour,
                &sentence(&notice.text),
                Some(("Dismiss", Action::Dismiss(notice.clone()))),
                None,
                actions,
            );
        }
    });
}

/// Says in a corner of the canvas that the board has settled, for as long as it has.
pub fn cycle(context: &Context, canvas: Rect, state: &State) {
    let Some(settled) =
        state.stepping.as_ref().and_then(|stepping| stepping.settled).filter(|_| !state.shows_sides())
    else {
        return;
    };
    let area = Area::new(Id::unique("cycle"))
        .pivot(Align2::LEFT_BOTTOM)
        .fixed_pos(canvas.left_bottom() + vec2(10.0, -10.0));
    area.fade_in(false).interactable(false).show(context, |ui| {
        ui.set_max_width(canvas.width() - 20.0);
        card_frame(style::colours().line)
            .show(ui, |ui| ui.colored_label(style::colours().accent, sentence(&settled.to_string())));
    });
}

pub fn card_frame(border: Color32) -> Frame {
    Frame::new()
        .fill(style::colours().card)
        .stroke(Stroke::new(1.0, border))
        .corner_radius(7)
        .inner_margin(vec2(12.0, 7.0))
}

fn banner(
    ui: &mut Ui,
    border: Color32,
    text: &str,
    button: Option<(&str, Action)>,
    done: Option<f64>,
    actions: &mut Vec<Action>,
) {
    card_frame(border).show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                actions.extend(
                    button.filter(|(label, _)| ui.button(*label).clicked()).map(|(_, action)| action),
                );
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(text).wrap()));
            });
        });
        if let Some(fraction) = done {
            progress(ui, fraction);
        }
    });
}

/// Stands in for the file dialog on a desktop that has none.
#[derive(Default)]
pub struct PathPrompt {
    text: String,
}

impl PathPrompt {
    pub fn show(&mut self, context: &Context, state: &State, actions: &mut Vec<Action>) {
        let Some(purpose) = state.prompt else {
            return self.text.clear();
        };
        let is_dismissed = dialog(context, 440.0, |ui| {
            let wanted = match purpose {
                FilePurpose::Open => "Type the file's path, or an apgcode such as xq4_153.".to_owned(),
                _ => format!("Type the file's path, ending in one of .{}.", purpose.endings().join(", .")),
            };
            let notes = [&wanted, "For a file dialog, install xdg-desktop-portal or zenity."];
            let entered = question(ui, purpose.title(), &notes, "", &mut self.text);
            let path = self.path();
            let verb = match purpose {
                FilePurpose::Open => "Open",
                _ if path.is_file() => "Replace",
                _ => "Save",
            };
            ui.horizontal(|ui| {
                let ready = !self.text.trim().is_empty();
                // Replacing a file takes the button, so that Enter cannot do it unseen.
                if ui.add_enabled(ready, primary_button(verb)).clicked()
                    || (ready && entered && verb != "Replace")
                {
                    actions.push(Action::UseFile(purpose, path));
                }
                if ui.button("Cancel").clicked() {
                    actions.push(Action::Prompt(None));
                }
            });
        });
        if is_dismissed {
            actions.push(Action::Prompt(None));
        }
    }

    fn path(&self) -> PathBuf {
        let text = self.text.trim();
        let in_home = text.strip_prefix("~/").zip(std::env::home_dir()).map(|(rest, home)| home.join(rest));
        in_home.unwrap_or_else(|| text.into())
    }
}
