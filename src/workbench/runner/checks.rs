//! The runner's part in a check against the reference.

use super::messages::Checked;
use super::{Command, Event, Runner, Verdict};
use crate::engine::verify::{Check, verify};
use crate::engine::{Engine, EngineChoice, EngineError, Hardware, Load, Machine, Watch};
use crate::life::Rule;
use crate::workbench::Error;
use crate::workbench::board::OPEN_ENDED;
use std::time::{Duration, Instant};

/// Checks in passing are this far apart, or further if they would take over one part in `SPOT_SHARE`.
const SPOT_INTERVAL: Duration = Duration::from_millis(250);
const SPOT_SHARE: u32 = 20;

impl Runner {
    /// Checks a copy on a thread of its own, so that the board plays on and is never harmed. The copy
    /// is moved to the engine of the user's `choice`, if the board is on another.
    pub(super) fn start_check(&mut self, choice: EngineChoice, check: Check, watch: Watch) {
        let Some(board) = &mut self.board else { return };
        let (start, own, hardware) =
            (board.generation(), board.machine().clone(), self.setup.hardware.clone());
        let mut engine = match board.engine().fork(&watch) {
            Ok(engine) => engine,
            Err(_) if watch.check().is_err() => return,
            Err(error) => return self.send(Event::Verified(Err(error))),
        };
        let (commands, kept) = (self.commands.clone(), watch.clone());
        let thread = std::thread::spawn(move || {
            let outcome = move_copy(&mut engine, &own, choice, &hardware, &watch).and_then(|machine| {
                let (report, kernel) =
                    (verify(&mut *engine, check, None, &watch)?, kernel_of(&machine, engine.world().rule));
                Ok(Verdict { report, start, planted: check.flip.is_some(), engine: machine.title(), kernel })
            });
            drop(commands.send(Command::Verified(Box::new(Checked { outcome, engine, watch }))));
        });
        self.checks.retain(|(_, thread)| !thread.is_finished());
        self.checks.push((kept, thread));
    }

    pub(super) fn finish_check(&mut self, Checked { outcome, engine, watch }: Checked) {
        if watch.check().is_err() {
            return;
        }
        if let Some(verdict) = outcome.as_ref().ok().filter(|verdict| verdict.report.mismatch.is_some()) {
            self.stop();
            self.show(Some((engine, verdict.end())));
        }
        self.send(Event::Verified(outcome));
    }

    /// Makes the next pass of play a checked one, if that is wanted and due.
    pub(super) fn spot_check(&mut self, pass: u32) -> Result<Option<u64>, Error> {
        let start = Instant::now();
        let (Some(board), Some(life), Some((due, dice))) =
            (&mut self.board, self.life, &mut self.spot_checks)
        else {
            return Ok(None);
        };
        if start < *due {
            return Ok(None);
        }
        let first = board.generation();
        let report = board.spot_check(pass, life, dice)?;
        *due = Instant::now() + SPOT_INTERVAL.max(SPOT_SHARE * report.last.took[1]);
        let generations = report.generations;
        if report.mismatch.is_none() {
            self.send(Event::SpotChecked(generations));
        } else {
            let (engine, kernel) = (board.machine().title(), kernel_of(board.machine(), board.world().rule));
            let (outcome, watch) =
                (Ok(Verdict { report, start: first, planted: false, engine, kernel }), Watch::default());
            let engine = board.engine().fork(&watch)?;
            self.finish_check(Checked { outcome, engine, watch });
        }
        Ok(Some(generations))
    }

    pub(super) fn cancel_checks(&self) {
        self.checks.iter().for_each(|(watch, _)| watch.cancel());
    }
}

/// Returns the machine that the copy is on afterwards.
fn move_copy(
    copy: &mut Box<dyn Engine>,
    own: &Machine,
    choice: EngineChoice,
    hardware: &Hardware,
    watch: &Watch,
) -> Result<Machine, EngineError> {
    let (load, mut machine) = (Load::of(&mut **copy, OPEN_ENDED)?, own.clone());
    let chosen = match choice {
        EngineChoice::Gpu => hardware.await_gpu_for(&load, watch)?,
        _ => hardware.machine(choice, &load, Some(own))?,
    };
    chosen.adopt(copy, &mut machine, hardware.limit, &watch.unseen())?;
    Ok(machine)
}

fn kernel_of(machine: &Machine, rule: Rule) -> String {
    let language = if machine.gpu().is_some() { "WGSL " } else { "" };
    format!("the {language}kernel {} on {}", machine.kernel_name(rule), machine.description())
}
