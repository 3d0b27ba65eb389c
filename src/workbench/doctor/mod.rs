//! Tells a user whether their machine computes and draws the right cells.
//!
//! Each adapter gets a device of its own and goes through every check in `checks`, as does the CPU
//! engine. A check that fails or cannot run is a line of the report, and the others go on.

mod checks;
mod report;

pub use report::{AdapterReport, Outcome, Report};

use super::Error;
use super::bench::processor;
use crate::engine::gpu::{Candidate, Gpu, GpuEngine, Variant, computing_candidates, speed_of, tune};
use crate::engine::{Cpu, EngineError, Machine, Watch};
use checks::{Checker, FAMILIES};
use std::time::Duration;

/// Examines every adapter that has `wanted` in its name. With `plants_faults`, each check gets one
/// wrong cell, and so has to fail. `tell` sees the report as it grows.
pub fn doctor(
    wanted: Option<&str>,
    plants_faults: bool,
    watch: &Watch,
    tell: impl Fn(&Report),
) -> Result<Report, Error> {
    let candidates = computing_candidates(wanted)?;
    let (checker, steps) = (Checker { plants_faults, watch: watch.unseen() }, candidates.len() as u64 + 1);
    let mut report = Report { system: processor(), plants_faults, ..Report::default() };
    tell(&report);
    for cpu in Cpu::all() {
        report.cpu.push(checker.kernel(&Machine::Cpu(cpu)));
    }
    report.cpu.extend(FAMILIES.map(|family| checker.family(&Machine::Cpu(Cpu::best()), family)));
    for (done, candidate) in (1..).zip(&candidates) {
        watch.pulse(done, steps)?;
        tell(&report);
        report.adapters.push(examine(candidate, &checker));
    }
    watch.check()?;
    Ok(Report { is_complete: true, ..report })
}

fn examine(candidate: &Candidate, checker: &Checker) -> AdapterReport {
    let mut report = AdapterReport {
        adapter: candidate.adapter.clone(),
        kernel: None,
        compile_time: Duration::ZERO,
        cells_per_second: 0.0,
        largest_side: 0,
        checks: Vec::new(),
    };
    if let Err(error) = fill_in(&mut report, candidate, checker) {
        report.checks.push(Outcome::new("opening and timing", Err(error.to_string())));
    }
    report
}

fn fill_in(report: &mut AdapterReport, candidate: &Candidate, checker: &Checker) -> Result<(), EngineError> {
    let gpu = Gpu::on(candidate)?;
    report.compile_time = checker.time_first_pass(&gpu)?;
    for variant in Variant::ALL {
        report.checks.push(checker.kernel(&checks::in_small_shards(&gpu.with_variant(variant))));
    }
    checker.watch.check()?;
    let tuned = tune(&gpu)?;
    report.kernel = Some(tuned.gpu.tuning().variant.name());
    report.cells_per_second = speed_of(&tuned.gpu)?;
    let machine = checks::in_small_shards(&tuned.gpu);
    report.checks.extend(FAMILIES.map(|family| checker.family(&machine, family)));
    report.checks.push(checker.drawing(&tuned.gpu));
    report.largest_side = GpuEngine::largest_side(&tuned.gpu);
    Ok(())
}
