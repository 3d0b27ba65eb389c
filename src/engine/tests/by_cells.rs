//! Marked rules, rule files and rules with a range, on every engine.

use super::changes::{assert_holds, cells_of, make, run, started};
use super::families::{any_grid, assert_agree, assert_all_same, on_cpu, on_gpu, soup, soup_of_states};
use super::*;
use crate::engine::dense::compare::verify;
use crate::engine::hashlife::HashLife;
use crate::engine::{Check, EngineChoice, EngineError, EngineKind, Flip, Hardware, Setup, Stepper};
use crate::life::{Change, Rect, Resolved, Restating};
use crate::testing::{any_file_rule, any_marked_rule, any_range_rule, seeded};

fn any_lookup_rule() -> impl Strategy<Value = Rule> {
    prop_oneof![any_marked_rule(), any_file_rule()]
}

fn world_of(text: &str) -> World {
    let Resolved { rule, grid, .. } = Rule::resolve(text).unwrap();
    World::new(rule, grid.unwrap_or(Grid::Unbounded))
}

/// On the grid that the rule is given for this one, or else on the plane.
fn world_near(rule: Rule, grid: Grid, is_odd: bool) -> World {
    let grid = rule.grid_for(grid).unwrap_or(Grid::Unbounded);
    World { is_odd, ..World::new(rule, grid) }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn the_cpu_engine_agrees_on_marked_rules_and_tables(
        (rule, grid) in (any_lookup_rule(), any_grid()),
        (cpu, soup, run) in (on_cpu(), soup(), (1..20u64, stride())),
    ) {
        assert_agree(&[cpu], World::new(rule, grid), soup, run);
    }

    #[test]
    fn the_cpu_engine_agrees_on_any_range(
        (rule, is_odd, grid) in (any_range_rule(prop_oneof![3 => 1..9i64, 1 => 15..24i64]), any::<bool>(), any_grid()),
        (cpu, soup, run) in (on_cpu(), soup(), (1..6u64, stride())),
    ) {
        assert_agree(&[cpu], world_near(rule, grid, is_odd), soup, run);
    }

    #[test]
    fn hashlife_agrees_on_marked_rules_and_tables((rule, cpu, seed) in (any_lookup_rule(), select(Cpu::all()), any::<u64>())) {
        let world = World::new(rule, Grid::Unbounded);
        let cells = soup_of_states(&world.rule, Rect::new(-30, -20, 50, 45), 0.4, seed);
        let mut engines = [Factory::HashLife(HashLife::on(cpu)), Factory::Cpu(cpu)].map(|factory| started(&factory, &world, &cells));
        engines.iter_mut().for_each(|engine| run(&mut **engine, 1 + seed % 40));
        let wanted = cells_of(&mut *engines[1]);
        assert_holds(&mut *engines[0], &wanted);
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn the_gpu_engine_agrees_on_marked_rules_and_tables(
        (rule, grid) in (any_lookup_rule(), any_grid()),
        (gpu, soup, stride) in (on_gpu(), soup(), stride()),
    ) {
        assert_agree(&[gpu], World::new(rule, grid), soup, (5, stride));
    }

    #[test]
    fn the_gpu_engine_agrees_on_any_range(
        (rule, is_odd, grid) in (any_range_rule(prop_oneof![3 => 1..6i64, 1 => Just(17)]), any::<bool>(), any_grid()),
        (gpu, soup, stride) in (on_gpu(), soup(), stride()),
    ) {
        assert_agree(&[gpu], world_near(rule, grid, is_odd), soup, (3, stride));
    }
}

/// These need the widest totals, sums of rows, margins of several strips, blocks side by side, and terms in several dispatches.
#[test]
fn the_longest_ranges_agree() {
    for text in [
        "R500,C0,S250000-500650,B500640-520000:T1003,1001",
        "R140,C3,S100-270,B280-300,N+:P2200,290",
        "R33,C0,S500-1120,B1125-1200,NB:T70,67",
        "R7,C0,S30-56,B55-70,ND:P150,140",
    ] {
        let world = world_of(text);
        let mut engines =
            [Rig::usual()[0], Rig::usual()[1], Rig::Reference].map(|rig| rig.empty(world.clone()));
        for engine in &mut engines {
            engine.fill(Soup::half_full(), world.area, &Progress::default()).unwrap();
            advance(&mut **engine, 1, Stride::LONGEST);
        }
        assert_all_same(&mut engines);
        let population = u128::from(engines[0].tally().unwrap().population);
        assert!(0 < population && population < world.area.size().cells(), "{text}");
    }
}

#[test]
fn what_is_still_sleeps_until_something_comes_within_reach() {
    for (text, generations) in [
        ("R5,C0,S0-120,B11-12:T700,500", 70),
        ("R30,C0,S0-3720,B61-70:P1500,400", 16),
        ("B2/S012345678History:T300,500", 150),
    ] {
        let world = world_of(text);
        let rigs = [Rig::usual()[0].halting(), Rig::usual()[1], Rig::Reference];
        let rigs = rigs.map(|rig| {
            if let Rig::Gpu(tuning) = rig {
                Rig::Gpu(Tuning { max_groups_per_dispatch: 65_535, ..tuning })
            } else {
                rig
            }
        });
        let mut engines = rigs.map(|rig| rig.holding(world.clone(), &drawn("o").shifted((100, 100))));
        for engine in &mut engines[..2] {
            advance(&mut **engine, 64, Stride::LONGEST);
            assert_eq!(engine.awake().unwrap(), [], "{text}");
        }
        let seed = Pattern::solid([Rect::new(world.area.left, -30, 2 * i64::from(world.rule.reach()), 4)], 1);
        for engine in &mut engines {
            engine.paint(&seed, Paint::Set).unwrap();
            advance(&mut **engine, generations, Stride::LONGEST);
        }
        assert_all_same(&mut engines);
        assert!(engines[0].tally().unwrap().bounds.unwrap().width() > 150, "{text}");
    }
}

#[test]
fn a_check_passes_on_each_family_and_finds_a_planted_fault() {
    for text in
        ["LifeSuper:K90*,70", "JvN29:T90,70", "R2,C0,S8-20,B9-14,NL:T91,71", "R20,C0,S300-900,B400-700"]
    {
        for (rig, samples) in Rig::usual().into_iter().zip([None, Some(2)]) {
            let world = world_of(text);
            let cells = soup_of_states(&world.rule, Rect::new(-45, -35, 90, 70), 0.4, 1);
            for flip in [None, Some(Flip { cell: (3, 4), after: 2 })] {
                let check = Check { generations: 4, samples, flip };
                let mut engine = rig.holding(world.clone(), &cells);
                let report =
                    verify(&mut *engine, check, None, &Memory::default(), &Progress::default()).unwrap();
                assert_eq!(report.mismatch.map(|wrong| wrong.first), flip.map(|flip| flip.cell), "{text}");
            }
        }
    }
}

#[test]
fn cells_keep_their_meaning_from_one_kind_of_marks_to_another() {
    let row = |states: &[u8]| (0..).zip(states).map(|(x, &state)| ((x, 0), state)).collect::<Pattern>();
    let to = |text: &str| Change::Rule { rule: rule(text), is_odd: false };
    for factory in
        [Rig::usual()[0].factory(), Rig::usual()[1].factory(), Factory::HashLife(HashLife::default())]
    {
        let mut engine =
            started(&factory, &world_of("LifeSuper"), &row(&[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 14, 25]));
        for (change, wanted) in [
            (to("LifeHistory"), [1, 2, 3, 4, 5, 6, 3, 4, 1, 2, 0, 1]),
            (
                Change::Restate(Restating::without_trails(&rule("LifeHistory")).unwrap()),
                [1, 0, 3, 4, 5, 6, 3, 4, 1, 0, 0, 1],
            ),
            (to("B36/S23Super"), [1, 0, 3, 4, 5, 6, 3, 4, 1, 0, 0, 1]),
            (to("Star Wars"), [1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 0, 1]),
        ] {
            make(&mut *engine, &change);
            assert_holds(&mut *engine, &row(&wanted));
        }
    }
}

#[test]
fn a_rule_with_a_range_leaves_hashlife_unless_that_was_asked_for() {
    let bosco = Change::Rule { rule: rule("Bosco"), is_odd: false };
    let setup = Setup::new(Hardware::default(), EngineChoice::HASHLIFE);
    let mut board =
        Stepper::start(setup, &world_of("Life"), &[drawn(GLIDER).into()], 1.0, &Progress::default()).unwrap();
    assert_eq!(board.change(&bosco, &Progress::default()), Err(EngineError::NeedsNearest));
    board.setup.choice = EngineChoice::Auto;
    board.change(&bosco, &Progress::default()).unwrap();
    assert_eq!(board.factory().kind(), EngineKind::Cpu);
    assert_holds(board.engine(), &drawn(GLIDER));
}

#[test]
fn auto_starts_a_thin_pattern_under_a_rule_file_on_hashlife() {
    let starts_as_tree = |text: &str, area: Rect| {
        let setup = Setup::new(Hardware::default(), EngineChoice::Auto);
        let cells = Pattern::solid([area], 1).into();
        Stepper::start(setup, &world_of(text), &[cells], 1.0, &Progress::default()).unwrap().is_tree()
    };
    let tape = Rect::new(0, 0, 9000, 3);
    assert!(starts_as_tree("WireWorld", tape));
    assert!(!starts_as_tree("WireWorld", Rect::new(0, 0, 400, 400)) && !starts_as_tree("LifeHistory", tape));
}

/// Its squares are all different, so the memory of them fills up.
#[test]
fn a_large_soup_under_a_large_table_agrees() {
    let world = world_of("JvN29:T960,400");
    let cells = soup_of_states(&world.rule, world.area, 0.9, 1);
    let mut engines = [Rig::usual()[0], Rig::Reference].map(|rig| rig.holding(world.clone(), &cells));
    engines.iter_mut().for_each(|engine| advance(&mut **engine, 16, Stride::LONGEST));
    assert_all_same(&mut engines);
}
