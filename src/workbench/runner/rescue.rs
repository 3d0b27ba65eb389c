//! Brings the board back after its device is lost, by replay from the last keyframe.

use super::{Event, Runner};
use crate::engine::gpu::Gpu;
use crate::engine::{EngineChoice, EngineError, Hardware, Watch};
use crate::life::amount::grouped;
use crate::workbench::Error;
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
    /// Whether the board is still on a lost device, since it could not be made again.
    pub is_stranded: bool,
}

impl Rescue {
    pub fn new(renewals: Receiver<Hardware>) -> Self {
        Self { renewals, losses: Vec::new(), is_stranded: false }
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

    /// Whether something has just failed because the device is lost.
    pub(super) fn has_lost_the_board(&self) -> bool {
        !self.rescue.is_stranded && self.gpu().is_some_and(Gpu::proves_lost)
    }

    /// Takes in new hardware, and leaves a device that is lost or has been replaced.
    pub(super) fn look_after_device(&mut self) {
        let is_lost = self.gpu().is_some_and(Gpu::is_lost);
        self.rescue.is_stranded &= is_lost;
        let hardware = match self.rescue.renewals.try_iter().last() {
            Some(hardware) => hardware,
            None if is_lost && !self.rescue.is_stranded => {
                (self.wake)();
                let without = || Hardware::with_gpu(Err(EngineError::NoAdapter), self.setup.hardware.limit);
                self.rescue.renewals.recv_timeout(PATIENCE).unwrap_or_else(|_| without())
            }
            None => return,
        };
        let was_real = self.gpu().is_some_and(|gpu| !gpu.adapter().is_software());
        let is_away = hardware.adapter().map_or(true, |gpu| was_real && gpu.adapter().is_software());
        if is_away && self.setup.choice == EngineChoice::Gpu {
            self.setup.choice = EngineChoice::Auto;
        }
        // A kernel can lose the device while the board is still waiting for it on the CPU engine.
        let was_awaited = self.gpu().is_none() && self.setup.hardware.has_prepared_gpu();
        if was_awaited && self.rescue.count_loss() && self.setup.choice == EngineChoice::Auto {
            self.setup.choice = EngineChoice::Cpu;
            self.send(Event::Notice(
                "the GPU was lost again and again, so the board stays on the CPU engine".into(),
            ));
        }
        self.setup.hardware = hardware;
        self.board.iter_mut().for_each(|board| board.set_setup(self.setup.clone()));
        self.cancel_checks();
        self.difference = None;
        let watch = Watch::default();
        self.closer.begin(&watch);
        self.send(Event::Rescuing(Some(watch.clone())));
        self.wake_window();
        if self.gpu().is_some() {
            self.bring_back(&watch);
        }
        self.send(Event::Rescuing(None));
        self.refresh();
    }

    fn bring_back(&mut self, watch: &Watch) {
        let is_given_up = self.rescue.count_loss();
        let outcome =
            match self.restore_on(if is_given_up { EngineChoice::Cpu } else { self.setup.choice }, watch) {
                Err(error) if !is_given_up && !error.is_cancellation() => {
                    self.restore_on(EngineChoice::Cpu, watch)
                }
                outcome => outcome,
            };
        self.rescue.is_stranded = outcome.is_err();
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
        board.set_setup(crate::workbench::Setup { choice, ..self.setup.clone() });
        let outcome = history.restore(board, watch);
        if outcome.is_ok() {
            self.setup.choice = choice;
        }
        board.set_setup(self.setup.clone());
        outcome
    }
}
