//! `Document`, its making, and the round of work that it does by itself.
//!
//! Every round is short, so that whoever owns the document can have it do something else in between. A
//! failure in a round stops play and becomes a notice. One that comes of a lost device does not: the board
//! is brought back, and play goes on.

use super::state::{CheckState, Company, Play, Shown};
use super::{Controls, Ink, Outbox};
use crate::base::Progress;
use crate::document::autosave::Autosave;
use crate::document::history::{Allowance, History};
use crate::document::recovery::{Recovered, Recovery};
use crate::document::{Board, Error, Notice, Recipe};
use crate::engine::gpu::Gpu;
use crate::engine::{EngineChoice, EngineError, OPEN_ENDED, Setup};
use crate::life::{Grid, Point};
use std::time::{Duration, Instant};

/// How often a paused board is asked whether a proof, a check or a compilation has ended.
const POLL: Duration = Duration::from_millis(30);

pub struct Document {
    pub(super) board: Board,
    pub(super) history: History,
    pub(super) autosave: Option<Autosave>,
    pub(super) recovery: Recovery,
    pub(super) controls: Controls,
    pub(super) play: Play,
    pub(super) shown: Shown,
    pub(super) checks: CheckState,
    /// Where the stroke that is under way has got to.
    pub(super) pen: Option<(Point, Ink)>,
    pub(super) company: Company,
    pub(super) outbox: Outbox,
    /// For long work that nobody has asked for. It is cancelled when the document is to close.
    pub(super) chores: Progress,
}

impl Document {
    /// Makes the board that a document starts with, or that is to take the place of its last.
    pub fn make_board(setup: &Setup, recipe: Recipe, progress: &Progress) -> Result<Board, Error> {
        let plan = recipe.plan_for_play(setup.hardware.class(setup.choice))?;
        // In the window a choice of engine outlasts its board, and must not keep the next from opening.
        let is_unsuited = setup.choice == EngineChoice::HASHLIFE && plan.world.grid != Grid::Unbounded;
        let choice = if is_unsuited { EngineChoice::Auto } else { setup.choice };
        let board = Board::new(Setup { choice, ..setup.clone() }, plan, OPEN_ENDED, progress)?;
        progress.check()?;
        Ok(board)
    }

    pub fn new(
        board: Board,
        controls: Controls,
        recovery: Recovery,
        outbox: Outbox,
        chores: Progress,
    ) -> Self {
        let mut document = Self {
            history: History::new(&board, Allowance::within(&board.setup().memory)),
            shown: Shown::of_new(&board),
            board,
            autosave: None,
            recovery,
            controls,
            play: Play::Paused,
            checks: CheckState::default(),
            pen: None,
            company: Company::default(),
            outbox,
            chores,
        };
        document.refresh();
        document
    }

    /// Replaces the board, but only once the new one is whole. That is a step of undo.
    pub fn load(&mut self, recipe: Recipe, progress: &Progress) -> Result<(), Error> {
        self.board = Self::make_board(self.board.setup(), recipe, progress)?;
        self.history.replaced(&self.board);
        self.present(Shown::of_new(&self.board));
        Ok(())
    }

    /// Tells of a board that is not the one that was being shown.
    pub(super) fn present(&mut self, shown: Shown) {
        self.shown = shown;
        self.pen = None;
        self.company.partner = None;
        self.checks.cancel_running();
        self.stop();
        self.refresh();
    }

    pub fn set_controls(&mut self, controls: Controls) {
        let old = std::mem::replace(&mut self.controls, controls);
        let setup = &mut self.board.stepper_mut().setup;
        setup.skip = controls.skips;
        setup.awaits_cycle = controls.pauses_when_settled;
        if (old.skips, old.pauses_when_settled) != (controls.skips, controls.pauses_when_settled)
            && setup.choice == EngineChoice::Auto
            && self.board.stepper().is_tree()
            && let Err(error) = self.choose_engine(EngineChoice::Auto, &self.chores.part())
        {
            log::info!("the board stays on HashLife: {error}");
        }
        if (old.speed, old.step) != (controls.speed, controls.step) {
            self.restart_clock();
        }
        let looks = |controls: Controls| {
            [controls.shows_awake, controls.shows_map, controls.shows_counts, controls.remembers]
        };
        if looks(old) != looks(controls) {
            self.refresh();
        }
    }

    /// Moves the board to another engine. That is also how one that has gone with its device is tried again.
    pub fn choose_engine(&mut self, choice: EngineChoice, progress: &Progress) -> Result<(), Error> {
        if self.board.is_released() {
            self.restore_on(choice, progress)?;
        }
        self.history
            .retrying_without_keyframes(|| Ok(self.board.stepper_mut().choose(choice, progress)?))?;
        self.recovery.forget_choice();
        self.refresh();
        Ok(())
    }

    /// Moves the board to the CPU engine until it `comes_into_sight`. Returns whether it was on the GPU, and has left.
    pub fn leave_gpu(&mut self, progress: &Progress) -> bool {
        if self.board.gpu().is_none() {
            return false;
        }
        let choice = self.board.setup().choice;
        self.board.restart_search();
        let has_left = self.board.stepper_mut().choose(EngineChoice::CPU, progress).is_ok();
        self.board.stepper_mut().setup.choice = choice;
        self.company.has_given_way |= has_left;
        self.publish();
        has_left
    }

    pub fn comes_into_sight(&mut self) {
        self.company.has_given_way = false;
        self.refresh();
    }

    /// When there is next something to `tend` to.
    pub fn next_work(&self) -> Option<Instant> {
        let is_waiting = self.board.is_proving_cycle()
            || (self.shown.awaits_kernels && !self.company.has_given_way)
            || !self.checks.running.is_empty();
        let is_playing = self.play.speed().is_some();
        let due = [
            is_waiting.then(|| Instant::now() + POLL),
            self.shown.observer.picture_due(is_playing).map(|(due, _)| due),
            self.shown.observer.count_due().filter(|_| !is_playing),
            self.next_step().filter(|_| !self.awaits_partner()),
            self.partner_due(),
            self.autosave.as_ref().and_then(|autosave| autosave.due(&self.history)),
        ];
        due.into_iter().flatten().min()
    }

    /// Does whatever is due.
    pub fn tend(&mut self) {
        self.collect_checks();
        for work in
            [Self::follow_kernels, Self::observe, Self::advance, Self::follow_cycle, Self::lead_partner]
        {
            self.look_after_device();
            if let Err(error) = work(self)
                && !self.board.has_lost_its_device()
            {
                self.stop_for(&error);
            }
            self.outbox.flush();
        }
        self.autosave();
        self.outbox.flush();
    }

    /// Does something that has been asked for, and publishes what has come of it.
    pub fn serve<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T, Error>) -> Result<T, Error> {
        self.look_after_device();
        let outcome = work(self).map_err(|error| match error {
            Error::Engine(EngineError::Device(_))
                if self.board.is_released() || self.board.has_lost_its_device() =>
            {
                Error::System("the GPU was lost before this was done, so please do it again".into())
            }
            error => error,
        });
        self.publish();
        outcome
    }

    pub(super) fn stop_for(&mut self, error: &Error) {
        self.stop();
        // A board that is only short of memory can still be looked at.
        if !matches!(error, Error::Stopped { .. } | Error::Invalid(_)) {
            self.shown.observer.forget();
        }
        self.notify(Notice::Stopped(error.to_string()));
    }

    /// Does `work`, and once more if the device was lost meanwhile and the board is back.
    pub(super) fn persist<T>(&mut self, work: impl Fn(&mut Self) -> Result<T, Error>) -> Result<T, Error> {
        match work(self) {
            Err(_) if self.board.has_lost_its_device() => {
                self.look_after_device();
                work(self)
            }
            outcome => outcome,
        }
    }

    /// Takes in new hardware, and leaves a device that is lost or has been replaced.
    pub fn look_after_device(&mut self) {
        let Some(loss) = self.recovery.notice_loss(&mut self.board) else { return };
        self.checks.cancel_running();
        self.checks.measuring = None;
        self.shown.difference = None;
        let progress = self.chores.part();
        self.shown.recovery = Some(progress.clone());
        // The last view holds on to the old device.
        self.publish();
        self.outbox.flush();
        let history = &mut self.history;
        let outcome = self
            .recovery
            .recover(loss, &mut self.board, &progress, |board| history.restore(board, &progress));
        self.shown.recovery = None;
        match outcome {
            Ok(Recovered { is_remade: true, is_given_up }) => {
                let generation = self.board.generation().clone();
                self.notify(Notice::Restored {
                    is_given_up,
                    generation,
                    engine: self.board.stepper().factory().kind(),
                });
            }
            Ok(Recovered { is_given_up: true, .. }) => self.notify(Notice::GpuGivenUp),
            Ok(_) => {}
            Err(error) => {
                self.stop();
                self.notify(Notice::NotRestored(error.to_string()));
            }
        }
        self.refresh();
    }

    /// Makes the board again from its history. If that fails, the choice stays as it was.
    pub(super) fn restore_on(&mut self, choice: EngineChoice, progress: &Progress) -> Result<(), Error> {
        let old = std::mem::replace(&mut self.board.stepper_mut().setup.choice, choice);
        self.history
            .restore(&mut self.board, progress)
            .inspect_err(|_| self.board.stepper_mut().setup.choice = old)
    }

    /// Moves the board to the GPU that it has been waiting for, and tells of the wait.
    fn follow_kernels(&mut self) -> Result<(), Error> {
        if self.company.has_given_way || !(self.shown.awaits_kernels || self.board.stepper().awaits_kernels())
        {
            return Ok(());
        }
        let choice = self.board.setup().choice;
        if let Err(error) = self.board.stepper_mut().catch_up_with_choice(&self.chores.part()) {
            // After a loss the user's choice stands, and new hardware is on its way.
            if self.board.setup().hardware.adapter().is_ok_and(Gpu::proves_lost) {
                self.board.stepper_mut().setup.choice = choice;
            } else {
                self.notify(Notice::StaysOnCpu(error));
            }
        }
        self.shown.awaits_kernels = self.board.stepper().awaits_kernels();
        if !self.shown.awaits_kernels {
            self.refresh();
        }
        Ok(())
    }
}
