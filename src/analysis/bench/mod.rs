//! The benchmark of the command line and the window.
//!
//! It is a list of cases, each timed alone. One that cannot run becomes a note, and the others go on.

mod counting;
mod golly;
mod report;
mod sums;

pub use counting::Counting;
pub use report::{Report, Row};

use super::system::processor;
use crate::base::{Cancelled, Progress};
use crate::engine::gpu::{Gpu, Variant, time_baseline};
use crate::engine::{Cpu, EngineError, Factory, Hardware, Memory, Pace, Timing, advance_exactly, time_soup};
use crate::life::{Cells, Edges, Grid, Rule, Size, Soup, World};
use dashu_int::UBig;
use std::time::{Duration, Instant};

/// The time for each row unless the user says otherwise. With less, the aging soups are smaller.
pub const USUAL_TIME: Duration = Duration::from_secs(1);

/// The ages of a soup that is still all awake, and of one that has mostly settled.
const YOUNG: u64 = 1024;
const OLD: u64 = 16_384;

/// The age to which HashLife takes one.
const FAR: u64 = 1 << 30;

/// The rules that are timed beside Life: those of most interest in each family, and one of no fame.
const OTHER_RULES: [&str; 5] = ["HighLife", "Day & Night", "B35678/S4678", "Brian's Brain", "B2-a/S12"];

#[derive(Clone)]
struct Case {
    rule: Rule,
    side: u64,
    work: Work,
}

#[derive(Clone)]
enum Work {
    /// Every cell of a torus, for as long as a row takes.
    Computed(Factory),
    Baseline(Gpu),
    /// A soup up to some age.
    Aging {
        factory: Factory,
        generations: u64,
        is_unbounded: bool,
    },
    Golly {
        algorithm: &'static str,
        generations: u64,
    },
}

/// Times every engine and kernel, and the calculators. `tell` sees the report after each row.
pub fn bench(
    hardware: &Hardware,
    each: Duration,
    progress: &Progress,
    tell: impl Fn(&Report),
) -> Result<Report, Cancelled> {
    let mut report = Report { hardware: describe(hardware), ..Report::default() };
    let cases = cases(hardware, each, &mut report.notes);
    for (done, case) in (0..).zip(&cases) {
        progress.report(done, cases.len() as u64);
        tell(&report);
        let note = match case.time(each, &progress.part()) {
            Ok(Some(timing)) => {
                report.rows.push(case.row(timing));
                continue;
            }
            Ok(None) => "Golly's bgolly is timed too where it is installed".to_owned(),
            Err(_) if progress.is_cancelled() => return Err(Cancelled),
            Err(error) => format!("{} is left out: {error}", case.names().1),
        };
        if !report.notes.contains(&note) {
            report.notes.push(note);
        }
    }
    let gpu = hardware.gpu().ok().map(|gpu| Factory::Gpu(gpu.clone()));
    for factory in gpu.into_iter().chain([Factory::Cpu(Cpu::best()), hardware.hashlife()]) {
        let side = if each < USUAL_TIME { 256 } else { 4096 };
        match counting::time_counting(&factory, side, YOUNG, each, &progress.part()) {
            Ok(times) => report.counting.push(times),
            Err(error) => report
                .notes
                .push(format!("counting on the {} is left out: {error}", factory.kind().listing().title)),
        }
    }
    match sums::time_calculators(each < USUAL_TIME, progress) {
        Ok(times) => report.calculators = times,
        Err(error) => report.notes.push(format!("the calculators are left out: {error}")),
    }
    progress.check().map(|()| report)
}

fn cases(hardware: &Hardware, each: Duration, notes: &mut Vec<String>) -> Vec<Case> {
    let (side, is_brief) = if each >= USUAL_TIME { (4096, false) } else { (512, true) };
    let life = |side: u64, work: Work| Case { rule: Rule::LIFE, side, work };
    let computed = |factory: &Factory, side: u64| life(side, Work::Computed(factory.clone()));
    let aging = |factory: &Factory, generations, is_unbounded| Work::Aging {
        factory: factory.clone(),
        generations,
        is_unbounded,
    };
    let mut cases = Vec::new();
    let mut factories = Vec::new();
    let cpu = Factory::Cpu(Cpu::best());
    match hardware.gpu() {
        Ok(gpu) => {
            let is_software = gpu.adapter().is_software();
            let sides = if is_software { [1024, 4096, 8192] } else { [1024, 4096, 32_768] };
            for variant in Variant::ALL {
                cases.extend(sides.map(|side| computed(&Factory::Gpu(gpu.with_variant(variant)), side)));
            }
            cases.push(life(if is_software { 1024 } else { 4096 }, Work::Baseline(gpu.clone())));
            factories.push(Factory::Gpu(gpu.clone()));
            notes.extend(
                is_software.then(|| "the gpu rows are from a software adapter, not from a GPU".into()),
            );
        }
        Err(error) => notes.push(format!("the GPU engine is left out: {error}")),
    }
    factories.push(cpu.clone());
    cases.extend([1024, 4096, 16_384].map(|side| computed(&cpu, side)));
    cases.extend(Cpu::all().into_iter().skip(1).map(|other| computed(&Factory::Cpu(other), 4096)));
    cases.push(computed(&Factory::Reference, 1024));
    let other_rules =
        || OTHER_RULES.into_iter().filter_map(|name| Rule::resolve(name).ok()).map(|found| found.rule);
    for factory in &factories {
        cases.extend(other_rules().map(|rule| Case { rule, ..computed(factory, 4096) }));
    }

    cases.extend(factories.iter().map(|factory| life(side, aging(factory, OLD, false))));
    let beside_golly = |rule: Rule, side: u64, generations: u64| {
        [aging(&cpu, generations, true), Work::Golly { algorithm: golly::algorithm(&rule), generations }]
            .map(|work| Case { rule: rule.clone(), side, work })
    };
    cases
        .extend([YOUNG, OLD].into_iter().flat_map(|generations| beside_golly(Rule::LIFE, side, generations)));
    cases.extend(
        other_rules().flat_map(|rule| beside_golly(rule, if is_brief { 256 } else { 1024 }, YOUNG / 4)),
    );
    cases.extend(far_cases(hardware, is_brief));
    cases
}

/// Soups on the plane, from chaos to ash and far beyond, on HashLife and on Golly's.
fn far_cases(hardware: &Hardware, is_brief: bool) -> Vec<Case> {
    let soups = [("Life", 1024), ("Life", 256), ("Day & Night", 512)];
    let soups = soups.into_iter().filter_map(|(name, side)| {
        Some((Rule::resolve(name).ok()?.rule, if is_brief { side / 16 } else { side }))
    });
    let works = [
        Work::Aging { factory: hardware.hashlife(), generations: FAR, is_unbounded: true },
        Work::Golly { algorithm: golly::HASHLIFE, generations: FAR },
    ];
    soups.flat_map(|(rule, side)| works.clone().map(|work| Case { rule: rule.clone(), side, work })).collect()
}

impl Case {
    /// The engine and the kernel.
    fn names(&self) -> (&'static str, &'static str) {
        match &self.work {
            Work::Computed(factory) | Work::Aging { factory, .. } => {
                (factory.kind().listing().name, factory.kernel_name(&self.rule))
            }
            Work::Baseline(_) => ("gpu", "one-u32-a-cell"),
            Work::Golly { algorithm, .. } => ("bgolly", algorithm),
        }
    }

    fn row(&self, timing: Timing) -> Row {
        let (engine, kernel) = self.names();
        let is_unbounded = matches!(self.work, Work::Golly { .. } | Work::Aging { is_unbounded: true, .. });
        let skipping = matches!(self.work, Work::Aging { .. } | Work::Golly { .. });
        Row { engine, kernel, rule: self.rule.clone(), is_unbounded, skipping, timing }
    }

    fn time(
        &self,
        each: Duration,
        progress: &Progress,
    ) -> Result<Option<Timing>, Box<dyn std::error::Error>> {
        let rule = self.rule.clone();
        let size = Size::square(self.side);
        Ok(Some(match self.work {
            Work::Computed(ref factory) => time_soup(factory, rule, size, each, progress)?,
            Work::Baseline(ref gpu) => time_baseline(gpu, size, each, progress)?,
            Work::Aging { ref factory, generations, is_unbounded } => {
                let grid = if is_unbounded { Grid::Unbounded } else { Grid::Bounded(size, Edges::Torus) };
                time_aging(factory, World::new(rule, grid), size, generations, progress)?
            }
            Work::Golly { algorithm, generations } => {
                return Ok(golly::time_golly(algorithm, &rule, size, generations, progress)?);
            }
        }))
    }
}

fn time_aging(
    factory: &Factory,
    world: World,
    size: Size,
    generations: u64,
    progress: &Progress,
) -> Result<Timing, EngineError> {
    let soup = Cells::soup(Soup::half_full(), size.centred());
    let mut engine = factory.start(&world, &[soup], &Memory::default(), progress)?;
    engine.advance(&UBig::ZERO, Pace::FREE, Duration::ZERO)?;
    let start = Instant::now();
    advance_exactly(&mut *engine, generations, Pace::FREE, progress)?;
    Ok(Timing { size, generations, took: start.elapsed() })
}

fn describe(hardware: &Hardware) -> String {
    let processor = processor();
    match hardware.adapter() {
        Ok(gpu) => format!("{} ({}); {processor}", gpu.adapter(), gpu.adapter().driver),
        Err(_) => processor,
    }
}
