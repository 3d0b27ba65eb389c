//! Holds an engine to the reference, and says what was checked.
//!
//! The engine does the comparing, since only it knows where its faults are likeliest. A `Verdict` adds
//! which engine and kernel that was, and at which generation.

use crate::base::Progress;
use crate::engine::{Check, Comparison, EngineError, Flip, Mismatch, Pace, Report, Start, Stepper};
use crate::life::{Cells, Paint, Pattern, Rect, Region};
use dashu_int::UBig;

/// The result of a check.
#[derive(Clone, Debug)]
pub struct Verdict {
    pub report: Report,
    /// The generation at which it started.
    pub start: UBig,
    /// Whether its difference is just the fault that was planted.
    pub planted: bool,
    /// What was checked: "GPU engine".
    pub engine: &'static str,
    /// Its kernel, and what ran that.
    pub kernel: String,
}

impl Verdict {
    fn new(stepper: &Stepper, start: UBig, report: Report, planted: bool) -> Self {
        let factory = stepper.factory();
        let language = if factory.gpu().is_some() { "WGSL " } else { "" };
        let kernel = factory.kernel_name(&stepper.world().rule);
        let kernel = format!("the {language}kernel {kernel} on {}", factory.description());
        Self { report, start, planted, engine: factory.kind().listing().title, kernel }
    }

    /// The generation at which it ended, and where the board is left.
    pub fn end(&self) -> UBig {
        &self.start + self.report.generations
    }
}

/// Checks a board that is at `generation`. If it should hold `expected` now, that is checked first.
pub fn verify(
    stepper: &mut Stepper,
    generation: UBig,
    check: Check,
    expected: Option<&[Cells]>,
    progress: &Progress,
) -> Result<Verdict, EngineError> {
    let cells_in = |areas: &[Rect]| {
        let mut all = Pattern::default();
        for layer in expected.unwrap_or_default() {
            all.paint(&layer.within(areas)?, Paint::Set);
        }
        Ok(all)
    };
    let start = expected.map(|_| &cells_in as Start<'_>);
    let report = stepper.engine().compare(Comparison::Run { check, start }, progress)?;
    let is_found = |(flip, mismatch): (Flip, &Mismatch)| {
        (flip.after, flip.cell, 1) == (report.generations, mismatch.first, mismatch.differing_cells())
    };
    let planted = check.flip.zip(report.mismatch.as_ref()).is_some_and(is_found);
    Ok(Verdict::new(stepper, generation, report, planted))
}

/// Advances one `step` of play, and checks a few random windows within `life`.
pub fn check_in_passing(
    stepper: &mut Stepper,
    generation: UBig,
    step: u32,
    life: &Region,
    rng: &mut fastrand::Rng,
) -> Result<Verdict, EngineError> {
    let pace = Pace { skip: stepper.setup.skip, step: Some(step) };
    let comparison = Comparison::InPassing { pace, within: life, rng };
    let report = stepper.engine().compare(comparison, &Progress::default())?;
    Ok(Verdict::new(stepper, generation, report, false))
}
