//! Brings the board back after its device is lost, by replay from the last keyframe.

use super::{Event, Runner};
use crate::engine::gpu::Gpu;
use crate::engine::{EngineChoice, EngineError, Hardware, Watch};
use crate::life::amount::grouped;
use crate::workbench::{Board, Closer, Error, Setup};
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

/// How long the window gets to open a new device, before the board goes on without one.
const PATIENCE: Duration = Duration::from_secs(5);
/// A GPU that loses the board this often in this time is given up.
const MOST_LOSSES: usize = 3;
const MEMORY: Duration = Duration::from_secs(600);

pub struct Rescue {
    /// The hardware, each time that the window has opened it anew. It overtakes the commands, which
    /// would only fail on the old.
    renewals: Receiver<Hardware>,
    losses: Vec<Instant>,
    /// If the user has chosen the GPU and `auto` stands in while that is away: whether it was a real one.
    pub missed: Option<bool>,
}

impl Rescue {
    pub fn new(renewals: Receiver<Hardware>) -> Self {
        Self { renewals, losses: Vec::new(), missed: None }
    }

    /// The window's next hardware that has an adapter, or else the `latest`, when patience runs out or
    /// the window closes.
    fn await_adapter(&self, mut latest: Hardware, closer: &Closer) -> Hardware {
        let start = Instant::now();
        while latest.adapter().is_err_and(|error| error == EngineError::NoAdapter)
            && start.elapsed() < PATIENCE
            && !closer.is_asked()
        {
            std::thread::sleep(Duration::from_millis(20));
            latest = self.renewals.try_iter().last().unwrap_or(latest);
        }
        latest
    }

    /// Has `auto` stand in for a chosen GPU that is away, and gives the choice back when it returns.
    fn follow_gpu(&mut self, setup: &mut Setup, was_real: bool) {
        let needs_real = match (setup.choice, self.missed) {
            (EngineChoice::Gpu, _) => was_real,
            (EngineChoice::Auto, Some(was_real)) => was_real,
            _ => return,
        };
        let is_there =
            if needs_real { setup.hardware.has_real_gpu() } else { setup.hardware.adapter().is_ok() };
        self.missed = (!is_there).then_some(needs_real);
        setup.choice = if is_there { EngineChoice::Gpu } else { EngineChoice::Auto };
    }

    /// Takes note of a loss, and returns whether the GPU is to be given up.
    fn count_loss(&mut self) -> bool {
        self.losses.retain(|loss| loss.elapsed() < MEMORY);
        self.losses.push(Instant::now());
        self.losses.len() >= MOST_LOSSES
    }
}

impl Runner {
    fn gpu(&self) -> Option<&Gpu> {
        self.board.as_ref()?.machine().gpu()
    }

    /// Whether the board has gone with its device, and could not be made again.
    pub(super) fn is_stranded(&self) -> bool {
        self.board.as_ref().is_some_and(Board::is_gone)
    }

    /// Whether something has just failed because the device is lost.
    pub(super) fn has_lost_the_board(&self) -> bool {
        self.gpu().is_some_and(Gpu::proves_lost)
    }

    /// Does `work`, and once more if the device was lost meanwhile and the board is back.
    pub(super) fn persist(&mut self, work: impl Fn(&mut Self) -> Result<(), Error>) -> Result<(), Error> {
        match work(self) {
            Err(_) if self.has_lost_the_board() => {
                self.look_after_device();
                work(self)
            }
            outcome => outcome,
        }
    }

    /// Takes in new hardware, and leaves a device that is lost or has been replaced.
    pub(super) fn look_after_device(&mut self) {
        let is_lost = self.gpu().is_some_and(Gpu::is_lost);
        let renewal = self.rescue.renewals.try_iter().last();
        if !is_lost && renewal.is_none() {
            return;
        }
        let was_on_gpu = self.gpu().is_some();
        let was_real = self.setup.choice == EngineChoice::Gpu && self.setup.hardware.has_real_gpu();
        // A kernel can lose the device while the board is still waiting for it on the CPU engine.
        let was_awaited = !was_on_gpu && self.setup.hardware.has_prepared_gpu();
        let without = || Hardware::with_gpu(Err(EngineError::NoAdapter), self.setup.hardware.limit);
        self.setup.hardware = renewal.unwrap_or_else(without);
        self.cancel_checks();
        self.difference = None;
        if is_lost {
            // The window may get no new device until nothing is held of the old, by it or by the board.
            self.board.iter_mut().for_each(Board::let_go_of_device);
            self.report_progress();
            self.wake_window();
        }
        if was_on_gpu {
            self.setup.hardware = self.rescue.await_adapter(self.setup.hardware.clone(), &self.closer);
        }
        self.rescue.follow_gpu(&mut self.setup, was_real);
        if was_awaited && self.rescue.count_loss() && self.setup.choice == EngineChoice::Auto {
            self.setup.choice = EngineChoice::Cpu;
            self.send(Event::Notice(
                "the GPU was lost again and again, so the board stays on the CPU engine".into(),
            ));
        }
        self.board.iter_mut().for_each(|board| board.set_setup(self.setup.clone()));
        let watch = Watch::default();
        self.closer.begin(&watch);
        self.send(Event::Rescuing(Some(watch.clone())));
        self.wake_window();
        if was_on_gpu || self.is_stranded() {
            let is_given_up = was_on_gpu && self.rescue.count_loss();
            self.bring_back(is_given_up, &watch);
        }
        self.send(Event::Rescuing(None));
        self.refresh();
    }

    fn bring_back(&mut self, is_given_up: bool, watch: &Watch) {
        let outcome =
            match self.restore_on(if is_given_up { EngineChoice::Cpu } else { self.setup.choice }, watch) {
                Err(error) if !is_given_up && !error.is_cancellation() => {
                    self.restore_on(EngineChoice::Cpu, watch)
                }
                outcome => outcome,
            };
        let Some(board) = &self.board else { return };
        match outcome {
            Ok(()) => self.send(Event::Notice(format!(
                "the GPU was lost{}. The board is back whole at generation {}, on the {}",
                if is_given_up { " again and again" } else { "" },
                grouped(board.generation()),
                board.machine().title()
            ))),
            Err(error) => {
                self.stop();
                self.send(Event::Failed(Error::Machine(format!(
                    "the GPU was lost, and the board could not be made again: {error}. \
                     Choose an engine to try once more; any autosave is kept for the next start"
                ))));
            }
        }
    }

    /// Makes the board again from its history. If that fails, the choice stays as it was.
    pub(super) fn restore_on(&mut self, choice: EngineChoice, watch: &Watch) -> Result<(), Error> {
        let (Some(board), Some(history)) = (&mut self.board, &mut self.history) else { return Ok(()) };
        board.set_setup(Setup { choice, ..self.setup.clone() });
        let outcome = history.restore(board, watch);
        if outcome.is_ok() {
            self.setup.choice = choice;
        }
        board.set_setup(self.setup.clone());
        outcome
    }
}
