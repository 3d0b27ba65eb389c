//! Both engines against the reference: the GPU engine on whatever adapter this machine has, and the
//! CPU engine with each instruction set that it has.

mod by_cells;
mod changes;
mod choosing;
mod families;
mod hashlife;
mod memory;
mod pictures;
mod plane;
mod skipping;
mod sparse;
mod stepping;

use super::cpu::CpuEngine;
use super::dense::{Dense, Stride};
use super::gpu::{Tuning, Variant};
use super::{Cpu, Factory, Memory};
use crate::base::Progress;
use crate::life::{Axis, Edges, Edit, Grid, Paint, Pattern, Rule, Size, Soup, World};
use crate::testing::gpu;
use proptest::prelude::*;
use proptest::sample::select;
use std::time::Duration;

/// An engine with its limits forced.
#[derive(Clone, Copy, Debug)]
pub enum Rig {
    Gpu(Tuning),
    /// With this many tiles between two looks at the clock.
    Cpu(Cpu, usize),
    Reference,
}

impl Rig {
    /// Both engines as users get them.
    pub fn usual() -> [Self; 2] {
        [Self::Gpu(gpu().tuning()), Self::Cpu(Cpu::best(), 1024)]
    }

    pub fn factory(self) -> Factory {
        match self {
            Self::Gpu(tuning) => Factory::Gpu(gpu().tuned(tuning)),
            Self::Cpu(cpu, _) => Factory::Cpu(cpu),
            Self::Reference => Factory::Reference,
        }
    }

    pub fn empty(self, world: World) -> Box<dyn Dense> {
        let Self::Cpu(cpu, batch_tiles) = self else {
            return self.factory().create(world, None, &Memory::default()).unwrap();
        };
        let mut engine = CpuEngine::new(cpu, world, &Memory::default());
        engine.batch_tiles = batch_tiles;
        Box::new(engine)
    }

    pub fn holding(self, world: World, cells: &Pattern) -> Box<dyn Dense> {
        let mut engine = self.empty(world);
        engine.edit(&Edit { cells: cells.clone(), paint: Paint::Set }).unwrap();
        engine
    }

    /// The same, stopping as often as it can in a pass.
    fn halting(self) -> Self {
        match self {
            Self::Gpu(tuning) => {
                Self::Gpu(Tuning { max_groups_per_dispatch: 2, may_pause_skipping: false, ..tuning })
            }
            Self::Cpu(cpu, _) => Self::Cpu(cpu, 1),
            Self::Reference => self,
        }
    }
}

/// Cells from a picture whose rows are split by `/`.
pub fn drawn(picture: &str) -> Pattern {
    let rows = (0..).zip(picture.split('/'));
    rows.flat_map(|(y, row)| {
        (0..).zip(row.chars()).filter(|&(_, mark)| mark == 'o').map(move |(x, _)| (x, y))
    })
    .collect()
}

/// Flies down and to the right.
pub const GLIDER: &str = ".o./..o/ooo";
pub const R_PENTOMINO: &str = ".oo/oo./.o.";

#[track_caller]
pub fn advance(engine: &mut dyn Dense, generations: u64, stride: Stride) {
    assert_eq!(engine.advance(generations, stride, Duration::MAX), Ok(generations));
}

fn advance_both(twins: &mut [Box<dyn Dense>; 2], generations: u64, stride: Stride) {
    twins.iter_mut().for_each(|engine| advance(&mut **engine, generations, stride));
}

pub fn rule(text: &str) -> Rule {
    Rule::resolve(text).unwrap().rule
}

const ALL_EDGES: [Edges; 12] = [
    Edges::Torus,
    Edges::Dead,
    Edges::Shifted(Axis::Across, 1),
    Edges::Shifted(Axis::Across, -77),
    Edges::Shifted(Axis::Down, 45),
    Edges::Shifted(Axis::Down, -2),
    Edges::Klein { twisted: Axis::Across, is_shifted: false },
    Edges::Klein { twisted: Axis::Across, is_shifted: true },
    Edges::Klein { twisted: Axis::Down, is_shifted: false },
    Edges::Klein { twisted: Axis::Down, is_shifted: true },
    Edges::Cross,
    Edges::Sphere,
];

/// The nearest to these that a suffix can name.
fn grid_of(size: Size, edges: Edges) -> Grid {
    Rule::resolve(&format!("Life{}", Grid::Bounded(size, edges))).unwrap().grid.unwrap()
}

fn stride() -> impl Strategy<Value = Stride> {
    (prop_oneof![Just(16), Just(15), 1..=16u32], proptest::bool::weighted(0.8))
        .prop_map(|(generations, skip)| Stride { generations, skip })
}

fn paint() -> impl Strategy<Value = Paint> {
    select(&[Paint::Set, Paint::Clear, Paint::Flip])
}

/// Sides just around a word, a strip, a tile and their multiples, and tiny ones.
fn side() -> impl Strategy<Value = u64> {
    let near = (select(&[16u64, 32, 64, 128, 256, 384, 480, 512]), 0..5u64);
    prop_oneof![3 => near.prop_map(|(side, offset)| side + offset - 2), 1 => 1..6u64, 1 => 1..1000u64]
}

fn world(rule: Rule) -> impl Strategy<Value = World> {
    let edges = prop_oneof![Just(Edges::Torus), Just(Edges::Dead)];
    (side(), side(), edges)
        .prop_map(move |(width, height, edges)| World::bounded(rule.clone(), Size { width, height }, edges))
}

/// On the GPU, from the smallest shards that can exist, of one strip by 32 rows, to none at all.
fn rig_with_shards_of(rows: impl Strategy<Value = u64>) -> impl Strategy<Value = Rig> {
    let on_gpu =
        (select(&Variant::ALL), rows, prop_oneof![1..9u32, Just(65_535)], proptest::bool::weighted(0.2))
            .prop_map(|(variant, rows, max_groups_per_dispatch, may_pause_skipping)| {
                Rig::Gpu(Tuning {
                    variant,
                    max_shard_bytes: rows * 4 * variant.strip().words(),
                    max_groups_per_dispatch,
                    may_pause_skipping,
                    ..gpu().tuning()
                })
            });
    let on_cpu = (select(Cpu::all()), select(&[1, 3, 1024])).prop_map(|(cpu, tiles)| Rig::Cpu(cpu, tiles));
    prop_oneof![on_gpu, on_cpu]
}

fn rig() -> impl Strategy<Value = Rig> {
    rig_with_shards_of(prop_oneof![Just(192u64), 192..4000u64, Just(1 << 20)])
}

/// An engine and the reference, holding the same soup.
fn twins(world: World, rig: Rig, density: f64, seed: u64) -> [Box<dyn Dense>; 2] {
    let mut twins = [rig.empty(world.clone()), Rig::Reference.empty(world.clone())];
    for engine in &mut twins {
        engine.fill(Soup::new(density, seed).unwrap(), world.area, &Progress::default()).unwrap();
    }
    twins
}

/// Compares every cell and the tally.
fn assert_same([engine, reference]: &mut [Box<dyn Dense>; 2]) {
    let all = [engine.world().area.grown(40)];
    let wrong = engine.read(&all).unwrap().difference(&reference.read(&all).unwrap());
    assert!(wrong.is_empty(), "{} cells differ, within {:?}", wrong.population(), wrong.bounds());
    assert_eq!(engine.tally().unwrap(), reference.tally().unwrap());
}
