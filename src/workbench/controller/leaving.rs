//! Holds back whatever would throw the board away, until it is saved or the user lets it go.

use super::Workbench;
use crate::workbench::runner::Command;
use crate::workbench::{Action, Answer, FileRequest, Input, JobKind, OpenRequest, Unsaved};

impl Workbench {
    pub(super) fn leave_for(&mut self, action: Action) {
        self.state.query = None;
        (self.state.dialog, self.state.prompt, self.leaving) = (None, None, Some(action));
        self.go_on_if_safe();
    }

    pub(super) fn answer(&mut self, answer: Answer) {
        match answer {
            Answer::Save => self.save(|target| target.format.holds_everything()),
            Answer::Discard => self.leave(),
            Answer::Cancel => self.stay(),
        }
    }

    pub(super) fn stay(&mut self) {
        (self.leaving, self.state.question) = (None, None);
    }

    /// An edit that the board's thread has not answered for yet counts as unsaved.
    pub(super) fn go_on_if_safe(&mut self) {
        let is_behind =
            self.state.stepping.as_ref().is_some_and(|stepping| stepping.changes != self.changes.get());
        let unsaved = self.state.timeline().unsaved.or(is_behind.then_some(Unsaved::Edits));
        let is_saving = self.state.jobs.iter().any(|job| job.kind == JobKind::Save);
        self.state.question = unsaved.filter(|_| self.leaving.is_some() && !is_saving);
        if unsaved.is_none() && !is_saving {
            self.leave();
        }
    }

    fn leave(&mut self) {
        self.state.question = None;
        let open = |input| FileRequest::Open(Box::new(OpenRequest::of(input)));
        match self.leaving.take() {
            Some(Action::NewBoard(recipe)) => {
                self.start_job(JobKind::Create, String::new(), |watch| Command::Load(recipe, watch))
            }
            Some(Action::UseFile(_, path)) => self.make(open(Input::File(path))),
            Some(Action::OpenText(text)) => self.make(open(Input::Clipboard(text.into()))),
            Some(Action::Recover) => {
                let Some(leftover) = self.state.leftovers.pop() else { return };
                self.start_job(JobKind::Open, leftover.name.clone(), |watch| {
                    Command::Recover(Box::new(leftover), watch)
                });
            }
            Some(Action::Quit) => self.quitting = true,
            _ => {}
        }
    }
}
