//! The benchmark of the command line and the window.

mod golly;
mod report;
mod sums;

pub use report::{Report, Row};

use super::Error;
use crate::engine::gpu::{Gpu, Variant, time_baseline};
use crate::engine::{
    Cpu, EngineError, Hardware, Machine, MemoryLimit, Stride, Timing, Watch, advance_by, time_soup,
};
use crate::life::amount::counted;
use crate::life::{Edges, Grid, Rule, Size, Soup, World, parse_rule};
use std::time::{Duration, Instant};

/// The time for each row unless the user says otherwise. With less, the aging soups are smaller.
pub const USUAL_TIME: Duration = Duration::from_secs(1);

/// The ages of a soup that is still all awake, and of one that has mostly settled.
const YOUNG: u64 = 1024;
const OLD: u64 = 16_384;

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
    Computed(Machine),
    Baseline(Gpu),
    /// A soup up to some age.
    Aging {
        machine: Machine,
        generations: u64,
        is_unbounded: bool,
    },
    Golly {
        generations: u64,
    },
}

/// Times every engine and kernel, and the calculators. `tell` sees the report after each row.
pub fn bench(
    hardware: &Hardware,
    each: Duration,
    watch: &Watch,
    tell: impl Fn(&Report),
) -> Result<Report, Error> {
    let mut report = Report { hardware: describe(hardware), ..Report::default() };
    let cases = cases(hardware, each, &mut report.notes);
    for (done, case) in (0..).zip(&cases) {
        watch.report(done, cases.len() as u64);
        tell(&report);
        let note = match case.time(each, &watch.unseen()) {
            Ok(Some(timing)) => {
                report.rows.push(case.row(timing));
                continue;
            }
            Ok(None) => "Golly's bgolly is timed too where it is installed".to_owned(),
            Err(error) if error.is_cancellation() => return Err(error),
            Err(error) => format!("{} is left out: {error}", case.names().1),
        };
        if !report.notes.contains(&note) {
            report.notes.push(note);
        }
    }
    report.calculators = sums::time_calculators(each < USUAL_TIME, watch)?;
    Ok(report)
}

fn cases(hardware: &Hardware, each: Duration, notes: &mut Vec<String>) -> Vec<Case> {
    let (side, is_brief) = if each >= USUAL_TIME { (4096, false) } else { (512, true) };
    let life = |side: u64, work: Work| Case { rule: Rule::LIFE, side, work };
    let computed = |machine: &Machine, side: u64| life(side, Work::Computed(machine.clone()));
    let aging = |machine: &Machine, generations, is_unbounded| Work::Aging {
        machine: machine.clone(),
        generations,
        is_unbounded,
    };
    let (mut cases, mut machines, cpu) = (Vec::new(), Vec::new(), Machine::Cpu(Cpu::best()));
    match hardware.gpu() {
        Ok(gpu) => {
            let is_software = gpu.adapter().is_software();
            let sides = if is_software { [1024, 4096, 8192] } else { [1024, 4096, 32_768] };
            for variant in Variant::ALL {
                cases.extend(sides.map(|side| computed(&Machine::Gpu(gpu.with_variant(variant)), side)));
            }
            cases.push(life(if is_software { 1024 } else { 4096 }, Work::Baseline(gpu.clone())));
            machines.push(Machine::Gpu(gpu.clone()));
            notes.extend(
                is_software.then(|| "the gpu rows are from a software adapter, not from a GPU".into()),
            );
        }
        Err(error) => notes.push(format!("the GPU engine is left out: {error}")),
    }
    machines.push(cpu.clone());
    cases.extend([1024, 4096, 16_384].map(|side| computed(&cpu, side)));
    cases.extend(Cpu::all().into_iter().skip(1).map(|other| computed(&Machine::Cpu(other), 4096)));
    cases.push(computed(&Machine::Reference, 1024));
    let other_rules =
        || OTHER_RULES.into_iter().filter_map(|name| parse_rule(name).ok()).map(|(rule, _)| rule);
    for machine in &machines {
        cases.extend(other_rules().map(|rule| Case { rule, ..computed(machine, 4096) }));
    }

    cases.extend(machines.iter().map(|machine| life(side, aging(machine, OLD, false))));
    let beside_golly = |rule: Rule, side: u64, generations: u64| {
        [aging(&cpu, generations, true), Work::Golly { generations }].map(|work| Case { rule, side, work })
    };
    cases
        .extend([YOUNG, OLD].into_iter().flat_map(|generations| beside_golly(Rule::LIFE, side, generations)));
    cases.extend(
        other_rules().flat_map(|rule| beside_golly(rule, if is_brief { 256 } else { 1024 }, YOUNG / 4)),
    );
    cases
}

impl Case {
    /// The engine and the kernel.
    fn names(&self) -> (&'static str, &'static str) {
        match &self.work {
            Work::Computed(machine) | Work::Aging { machine, .. } => {
                (machine.engine_name(), machine.kernel_name(self.rule))
            }
            Work::Baseline(_) => ("gpu", "one-u32-a-cell"),
            Work::Golly { .. } => ("bgolly", golly::algorithm(self.rule)),
        }
    }

    fn row(&self, timing: Timing) -> Row {
        let (engine, kernel) = self.names();
        let is_unbounded = matches!(self.work, Work::Golly { .. } | Work::Aging { is_unbounded: true, .. });
        let skipping = matches!(self.work, Work::Aging { .. } | Work::Golly { .. });
        Row { engine, kernel, rule: self.rule, is_unbounded, skipping, timing }
    }

    fn time(&self, each: Duration, watch: &Watch) -> Result<Option<Timing>, Error> {
        let (rule, size) = (self.rule, Size::square(self.side));
        Ok(Some(match self.work {
            Work::Computed(ref machine) => time_soup(machine, rule, size, each, watch)?,
            Work::Baseline(ref gpu) => time_baseline(gpu, size, each, watch)?,
            Work::Aging { ref machine, generations, is_unbounded } => {
                let grid = if is_unbounded { Grid::Unbounded } else { Grid::Bounded(size, Edges::Torus) };
                time_aging(machine, World::new(rule, grid), size, generations, watch)?
            }
            Work::Golly { generations } => return golly::time_golly(rule, size, generations, watch),
        }))
    }
}

fn time_aging(
    machine: &Machine,
    world: World,
    size: Size,
    generations: u64,
    watch: &Watch,
) -> Result<Timing, EngineError> {
    let mut engine = machine.create(world, Some(size.centred()), MemoryLimit::default())?;
    engine.fill(Soup::half_full(), size.centred(), watch)?;
    engine.advance(0, Stride::LONGEST, Duration::ZERO)?;
    let start = Instant::now();
    advance_by(&mut *engine, generations, Stride::LONGEST, watch)?;
    Ok(Timing { size, generations, took: start.elapsed() })
}

/// The processor, its threads and the operating system.
pub(super) fn processor() -> String {
    let wanted = sysinfo::RefreshKind::nothing().with_cpu(sysinfo::CpuRefreshKind::nothing());
    let system = sysinfo::System::new_with_specifics(wanted).ok();
    let processor = system
        .as_ref()
        .and_then(|system| system.cpus().first())
        .map_or(std::env::consts::ARCH, |cpu| cpu.brand().trim());
    let version = sysinfo::System::long_os_version().unwrap_or_else(|_| std::env::consts::OS.into());
    format!("{processor}, {}, {version}, {}", counted(Cpu::threads(), "thread"), std::env::consts::ARCH)
}

fn describe(hardware: &Hardware) -> String {
    let processor = processor();
    match hardware.adapter() {
        Ok(gpu) => format!("{} ({}); {processor}", gpu.adapter(), gpu.adapter().driver),
        Err(_) => processor,
    }
}
