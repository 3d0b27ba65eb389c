//! Tells a user whether their machine computes and draws the right cells.
//!
//! Each adapter gets a device of its own and goes through every check in `checks`, as does the CPU
//! engine. A check that fails or cannot run is a line of the report, and the others go on.

mod checks;
mod report;

pub use report::{AdapterReport, Outcome, Report};

use crate::analysis::system::processor;
use crate::base::Progress;
use crate::engine::gpu::{Candidate, Gpu, GpuEngine, Variant, computing_candidates, speed_of, tune};
use crate::engine::{Cpu, EngineError, Factory};
use checks::{Checker, FAMILIES};
use std::time::Duration;

#[derive(Clone, Copy)]
pub struct Options<'a> {
    /// Part of the name of the adapters to examine, unless it is all of them.
    pub adapter: Option<&'a str>,
    /// Whether each check gets one wrong cell, and so has to fail.
    pub plants_faults: bool,
    /// Whether a window needs the adapter meanwhile, so that its memory must not be filled.
    pub is_beside_window: bool,
}

/// `tell` sees the report as it grows.
pub fn doctor(
    wanted: Options<'_>,
    progress: &Progress,
    tell: impl Fn(&Report),
) -> Result<Report, EngineError> {
    let Options { adapter, plants_faults, is_beside_window } = wanted;
    let mut report = Report { system: processor(), plants_faults, ..Report::default() };
    let candidates = match computing_candidates(adapter) {
        Err(EngineError::NoAdapter) => Vec::new(),
        found => found?,
    };
    let checker = Checker { plants_faults, progress: progress.part() };
    let steps = candidates.len() as u64 + 1;
    tell(&report);
    for cpu in Cpu::all() {
        report.cpu.push(checker.kernel(&Factory::Cpu(cpu)));
    }
    report.cpu.extend(FAMILIES.map(|family| checker.family(&Factory::Cpu(Cpu::best()), family)));
    for (done, candidate) in (1..).zip(&candidates) {
        progress.report_and_check(done, steps)?;
        tell(&report);
        report.adapters.push(examine(candidate, &checker, is_beside_window));
    }
    progress.check()?;
    Ok(Report { is_complete: true, ..report })
}

fn examine(candidate: &Candidate, checker: &Checker, is_beside_window: bool) -> AdapterReport {
    let mut report = AdapterReport {
        adapter: candidate.adapter.clone(),
        kernel: None,
        compile_time: Duration::ZERO,
        cells_per_second: 0.0,
        largest_side: None,
        checks: Vec::new(),
    };
    match fill_in(&mut report, candidate, checker) {
        Ok(gpu) if is_beside_window && gpu.adapter().minds_own_memory() => {}
        Ok(gpu) => report.largest_side = Some(GpuEngine::largest_side(&gpu)),
        Err(error) => report.checks.push(Outcome::new("opening and timing", Err(error.to_string()))),
    }
    report
}

fn fill_in(report: &mut AdapterReport, candidate: &Candidate, checker: &Checker) -> Result<Gpu, EngineError> {
    let gpu = Gpu::on(candidate)?;
    report.compile_time = checker.time_first_pass(&gpu)?;
    for variant in Variant::ALL {
        report.checks.push(checker.kernel(&checks::in_small_shards(&gpu.with_variant(variant))));
    }
    checker.progress.check()?;
    let tuned = tune(&gpu, false)?;
    report.kernel = Some(tuned.gpu.tuning().variant.name());
    report.cells_per_second = speed_of(&tuned.gpu)?;
    let factory = checks::in_small_shards(&tuned.gpu);
    report.checks.extend(FAMILIES.map(|family| checker.family(&factory, family)));
    report.checks.push(checker.drawing(&tuned.gpu));
    Ok(tuned.gpu)
}
