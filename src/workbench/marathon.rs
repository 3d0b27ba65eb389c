//! A long run without a window, which writes checkpoints and outlasts a lost device.

use super::{Board, Checkpoint, EngineChoice, Error, Plan, Setup};
use crate::engine::gpu::{Adapter, Gpu, RESET_TIME};
use crate::engine::{Hardware, Watch};
use crate::life::amount::grouped;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// How long the board steps between looks at whether it was cancelled.
const SLICE: Duration = Duration::from_millis(100);
/// A device that is lost this often with no new checkpoint between is given up.
const MOST_LOSSES: u32 = 3;
/// How often a GPU that stays away is looked for.
const LOOK_INTERVAL: Duration = Duration::from_secs(60);

pub struct Marathon<'a> {
    checkpoint: Option<&'a Checkpoint>,
    tell: &'a mut dyn FnMut(String),
    /// What to go back to without a checkpoint.
    plan: Arc<Plan>,
    /// The generation of the last checkpoint.
    kept: Option<u128>,
    losses: u32,
    /// When to look again for a GPU that has stayed away.
    next_look: Option<Instant>,
}

impl<'a> Marathon<'a> {
    /// For a board that has not moved yet. `tell` gets each notice when it arises.
    pub fn new(board: &Board, checkpoint: Option<&'a Checkpoint>, tell: &'a mut dyn FnMut(String)) -> Self {
        Self { checkpoint, tell, plan: Arc::clone(board.plan()), kept: None, losses: 0, next_look: None }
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
            self.look_for_gpu(board);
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
            self.kept = Some(generation);
            self.losses = 0;
        }
        Ok(())
    }

    /// The generation of the last checkpoint that it has written.
    pub fn kept(&self) -> Option<u128> {
        self.kept
    }

    /// If this fails, the board is gone.
    fn go_back(&mut self, board: &mut Board, watch: &Watch) -> Result<(), Error> {
        let Some(lost) = board.machine().gpu().map(|gpu| gpu.adapter().clone()) else { return Ok(()) };
        board.let_go_of_device();
        let mut setup = board.setup().clone();
        self.losses += 1;
        if self.losses >= MOST_LOSSES {
            if setup.choice == EngineChoice::Gpu {
                return Err(given_up(&format!("{MOST_LOSSES} times in a row")));
            }
            setup.choice = EngineChoice::Cpu;
        } else if let Some(hardware) = await_adapter(&setup.hardware, &lost, watch)? {
            setup.hardware = hardware;
        } else if !setup.hardware.has_real_gpu() {
            if setup.choice == EngineChoice::Gpu {
                return Err(given_up("and stays away"));
            }
            self.next_look = Some(Instant::now() + LOOK_INTERVAL);
        }
        // To go on without a checkpoint that cannot be read now would be to write an earlier board over it.
        let plan = match self.checkpoint.zip(self.kept) {
            Some((checkpoint, generation)) => Arc::new(checkpoint.read_back(generation, &watch.unseen())?),
            None => Arc::clone(&self.plan),
        };
        *board = Board::resume(setup, plan, self.kept.is_none(), &watch.unseen())?;
        (self.tell)(format!(
            "the GPU was lost; the run goes on from generation {} on the {}{}",
            grouped(board.generation()),
            board.machine().title(),
            board.machine().adapter_name().map_or(String::new(), |name| format!(" ({name})"))
        ));
        Ok(())
    }

    /// Lets `auto` know of a GPU that has come back late.
    fn look_for_gpu(&mut self, board: &mut Board) {
        if self.next_look.is_some_and(|due| due <= Instant::now()) {
            let hardware = board.setup().hardware.afresh();
            self.next_look = (!hardware.has_real_gpu()).then(|| Instant::now() + LOOK_INTERVAL);
            if self.next_look.is_none() {
                board.set_setup(Setup { hardware, ..board.setup().clone() });
            }
        }
    }
}

fn given_up(how: &str) -> Error {
    Error::Machine(format!("the GPU was lost {how}; try --engine cpu"))
}

/// The adapter that was `lost`, if it comes back in time. During its reset a slower one may be listed first.
fn await_adapter(hardware: &Hardware, lost: &Adapter, watch: &Watch) -> Result<Option<Hardware>, Error> {
    let start = Instant::now();
    loop {
        let reopened = hardware.reopened(lost);
        if reopened.is_some() || start.elapsed() >= RESET_TIME {
            return Ok(reopened);
        }
        watch.check()?;
        std::thread::sleep(Duration::from_secs(1));
    }
}
