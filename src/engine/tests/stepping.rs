use super::*;
use crate::engine::EngineError;
use crate::life::{Rect, Tally};
use crate::testing::seeded;

fn sharded(variant: Variant, max_shard_bytes: u64) -> Rig {
    Rig::Gpu(Tuning { variant, max_shard_bytes, ..gpu().tuning() })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn life_matches_the_reference(
        world in world(Rule::LIFE),
        rig in rig(),
        (density, seed) in (0.1..0.7, any::<u64>()),
        (generations, stride) in (0..70u64, stride()),
    ) {
        let mut twins = twins(world, rig, density, seed);
        advance_both(&mut twins, generations, stride);
        assert_same(&mut twins);
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn edits_in_mid_pass_are_neither_lost_nor_late(
        world in world(Rule::LIFE),
        rig in rig(),
        edits in proptest::collection::vec((0..40, 0.0..1.0, 0.0..1.0, 1..50i64, paint()), 1..5),
    ) {
        let mut twins = twins(world.clone(), rig.halting(), 0.3, 5);
        for (dispatches, across, down, side, paint) in edits {
            for _ in 0..dispatches {
                let done = twins[0].advance(16, Stride::LONGEST, Duration::ZERO).unwrap();
                twins[1].advance(done, Stride::LONGEST, Duration::MAX).unwrap();
            }
            let place = |start: i64, length: i64, share: f64| start - side / 2 + (length as f64 * share) as i64;
            let area = world.area;
            let spot = Rect::new(place(area.left, area.width(), across), place(area.top, area.height(), down), side, side);
            let edit = Edit { cells: Soup::new(0.5, 9).unwrap().pattern(spot), paint };
            twins.iter_mut().for_each(|engine| engine.edit(&edit).unwrap());
            assert_same(&mut twins);
        }
        advance_both(&mut twins, 16, Stride::LONGEST);
        assert_same(&mut twins);
    }
}

/// Under B1 every cell spreads at the speed of light, so a margin one cell short would show.
#[test]
fn margins_are_wide_enough_for_light_speed() {
    for (variant, edges) in [(Variant::Narrow, Edges::Torus), (Variant::Wide, Edges::Dead)] {
        let world = World::bounded(
            Rule::resolve("B1357/S1357").unwrap().rule,
            Size { width: 700, height: 1100 },
            edges,
        );
        for rig in [sharded(variant, 20_000), sharded(variant, 1 << 20), Rig::Cpu(Cpu::best(), 1024)] {
            let mut twins = twins(world.clone(), rig, 0.5, 3);
            advance_both(&mut twins, 33, Stride::LONGEST);
            assert_same(&mut twins);
        }
    }
}

/// A tile must mask a dead edge that lies in its halo, though in none of its own cells.
#[test]
fn a_dead_edge_just_past_a_tile_is_felt() {
    for (past, rig) in [1, 7, 14].into_iter().flat_map(|past| Rig::usual().map(|rig| (past, rig))) {
        let area = if matches!(rig, Rig::Gpu(_)) {
            Rect::new(0, 0, 384 + past, 960 + past)
        } else {
            Rect::new(0, 0, 480 + past, 256 + past)
        };
        let world = World {
            area,
            ..World::bounded(Rule::resolve("B1357/S1357").unwrap().rule, area.size(), Edges::Dead)
        };
        let mut twins = twins(world, rig, 0.5, 3);
        advance_both(&mut twins, 16, Stride::LONGEST);
        assert_same(&mut twins);
    }
}

#[test]
fn rules_that_ignore_their_neighbours_compile() {
    for rule in ["B/S", "B/S012345678", "B12345678/S012345678"] {
        let world = World::bounded(Rule::resolve(rule).unwrap().rule, Size::square(70), Edges::Torus);
        for rig in Rig::usual() {
            let mut twins = twins(world.clone(), rig, 0.1, 3);
            advance_both(&mut twins, 3, Stride::LONGEST);
            assert_same(&mut twins);
        }
    }
}

/// Large enough for several transfers on the GPU, and for the CPU engine's threads to share.
#[test]
fn a_large_board_is_written_stepped_and_read_alike_by_both_engines() {
    let world = World::bounded(Rule::LIFE, Size { width: 9000, height: 4000 }, Edges::Torus);
    let cells = Soup::new(0.5, 4).unwrap().pattern(world.area);
    let mut twins =
        [sharded(Variant::Narrow, 1 << 20), Rig::Cpu(Cpu::best(), 200)].map(|rig| rig.empty(world.clone()));
    for engine in &mut twins {
        engine.edit(&Edit { cells: cells.clone(), paint: Paint::Flip }).unwrap();
        assert!(engine.read(&[world.area]).unwrap() == cells);
        assert_eq!(engine.tally().unwrap(), Tally::of(&cells));
    }
    advance_both(&mut twins, 70, Stride::LONGEST);
    assert_same(&mut twins);
}

#[test]
fn a_fork_goes_its_own_way_and_a_pass_can_be_taken_back() {
    let world = World::bounded(Rule::LIFE, Size::square(300), Edges::Torus);
    for rig in [sharded(Variant::Narrow, 8000), Rig::Cpu(Cpu::best(), 1)] {
        let [mut engine, reference] = twins(world.clone(), rig, 0.4, 6);
        let fork = engine.fork(&Progress::default()).unwrap();
        advance(&mut *engine, 7, Stride::LONGEST);
        assert_ne!(engine.tally(), Ok(Tally::of(&Soup::new(0.4, 6).unwrap().pattern(world.area))));
        let mut twins = [fork, reference];
        assert_same(&mut twins);
        assert_eq!([engine.retract(), engine.retract()], [true, false]);
        twins[0] = engine;
        assert_same(&mut twins);
    }
}

#[test]
fn a_board_too_large_is_refused_with_its_memory() {
    let world = World::bounded(Rule::LIFE, Size::square(Size::MAX_SIDE), Edges::Torus);
    for rig in Rig::usual() {
        let engine = rig.factory().create(world.clone(), None, &Memory::default());
        let error = engine
            .and_then(|mut engine| engine.fill(Soup::half_full(), world.area, &Progress::default()))
            .unwrap_err();
        assert!(
            matches!(error, EngineError::Memory { needed, .. } if needed >= world.area.size().cells() / 4)
        );
        assert!(error.to_string().contains("PiB of memory"), "{error}");
    }
}

#[test]
fn a_lost_device_is_an_error_and_not_a_wrong_board() {
    let gpu = crate::engine::gpu::Gpu::open(None).unwrap();
    let world = World::bounded(Rule::LIFE, Size::square(64), Edges::Torus);
    let mut engine = Factory::Gpu(gpu.clone()).create(world, None, &Memory::default()).unwrap();
    gpu.device().destroy();
    assert!(matches!(engine.advance(5, Stride::LONGEST, Duration::MAX), Err(EngineError::Device(_))));
    assert!(matches!(engine.tally(), Err(EngineError::Device(_))));
}
