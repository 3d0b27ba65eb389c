//! Unbounded grids, and what happens when memory runs out.

use super::sparse::Sparse;
use super::*;
use crate::engine::dense::{bands, copy_cells};
use crate::engine::{EngineError, Shortage};
use crate::life::{Grid, Rect, Resolved};

const PLANE: World = World::new(Rule::LIFE, Grid::Unbounded);

fn all_rigs() -> impl Iterator<Item = Rig> {
    Rig::usual().into_iter().chain([Rig::Reference])
}

#[test]
fn the_r_pentomino_ends_as_116_cells_anywhere_on_the_plane() {
    let cells = drawn(R_PENTOMINO).shifted((-999_999_999_999_999_999, 123_456_789_012_345));
    let mut sparse = Sparse::new(PLANE, &cells);
    sparse.advance(1500);
    assert_eq!(sparse.pattern().population(), 116);
    for rig in Rig::usual() {
        let mut engine = rig.holding(PLANE, &cells);
        advance(&mut *engine, 1500, Stride::LONGEST);
        sparse.assert_matches(&mut *engine);
    }
}

/// These fly at the speed of light, so a box that is made anew one generation late clips them.
#[test]
fn no_box_is_outrun_in_any_direction() {
    let seeds = Rule::resolve("B2/S").unwrap().rule;
    let ship = drawn(".oo./o..o");
    for (turn, generations) in [((1, 0), 16), ((-1, 0), 15), ((0, 1), 7), ((0, -1), 16)] {
        let cells: Pattern =
            ship.cells().map(|(x, y)| if turn.0 == 0 { (x, y * turn.1) } else { (y * turn.0, x) }).collect();
        let tube = if turn.0 == 0 { Size { width: 9, height: 0 } } else { Size { width: 0, height: 9 } };
        for (grid, rig) in all_rigs()
            .map(|rig| (Grid::Tube(tube, Edges::Torus), rig))
            .chain(Rig::usual().map(|rig| (Grid::Unbounded, rig)))
        {
            let world = World::new(seeds.clone(), grid);
            let mut engine = rig.holding(world.clone(), &cells);
            let mut sparse = Sparse::new(world, &cells);
            advance(&mut *engine, 700, Stride { generations, skip: true });
            sparse.advance(700);
            assert_eq!(
                sparse.pattern().bounds().map(|life| life.left.abs().max(life.top.abs()) / 10),
                Some(69 + i64::from(turn.0 + turn.1 > 0))
            );
            sparse.assert_matches(&mut *engine);
        }
    }
}

#[test]
fn a_soup_fills_just_its_area_and_spreads_along_a_tube() {
    for (suffix, area) in [
        (":T0,7", Rect::new(-600, -3, 1111, 7)),
        (":P5,0", Rect::new(-2, 40, 5, 700)),
        ("", Rect::new(470, -77, 45, 33)),
    ] {
        let Resolved { rule, grid, .. } = Rule::resolve(&format!("B3/S23{suffix}")).unwrap();
        let world = World::new(rule, grid.unwrap_or(Grid::Unbounded));
        let mut sparse = Sparse::new(world.clone(), &Soup::half_full().pattern(area));
        sparse.advance(100);
        for rig in all_rigs() {
            let mut engine = rig.holding(world.clone(), &drawn(GLIDER));
            engine.fill(Soup::half_full(), area, &Progress::default()).unwrap();
            advance(&mut *engine, 100, Stride::LONGEST);
            sparse.assert_matches(&mut *engine);
        }
    }
}

#[test]
fn the_cpu_engine_holds_only_the_tiles_near_life() {
    let mut cells = drawn(GLIDER).shifted((10i64.pow(18), 10i64.pow(18)));
    // Lone cells, which die at once.
    Rect::new(0, 0, 40, 40).cells().for_each(|(x, y)| cells.add_cell((1000 * x, 1000 * y), 1));
    cells.paint(&drawn(GLIDER).shifted((-5000, 0)), Paint::Set);
    let mut engine = Rig::Cpu(Cpu::best(), 100).holding(PLANE, &cells);
    let mut sparse = Sparse::new(PLANE, &cells);
    assert!(engine.bytes() > 20 << 20);
    advance(&mut *engine, 20_000, Stride::LONGEST);
    sparse.advance(20_000);
    sparse.assert_matches(&mut *engine);
    assert!(engine.bytes() < 1 << 19, "{}", engine.bytes());

    let bounds = engine.tally().unwrap().bounds;
    let mut walked = Pattern::default();
    let take = |band: Pattern| -> Result<(), EngineError> {
        walked.paint(&band, Paint::Set);
        Ok(())
    };
    bands(&mut *engine, bounds, &Progress::default(), take).unwrap();
    assert_eq!(walked, sparse.pattern());
}

#[test]
fn at_the_memory_limit_the_board_stays_whole() {
    let world = World::new(Rule::resolve("B1/S").unwrap().rule, Grid::Unbounded);
    for (rig, limit) in all_rigs().zip([100_000, 150_000, 400_000]) {
        let mut engine = rig.factory().create(world.clone(), None, &Memory::new(Some(limit))).unwrap();
        engine.edit(&Edit { cells: drawn("o"), paint: Paint::Set }).unwrap();
        let done = engine.advance(10_000, Stride::LONGEST, Duration::MAX).unwrap();
        assert!((16..500).contains(&done), "{rig:?}: {done}");
        let far = Edit { cells: (0..9).map(|step| (0, 5000 * step)).collect(), paint: Paint::Flip };
        for error in [engine.advance(16, Stride::LONGEST, Duration::MAX).map(drop), engine.edit(&far)] {
            let Err(EngineError::Memory { shortage, .. }) = error else { panic!("{rig:?}: {error:?}") };
            assert!(
                [Shortage::Limit(limit), Shortage::Copies(limit)].contains(&shortage),
                "{rig:?}: {shortage:?}"
            );
        }
        assert!(engine.bytes() <= limit.into());

        let mut unlimited = Rig::Cpu(Cpu::best(), 1024).holding(world.clone(), &drawn("o"));
        advance(&mut *unlimited, done, Stride::LONGEST);
        assert_eq!(engine.tally().unwrap().bounds, Some(Rect::of_cell((0, 0)).grown(done as i64)));
        assert_same(&mut [engine, unlimited]);
    }
}

#[test]
fn a_board_goes_from_engine_to_engine_unchanged() {
    for grid in [Grid::Unbounded, Grid::Bounded(Size { width: 1001, height: 333 }, Edges::Torus)] {
        let world = World::new(Rule::LIFE, grid);
        let cells = Soup::new(0.3, 2).unwrap().pattern(Rect::new(400, -160, 100, 90));
        let mut engine = Rig::Reference.holding(world.clone(), &cells);
        let mut sparse = Sparse::new(world.clone(), &cells);
        for rig in all_rigs().chain(Rig::usual().into_iter().rev()) {
            let bounds = engine.tally().unwrap().bounds;
            let mut next = rig.factory().create(world.clone(), bounds, &Memory::default()).unwrap();
            copy_cells(
                &mut *engine,
                bounds,
                &mut *next,
                &crate::life::Restating::down_to(2),
                &Progress::default(),
            )
            .unwrap();
            engine = next;
            advance(&mut *engine, 50, Stride::LONGEST);
            sparse.advance(50);
            sparse.assert_matches(&mut *engine);
        }
    }
}
