use super::*;
use crate::engine::EngineError;
use crate::life::{Edit, Grid, Paint, Rect, parse_rule};
use crate::testing::seeded;
use std::time::Duration;

fn advance_both(twins: &mut [Box<dyn Engine>; 2], generations: u64, pass: u32) {
    for engine in twins {
        assert_eq!(engine.advance(generations, pass, Duration::MAX), Ok(generations));
    }
}

fn paint() -> impl Strategy<Value = Paint> {
    prop_oneof![Just(Paint::Set), Just(Paint::Clear), Just(Paint::Flip)]
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn life_matches_the_reference(
        world in world(Rule::LIFE),
        tuning in any_tuning(),
        (density, seed) in (0.1..0.7, any::<u64>()),
        (generations, pass) in (0..50u64, prop_oneof![Just(16), 1..=16u32]),
    ) {
        let mut twins = twins(world, tuning, density, seed);
        advance_both(&mut twins, generations, pass);
        assert_same(&mut twins);
    }
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn random_rules_match_the_reference(
        world in (0..256u16, 0..512u16).prop_flat_map(|(birth, survival)| world(Rule::new(birth << 1, survival).unwrap())),
        tuning in any_tuning(),
        generations in 1..40u64,
    ) {
        for density in [0.05, 0.5, 0.95] {
            let mut twins = twins(world, tuning, density, 1);
            advance_both(&mut twins, generations, 16);
            assert_same(&mut twins);
        }
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn edits_in_mid_pass_are_neither_lost_nor_late(
        world in world(Rule::LIFE),
        tuning in any_tuning(),
        edits in proptest::collection::vec((0..40, 0.0..1.0, 0.0..1.0, 1..50i64, paint()), 1..5),
    ) {
        let mut twins = twins(world, Tuning { max_groups_per_dispatch: 2, ..tuning }, 0.3, 5);
        for (dispatches, across, down, side, paint) in edits {
            for _ in 0..dispatches {
                let done = twins[0].advance(16, 16, Duration::ZERO).unwrap();
                twins[1].advance(done, 16, Duration::MAX).unwrap();
            }
            let place = |start: i64, length: i64, share: f64| start - side / 2 + (length as f64 * share) as i64;
            let area = world.area;
            let spot = Rect::new(place(area.left, area.width(), across), place(area.top, area.height(), down), side, side);
            let edit = Edit { cells: Soup::new(0.5, 9).unwrap().pattern(spot), paint };
            twins.iter_mut().for_each(|engine| engine.edit(&edit).unwrap());
            assert_same(&mut twins);
        }
        advance_both(&mut twins, 16, 16);
        assert_same(&mut twins);
    }
}

/// Under B1 every cell spreads at the speed of light, so a margin one cell short would show.
#[test]
fn margins_are_wide_enough_for_light_speed() {
    for (strip, edges) in [(StripWidth::Narrow, Edges::Torus), (StripWidth::Wide, Edges::Dead)] {
        let world =
            World::bounded(parse_rule("B1357/S1357").unwrap().0, Size { width: 700, height: 1100 }, edges);
        for max_shard_bytes in [20_000, 1 << 20] {
            let mut twins = twins(world, Tuning { strip, max_shard_bytes, ..gpu().tuning() }, 0.5, 3);
            advance_both(&mut twins, 33, 16);
            assert_same(&mut twins);
        }
    }
}

/// A tile must mask a dead edge that lies in its halo, though in none of its own cells.
#[test]
fn a_dead_edge_just_past_a_tile_is_felt() {
    for past in [1, 7, 14] {
        let area = Rect::new(0, 0, 384 + past, 960 + past);
        let world = World { rule: parse_rule("B1357/S1357").unwrap().0, grid: Grid::Unbounded, area };
        let mut twins = twins(world, gpu().tuning(), 0.5, 3);
        advance_both(&mut twins, 16, 16);
        assert_same(&mut twins);
    }
}

#[test]
fn rules_that_ignore_their_neighbours_compile() {
    for rule in ["B/S", "B/S012345678", "B12345678/S012345678"] {
        let world = World::bounded(parse_rule(rule).unwrap().0, Size::square(70), Edges::Torus);
        let mut twins = twins(world, gpu().tuning(), 0.1, 3);
        advance_both(&mut twins, 3, 16);
        assert_same(&mut twins);
    }
}

#[test]
fn a_room_far_from_the_origin_keeps_its_coordinates() {
    let area = Rect::new(-999_999_999_999_999_999, 123_456_789_012_345, 300, 200);
    let mut twins = twins(World { rule: Rule::LIFE, grid: Grid::Unbounded, area }, gpu().tuning(), 0.4, 2);
    advance_both(&mut twins, 20, 16);
    assert_same(&mut twins);
}

#[test]
fn a_board_larger_than_one_transfer_is_written_and_read_whole() {
    let world = World::bounded(Rule::LIFE, Size { width: 9000, height: 4000 }, Edges::Dead);
    let mut engine =
        GpuEngine::new(&gpu().tuned(Tuning { max_shard_bytes: 1 << 20, ..gpu().tuning() }), world).unwrap();
    let cells = Soup::new(0.5, 4).unwrap().pattern(world.area);
    engine.edit(&Edit { cells: cells.clone(), paint: Paint::Flip }).unwrap();
    assert!(engine.read(&[world.area]).unwrap() == cells);
    assert_eq!(engine.census().unwrap(), crate::life::Census::of(&cells));
}

#[test]
fn a_fork_goes_its_own_way_and_a_pass_can_be_taken_back() {
    let world = World::bounded(Rule::LIFE, Size::square(300), Edges::Torus);
    let [mut engine, reference] = twins(world, Tuning { max_shard_bytes: 8000, ..gpu().tuning() }, 0.4, 6);
    let fork = engine.fork(&Watch::default()).unwrap();
    engine.advance(7, 16, Duration::MAX).unwrap();
    assert_ne!(engine.census(), Ok(crate::life::Census::of(&Soup::new(0.4, 6).unwrap().pattern(world.area))));
    let mut twins = [fork, reference];
    assert_same(&mut twins);
    assert_eq!([engine.retract(), engine.retract()], [true, false]);
    twins[0] = engine;
    assert_same(&mut twins);
}

#[test]
fn a_board_too_large_is_refused_with_its_memory() {
    let world = World::bounded(Rule::LIFE, Size::square(Size::MAX_SIDE), Edges::Torus);
    let error = GpuEngine::new(gpu(), world).err().unwrap();
    assert!(matches!(error, EngineError::Memory { needed, .. } if needed >= world.area.size().cells() / 4));
    assert!(error.to_string().contains("PiB of memory"), "{error}");
}

#[test]
fn a_lost_device_is_an_error_and_not_a_wrong_board() {
    let gpu = crate::engine::gpu::Gpu::open(None).unwrap();
    let mut engine =
        GpuEngine::new(&gpu, World::bounded(Rule::LIFE, Size::square(64), Edges::Torus)).unwrap();
    gpu.device().destroy();
    assert!(matches!(engine.advance(5, 16, Duration::MAX), Err(EngineError::Device(_))));
    assert!(matches!(engine.census(), Err(EngineError::Device(_))));
}
