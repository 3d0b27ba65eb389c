//! A long run without a window, which writes checkpoints and outlasts a lost device.

use super::{Board, Checkpoint, EngineChoice, Error, Plan, Recipe, Room, Setup, Source};
use crate::engine::Watch;
use crate::engine::gpu::Gpu;
use crate::life::amount::grouped;
use std::fs::File;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// How long the board steps between looks at whether it was cancelled.
const SLICE: Duration = Duration::from_millis(100);
/// A device that is lost this often with no new checkpoint between is given up.
const MOST_LOSSES: u32 = 3;
/// How many seconds a driver gets to come back from a reset.
const REOPENINGS: u32 = 5;

pub struct Marathon<'a> {
    checkpoint: Option<&'a Checkpoint>,
    tell: &'a mut dyn FnMut(String),
    /// What to go back to: the last checkpoint, if it has not been read yet, or else this plan.
    written: Option<File>,
    plan: Arc<Plan>,
    /// The generation of the last checkpoint.
    kept: Option<u128>,
    losses: u32,
}

impl<'a> Marathon<'a> {
    /// For a board that has not moved yet. `tell` gets each notice when it arises.
    pub fn new(board: &Board, checkpoint: Option<&'a Checkpoint>, tell: &'a mut dyn FnMut(String)) -> Self {
        Self { checkpoint, tell, written: None, plan: Arc::clone(board.plan()), kept: None, losses: 0 }
    }

    /// Advances exactly `generations`, unless cancelled. A checkpoint that fails does not stop it.
    pub fn run(&mut self, board: &mut Board, generations: u64, watch: &Watch) -> Result<(), Error> {
        let (start, every) =
            (board.generation(), self.checkpoint.map_or(Duration::MAX, |checkpoint| checkpoint.every));
        let (mut last, mut has_failed) = (Instant::now(), false);
        loop {
            match board.approach(start + u128::from(generations), SLICE.min(every)) {
                Ok(true) => return Ok(()),
                Ok(false) => {}
                Err(_) if board.machine().gpu().is_some_and(Gpu::proves_lost) => {
                    self.go_back(board, watch)?
                }
                Err(error) => return Err(error),
            }
            watch.pulse(board.generation().saturating_sub(start) as u64, generations)?;
            if last.elapsed() >= every {
                let failure = self.keep(board).err();
                if let Some(error) = failure.as_ref().filter(|_| !has_failed) {
                    (self.tell)(format!("{error}; the run goes on, and will try again"));
                }
                (last, has_failed) = (Instant::now(), failure.is_some());
            }
        }
    }

    /// Does `work` with the board. If the device is lost meanwhile, the board is made again first.
    pub fn persist<T>(
        &mut self,
        board: &mut Board,
        watch: &Watch,
        work: impl Fn(&mut Self, &mut Board) -> Result<T, Error>,
    ) -> Result<T, Error> {
        loop {
            match work(self, board) {
                Err(_) if watch.check().is_ok() && board.machine().gpu().is_some_and(Gpu::proves_lost) => {
                    let target = board.generation();
                    self.go_back(board, watch)?;
                    self.run(board, (target - board.generation()) as u64, watch)?;
                }
                outcome => return outcome,
            }
        }
    }

    /// Brings the checkpoint up to date, if one is wanted.
    pub fn keep(&mut self, board: &mut Board) -> Result<(), Error> {
        let generation = board.generation();
        if let Some(checkpoint) = self.checkpoint.filter(|_| self.kept != Some(generation)) {
            checkpoint.write(board)?;
            (self.written, self.kept, self.losses) = (File::open(&checkpoint.path).ok(), Some(generation), 0);
        }
        Ok(())
    }

    fn go_back(&mut self, board: &mut Board, watch: &Watch) -> Result<(), Error> {
        if let Some((file, Checkpoint { path, .. })) = self.written.take().zip(self.checkpoint) {
            self.plan = Arc::new(
                Recipe::of(Source::of_file(path, file, None, &watch.unseen())?).plan(Room::HEADLESS)?,
            );
        }
        self.losses += 1;
        let mut setup = Setup { hardware: board.setup().hardware.afresh(), ..board.setup().clone() };
        match setup.choice {
            EngineChoice::Gpu if self.losses >= MOST_LOSSES => {
                return Err(Error::Machine(format!(
                    "the GPU was lost {MOST_LOSSES} times in a row; try --engine cpu"
                )));
            }
            _ if self.losses >= MOST_LOSSES => setup.choice = EngineChoice::Cpu,
            _ => {}
        }
        for _ in 0..REOPENINGS {
            if setup.hardware.adapter().is_err() {
                watch.check()?;
                std::thread::sleep(Duration::from_secs(1));
                setup.hardware = setup.hardware.afresh();
            }
        }
        *board = Board::resume(setup, Arc::clone(&self.plan), self.kept.is_none(), &watch.unseen())?;
        (self.tell)(format!(
            "the GPU was lost; the run goes on from generation {} on the {}",
            grouped(board.generation()),
            board.machine().title()
        ));
        Ok(())
    }
}
