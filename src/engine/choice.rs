//! The one function that chooses an engine for a board.
//!
//! Under `auto` each engine in the list says whether it can run the workload and what it expects that to
//! cost. The answers are corrected by what the board has really taken, the price of a move is added, and
//! the cheapest wins. Nothing is opened, timed or compiled for a GPU that is already known to lose.
//! HashLife cannot say what it will cost: it gets a board that is a regular tree already, or that it wins in a `race`.

use super::experience::Experience;
use super::{Cost, Cpu, EngineChoice, EngineError, EngineKind, Factory, Hardware, Workload};

/// Less work than this, in cells times generations, is over before any choice could be made.
const TRIVIAL_WORK: f64 = 1e10;

/// The engine for a board that is on `present`, or else new. The CPU engine stands in for a GPU whose
/// kernels are still being compiled.
pub fn choose(
    hardware: &Hardware,
    choice: EngineChoice,
    workload: &Workload,
    present: Option<&Factory>,
    experience: &Experience,
) -> Result<Factory, EngineError> {
    let cpu = Factory::Cpu(Cpu::best());
    let is_ready = || hardware.is_ready_for(workload, present);
    match choice {
        EngineChoice::REFERENCE => Ok(Factory::Reference),
        EngineChoice::CPU => Ok(cpu),
        EngineChoice::HASHLIFE => Ok(hardware.hashlife()),
        EngineChoice::Auto if workload.suits_tree && workload.rule.suits_hashlife() => {
            Ok(hardware.hashlife())
        }
        EngineChoice::GPU if hardware.adapter().is_ok() && !is_ready() => Ok(cpu),
        EngineChoice::GPU => hardware.gpu_for(workload),
        EngineChoice::Auto => {
            let present = present.map(Factory::kind);
            let is_trivial = present != Some(EngineKind::Gpu)
                && !hardware.has_timed_cpu()
                && workload.computed() * workload.generations < TRIVIAL_WORK;
            // The GPU's answer starts as that of an adapter of endless speed. Each step makes it more
            // exact, and costs more than the last, so it has to win again before the next.
            let gpu_wins = || cheapest(hardware, workload, present, experience) == Some(EngineKind::Gpu);
            let takes_gpu = !is_trivial
                && hardware.gpu_speed().is_some()
                && gpu_wins()
                && hardware.adapter().is_ok()
                && gpu_wins()
                && is_ready()
                && hardware.gpu().is_ok()
                && gpu_wins();
            Ok(if takes_gpu { hardware.gpu_for(workload).unwrap_or(cpu) } else { cpu })
        }
    }
}

/// An engine's own answer. `None` if it cannot tell, or is not to run this workload unless it is asked for by name.
fn cost_on(kind: EngineKind, hardware: &Hardware, workload: &Workload) -> Option<Cost> {
    match kind {
        EngineKind::Gpu => hardware.gpu_speed()?.cost(workload),
        EngineKind::Cpu => Some(hardware.cpu_speed().cost(workload)),
        EngineKind::HashLife | EngineKind::Reference => None,
    }
}

/// Whether `auto` could ever want another dense engine than this one.
pub fn has_rival(hardware: &Hardware, present: EngineKind) -> bool {
    present != EngineKind::HashLife && (present != EngineKind::Cpu || hardware.gpu_speed().is_some())
}

fn cheapest(
    hardware: &Hardware,
    workload: &Workload,
    present: Option<EngineKind>,
    experience: &Experience,
) -> Option<EngineKind> {
    let seconds_on = |kind: EngineKind| {
        let cost = cost_on(kind, hardware, workload)?;
        let estimate = |timed: &Workload| Some(cost_on(kind, hardware, timed)?.per_generation);
        let stepping =
            workload.generations * cost.per_generation * experience.correction(kind, workload, estimate);
        let seconds = match present {
            None => cost.to_start + stepping,
            Some(present) if present == kind => stepping,
            Some(_) => cost.to_start + workload.seconds_to_move() + stepping * experience.gain_needed(kind),
        };
        Some((kind, seconds))
    };
    let answers = EngineKind::ALL.into_iter().filter_map(seconds_on);
    answers.min_by(|(_, first), (_, second)| first.total_cmp(second)).map(|(kind, _)| kind)
}
