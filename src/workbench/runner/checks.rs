//! The runner's part in a check against the reference.

use super::messages::Checked;
use super::{Command, Event, Runner, Verdict};
use crate::engine::Watch;
use crate::engine::verify::{Check, verify};
use crate::workbench::Error;
use std::time::{Duration, Instant};

/// Checks in passing are this far apart, or further if they would take over one part in `SPOT_SHARE`.
const SPOT_INTERVAL: Duration = Duration::from_millis(250);
const SPOT_SHARE: u32 = 20;

impl Runner {
    /// Checks a copy on a thread of its own, so that the board plays on and is never harmed.
    pub(super) fn start_check(&mut self, check: Check, watch: Watch) {
        let Some(board) = &mut self.board else { return };
        let (start, title) = (board.generation(), board.machine().title());
        let mut engine = match board.engine().fork(&watch) {
            Ok(engine) => engine,
            Err(_) if watch.check().is_err() => return,
            Err(error) => return self.send(Event::Verified(Err(error))),
        };
        let (commands, kept) = (self.commands.clone(), watch.clone());
        let thread = std::thread::spawn(move || {
            let outcome = verify(&mut *engine, check, None, &watch).map(|report| Verdict {
                report,
                start,
                planted: check.flip.is_some(),
                engine: title,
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
        let (first, engine) = (board.generation(), board.machine().title());
        let report = board.spot_check(pass, life, dice)?;
        *due = Instant::now() + SPOT_INTERVAL.max(SPOT_SHARE * report.last.took[1]);
        let generations = report.generations;
        if report.mismatch.is_none() {
            self.send(Event::SpotChecked(generations));
        } else {
            let (outcome, watch) =
                (Ok(Verdict { report, start: first, planted: false, engine }), Watch::default());
            let engine = board.engine().fork(&watch)?;
            self.finish_check(Checked { outcome, engine, watch });
        }
        Ok(Some(generations))
    }

    pub(super) fn cancel_checks(&self) {
        self.checks.iter().for_each(|(watch, _)| watch.cancel());
    }
}
