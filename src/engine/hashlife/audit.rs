//! Checks a random sample of the results that a store remembers.
//!
//! A result must be what its node's parts give, by their own results. One of those is then checked in the same
//! way, and so on down to a square that the reference can step. That proves the results on those paths, given the
//! ones beside them, and none of the others.

use super::graph::{BUSY, Graph, Root};
use super::store::Store;
use super::table::Id;
use super::worker::{BASE_LEVEL, Step};
use crate::base::Progress;
use crate::engine::reference::new_reference;
use crate::engine::{Audit, EngineError};
use crate::life::tree::{Quad, Tree};
use crate::life::{Edges, Edit, Paint, Pattern, Point, Rule, Size, World};
use dashu_int::UBig;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

/// The reference steps a square of up to this level.
const REFERENCE_LEVEL: u32 = 6;

/// The most records that are tried for each sample, since some are free or have no result.
const TRIES: u32 = 100;

/// That the middle of a square is `result` after a step.
#[derive(Clone, Copy)]
struct Claim {
    level: u32,
    quad: Quad,
    step: Step,
    result: Id,
}

pub fn audit(
    store: &mut Store,
    rule: &Rule,
    samples: u32,
    rng: &mut fastrand::Rng,
    progress: &Progress,
) -> Result<Audit, EngineError> {
    let mut audit = Audit::default();
    for sample in 0..samples {
        progress.report_and_check(sample.into(), samples.into())?;
        store.settle();
        let Some(mut claim) = (0..TRIES).find_map(|_| random_claim(&store.graph, rng)) else { continue };
        // A collection on the way must not free what is being checked.
        let mut held = vec![hold(store, claim.quad), hold(store, [claim.result; 4])];
        while claim.level > REFERENCE_LEVEL {
            let (quarters, used) = from_parts(store, claim, &mut held)?;
            audit.results += 1;
            if store.graph.quad(claim.result) != quarters {
                return Ok(Audit { wrong: Some(describe(claim)), ..audit });
            }
            let live: Vec<Claim> = used.into_iter().filter(|claim| claim.quad != [0; 4]).collect();
            let Some(next) = rng.choice(live) else { break };
            claim = next;
        }
        if claim.level <= REFERENCE_LEVEL {
            audit.squares += 1;
            if !agrees_with_reference(&store.graph, rule, claim)? {
                return Ok(Audit { wrong: Some(describe(claim)), ..audit });
            }
        }
    }
    Ok(audit)
}

fn hold(store: &mut Store, quad: Quad) -> Arc<Root> {
    store.hold(Root { quad, ..Root::EMPTY })
}

/// The side of its square, and its generations.
fn describe(claim: Claim) -> (UBig, UBig) {
    (UBig::ONE << claim.level as usize, UBig::ONE << claim.step.exponent as usize)
}

fn random_claim(graph: &Graph, rng: &mut fastrand::Rng) -> Option<Claim> {
    let key = Some(rng.u32(1..graph.nodes.len() as u32)).filter(|&id| graph.nodes.is_used(id))?;
    let result = Some(graph.nodes.get(key).result.load(Relaxed)).filter(|&result| result < BUSY)?;
    let short = graph.short_step(key);
    let quad = graph.quad(short.map_or(key, |(square, _)| square));
    let first_part = |quad: Quad| quad.into_iter().find(|&part| part != 0);
    let below = |&part: &Id| (!graph.is_leaf(part)).then(|| first_part(graph.quad(part)))?;
    let level = BASE_LEVEL - 1 + std::iter::successors(first_part(quad), below).count() as u32;
    Some(Claim {
        level,
        quad,
        step: short.map_or(Step::full(level), |(_, code)| Step::of_code(code)),
        result,
    })
}

/// The parts that the result should have, and the claims that this rests on. It is written apart from the
/// engine's own recursion, over a plain grid of the node's parts.
fn from_parts(
    store: &mut Store,
    claim: Claim,
    held: &mut Vec<Arc<Root>>,
) -> Result<(Quad, Vec<Claim>), EngineError> {
    let level = claim.level - 1;
    let is_full = claim.step == Step::full(claim.level);
    let step = if is_full { Step::full(level) } else { claim.step };
    let parts = |graph: &Graph, quad: Quad| -> Vec<Id> {
        (0..16).map(|at| graph.quad(quad[at / 8 * 2 + at % 4 / 2])[at / 4 % 2 * 2 + at % 2]).collect()
    };
    let mut grid = parts(&store.graph, claim.quad);
    let mut used = Vec::new();
    for side in [4, 3] {
        let mut next = Vec::new();
        for corner in (0..side * (side - 1)).filter(|at| at % side < side - 1) {
            let quad = [0, 1, side, side + 1].map(|offset| grid[corner + offset]);
            let is_stepped = is_full || side == 3;
            let result = if is_stepped {
                store.result(level, quad, step)?
            } else {
                let around = parts(&store.graph, quad);
                store.settle();
                store.build(|builder| builder.join([[5, 6, 9, 10].map(|at| around[at])]))?[0]
            };
            held.push(hold(store, [result; 4]));
            used.extend(is_stepped.then_some(Claim { level, quad, step, result }));
            next.push(result);
        }
        grid = next;
    }
    Ok(([grid[0], grid[1], grid[2], grid[3]], used))
}

fn agrees_with_reference(graph: &Graph, rule: &Rule, claim: Claim) -> Result<bool, EngineError> {
    let listed = |level: u32, quad: Quad, offset: i64| {
        let mut cells = Pattern::default();
        let tree = Tree::gather(graph, level, quad);
        tree.bands(&Point::from((offset, offset))).for_each(|band| cells.paint(&band, Paint::Set));
        cells
    };
    let side = 1 << claim.level;
    let world = World::bounded(rule.clone(), Size::square(side), Edges::Dead);
    let mut reference = new_reference(World { is_odd: claim.step.is_second_phase, ..world })?;
    reference.edit(&Edit { cells: listed(claim.level, claim.quad, 0), paint: Paint::Set });
    (0..1 << claim.step.exponent).for_each(|_| reference.step());
    let mut expected = Pattern::default();
    reference.read_into(Size::square(side / 2).centred(), &mut expected);
    // The result is the lower right part of a node of the same level.
    Ok(listed(claim.level, [0, 0, 0, claim.result], -(side as i64) / 4) == expected)
}
