//! Runs the benchmark or the doctor on a thread of its own, and shows its report as that grows.

use super::Workbench;
use crate::engine::preparation::drop_in_background;
use crate::workbench::task::Task;
use crate::workbench::{Forecast, Trial, TrialKind, bench, doctor};
use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

impl Workbench {
    /// The board is paused, since it would take a share of what is being timed.
    pub(super) fn start_trial(&mut self, kind: TrialKind) {
        self.play(false);
        let (hardware, wake) = (self.hardware.clone(), self.wake.clone());
        let task = self.trial.insert(Task::start(move |watch, report| {
            let tell = |text: String| {
                report(text);
                wake();
            };
            // Another adapter may be one that the user has reason to avoid.
            let own = hardware.adapter().ok().map(|gpu| gpu.adapter().to_string());
            let examination =
                doctor::Examination { adapter: own.as_deref(), plants_faults: false, is_beside_window: true };
            let last = match kind {
                TrialKind::Benchmark => {
                    bench::bench(&hardware, bench::USUAL_TIME, watch, |so_far| tell(so_far.to_string()))
                        .map(|all| all.to_string())
                }
                TrialKind::Doctor => doctor::doctor(examination, watch, |so_far| tell(so_far.to_string()))
                    .map(|all| all.to_string()),
            };
            match last {
                Err(error) if error.is_cancellation() => {}
                last => tell(last.unwrap_or_else(|error| error.to_string())),
            }
        }));
        let running = Some((task.watch.clone(), Forecast::new(Instant::now())));
        self.state.trial = Some(Trial { kind, report: String::new(), running });
    }

    /// For the end of the program, which should not wait for a compiler.
    pub fn abandon_trial(&mut self) {
        self.trial.take().into_iter().for_each(drop_in_background);
    }

    pub(super) fn poll_trial(&mut self) {
        while let Some(task) = &self.trial {
            match (task.next_within(Duration::ZERO), &mut self.state.trial) {
                (Err(RecvTimeoutError::Timeout), _) => break,
                (Err(RecvTimeoutError::Disconnected), shown) => {
                    shown.iter_mut().for_each(|shown| shown.running = None);
                    self.trial = None;
                }
                (Ok(report), Some(Trial { report: shown, running: Some((watch, forecast)), .. })) => {
                    *shown = report;
                    forecast.update(watch.progress(), Instant::now());
                }
                (Ok(_), _) => {}
            }
        }
    }
}
