//! Runs the benchmark or the doctor on a thread of its own, and keeps its report as that grows.
//!
//! Both use the window's own adapter, since another may be one that the user has reason to avoid.

use crate::analysis::{bench, doctor};
use crate::base::{Forecast, Job, Poll};
use crate::document::Waker;
use crate::engine::Hardware;
use crate::engine::preparation::drop_in_background;
use std::time::Instant;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DiagnosticKind {
    Benchmark,
    Doctor,
}

pub struct Diagnostic {
    pub kind: DiagnosticKind,
    /// As far as it has got.
    pub report: String,
    /// `None` once it has ended.
    pub running: Option<(Job<String>, Forecast)>,
}

impl Diagnostic {
    pub(super) fn start(kind: DiagnosticKind, hardware: Hardware, wake: Waker) -> Self {
        let job = Job::spawn(move |reporter| {
            let tell = |text: String| {
                reporter.send(text);
                wake();
            };
            let own = hardware.adapter().ok().map(|gpu| gpu.adapter().to_string());
            let options =
                doctor::Options { adapter: own.as_deref(), plants_faults: false, is_beside_window: true };
            let progress = &reporter.progress;
            let last = match kind {
                DiagnosticKind::Benchmark => {
                    bench::bench(&hardware, bench::USUAL_TIME, progress, |so_far| tell(so_far.to_string()))
                        .map_or_else(|error| error.to_string(), |all| all.to_string())
                }
                DiagnosticKind::Doctor => {
                    doctor::doctor(options, progress, |so_far| tell(so_far.to_string()))
                        .map_or_else(|error| error.to_string(), |all| all.to_string())
                }
            };
            if !progress.is_cancelled() {
                reporter.send(last);
            }
            drop(reporter);
            wake();
        });
        Self { kind, report: String::new(), running: Some((job, Forecast::new(Instant::now()))) }
    }

    pub(super) fn poll(&mut self) {
        while let Some((job, forecast)) = &mut self.running {
            match job.poll() {
                Poll::Working => break,
                Poll::Ended => self.running = None,
                Poll::Result(report) => {
                    self.report = report;
                    forecast.update(job.progress().counts(), Instant::now());
                }
            }
        }
    }
}

impl Drop for Diagnostic {
    /// Neither the window nor the end of the program should wait for a compiler.
    fn drop(&mut self) {
        self.running.take().into_iter().for_each(drop_in_background);
    }
}
