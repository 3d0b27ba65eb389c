//! What floats over the board: notices, a job's progress, and the prompt for a path.
//!
//! Work is shown only once it has taken a moment, so that quick work does not flicker.

use super::style;
use super::widgets::{card_frame, dialog, is_slow, primary_button, progress, question, sentence};
use crate::analysis::Verdict;
use crate::app::{
    Action, App, CheckAction, FileAction, FilePurpose, Message, PlayAction, TabAction, TaskKind,
    WindowAction, typed_path,
};
use crate::base::{JobStatus, brief};
use egui::{Align, Align2, Area, Color32, Context, Id, Label, Layout, Rect, Ui};
use std::time::{Duration, Instant};

/// How long a message stays that need not be read.
const PASSING: Duration = Duration::from_secs(4);

/// At the top or the foot of the main area.
pub fn messages(context: &Context, canvas: Rect, place: Align2, app: &App, actions: &mut Vec<Action>) {
    let document = app.document();
    let work = document.work().filter(|work| is_slow(context, work.job.started));
    let jump = document.playback.jump().filter(|(_, job, _)| is_slow(context, job.started()));
    let recovery = app.view().and_then(|view| view.recovery.as_ref());
    let lags = app.tabs.pair().and_then(|pair| pair.lags_since).is_some_and(|since| is_slow(context, since));
    let has_news = lags || !document.messages.0.is_empty() || !app.orphans.is_empty() || recovery.is_some();
    if work.is_none() && jump.is_none() && !has_news && !document.shows_check() {
        return;
    }
    let colours = style::colours();
    let cancel = |job: &JobStatus| Some(("Cancel", PlayAction::CancelJob(job.id).into()));
    let area =
        Area::new(Id::unique("messages")).pivot(place).fixed_pos(place.pos_in_rect(&canvas.shrink(10.0)));
    area.fade_in(false).show(context, |ui| {
        ui.set_width((canvas.width() - 20.0).clamp(140.0, 620.0));
        super::safety::offer(ui, app, actions);
        if let Some(progress) = recovery {
            let text = "The GPU was lost. Bringing the board back";
            banner(ui, colours.amber, text, None, Some(progress.fraction()), actions);
        }
        if lags {
            let button = Some(("Show this one alone", TabAction::ToggleCompare.into()));
            banner(ui, colours.line, "Waiting for the other board to catch up", button, None, actions);
        }
        if let Some(work) = work {
            let text = doing(work.kind, work.subject);
            banner(ui, colours.line, &text, cancel(work.job), Some(work.job.progress.fraction()), actions);
        }
        if let Some((target, job, forecast)) = jump {
            let text = format!("Going to generation {}: {}", brief(target), forecast.text(Some("gen")));
            banner(ui, colours.line, &text, cancel(job.status()), Some(job.progress().fraction()), actions);
        }
        if document.shows_check() {
            let generation = document.checks.verdict().map_or_else(|| document.generation(), Verdict::end);
            let text = format!(
                "This is the checked copy at generation {}{}. Your board is unchanged.",
                brief(generation),
                if document.checks.verdict().is_some_and(|verdict| verdict.planted) {
                    ", with the fault that was planted in it"
                } else {
                    ""
                }
            );
            let back = Some(("Back to my board", CheckAction::CloseDifference.into()));
            banner(ui, colours.amber, &text, back, None, actions);
        }
        latest_message(ui, &document.messages.0, actions);
    });
}

fn doing(kind: TaskKind, subject: &str) -> String {
    match kind {
        TaskKind::Create | TaskKind::Regrid => "Making the board".to_owned(),
        TaskKind::Open | TaskKind::Recover => format!("Opening {subject}"),
        TaskKind::Save => format!("Saving {subject}"),
        TaskKind::Move => "Moving the board to its new engine".to_owned(),
        TaskKind::Travel => "Replaying".to_owned(),
        TaskKind::Edit | TaskKind::Reshape | TaskKind::Stroke => "Editing".to_owned(),
        TaskKind::Search => "Looking for copies".to_owned(),
        TaskKind::Look => "Reading the cells".to_owned(),
        TaskKind::Rule => "Changing the rule".to_owned(),
        TaskKind::Identify => "Identifying".to_owned(),
    }
}

/// The latest message. The others wait behind it, so that they never pile up over the board.
fn latest_message(ui: &mut Ui, messages: &[Message], actions: &mut Vec<Action>) {
    let Some((message, earlier)) = messages.split_last() else { return };
    let dismiss: Action = WindowAction::Dismiss(message.clone()).into();
    if message.is_passing() {
        let slot = Id::unique("passing message");
        let frame = ui.ctx().cumulative_pass_nr();
        let shown = ui.data(|data| data.get_temp::<(Message, u64, Instant)>(slot));
        let since = shown
            .filter(|(shown, last, _)| shown == message && last + 1 == frame)
            .map_or_else(Instant::now, |(.., since)| since);
        ui.data_mut(|data| data.insert_temp(slot, (message.clone(), frame, since)));
        ui.ctx().request_repaint_after(PASSING.saturating_sub(since.elapsed()));
        actions.extend((since.elapsed() >= PASSING).then(|| dismiss.clone()));
    }
    let colour =
        if messages.iter().any(Message::is_error) { style::colours().bad } else { style::colours().line };
    let button =
        if earlier.is_empty() { "Dismiss".to_owned() } else { format!("Dismiss ({} more)", earlier.len()) };
    banner(ui, colour, &sentence(&message.to_string()), Some((&button, dismiss)), None, actions);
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
    pub fn show(&mut self, context: &Context, app: &App, actions: &mut Vec<Action>) {
        let Some(purpose) = app.prompts.path else {
            return self.text.clear();
        };
        let is_dismissed = dialog(context, 440.0, |ui| {
            let wanted = match purpose {
                FilePurpose::Open => "Type the file's path, or an apgcode such as xq4_153.".to_owned(),
                FilePurpose::Browse => "Type the folder's path.".to_owned(),
                _ => format!("Type the file's path, ending in .{}.", purpose.endings().join(" or .")),
            };
            let notes = [&wanted, "For a file dialog, install xdg-desktop-portal or zenity."];
            let entered = question(ui, purpose.title(), &notes, "", &mut self.text);
            let (path, is_file) = typed_path(&self.text);
            let verb = match purpose {
                FilePurpose::Open | FilePurpose::Browse => "Open",
                _ if is_file => "Replace",
                _ => "Save",
            };
            ui.horizontal(|ui| {
                let ready = !self.text.trim().is_empty();
                // Replacing a file takes the button, so that Enter cannot do it unseen.
                if ui.add_enabled(ready, primary_button(verb)).clicked()
                    || (ready && entered && verb != "Replace")
                {
                    actions.push(Action::File(FileAction::UseFile(purpose, path)));
                }
                if ui.button("Cancel").clicked() {
                    actions.push(Action::File(FileAction::Prompt(None)));
                }
            });
        });
        if is_dismissed {
            actions.push(Action::File(FileAction::Prompt(None)));
        }
    }
}
