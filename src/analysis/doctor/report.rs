//! What the doctor has found, as text to paste into a bug report. It names no user, host or path.
//!
//! Its first line is the verdict, and a report that is not complete never says that all is well.

use crate::base::{counted, grouped, rounded, table};
use crate::engine::EngineError;
use crate::engine::gpu::Adapter;
use std::fmt;
use std::time::Duration;

#[derive(Clone, Debug, Default)]
pub struct Report {
    /// The processor and the operating system.
    pub system: String,
    pub cpu: Vec<Outcome>,
    pub adapters: Vec<AdapterReport>,
    pub plants_faults: bool,
    pub is_complete: bool,
}

#[derive(Clone, Debug)]
pub struct AdapterReport {
    pub adapter: Adapter,
    /// The fastest one, unless none would run.
    pub kernel: Option<&'static str>,
    pub compile_time: Duration,
    pub cells_per_second: f64,
    /// That of the largest square board under Life that there is memory for now.
    pub largest_side: Option<u64>,
    pub checks: Vec<Outcome>,
}

#[derive(Clone, Debug)]
pub struct Outcome {
    pub name: String,
    pub is_ok: bool,
    pub detail: String,
}

impl Outcome {
    pub(super) fn new(name: &str, finding: Result<String, String>) -> Self {
        Self { name: name.into(), is_ok: finding.is_ok(), detail: finding.unwrap_or_else(|why| why) }
    }
}

impl Report {
    fn checks(&self) -> impl Iterator<Item = &Outcome> {
        self.cpu.iter().chain(self.adapters.iter().flat_map(|adapter| &adapter.checks))
    }

    pub fn failures(&self) -> usize {
        self.checks().filter(|check| !check.is_ok).count()
    }
}

fn lines(checks: &[Outcome]) -> String {
    let row = |check: &Outcome| {
        [if check.is_ok { "  ok" } else { "  FAILED" }.into(), check.name.clone(), check.detail.clone()]
    };
    table(&checks.iter().map(row).collect::<Vec<_>>(), 3)
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let checks = counted(self.checks().count(), "check");
        match self.failures() {
            _ if !self.is_complete => writeln!(f, "Not all checks have been run.")?,
            failures if self.plants_faults => {
                writeln!(f, "A fault was planted in each of {checks}, and {failures} FAILED.")?
            }
            0 => writeln!(f, "This machine computes the right cells: {checks} passed.")?,
            failures => writeln!(f, "{failures} of {checks} FAILED.")?,
        }
        writeln!(f, "Cellarium {} on {}", env!("CARGO_PKG_VERSION"), self.system)?;
        if self.is_complete && self.adapters.is_empty() {
            writeln!(f, "\nThe GPU engine was not checked: {}.", EngineError::NoAdapter)?;
        }
        for found in &self.adapters {
            writeln!(f, "\n{} ({})", found.adapter, found.adapter.driver)?;
            if let Some(kernel) = found.kernel {
                let seconds = found.compile_time.as_secs_f64();
                writeln!(
                    f,
                    "  {} cells/s with {kernel}; first kernels compiled in {seconds:.2} s",
                    rounded(found.cells_per_second)
                )?;
            }
            if let Some(side) = found.largest_side.map(grouped) {
                writeln!(f, "  Memory for a board of about {side} x {side}")?;
            }
            f.write_str(&lines(&found.checks))?;
        }
        write!(f, "\nThe CPU engine\n{}", lines(&self.cpu))
    }
}
