//! `Engine` on the dense engines: every change against a plain pattern, and places of any size.

use super::families::soup_of_states;
use super::*;
use crate::engine::gpu::Gpu;
use crate::engine::{Engine, EngineError, Pace, Summary, View, advance_exactly, read_near, same_cells};
use crate::life::{Cells, Change, ORIENTATIONS, Point, Rect, Region, Tally, Transform};
use crate::testing::seeded;
use dashu_int::{IBig, UBig};
use proptest::collection::vec;

pub const PLANE: World = World::new(Rule::LIFE, Grid::Unbounded);

pub fn started(factory: &Factory, world: &World, cells: &Pattern) -> Box<dyn Engine> {
    factory.start(world, &[cells.clone().into()], &Memory::default(), &Progress::default()).unwrap()
}

fn all_factories() -> [Factory; 3] {
    [Rig::usual()[0], Rig::usual()[1], Rig::Reference].map(Rig::factory)
}

pub fn make(engine: &mut dyn Engine, change: &Change) {
    engine.change(change, &Progress::default()).unwrap();
}

pub fn run(engine: &mut dyn Engine, generations: u64) {
    advance_exactly(engine, generations, Pace::FREE, &Progress::default()).unwrap();
}

pub fn cells_of(engine: &mut dyn Engine) -> Pattern {
    let bounds = engine.summary().unwrap().bounds;
    read_near(engine, bounds.as_slice(), &Point::ORIGIN).unwrap()
}

#[track_caller]
pub fn assert_holds(engine: &mut dyn Engine, wanted: &Pattern) {
    let wrong = cells_of(engine).difference(wanted);
    assert!(wrong.is_empty(), "{} cells differ, within {:?}", wrong.population(), wrong.bounds());
    let tally = Tally::of(wanted);
    let summary = Summary { population: tally.population.into(), bounds: tally.bounds.map(Region::from) };
    assert_eq!((engine.summary(), engine.checksum()), (Ok(summary), Ok(Some(tally.checksum()))));
}

/// What a change does, a cell at a time.
pub fn changed(cells: &Pattern, change: &Change, board: Rect) -> Pattern {
    let mut states: std::collections::BTreeMap<_, _> = cells.states().collect();
    let mut paint = |cell, state: u8, paint: Paint| match (states.remove(&cell), paint) {
        (_, Paint::Set) => drop(states.insert(cell, state)),
        (None, Paint::Flip) => drop(states.insert(cell, 1)),
        _ => {}
    };
    let lifted = |region: &Region| {
        cells.states().filter(|&(cell, _)| region.contains(&cell.into())).collect::<Vec<_>>()
    };
    match change {
        Change::Paint(brush, how) => {
            let brush = brush.clone().into_tiles(&Point::ORIGIN, u64::MAX).unwrap();
            brush.states().for_each(|(cell, state)| paint(cell, state, *how));
        }
        Change::Clear(region) => {
            lifted(region).into_iter().for_each(|(cell, _)| paint(cell, 0, Paint::Clear))
        }
        Change::Invert(region) => {
            region.to_rect().unwrap().cells().for_each(|cell| paint(cell, 1, Paint::Flip))
        }
        Change::Move(region, transform) => {
            let placement = transform.to_placement().unwrap();
            lifted(region).into_iter().for_each(|(cell, _)| paint(cell, 0, Paint::Clear));
            lifted(region)
                .into_iter()
                .for_each(|(cell, state)| paint(placement.cell(cell), state, Paint::Set));
        }
        Change::Restate(_) | Change::Step => unreachable!("it has a test of its own"),
        Change::Rule { rule, .. } => states.retain(|_, state| u16::from(*state) < rule.states()),
    }
    states.into_iter().filter(|&(cell, _)| board.contains(cell)).collect()
}

fn area() -> impl Strategy<Value = Rect> {
    let side = || prop_oneof![1..40i64, 40..300i64];
    (-170..60i64, -90..30i64, side(), side())
        .prop_map(|(x, y, width, height)| Rect::new(x, y, width, height / 2 + 1))
}

/// Few enough that their shaders are compiled only once.
fn some_rule() -> impl Strategy<Value = Rule> {
    select(&["Life", "Brian's Brain", "Star Wars"]).prop_map(rule)
}

pub fn any_change() -> impl Strategy<Value = Change> {
    let distance =
        || prop_oneof![3 => -40..40i64, 1 => (-5..5i64).prop_map(|runs| 32 * runs), 1 => -400..400i64];
    let moved =
        (area(), select(&ORIENTATIONS), distance(), distance()).prop_map(|(area, (across, down), dx, dy)| {
            let corner = (area.left + dx, area.top + dy).into();
            Change::Move(area.into(), Transform::onto(&area.into(), across, down, &corner))
        });
    let painted = (area(), any::<u64>(), -50..50i64, paint()).prop_map(|(area, seed, shift, paint)| {
        let soup = Cells::soup(Soup::new(0.2, seed).unwrap(), area);
        Change::Paint(Cells { origin: (shift, -shift).into(), ..soup }, paint)
    });
    prop_oneof![
        6 => moved,
        1 => painted,
        1 => area().prop_map(|area| Change::Clear(area.into())),
        1 => area().prop_map(|area| Change::Invert(area.into())),
        1 => some_rule().prop_map(|rule| Change::Rule { rule, is_odd: false }),
    ]
}

fn some_grid() -> impl Strategy<Value = Grid> {
    (200..420u64, 60..200u64, select(&ALL_EDGES), 0..6).prop_map(|(width, height, edges, kind)| match kind {
        0 | 1 => Grid::Unbounded,
        2 => Grid::Tube(Size { width: 0, height }, Edges::Torus),
        _ => grid_of(Size { width, height }, edges),
    })
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn every_change_does_what_it_says_and_the_board_steps_on_from_it(
        (rule, grid, seed) in (some_rule(), some_grid(), any::<u64>()),
        rig in prop_oneof![6 => rig(), 1 => Just(Rig::Reference)],
        changes in vec((any_change(), prop_oneof![Just(0), 0..4u64]), 1..5),
    ) {
        let world = World::new(rule.clone(), grid);
        let mut cells = soup_of_states(&rule, Rect::new(-150, -70, 300, 140), 0.3, seed).within(world.area);
        let mut engine = started(&rig.factory(), &world, &cells);
        for (change, generations) in changes {
            make(&mut *engine, &change);
            cells = changed(&cells, &change, world.area);
            assert_holds(&mut *engine, &cells);
            if generations > 0 {
                let mut reference = started(&Factory::Reference, engine.world(), &cells);
                run(&mut *reference, generations);
                run(&mut *engine, generations);
                cells = cells_of(&mut *reference);
                assert_holds(&mut *engine, &cells);
            }
        }
    }
}

#[test]
fn vast_places_are_clipped_and_never_wrapped() {
    let glider = drawn(GLIDER);
    let near = Region::from(Rect::new(0, 0, 3, 3));
    let everything = near.grown(IBig::ONE << 100);
    let torus = World::bounded(Rule::LIFE, Size::square(70), Edges::Torus);
    for (factory, power) in
        all_factories().iter().flat_map(|factory| [32, 63, 64, 200].map(|power| (factory, power)))
    {
        let far = Point { x: IBig::ONE << power, y: IBig::ZERO };
        let beyond = near.shifted(&far);
        let mut engine = started(factory, &torus, &glider);
        for change in [
            Change::Paint(Cells::at(far.clone(), glider.clone()), Paint::Flip),
            Change::Clear(beyond.clone()),
            Change::Invert(beyond.clone()),
            Change::Move(beyond.clone(), Transform::between(&far, &(9, 9).into())),
        ] {
            make(&mut *engine, &change);
            assert_holds(&mut *engine, &glider);
        }
        assert!(engine.picture(&View { region: beyond.clone(), level: 0 }).unwrap().is_none());
        assert_eq!(read_near(&mut *engine, &[beyond], &Point::ORIGIN), Ok(Pattern::default()));
        make(&mut *engine, &Change::Invert(everything.clone()));
        assert_holds(&mut *engine, &Pattern::solid([torus.area], 1).difference(&glider));
        make(&mut *engine, &Change::Move(everything.clone(), Transform::between(&Point::ORIGIN, &far)));
        assert_holds(&mut *engine, &Pattern::default());
    }
}

#[test]
fn on_the_plane_all_of_the_life_moves_any_distance_that_can_be_counted() {
    let everything = Region::of_point(&Point::ORIGIN).grown(IBig::ONE << 100);
    let far = (10i64.pow(18) + 7, -(10i64.pow(17)) - 3);
    for factory in all_factories() {
        let mut engine = started(&factory, &PLANE, &drawn(GLIDER));
        let too_far = Transform::between(&Point::ORIGIN, &Point { x: IBig::ONE << 64, y: IBig::ZERO });
        assert!(engine.change(&Change::Move(everything.clone(), too_far), &Progress::default()).is_err());
        make(
            &mut *engine,
            &Change::Move(everything.clone(), Transform::between(&Point::ORIGIN, &far.into())),
        );
        run(&mut *engine, 8);
        assert_holds(&mut *engine, &drawn(GLIDER).shifted((far.0 + 2, far.1 + 2)));

        // The last cells that can be counted would be an edge, which the plane does not have.
        let corner = (PLANE.area.left + 1, PLANE.area.top + 1);
        let to_corner = Change::Move(everything.clone(), Transform::between(&far.into(), &corner.into()));
        assert_eq!(engine.change(&to_corner, &Progress::default()), Err(EngineError::BeyondReach));
        assert_holds(&mut *engine, &drawn(GLIDER).shifted((far.0 + 2, far.1 + 2)));
        make(&mut *engine, &Change::Clear(everything.clone()));
        assert_holds(&mut *engine, &Pattern::default());
        assert_eq!(engine.advance(&(UBig::ONE << 100), Pace::FREE, Duration::ZERO).map(drop), Ok(()));
    }
}

#[test]
fn a_box_that_cannot_be_had_leaves_the_cells_where_they_were() {
    let row = Region::from(Rect::new(0, 0, 1 << 33, 1));
    let apart = Transform::between(&Point::ORIGIN, &(1 << 60, 1 << 60).into());
    for factory in [Rig::usual()[0].factory(), Factory::Reference] {
        let mut engine = started(&factory, &PLANE, &drawn(GLIDER));
        for change in [Change::Move(Rect::new(0, 0, 3, 1).into(), apart.clone()), Change::Invert(row.clone())]
        {
            let outcome = engine.change(&change, &Progress::default());
            assert!(outcome.as_ref().is_err_and(EngineError::is_out_of_space), "{outcome:?}");
            assert_holds(&mut *engine, &drawn(GLIDER));
        }
    }
}

#[test]
fn boards_are_the_same_only_in_every_cell_state_and_beat() {
    let world = World::new(rule("Star Wars"), Grid::Unbounded);
    let cells = soup_of_states(&world.rule, Rect::new(-40, -40, 90, 70), 0.4, 3);
    let (cell, state) = cells.states().nth(500).unwrap();
    let aged = Change::Paint([(cell, state % 3 + 1)].into_iter().collect::<Pattern>().into(), Paint::Set);
    let strobing = World::new(rule("B0135/S1357"), Grid::Unbounded);
    let factories = all_factories();
    for (first, second) in factories.iter().zip(factories.iter().cycle().skip(1)) {
        let are_same = |first: &mut dyn Engine, second: &mut dyn Engine| {
            same_cells(first, second, &Progress::default()).unwrap()
        };
        let [mut mine, mut theirs] = [first, second].map(|factory| started(factory, &world, &cells));
        assert!(are_same(&mut *mine, &mut *theirs));
        make(&mut *theirs, &aged);
        assert!(!are_same(&mut *mine, &mut *theirs));

        let [mut mine, mut theirs] =
            [first, second].map(|factory| started(factory, &strobing, &drawn(GLIDER)));
        make(&mut *theirs, &Change::Rule { rule: strobing.rule.clone(), is_odd: true });
        assert!(!are_same(&mut *mine, &mut *theirs));
    }
}

#[test]
fn a_rule_with_fewer_states_empties_the_cells_that_it_has_none_for() {
    let world = World::new(rule("345/2/9"), Grid::Unbounded);
    for factory in all_factories() {
        let mut engine =
            started(&factory, &world, &(1..9).map(|state| ((i64::from(state), 0), state)).collect());
        for states in [6u8, 5, 2] {
            make(&mut *engine, &Change::Rule { rule: rule(&format!("345/2/{states}")), is_odd: false });
            assert_holds(&mut *engine, &(1..states).map(|state| ((i64::from(state), 0), state)).collect());
        }
    }
}

#[test]
fn no_cell_passes_through_the_host_for_a_new_box_or_a_change_of_an_area() {
    let gpu = Gpu::open(None).unwrap();
    let mut engine = started(&Factory::Gpu(gpu.clone()), &PLANE, &drawn(R_PENTOMINO));
    let mut twin = started(&Factory::Cpu(Cpu::best()), &PLANE, &drawn(R_PENTOMINO));
    assert_eq!(gpu.faults().transfers(), 1);
    let mut sizes = std::collections::BTreeSet::new();
    for _ in 0..10 {
        run(&mut *engine, 512);
        sizes.insert(engine.bytes());
    }
    run(&mut *twin, 5120);
    assert!(sizes.len() > 4, "{sizes:?}");
    assert_eq!(engine.summary().unwrap().population, 116u8.into());

    let half = Region::from(Rect::new(-2000, -2000, 2001, 4000));
    for change in [
        Change::Invert(Rect::new(-700, -99, 1500, 333).into()),
        Change::Move(half.clone(), Transform::onto(&half, (0, 1), (-1, 0), &(-1999, -1001).into())),
        Change::Move(half.clone(), Transform::between(&Point::ORIGIN, &(3001, 77).into())),
        Change::Clear(Rect::new(0, 0, 9000, 9000).into()),
    ] {
        make(&mut *engine, &change);
        make(&mut *twin, &change);
        assert_eq!((engine.summary(), engine.checksum()), (twin.summary(), twin.checksum()));
    }
    assert_eq!(gpu.faults().transfers(), 1);
}

#[test]
fn a_move_to_a_new_box_that_is_only_said_to_be_made_is_a_lost_device() {
    let change =
        Change::Move(Rect::new(0, 0, 2, 3).into(), Transform::between(&Point::ORIGIN, &(700, 0).into()));
    let wanted = changed(&drawn(GLIDER), &change, PLANE.area);
    for honest in 0.. {
        let gpu = Gpu::open(None).unwrap();
        let mut engine = started(&Factory::Gpu(gpu.clone()), &PLANE, &drawn(GLIDER));

        gpu.faults().fail_silently_after(honest);
        let outcome = engine.change(&change, &Progress::default());
        if gpu.faults().is_yet_to_fail() {
            gpu.faults().fail_silently_after(u32::MAX);
            assert_holds(&mut *engine, &wanted);
            break;
        }
        assert!(matches!(outcome, Err(EngineError::Device(_))), "{honest}: {outcome:?}");
    }
}
