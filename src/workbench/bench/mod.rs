//! The benchmark of the command line and the window.

mod golly;
mod report;

pub use report::{Report, Row};

use super::Error;
use crate::engine::gpu::{Gpu, Variant, time_baseline};
use crate::engine::{
    Cpu, EngineError, Hardware, Machine, MemoryLimit, Stride, Timing, Watch, advance_by, time_soup,
};
use crate::life::amount::counted;
use crate::life::{Edges, Grid, Rule, Size, Soup, World};
use std::time::{Duration, Instant};

/// The time for each row unless the user says otherwise. With less, the aging soups are smaller.
pub const USUAL_TIME: Duration = Duration::from_secs(1);

/// The ages of a soup that is still all awake, and of one that has mostly settled.
const YOUNG: u64 = 1024;
const OLD: u64 = 16_384;

enum Case {
    /// Every cell of a torus, for as long as a row takes.
    Computed(Machine, u64),
    Baseline(Gpu, u64),
    /// A soup of some side, up to some age.
    Aging {
        machine: Machine,
        side: u64,
        generations: u64,
        is_unbounded: bool,
    },
    Golly {
        side: u64,
        generations: u64,
    },
}

/// Times every engine and kernel. `tell` sees the report after each row.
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
    Ok(report)
}

fn cases(hardware: &Hardware, each: Duration, notes: &mut Vec<String>) -> Vec<Case> {
    let mut cases = Vec::new();
    let mut aging = Vec::new();
    let side = if each >= USUAL_TIME { 4096 } else { 512 };
    let on = |machine: Machine, generations, is_unbounded| Case::Aging {
        machine,
        side,
        generations,
        is_unbounded,
    };
    match hardware.gpu() {
        Ok(gpu) => {
            let is_software = gpu.adapter().is_software();
            let sides = if is_software { [1024, 4096, 8192] } else { [1024, 4096, 32_768] };
            for variant in Variant::ALL {
                cases.extend(sides.map(|side| Case::Computed(Machine::Gpu(gpu.with_variant(variant)), side)));
            }
            cases.push(Case::Baseline(gpu.clone(), if is_software { 1024 } else { 4096 }));
            aging.push(on(Machine::Gpu(gpu.clone()), OLD, false));
            notes.extend(
                is_software.then(|| "the gpu rows are from a software adapter, not from a GPU".into()),
            );
        }
        Err(error) => notes.push(format!("the GPU engine is left out: {error}")),
    }
    let best = Machine::Cpu(Cpu::best());
    cases.extend([1024, 4096, 16_384].map(|side| Case::Computed(best.clone(), side)));
    cases.extend(Cpu::all().into_iter().skip(1).map(|cpu| Case::Computed(Machine::Cpu(cpu), 4096)));
    cases.push(Case::Computed(Machine::Reference, 1024));
    aging.push(on(best.clone(), OLD, false));
    for generations in [YOUNG, OLD] {
        aging.extend([on(best.clone(), generations, true), Case::Golly { side, generations }]);
    }
    cases.into_iter().chain(aging).collect()
}

impl Case {
    /// The engine and the kernel.
    fn names(&self) -> (&'static str, &'static str) {
        match self {
            Self::Computed(machine, _) | Self::Aging { machine, .. } => {
                (machine.engine_name(), machine.kernel_name())
            }
            Self::Baseline(..) => ("gpu", "one-u32-a-cell"),
            Self::Golly { .. } => ("bgolly", "QuickLife"),
        }
    }

    fn row(&self, timing: Timing) -> Row {
        let (engine, kernel) = self.names();
        let is_unbounded = matches!(self, Self::Golly { .. } | Self::Aging { is_unbounded: true, .. });
        Row {
            engine,
            kernel,
            is_unbounded,
            skipping: matches!(self, Self::Aging { .. } | Self::Golly { .. }),
            timing,
        }
    }

    fn time(&self, each: Duration, watch: &Watch) -> Result<Option<Timing>, Error> {
        Ok(Some(match *self {
            Self::Computed(ref machine, side) => time_soup(machine, Size::square(side), false, each, watch)?,
            Self::Baseline(ref gpu, side) => time_baseline(gpu, Size::square(side), each, watch)?,
            Self::Aging { ref machine, side, generations, is_unbounded } => {
                let size = Size::square(side);
                let grid = if is_unbounded { Grid::Unbounded } else { Grid::Bounded(size, Edges::Torus) };
                time_aging(machine, grid, size, generations, watch)?
            }
            Self::Golly { side, generations } => {
                return golly::time_quick_life(Size::square(side), generations, watch);
            }
        }))
    }
}

fn time_aging(
    machine: &Machine,
    grid: Grid,
    size: Size,
    generations: u64,
    watch: &Watch,
) -> Result<Timing, EngineError> {
    let mut engine =
        machine.create(World::new(Rule::LIFE, grid), Some(size.centred()), MemoryLimit::default())?;
    engine.fill(Soup::half_full(), size.centred(), watch)?;
    engine.advance(0, Stride::LONGEST, Duration::ZERO)?;
    let start = Instant::now();
    advance_by(&mut *engine, generations, Stride::LONGEST, watch)?;
    Ok(Timing { size, generations, took: start.elapsed() })
}

fn describe(hardware: &Hardware) -> String {
    let mut system = sysinfo::System::new();
    system.refresh_cpu_list(sysinfo::CpuRefreshKind::nothing());
    let processor = system.cpus().first().map_or(std::env::consts::ARCH, |cpu| cpu.brand().trim());
    let processor = format!("{processor}, {}, {}", counted(Cpu::threads(), "thread"), std::env::consts::OS);
    match hardware.adapter() {
        Ok(gpu) => format!("{} ({}); {processor}", gpu.adapter(), gpu.adapter().driver),
        Err(_) => processor,
    }
}
