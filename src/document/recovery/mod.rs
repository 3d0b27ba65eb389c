//! The one recovery from a lost device, for a window's document and for a run without a window.
//!
//! It has two steps. `notice_loss` has the board let go of the device, and then its owner drops whatever
//! else it holds of that, since DirectX 12 makes no new device before. `recover` waits for new hardware,
//! decides which engine goes on, and has the owner make the board again: a document from its history, and
//! a run from its checkpoint. A GPU that is lost too often is given up.

mod reopening;

pub use reopening::Reopening;

use super::{Board, Error};
use crate::base::Progress;
use crate::engine::gpu::{Adapter, Gpu};
use crate::engine::{EngineChoice, EngineError, Hardware, Setup};
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

const MOST_LOSSES: usize = 3;

/// How long the window gets to open a new device, before the board goes on without one.
const WINDOW_PATIENCE: Duration = Duration::from_secs(5);

/// In a window, older losses than this do not count.
const WINDOW_MEMORY: Duration = Duration::from_secs(600);

/// Who opens new hardware.
enum Opener {
    /// It needs the device for its surface, and sends the hardware each time that it has opened it anew.
    Window(Receiver<Hardware>),
    /// With the user's preferences for an adapter, and nothing open.
    Own(Box<Reopening>, Hardware),
}

pub struct Recovery {
    opener: Opener,
    losses: Vec<Instant>,
    /// If the user has chosen the GPU and `auto` stands in while that is away: whether it was a real one.
    missed: Option<bool>,
}

/// A device that is lost, or that has been replaced.
pub struct Loss {
    was_on_gpu: bool,
    /// Whether the user had chosen the GPU, and that was no software.
    was_real: bool,
    /// Whether our own work may have caused it.
    counts: bool,
    /// The hardware that has come since, if any.
    renewal: Option<Hardware>,
}

#[derive(Clone, Copy)]
pub struct Recovered {
    pub is_remade: bool,
    pub is_given_up: bool,
}

impl Recovery {
    pub fn in_window(renewals: Receiver<Hardware>) -> Self {
        Self { opener: Opener::Window(renewals), losses: Vec::new(), missed: None }
    }

    pub fn without_window(hardware: &Hardware) -> Self {
        Self { opener: Opener::Own(Box::default(), hardware.afresh()), losses: Vec::new(), missed: None }
    }

    /// For a run that has got further, so that its losses are not in a row.
    pub fn forget_losses(&mut self) {
        self.losses.clear();
    }

    /// For when the user has chosen an engine anew.
    pub fn forget_choice(&mut self) {
        self.missed = None;
    }

    /// Looks whether the board's device is lost or has been replaced. If it is lost, the board is released.
    pub fn notice_loss(&mut self, board: &mut Board) -> Option<Loss> {
        let Setup { hardware, choice, .. } = board.setup();
        let was_on_gpu = board.gpu().is_some();
        let lost = board.gpu().filter(|gpu| gpu.is_lost()).map(|gpu| gpu.adapter().clone());
        let renewal = match &mut self.opener {
            Opener::Window(renewals) => renewals.try_iter().last(),
            Opener::Own(reopening, preferences) => {
                lost.iter().for_each(|adapter| reopening.wait_for(adapter));
                // To move from one GPU to another, a run would have to go back to its checkpoint.
                (!was_on_gpu).then(|| preferences.reopened(&reopening.returned()?)).flatten()
            }
        };
        if lost.is_none() && renewal.is_none() {
            return None;
        }
        // A kernel can lose the device while the board is still waiting for it on the CPU engine.
        let was_in_use = was_on_gpu || hardware.has_prepared_gpu();
        let loss = Loss {
            was_on_gpu,
            was_real: *choice == EngineChoice::GPU && hardware.has_real_gpu(),
            counts: was_in_use && hardware.adapter().is_ok_and(Gpu::is_lost),
            renewal,
        };
        board.stepper_mut().setup.hardware = Hardware::with_gpu(Err(EngineError::NoAdapter));
        if lost.is_some() {
            board.release();
        }
        Some(loss)
    }

    /// Goes on with new hardware. If the cells were on the old, `remake` has to make the board again with
    /// the setup that it then has. If this fails, the board may be left released.
    pub fn recover(
        &mut self,
        loss: Loss,
        board: &mut Board,
        progress: &Progress,
        mut remake: impl FnMut(&mut Board) -> Result<(), Error>,
    ) -> Result<Recovered, Error> {
        let is_given_up = loss.counts && self.count_loss();
        let insists = matches!(self.opener, Opener::Own(..)) && board.setup().choice == EngineChoice::GPU;
        if is_given_up && insists {
            return Err(given_up(&format!("{MOST_LOSSES} times in a row")));
        }
        let setup = &mut board.stepper_mut().setup;
        if let Some(hardware) = self.await_hardware(&loss, is_given_up, progress) {
            setup.hardware = hardware;
        }
        self.follow_gpu(setup, loss.was_real);
        if insists && setup.choice != EngineChoice::GPU {
            progress.check()?;
            return Err(given_up("and stays away"));
        }
        if is_given_up && (loss.was_on_gpu || setup.choice == EngineChoice::Auto) {
            setup.choice = EngineChoice::CPU;
        }
        let choice = setup.choice;
        let is_remade = loss.was_on_gpu || board.is_released();
        if is_remade && let Err(error) = remake(board) {
            if insists || choice == EngineChoice::CPU || error.is_cancellation() {
                return Err(error);
            }
            board.stepper_mut().setup.choice = EngineChoice::CPU;
            remake(board).inspect_err(|_| board.stepper_mut().setup.choice = choice)?;
        }
        Ok(Recovered { is_remade, is_given_up: is_given_up && choice == EngineChoice::CPU })
    }

    /// The next hardware that has an adapter, or else the latest, when patience runs out. Only a board
    /// that was on the GPU waits.
    fn await_hardware(&mut self, loss: &Loss, is_given_up: bool, progress: &Progress) -> Option<Hardware> {
        let patience = match self.opener {
            Opener::Window(_) if loss.was_on_gpu => WINDOW_PATIENCE,
            Opener::Own(..) if loss.was_on_gpu && !is_given_up => Reopening::PATIENCE,
            _ => Duration::ZERO,
        };
        let is_missing =
            |hardware: &Hardware| hardware.adapter().is_err_and(|error| error == EngineError::NoAdapter);
        let open = |preferences: &Hardware, adapter: Option<&Adapter>| {
            let hardware =
                adapter.map_or(Some(preferences.afresh()), |adapter| preferences.reopened(adapter))?;
            let adapter = hardware.adapter().ok()?.adapter().clone();
            Some((hardware, adapter))
        };
        let start = Instant::now();
        let mut latest = loss.renewal.clone();
        while latest.as_ref().is_none_or(is_missing) && start.elapsed() < patience && !progress.is_cancelled()
        {
            std::thread::sleep(Duration::from_millis(20));
            let next = match &mut self.opener {
                Opener::Window(renewals) => renewals.try_iter().last(),
                Opener::Own(reopening, preferences) => {
                    reopening.try_opening(|adapter| open(preferences, adapter))
                }
            };
            latest = next.or(latest);
        }
        if let Opener::Own(reopening, _) = &mut self.opener
            && !is_given_up
        {
            reopening.go_on_without();
        }

        latest
    }

    /// Has `auto` stand in for a chosen GPU that is away, and gives the choice back when it returns.
    fn follow_gpu(&mut self, setup: &mut Setup, was_real: bool) {
        let needs_real = match (setup.choice, self.missed) {
            (EngineChoice::GPU, _) => was_real,
            (EngineChoice::Auto, Some(was_real)) => was_real,
            _ => return,
        };
        let is_there =
            if needs_real { setup.hardware.has_real_gpu() } else { setup.hardware.adapter().is_ok() };
        self.missed = (!is_there).then_some(needs_real);
        setup.choice = if is_there { EngineChoice::GPU } else { EngineChoice::Auto };
    }

    /// Takes note of a loss, and returns whether the GPU is to be given up.
    fn count_loss(&mut self) -> bool {
        if matches!(self.opener, Opener::Window(_)) {
            self.losses.retain(|loss| loss.elapsed() < WINDOW_MEMORY);
        }
        self.losses.push(Instant::now());
        self.losses.len() >= MOST_LOSSES
    }
}

fn given_up(how: &str) -> Error {
    Error::System(format!("the GPU was lost {how}; try --engine cpu"))
}
