//! Every family of rules on every grid.

use super::*;
use crate::engine::Check;
use crate::engine::dense::compare::verify;
use crate::life::rule::PRESETS;
use crate::life::{Cell, Rect, Resolved};
use crate::testing::{any_rule, seeded};
use proptest::collection::vec;

/// A von Neumann rule that is the same under no turn and no mirror.
const LOPSIDED: &str = "MAPG8ppNA";

pub fn any_grid() -> impl Strategy<Value = Grid> {
    let side = || prop_oneof![4 => 1..70u64, 1 => 120..140u64, 1 => 470..500u64];
    (side(), side(), select(&ALL_EDGES), 0..12).prop_map(|(width, height, edges, kind)| {
        let plain = if edges == Edges::Dead { edges } else { Edges::Torus };
        match kind {
            0 => Grid::Unbounded,
            1 => Grid::Tube(Size { width: 0, height }, plain),
            2 => Grid::Tube(Size { width, height: 0 }, plain),
            _ => grid_of(Size { width, height }, edges),
        }
    })
}

/// A soup in which the cells have all of a rule's states, and half of them state 1.
pub fn soup_of_states(rule: &Rule, area: Rect, density: f64, seed: u64) -> Pattern {
    let mut rng = fastrand::Rng::with_seed(seed);
    let cells = Soup::new(density, seed).unwrap().pattern(area);
    let mut state = || if rng.bool() { 1 } else { rng.u16(1..rule.states()) as u8 };
    cells.cells().map(|cell: Cell| (cell, state())).collect()
}

#[track_caller]
pub fn assert_all_same(engines: &mut [Box<dyn Dense>]) {
    let [others @ .., reference] = engines else { return };
    let bounds = reference.tally().unwrap().bounds;
    let wanted = reference.read(bounds.as_slice()).unwrap();
    for (index, engine) in others.iter_mut().enumerate() {
        let wrong = engine.read(bounds.as_slice()).unwrap().difference(&wanted);
        assert!(
            wrong.is_empty(),
            "engine {index}: {} cells differ, within {:?}",
            wrong.population(),
            wrong.bounds()
        );
        assert_eq!(engine.tally(), reference.tally(), "engine {index}");
        assert_eq!(engine.world().is_odd, reference.world().is_odd, "engine {index}");
    }
}

/// Runs a soup of states on some engines and the reference, with an edit half way.
pub fn assert_agree(
    rigs: &[Rig],
    world: World,
    (density, seed): (f64, u64),
    (generations, stride): (u64, Stride),
) {
    let area = world.grid.room(Rect::new(-20, -20, 45, 40));
    let cells = soup_of_states(&world.rule, area, density, seed);
    let mut engines: Vec<_> =
        rigs.iter().chain(&[Rig::Reference]).map(|rig| rig.holding(world.clone(), &cells)).collect();
    for paint in [[Paint::Set, Paint::Clear, Paint::Flip][seed as usize % 3], Paint::Set] {
        engines.iter_mut().for_each(|engine| advance(&mut **engine, generations, stride));
        assert_all_same(&mut engines);
        let edit = Edit {
            cells: soup_of_states(&world.rule, Rect::new(area.left - 3, -9, 30, 30), 0.5, !seed),
            paint,
        };
        engines.iter_mut().for_each(|engine| engine.edit(&edit).unwrap());
        assert_all_same(&mut engines);
    }
}

pub fn on_gpu() -> impl Strategy<Value = Rig> {
    rig().prop_filter("a GPU", |rig| matches!(rig, Rig::Gpu(_)))
}

pub fn on_cpu() -> impl Strategy<Value = Rig> {
    rig().prop_filter("a CPU", |rig| matches!(rig, Rig::Cpu(..)))
}

pub fn soup() -> impl Strategy<Value = (f64, u64)> {
    (prop_oneof![Just(0.02), 0.1..0.95], any::<u64>())
}

/// Few enough that their shaders are compiled only once.
fn usual_rule() -> impl Strategy<Value = Rule> {
    select(&["Life", "Brian's Brain", "B013/S0123", "B2/S34H", LOPSIDED]).prop_map(rule)
}

fn narrow(rig: Rig) -> Rig {
    if let Rig::Gpu(tuning) = rig { Rig::Gpu(Tuning { variant: Variant::Narrow, ..tuning }) } else { rig }
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn all_three_engines_agree_on_any_rule(
        (rule, is_odd, grids) in (any_rule(), any::<bool>(), vec(any_grid(), 3)),
        (gpu, cpu, soup, stride) in (on_gpu(), on_cpu(), soup(), stride()),
    ) {
        for grid in grids {
            assert_agree(&[gpu, cpu], World { is_odd, ..World::new(rule.clone(), grid) }, soup, (19, stride));
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_cpu_engine_agrees_on_many_more(
        (rule, is_odd, grid) in (any_rule(), any::<bool>(), any_grid()),
        (cpu, soup, run) in (on_cpu(), soup(), (1..25u64, stride())),
    ) {
        assert_agree(&[cpu], World { is_odd, ..World::new(rule, grid) }, soup, run);
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn all_three_engines_agree_on_any_grid(
        (rule, grid) in (usual_rule(), any_grid()),
        (gpu, cpu, soup, run) in (on_gpu(), on_cpu(), soup(), (1..40u64, stride())),
    ) {
        assert_agree(&[narrow(gpu), cpu], World::new(rule, grid), soup, run);
    }
}

/// Some of them have code of their own.
#[test]
fn every_preset_agrees_in_every_instruction_set() {
    let rigs: Vec<Rig> = Cpu::all().into_iter().map(|cpu| Rig::Cpu(cpu, 1024)).collect();
    for (preset, density) in PRESETS.iter().flat_map(|preset| [0.3, 0.8].map(|density| (preset, density))) {
        let world = World::bounded(rule(preset.name), Size::square(90), Edges::Torus);
        assert_agree(&rigs, world, (density, 1), (5, Stride::LONGEST));
    }
}

/// Ages alone change here for a long time, and they must keep their region awake.
#[test]
fn a_dying_cell_does_not_sleep_however_long_it_takes() {
    let world = World::bounded(rule("23/3/256"), Size::square(300), Edges::Torus);
    let mut engines =
        [Rig::usual()[0], Rig::usual()[1], Rig::Reference].map(|rig| rig.holding(world.clone(), &drawn("o")));
    for (generations, state) in [(128, 129), (126, 255), (1, 0)] {
        engines.iter_mut().for_each(|engine| advance(&mut **engine, generations, Stride::LONGEST));
        assert_all_same(&mut engines);
        assert_eq!(engines[0].read(&[world.area]).unwrap().state((0, 0)), state);
    }
}

#[test]
fn the_beat_of_a_b0_rule_survives_a_retraction_a_fork_and_a_new_box() {
    let world = World::new(rule("B0135/S1357"), Grid::Unbounded);
    let mut engines = [Rig::usual()[0], Rig::usual()[1], Rig::Reference]
        .map(|rig| rig.holding(world.clone(), &drawn(R_PENTOMINO)));
    let far = Edit { cells: drawn(GLIDER).shifted((400, 0)), paint: Paint::Set };
    for engine in &mut engines[..2] {
        advance(&mut **engine, 3, Stride::LONGEST);
        assert!(engine.retract());
    }
    for engine in &mut engines {
        advance(&mut **engine, 5, Stride::LONGEST);
        *engine = engine.fork(&Progress::default()).unwrap();
        engine.edit(&far).unwrap();
        advance(&mut **engine, 6, Stride::LONGEST);
    }
    assert_all_same(&mut engines);
    assert!(engines[0].tally().unwrap().population > 0);
}

#[test]
fn only_a_rule_that_can_tell_a_mirror_image_is_held_to_single_generations() {
    for (text, longest) in
        [("Life:S9", 16), ("B2-a/S12:C9", 16), ("B2/S34H:T9+1,9", 16), ("B2/S34H:K9", 1), ("B2/S34H:S9", 1)]
    {
        let Resolved { rule, grid, .. } = Rule::resolve(text).unwrap();
        assert_eq!(Stride::LONGEST.on(&World::new(rule, grid.unwrap())).generations, longest, "{text}");
    }
}

#[test]
fn a_sampled_check_sees_across_every_join() {
    for (edges, name) in
        ALL_EDGES.into_iter().zip(["Brian's Brain", "B013/S0123", LOPSIDED].into_iter().cycle())
    {
        let world = World::new(rule(name), grid_of(Size { width: 200, height: 150 }, edges));
        let mut engine =
            Rig::usual()[1].holding(world.clone(), &soup_of_states(&world.rule, world.area, 0.4, 1));
        let check = Check { generations: 21, samples: Some(1), flip: None };
        assert_eq!(
            verify(&mut *engine, check, None, &Memory::default(), &Progress::default()).unwrap().mismatch,
            None,
            "{world:?}"
        );
    }
}
