//! A document's stepping: by the clock, by single steps, to a generation, or through its history.
//!
//! The board steps in short slices, and its history is told after each, even one that fails half way.

use super::speed::Clock;
use super::state::{Play, Shown};
use super::{Document, Opening};
use crate::base::{Progress, Reporter};
use crate::document::{Destination, Error};
use dashu_int::UBig;
use std::time::{Duration, Instant};

/// How long the engine steps before the document can do something else.
const SLICE: Duration = Duration::from_millis(8);

impl Document {
    /// Plays at the speed of the controls. The job ends when play stops, for whatever reason.
    pub fn run(&mut self, job: Reporter<()>) {
        self.history.mark();
        self.play = Play::Run { clock: Clock::start(self.controls.speed, Instant::now()), _job: job };
    }

    pub fn stop(&mut self) {
        let ended = std::mem::take(&mut self.play);
        // A board at rest is looked at more closely.
        self.shown.observer.leapt(ended.speed().is_some());
        self.shown.observer.hurry(Instant::now());
        // Whoever sees the job end then finds the view of where it ended.
        self.publish();
        drop(ended);
    }

    /// Advances one generation. A key that is `held` adds no step while one is still owed.
    pub fn step(&mut self, held: bool) {
        let owed = if let Play::Steps(owed) = self.play { owed } else { 0 };
        self.play = Play::Steps(owed + u64::from(!held || owed == 0));
        if !held {
            self.history.mark();
        }
    }

    /// Plays flat out to a generation, or goes back to it. The job ends there, or where it is cancelled.
    pub fn jump(&mut self, target: UBig, job: Reporter<()>) {
        self.stop();
        self.history.mark();
        let start = self.board.generation().clone();
        if start <= target {
            self.play = Play::Jump { start, target, job };
        } else if let Err(error) = self.travel(&Destination::Generation(target), &job.progress)
            && !error.is_cancellation()
        {
            self.stop_for(&error);
        }
    }

    pub fn travel(&mut self, to: &Destination, progress: &Progress) -> Result<(), Error> {
        self.stop();
        let from = self.history.now().clone();
        self.company.has_travelled = self.company.partner.is_some();
        let outcome = self.history.travel(&mut self.board, to, progress);
        self.close_difference();
        if !self.history.now().is_of_board_of(&from) {
            let life = self.board.engine().summary()?.bounds;
            self.present(Shown::new(&self.board, life, Opening::Still));
        }
        outcome
    }

    pub(super) fn restart_clock(&mut self) {
        if let Play::Run { clock, .. } = &mut self.play {
            *clock = Clock::start(self.controls.speed, Instant::now());
        }
    }

    pub(super) fn next_step(&self) -> Option<Instant> {
        match &self.play {
            Play::Paused => None,
            Play::Run { clock, .. } if self.controls.step.is_single() => Some(clock.next()),
            Play::Run { clock, .. } => Some(clock.next_leap()),
            Play::Steps(_) | Play::Jump { .. } => Some(Instant::now()),
        }
    }

    /// Advances as far as is due.
    pub(super) fn advance(&mut self) -> Result<(), Error> {
        if self.awaits_partner() {
            return Ok(());
        }
        let start = Instant::now();
        let is_paused = matches!(self.play, Play::Paused);
        let outcome = match self.shown.difference {
            None if !is_paused => self.check_in_passing().transpose().unwrap_or_else(|| self.advance_board()),
            _ => Ok(!is_paused),
        };
        self.history.advanced(&mut self.board, if is_paused { Duration::ZERO } else { start.elapsed() });
        self.pass_on_notices();
        if outcome? {
            self.stop();
        }
        Ok(())
    }

    /// Returns whether play has come to its end.
    fn advance_board(&mut self) -> Result<bool, Error> {
        if !self.controls.step.is_single() && matches!(self.play, Play::Run { .. }) {
            return self.leap().map(|()| false);
        }
        let Self { board, history, play, shown, .. } = self;
        let is_tree = board.stepper().is_tree();
        let mut advance = |generations: u64, step: u32| {
            let done = history
                .retrying_without_keyframes(|| board.advance(&generations.into(), Some(step), SLICE))?;
            Ok::<u64, Error>(done.try_into().unwrap_or(generations))
        };
        let (done, has_ended) = match play {
            Play::Paused => (0, false),
            Play::Steps(owed) => {
                let done = advance(*owed, 1)?;
                *owed -= done;
                (done, *owed == 0)
            }
            Play::Run { clock, .. } => {
                let now = Instant::now();
                let step = clock.speed.step();
                // HashLife would lose the phase of its results by an odd step between long ones.
                let most =
                    if shown.observer.wants_one_step(now) && !is_tree { step.into() } else { u64::MAX };
                let due = clock.due(now).min(most);
                let done = if due > 0 { advance(due, step)? } else { 0 };
                clock.advanced(done as f64, Instant::now());
                (done, false)
            }
            Play::Jump { start, target, job } => {
                let before = board.generation().clone();
                let has_ended = job.progress.is_cancelled()
                    || history.retrying_without_keyframes(|| board.approach(target, SLICE))?;
                board.report_way(start, target, &job.progress);
                (u64::from(*board.generation() != before), has_ended)
            }
        };
        if is_tree {
            shown.observer.leapt(done > 0)
        } else {
            shown.observer.advanced(done)
        }
        Ok(has_ended)
    }

    /// Goes on with a step of many generations, or begins the next if that is due.
    fn leap(&mut self) -> Result<(), Error> {
        let Self { board, history, play: Play::Run { clock, .. }, shown, controls, .. } = self else {
            return Ok(());
        };
        let before = board.generation().clone();
        if clock.leap.is_none() && Instant::now() >= clock.next_leap() {
            clock.begin_leap(&before + controls.step.generations(), Instant::now());
        }
        let Some((target, _)) = &clock.leap else { return Ok(()) };
        // A change of the board's past may have taken it beyond.
        let has_ended =
            before >= *target || history.retrying_without_keyframes(|| board.approach(target, SLICE))?;
        clock.advanced((board.generation() - &before).to_f64().value(), Instant::now());
        shown.observer.leapt(*board.generation() != before);
        if has_ended && clock.end_leap(Instant::now()) && controls.step.rises {
            controls.step = controls.step.larger();
        }
        Ok(())
    }

    /// Tells when the board has settled or no longer is. If the controls want a pause, that is at the
    /// start of the cycle, which is known only some time after play has passed it.
    pub(super) fn follow_cycle(&mut self) -> Result<(), Error> {
        let settled = self.board.settled(Duration::ZERO);
        let traced = settled.clone().filter(|_| !self.board.is_proving_cycle());
        let is_news = settled != self.shown.settled;
        self.shown.settled = settled;
        let was_traced = std::mem::replace(&mut self.shown.is_cycle_traced, traced.is_some());
        let pauses = self.controls.pauses_when_settled && matches!(self.play, Play::Run { .. });
        if let Some(cycle) = traced.filter(|_| pauses && !was_traced) {
            self.history.stop_at(&mut self.board, cycle.generation, &self.chores.part())?;
            self.stop();
            self.refresh();
        } else if is_news {
            self.publish();
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::document::open::{Controls, Outbox};
    use crate::document::recovery::Recovery;
    use crate::document::tests::{GLIDER, hardware, recipe};
    use crate::engine::{EngineChoice, Setup};
    use std::sync::Arc;
    use std::sync::mpsc::channel;

    #[test]
    fn a_held_key_builds_no_backlog_of_steps() {
        let setup = Setup::new(hardware(), EngineChoice::CPU);
        let board = Document::make_board(&setup, recipe(GLIDER), &Progress::default()).unwrap();
        let outbox = Outbox::new(channel().0, Arc::new(|| {}));
        let mut document = Document::new(
            board,
            Controls::default(),
            Recovery::in_window(channel().1),
            outbox,
            Progress::default(),
        );
        for (held, wanted) in [(true, 1), (true, 1), (false, 2), (true, 2)] {
            document.step(held);
            assert!(matches!(document.play, Play::Steps(owed) if owed == wanted));
        }
    }
}
