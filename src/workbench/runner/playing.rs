//! The runner's part in stepping: by the clock, by single steps, or to a goal.

use super::{Event, Runner};
use crate::engine::Watch;
use crate::engine::gpu::Gpu;
use crate::workbench::Error;
use std::time::{Duration, Instant};

/// How long the engine steps before commands are read again.
const SLICE: Duration = Duration::from_millis(8);

impl Runner {
    /// Advances as far as is due, and tells the history even if that fails half way.
    pub(super) fn advance(&mut self) -> Result<(), Error> {
        let (start, is_due) = (Instant::now(), self.steps > 0 || self.speed().is_some());
        let outcome = self.advance_board();
        if let (Some(board), Some(history)) = (&mut self.board, &mut self.history) {
            history.advanced(board, if is_due { start.elapsed() } else { Duration::ZERO });
        }
        if outcome? {
            self.stop();
        }
        Ok(())
    }

    /// Returns whether a goal has been reached or given up.
    fn advance_board(&mut self) -> Result<bool, Error> {
        let due_pass =
            self.clock.as_mut().and_then(|clock| (clock.due(Instant::now()) > 0).then(|| clock.speed.pass()));
        if let Some(done) = due_pass
            .filter(|_| self.difference.is_none())
            .map(|pass| self.spot_check(pass))
            .transpose()?
            .flatten()
        {
            self.clock.iter_mut().for_each(|clock| clock.advanced(done, Instant::now()));
            self.observer.advanced(done);
            return Ok(false);
        }
        let (Some(board), None) = (&mut self.board, &self.difference) else {
            return Ok(self.speed().is_some() || self.steps > 0);
        };
        let mut has_ended = false;
        let done = if let Some(goal) = &mut self.goal {
            let before = board.generation();
            has_ended = goal.watch.check().is_err() || board.approach(goal.target, SLICE)?;

            let distance = |to: u128| to.saturating_sub(goal.start).try_into().unwrap_or(u64::MAX);
            goal.watch.report(distance(board.generation()), distance(goal.target));
            u64::from(board.generation() != before)
        } else if self.steps > 0 {
            let done = board.advance(self.steps, 1, SLICE)?;
            self.steps -= done;
            done
        } else if let Some(clock) = &mut self.clock {
            let (now, pass) = (Instant::now(), clock.speed.pass());
            let most = if self.observer.wants_one_pass(now) { pass.into() } else { u64::MAX };
            let due = clock.due(now).min(most);
            let done = if due > 0 { board.advance(due, pass, SLICE)? } else { 0 };
            clock.advanced(done, Instant::now());
            done
        } else {
            0
        };
        self.observer.advanced(done);
        self.pass_on_notices();
        Ok(has_ended)
    }

    /// Moves the board to the GPU that it has been waiting for, and tells the window of the wait.
    pub(super) fn follow_kernels(&mut self) -> Result<(), Error> {
        let Some(board) = &mut self.board else { return Ok(()) };
        if !self.awaits_kernels && !board.awaits_kernels() {
            return Ok(());
        }
        let watch = Watch::default();
        self.closer.begin(&watch);
        let outcome = board.catch_up_with_choice(&watch);
        self.awaits_kernels = board.awaits_kernels();
        // After a loss the user's choice stands, and new hardware is on its way.
        if let Err(error) = outcome
            && !self.setup.hardware.adapter().is_ok_and(Gpu::proves_lost)
        {
            self.setup.choice = board.setup().choice;
            self.send(Event::Warning(format!("the board stays on the CPU engine: {error}")));
        }
        if !self.awaits_kernels {
            self.refresh();
        }
        Ok(())
    }

    /// Tells the window when the board has settled or no longer is. If it wants a pause, that is at the
    /// start of the cycle, which is known only some time after play has passed it.
    pub(super) fn follow_cycle(&mut self) -> Result<(), Error> {
        let (Some(board), Some(history)) = (&mut self.board, &mut self.history) else { return Ok(()) };
        let settled = board.settled(Duration::ZERO);
        let traced = settled.filter(|_| !board.is_inquiring());
        let known = std::mem::replace(&mut self.settled, settled);
        let was_traced = std::mem::replace(&mut self.is_cycle_traced, traced.is_some());
        if let Some(cycle) =
            traced.filter(|_| !was_traced && self.pauses_when_settled && self.clock.is_some())
        {
            let watch = Watch::default();
            self.closer.begin(&watch);
            history.stop_at(board, cycle.generation, &watch)?;
            self.stop();
            self.refresh();
            self.send(Event::Paused);
        } else if known != settled {
            self.report_progress();
        }
        Ok(())
    }
}
