use super::candidate::{Candidate, Cycle, Sample};
use super::search::Search;
use crate::base::Progress;
use crate::engine::tests::{GLIDER, Rig, drawn};
use crate::engine::{Engine, Memory, Pace, advance_exactly, read_near, same_cells};
use crate::life::{Edges, Pattern, Point, Rule, Size, Soup, World};
use std::collections::HashMap;

fn torus(width: u64, height: u64) -> World {
    World::bounded(Rule::LIFE, Size { width, height }, Edges::Torus)
}

fn holding(rig: Rig, world: &World, cells: &Pattern) -> Box<dyn Engine> {
    rig.factory().start(world, &[cells.clone().into()], &Memory::default(), &Progress::default()).unwrap()
}

fn advance(engine: &mut dyn Engine, generations: u64) {
    advance_exactly(engine, generations, Pace::FREE, &Progress::default()).unwrap();
}

fn search(engine: &mut dyn Engine) -> Candidate {
    let mut search = Search::new(engine.bytes());
    (0..)
        .find_map(|passes| {
            let candidate = search.look(engine, 15 * passes, true).unwrap();
            advance(engine, 15);
            candidate
        })
        .unwrap()
}

/// By remembering every generation of the reference.
fn true_cycle(world: &World, cells: &Pattern) -> Cycle {
    let mut reference = holding(Rig::Reference, world, cells);
    let mut seen = HashMap::new();
    let repeat = |age: u64| {
        let start = seen.insert(
            read_near(&mut *reference, &[world.grid.region()], &Point::ORIGIN)
                .unwrap()
                .cells()
                .collect::<Vec<_>>(),
            age,
        );
        advance(&mut *reference, 1);
        start.map(|start| Cycle { start, period: age - start, is_earliest: true })
    };
    (0..).find_map(repeat).unwrap()
}

#[test]
fn the_first_generation_and_the_least_period_are_found() {
    let soups = (0..6).map(|seed| (torus(24, 20), Soup::new(0.4, seed).unwrap().pattern(torus(24, 20).area)));
    let others = [
        (torus(64, 64), GLIDER),
        (torus(9, 7), GLIDER),
        (torus(30, 30), "oooooooooo"),
        (torus(5, 5), "oo"),
        (torus(5, 5), ""),
    ];
    for (world, cells) in soups.chain(others.map(|(world, picture)| (world, drawn(picture)))) {
        for rig in Rig::usual() {
            let mut candidate = search(&mut *holding(rig, &world, &cells));
            let progress = Progress::default();
            let proven = candidate.confirm(&progress).unwrap().unwrap();
            let traced = candidate.trace(proven, || Some(Ok(holding(rig, &world, &cells))), &progress);
            assert_eq!(traced, Ok(true_cycle(&world, &cells)), "{rig:?}");
        }
    }
}

fn candidate_at(age: u64, span: u64, keyframe_ages: &[u64]) -> Candidate {
    let keyframe = |&age: &u64| {
        let mut engine = holding(Rig::usual()[1], &torus(30, 30), &drawn("oooooooooo"));
        advance(&mut *engine, age);
        Sample { age, engine }
    };
    Candidate { anchor: keyframe(&age), span, keyframes: keyframe_ages.iter().map(keyframe).collect() }
}

/// A row of ten becomes the pentadecathlon at generation 2.
#[test]
fn without_the_origin_no_more_is_claimed_than_the_keyframes_show() {
    for (keyframes, start, is_earliest) in
        [(&[][..], 99, false), (&[7, 50], 7, false), (&[1, 7, 50], 2, true)]
    {
        let mut candidate = candidate_at(99, 60, keyframes);
        let progress = Progress::default();
        let proven = candidate.confirm(&progress).unwrap().unwrap();
        assert_eq!(candidate.trace(proven, || None, &progress), Ok(Cycle { start, period: 15, is_earliest }));
    }
}

#[test]
fn checksums_that_agree_by_chance_prove_nothing() {
    assert_eq!(candidate_at(99, 32, &[]).confirm(&Progress::default()), Ok(None));

    // Checksums count rows modulo 2^32, so these boards differ in their cells alone.
    let board = |y: i64| {
        let cells = [(0, 0), (0, y), (0, 1 << 34)].into_iter().collect();
        holding(Rig::usual()[1], &World::new(Rule::LIFE, crate::life::Grid::Unbounded), &cells)
    };
    let (mut first, mut second) = (board(5), board(5 + (1 << 32)));
    assert_eq!((first.summary(), first.checksum()), (second.summary(), second.checksum()));
    assert_eq!(same_cells(&mut *first, &mut *second, &Progress::default()), Ok(false));
}
