//! Running, stepping and going through time.
//!
//! An action that is `held` comes from a key that repeats or a slider that is dragged. It is dropped while
//! the last one is still under way, so that no backlog builds up.

use crate::app::{App, OpenDocument, TaskKind};
use crate::base::JobId;
use crate::document::{Controls, Destination, Speed, StepSize};
use dashu_int::UBig;

#[derive(Clone, Debug, PartialEq)]
pub enum PlayAction {
    ToggleRun,
    Step {
        held: bool,
    },
    BigStep {
        held: bool,
    },
    Travel {
        to: Destination,
        held: bool,
    },
    GoTo(UBig),
    Faster,
    Slower,
    SetSpeed(Speed),
    LargerSteps,
    SmallerSteps,
    SetStep(StepSize),
    ToggleRisingSteps,
    /// Stops one job, if that has not ended yet, and the work that waits behind it.
    CancelJob(JobId),
    /// Stops a jump, and the work that is under way. It parts with a board that cannot keep up.
    Cancel,
}

impl App {
    pub(super) fn play(&mut self, action: PlayAction) {
        if let PlayAction::GoTo(_) = action {
            self.prompts.dialog = None;
        }
        if action == PlayAction::Cancel && self.is_held_up() {
            self.tabs.pair = None;
        }
        let open = self.document_mut();
        let Controls { speed, step, .. } = open.controls;
        match action {
            PlayAction::ToggleRun => {
                // Whoever starts the board has read what lies over it.
                open.messages.0.retain(|message| message.is_error() || open.playback.is_running());
                open.play(open.playback.is_paused());
            }
            PlayAction::Step { held } => {
                open.close_difference();
                if !open.playback.is_paused() {
                    open.play(false);
                }
                open.handle.send(move |document| document.step(held));
            }
            PlayAction::BigStep { held: true } if open.playback.jump().is_some() => {}
            PlayAction::BigStep { .. } => {
                let from =
                    open.playback.jump().map_or_else(|| open.generation(), |(target, ..)| target.clone());
                open.jump(
                    from + if step.exponent() > 0 { step.generations() } else { speed.big_step().into() },
                );
            }
            PlayAction::Travel { held: true, .. } if open.has_task(|kind| kind == TaskKind::Travel) => {}
            PlayAction::Travel { to, .. } => {
                if to == Destination::Start {
                    open.studies.keep_played("Before the reset");
                }
                open.play(false);
                open.travel(to);
            }
            PlayAction::GoTo(target) => open.jump(target),
            PlayAction::Faster => open.set_controls(|controls| controls.speed = Speed::at(speed.notch() + 1)),
            PlayAction::Slower => {
                open.set_controls(|controls| controls.speed = Speed::at(speed.notch().saturating_sub(1)))
            }
            PlayAction::SetSpeed(speed) => open.set_controls(|controls| controls.speed = speed),
            PlayAction::LargerSteps => open.set_controls(|controls| controls.step = step.larger()),
            PlayAction::SmallerSteps => open.set_controls(|controls| controls.step = step.smaller()),
            PlayAction::SetStep(step) => open.set_controls(|controls| controls.step = step),
            PlayAction::ToggleRisingSteps => open.set_controls(|controls| controls.step.rises ^= true),
            PlayAction::CancelJob(id) => open.cancel(id),
            PlayAction::Cancel => {
                open.work().into_iter().for_each(|work| open.cancel(work.job.id));
                open.playback.jump().into_iter().for_each(|(_, job, _)| job.cancel());
            }
        }
    }
}

impl OpenDocument {
    /// To undo or redo a move is to move the selection too.
    fn travel(&mut self, to: Destination) {
        self.start(
            TaskKind::Travel,
            move |document, progress| {
                let before = document.selection_left();
                document.travel(&to, progress)?;
                let after =
                    document.selection_left().filter(|_| matches!(to, Destination::Undo | Destination::Redo));
                Ok(before.zip(after).filter(|(before, after)| before != after))
            },
            |open, moved| {
                if let Some((_, after)) =
                    moved.filter(|(before, _)| open.editor.selection.as_ref() == Some(before))
                {
                    open.editor.selection = Some(after);
                }
            },
        );
    }

    fn cancel(&self, id: JobId) {
        // Later tasks were meant for the board that it would have left. The last goes first, so that none can start.
        let place = self.tasks.iter().position(|task| task.job.status().id == id);
        place.iter().flat_map(|&place| self.tasks[place..].iter().rev()).for_each(|task| task.job.cancel());
        self.jobs().filter(|job| job.id == id).for_each(|job| job.progress.cancel());
    }
}
