//! What is made of a document's board without changing it: checks, an identity, and recordings.
//!
//! A full check runs a copy on a thread of its own, so the board plays on and is never harmed. A copy
//! that fails is then shown in place of the board, until that is closed or the board is moved.

use super::Document;
use super::state::{ChecksInPassing, Play, RunningCheck, VerdictReporter};
use crate::analysis::{Identity, Verdict, verify};
use crate::base::{Budget, Job, Poll, Progress};
use crate::document::{Error, Past, Recording};
use crate::engine::{Check, EngineKind, Stepper};
use crate::life::Region;
use std::path::Path;
use std::time::{Duration, Instant};

/// For the reference's part in checks in passing.
const IN_PASSING: Budget = Budget::new(20, Duration::from_millis(250));

impl Document {
    /// Checks a copy of the board on this engine, whichever the board is on.
    pub fn start_check(&mut self, engine: EngineKind, check: Check, asker: VerdictReporter) {
        let progress = asker.progress.clone();
        let mut copy =
            match self.history.retrying_without_keyframes(|| Ok(self.board.stepper_mut().fork(&progress)?)) {
                Ok(copy) => copy,
                Err(error) if error.is_cancellation() => return,
                Err(error) => return asker.send(Err(error)),
            };
        let generation = self.board.generation().clone();
        let job = Job::spawn(move |reporter| {
            let moved = copy.insist_on(engine, &progress.part());
            let verdict = moved.and_then(|()| verify(&mut copy, generation, check, None, &progress));
            reporter.send(verdict.map(|verdict| (copy, verdict)));
        });
        self.checks.running.push(RunningCheck { asker, job });
    }

    /// Checks a step of play now and then, and reports each verdict, until the job is cancelled.
    pub fn keep_checking(&mut self, asker: VerdictReporter) {
        self.checks.in_passing =
            Some(ChecksInPassing { asker, due: Instant::now(), rng: fastrand::Rng::new() });
    }

    /// Shows the board again.
    pub fn close_difference(&mut self) {
        self.shown.difference = None;
        self.refresh();
    }

    /// The whole board on its grid, or a selection alone on the plane, over at most so many generations.
    pub fn identify(
        &mut self,
        selection: Option<&Region>,
        most: u64,
        progress: &Progress,
    ) -> Result<Identity, Error> {
        if let Some(region) = selection {
            return self.board.identify_part(region, most, progress);
        }
        Identity::check(self.board.world().grid, most).map_err(Error::Invalid)?;
        let engine = self.history.retrying_without_keyframes(|| Ok(self.board.engine().fork(progress)?))?;
        Ok(Identity::of(engine, self.board.setup(), self.board.generation().clone(), most, progress)?)
    }

    pub fn record(&mut self, recording: &Recording, path: &Path, progress: &Progress) -> Result<(), Error> {
        let fork = || self.history.retrying_without_keyframes(|| self.board.fork(progress));
        let mut copy = (recording.generations > 0).then(fork).transpose()?;
        let known = self.history.timeline().first..self.board.generation().clone();
        let generations: Vec<_> =
            self.shown.frames.generations.iter().filter(|&shown| known.contains(shown)).cloned().collect();
        let course = generations
            .first()
            .map(|earliest| self.history.course_from(earliest.clone(), self.board.setup()));
        let past = course.map(|course| move || Ok(Past { rerun: course.start(progress)?, generations }));
        let provenance = self.history.provenance();
        let recorded =
            recording.write(copy.as_mut().unwrap_or(&mut self.board), past, &provenance, path, progress)?;
        recorded.notice.into_iter().for_each(|notice| self.notify(notice));
        Ok(())
    }

    pub(super) fn collect_checks(&mut self) {
        for check in std::mem::take(&mut self.checks.running) {
            match check.job.poll() {
                Poll::Working => self.checks.running.push(check),
                Poll::Result(outcome) if !check.asker.progress.is_cancelled() => {
                    let verdict = outcome.map(|(copy, verdict)| self.conclude(Some(copy), verdict));
                    self.publish();
                    check.asker.send(verdict.map_err(Error::from));
                }
                Poll::Result(_) | Poll::Ended => self.publish(),
            }
        }
    }

    /// Stops and shows the copy if it has failed its check.
    fn conclude(&mut self, copy: Option<Stepper>, verdict: Verdict) -> Verdict {
        if verdict.report.mismatch.is_some() {
            self.shown.difference = copy.map(|copy| (copy, verdict.end()));
            self.stop();
            self.refresh();
        }
        verdict
    }

    /// Makes the next step of play a checked one, if that is wanted and due. Returns as `advance_board` does.
    pub(super) fn check_in_passing(&mut self) -> Result<Option<bool>, Error> {
        self.checks.in_passing.take_if(|checks| checks.asker.progress.is_cancelled());
        let life = self.shown.count.as_ref().and_then(|count| count.summary.bounds.as_ref());
        let (Play::Run { clock, .. }, Some(life), Some(checks)) =
            (&mut self.play, life, &mut self.checks.in_passing)
        else {
            return Ok(None);
        };
        // A long step is not broken up for a check.
        if !self.controls.step.is_single() || Instant::now() < checks.due || clock.due(Instant::now()) == 0 {
            return Ok(None);
        }
        let verdict = self.board.check_in_passing(clock.speed.step(), life, &mut checks.rng)?;
        checks.due = Instant::now() + IN_PASSING.pause_after(verdict.report.last.took[1]);
        clock.advanced(verdict.report.generations as f64, Instant::now());
        self.shown.observer.advanced(verdict.report.generations);
        // Without the memory for a copy, the verdict has to do.
        let copy = verdict
            .report
            .mismatch
            .as_ref()
            .and_then(|_| self.board.stepper_mut().fork(&self.chores.part()).ok());
        let verdict = self.conclude(copy, verdict);
        self.checks.in_passing.iter().for_each(|checks| checks.asker.send(Ok(verdict.clone())));
        // This wakes even a hidden window, in which the verdicts would otherwise pile up.
        self.publish();
        Ok(Some(false))
    }
}
