//! Holds a kernel to the reference before a board is trusted to it. A driver may compile a rule's
//! kernel afresh at any start, so that is how often this is done.

use super::{Gpu, Variant};
use crate::base::Progress;
use crate::engine::dense::compare::verify;
use crate::engine::{Check, EngineError, EngineNotice, Factory, Memory};
use crate::life::{Edges, Paint, Rect, Rule, Size, Soup, World};

/// More than one tile each way, for every kernel.
pub const CHECKED_SIZE: Size = Size { width: 290, height: 500 };
/// Enough passes for regions to fall asleep and to be woken.
pub const CHECKED_GENERATIONS: u64 = 64;

/// The adapter with its own kernel if that gives the right cells under a rule, or else with another
/// that does. `tell` gets a notice the first time that one is found wrong.
pub fn checked_for(
    gpu: &Gpu,
    rule: &Rule,
    edges: Edges,
    tell: impl Fn(EngineNotice),
) -> Result<Gpu, EngineError> {
    let world =
        World::bounded(rule.clone(), CHECKED_SIZE, if edges == Edges::Dead { edges } else { Edges::Torus });
    let mut failure = EngineError::Unsound(rule.to_string());
    for variant in [gpu.tuning().variant].into_iter().chain(Variant::ALL) {
        let gpu = gpu.with_variant(variant).suited_to(rule);
        let key = (gpu.tuning().variant, rule.clone(), edges == Edges::Dead);
        let known = gpu.verdicts().lock().get(&key).copied();
        let is_sound = match known.map_or_else(|| agrees(&gpu, &world), Ok) {
            // A driver may refuse one kernel and take the others, or be short of memory for a while.
            Err(error @ EngineError::Device(_)) => {
                failure = error;
                continue;
            }
            verdict => verdict?,
        };
        gpu.verdicts().lock().insert(key.clone(), is_sound);
        if is_sound {
            return Ok(gpu);
        } else if known.is_none() {
            tell(EngineNotice::KernelRejected { kernel: gpu.kernel_name(rule), rule: rule.clone() });
        }
    }
    Err(failure)
}

/// Checks both forms of a kernel: on a full board, where skipping pauses, and with room that sleeps
/// until life arrives.
fn agrees(gpu: &Gpu, world: &World) -> Result<bool, EngineError> {
    // The kernels that go a cell at a time have passes of one generation.
    let generations = if world.rule.neighbours().is_some() { CHECKED_GENERATIONS } else { 4 };
    let check = Check { generations, samples: None, flip: None };
    let progress = Progress::default();
    for filled in [world.area, Rect { right: -30, bottom: 0, ..world.area }] {
        let mut engine = Factory::Gpu(gpu.clone()).create(world.clone(), None, &Memory::default())?;
        engine.fill(Soup::half_full(), filled, &progress)?;
        if world.rule.neighbours().is_none() {
            engine
                .paint(&Soup::of_states(Rect::new(-100, -100, 64, 64), world.rule.states(), 1), Paint::Set)?;
        }
        if verify(&mut *engine, check, None, &Memory::default(), &progress)?.mismatch.is_some() {
            return Ok(false);
        }
    }
    Ok(true)
}
