//! A long run without a window, which writes checkpoints and outlasts a lost device.
//!
//! After a loss it goes back to its last checkpoint, or else to its start, and steps on from there. So
//! the result is the same as if nothing had happened.

use super::recovery::Recovery;
use super::{Board, Checkpoint, Error, Notice, Plan};
use crate::analysis::Schedule;
use crate::base::Progress;
use dashu_int::UBig;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// How long the board steps between looks at whether it was cancelled.
const SLICE: Duration = Duration::from_millis(100);

pub struct LongRun<'a> {
    checkpoint: Option<&'a Checkpoint>,
    tell: &'a mut dyn FnMut(Notice),
    /// What to go back to without a checkpoint.
    plan: Arc<Plan>,
    /// The generation of the last checkpoint.
    kept: Option<UBig>,
    recovery: Recovery,
}

impl<'a> LongRun<'a> {
    /// For a board that has not moved yet. `tell` gets each notice when it arises.
    pub fn new(board: &Board, checkpoint: Option<&'a Checkpoint>, tell: &'a mut dyn FnMut(Notice)) -> Self {
        Self {
            checkpoint,
            tell,
            plan: Arc::clone(board.plan()),
            kept: None,
            recovery: Recovery::without_window(&board.setup().hardware),
        }
    }

    /// Advances to a generation, unless cancelled. A checkpoint that fails does not stop it.
    pub fn run_to(&mut self, board: &mut Board, target: &UBig, progress: &Progress) -> Result<(), Error> {
        let start = board.generation().clone();
        let every = self.checkpoint.map_or(Duration::MAX, |checkpoint| checkpoint.every);
        let mut last = Instant::now();
        let mut has_failed = false;
        loop {
            match board.approach(target, SLICE.min(every)) {
                Ok(true) => return Ok(()),
                Err(error) if !board.has_lost_its_device() => return Err(error),
                _ => self.look_after_device(board, progress)?,
            }
            board.take_notices().into_iter().for_each(&mut self.tell);
            board.report_way(&start, target, progress);
            progress.check()?;
            if last.elapsed() >= every {
                let failure = self.keep(board).err();
                if let Some(error) = failure.as_ref().filter(|_| !has_failed) {
                    (self.tell)(Notice::CheckpointFailed(error.to_string()));
                }
                last = Instant::now();
                has_failed = failure.is_some();
            }
        }
    }

    /// The same, with a count of the board at each generation of a schedule.
    pub fn count_along(
        &mut self,
        board: &mut Board,
        schedule: &Schedule,
        progress: &Progress,
        mut take: impl FnMut(&UBig, &UBig) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let leg = progress.part();
        for generation in schedule.generations() {
            progress.check()?;
            self.run_to(board, &generation, &leg)?;
            take(
                &generation,
                &self.persist(board, &leg, |_, board| Ok(board.engine().summary()?))?.population,
            )?;
            board.report_way(&schedule.first, &schedule.last, progress);
        }
        Ok(())
    }

    /// Does `work` with the board. If the device is lost meanwhile, the board is made again first.
    pub fn persist<T>(
        &mut self,
        board: &mut Board,
        progress: &Progress,
        work: impl Fn(&mut Self, &mut Board) -> Result<T, Error>,
    ) -> Result<T, Error> {
        loop {
            match work(self, board) {
                Err(Error::Engine(_) | Error::Stopped { .. })
                    if !progress.is_cancelled() && board.has_lost_its_device() =>
                {
                    let target = board.generation().clone();
                    self.look_after_device(board, progress)?;
                    self.run_to(board, &target, progress)?;
                }
                outcome => return outcome,
            }
        }
    }

    /// Brings the checkpoint up to date, if one is wanted.
    pub fn keep(&mut self, board: &mut Board) -> Result<(), Error> {
        if let Some(checkpoint) = self.checkpoint.filter(|_| self.kept.as_ref() != Some(board.generation())) {
            checkpoint.write(board)?;
            self.kept = Some(board.generation().clone());
            self.recovery.forget_losses();
        }
        Ok(())
    }

    /// The generation of the last checkpoint that it has written.
    pub fn kept(&self) -> Option<&UBig> {
        self.kept.as_ref()
    }

    /// If this fails, the board is gone.
    fn look_after_device(&mut self, board: &mut Board, progress: &Progress) -> Result<(), Error> {
        let Some(loss) = self.recovery.notice_loss(board) else { return Ok(()) };
        let remake = |board: &mut Board| {
            // To go on without a checkpoint that cannot be read now would be to write an earlier board over it.
            let plan = match self.checkpoint.zip(self.kept.as_ref()) {
                Some((checkpoint, generation)) => {
                    Arc::new(checkpoint.read_back(generation, &progress.part())?)
                }
                None => Arc::clone(&self.plan),
            };
            *board = Board::resume(board.setup().clone(), plan, self.kept.is_none(), &progress.part())?;
            Ok(())
        };
        if self.recovery.recover(loss, board, progress, remake)?.is_remade {
            let factory = board.stepper().factory();
            let adapter = factory.adapter_name().map(str::to_owned);
            (self.tell)(Notice::RunRestored {
                generation: board.generation().clone(),
                engine: factory.kind(),
                adapter,
            });
        }
        Ok(())
    }
}
