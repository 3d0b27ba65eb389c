//! The GPU engine against the reference, on whatever adapter this machine has.

mod layouts;
mod pictures;
mod stepping;

use super::{GpuEngine, StripWidth, Tuning};
use crate::engine::{Engine, Machine, Watch};
use crate::life::{Edges, Rule, Size, Soup, World};
use crate::testing::gpu;
use proptest::prelude::*;

/// Sides just around a word, a strip, a tile of the kernel and their multiples, and tiny ones.
fn side() -> impl Strategy<Value = u64> {
    let near = (proptest::sample::select(&[16u64, 32, 64, 128, 256, 384, 480, 512]), 0..5u64);
    prop_oneof![3 => near.prop_map(|(side, offset)| side + offset - 2), 1 => 1..6u64, 1 => 1..1000u64]
}

fn world(rule: Rule) -> impl Strategy<Value = World> {
    let edges = prop_oneof![Just(Edges::Torus), Just(Edges::Dead)];
    (side(), side(), edges)
        .prop_map(move |(width, height, edges)| World::bounded(rule, Size { width, height }, edges))
}

/// From the smallest shards that can exist, of one strip by 32 rows, to none at all.
fn tuning(strip: StripWidth) -> impl Strategy<Value = Tuning> {
    let rows = prop_oneof![Just(192u64), 192..4000u64, Just(1 << 20)];
    (rows, prop_oneof![1..9u32, Just(65_535)]).prop_map(move |(rows, max_groups_per_dispatch)| Tuning {
        strip,
        max_shard_bytes: rows * 4 * strip.words(),
        max_groups_per_dispatch,
    })
}

fn any_tuning() -> impl Strategy<Value = Tuning> {
    prop_oneof![tuning(StripWidth::Narrow), tuning(StripWidth::Wide)]
}

/// The GPU engine and the reference, holding the same soup.
fn twins(world: World, tuning: Tuning, density: f64, seed: u64) -> [Box<dyn Engine>; 2] {
    let engine = GpuEngine::new(&gpu().tuned(tuning), world).unwrap();
    let mut twins = [Box::new(engine), Machine::Reference.create(world).unwrap()];
    for engine in &mut twins {
        engine.fill(Soup::new(density, seed).unwrap(), &Watch::default()).unwrap();
    }
    twins
}

/// Compares every cell and the census.
fn assert_same([engine, reference]: &mut [Box<dyn Engine>; 2]) {
    let all = [engine.world().area.grown(40)];
    let wrong = engine.read(&all).unwrap().difference(&reference.read(&all).unwrap());
    assert!(wrong.is_empty(), "{} cells differ, within {:?}", wrong.population(), wrong.bounds());
    assert_eq!(engine.census().unwrap(), reference.census().unwrap());
}
