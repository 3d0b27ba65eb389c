use super::*;
use crate::engine::Stride;
use crate::engine::tests::{GLIDER, Rig, advance, drawn};
use crate::life::{Edges, Pattern, Rule, Size, Soup, World};
use std::collections::HashMap;

fn torus(width: u64, height: u64) -> World {
    World::bounded(Rule::LIFE, Size { width, height }, Edges::Torus)
}

fn search(engine: &mut dyn Engine) -> Lead {
    let mut search = Search::new(engine);
    (0..)
        .find_map(|passes| {
            let lead = search.look(engine, 15 * passes).unwrap();
            advance(engine, 15, Stride { generations: 15, skip: true });
            lead
        })
        .unwrap()
}

/// By remembering every generation of the reference.
fn true_cycle(world: World, cells: &Pattern) -> Cycle {
    let (mut reference, mut seen) = (Rig::Reference.holding(world, cells), HashMap::new());
    let repeat = |age: u64| {
        let start = seen.insert(reference.read(&[world.area]).unwrap().cells().collect::<Vec<_>>(), age);
        advance(&mut *reference, 1, Stride::LONGEST);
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
            let (mut lead, watch) = (search(&mut *rig.holding(world, &cells)), Watch::default());
            let proven = lead.confirm(&watch).unwrap().unwrap();
            let traced = lead.trace(proven, || Some(Ok(rig.holding(world, &cells))), &watch);
            assert_eq!(traced, Ok(true_cycle(world, &cells)), "{rig:?}");
        }
    }
}

fn lead_at(age: u64, span: u64, keyframe_ages: &[u64]) -> Lead {
    let keyframe = |&age: &u64| {
        let mut engine = Rig::usual()[1].holding(torus(30, 30), &drawn("oooooooooo"));
        advance(&mut *engine, age, Stride::LONGEST);
        Keyframe { age, engine }
    };
    Lead { anchor: keyframe(&age), span, keyframes: keyframe_ages.iter().map(keyframe).collect() }
}

/// A row of ten becomes the pentadecathlon at generation 2.
#[test]
fn without_the_origin_no_more_is_claimed_than_the_keyframes_show() {
    for (keyframes, start, is_earliest) in
        [(&[][..], 99, false), (&[7, 50], 7, false), (&[1, 7, 50], 2, true)]
    {
        let (mut lead, watch) = (lead_at(99, 60, keyframes), Watch::default());
        let proven = lead.confirm(&watch).unwrap().unwrap();
        assert_eq!(lead.trace(proven, || None, &watch), Ok(Cycle { start, period: 15, is_earliest }));
    }
}

#[test]
fn checksums_that_agree_by_chance_prove_nothing() {
    assert_eq!(lead_at(99, 32, &[]).confirm(&Watch::default()), Ok(None));

    // Checksums count rows modulo 2^32, so these boards differ in their cells alone.
    let board = |y: i64| {
        let cells = [(0, 0), (0, y), (0, 1 << 34)].into_iter().collect();
        Rig::usual()[1].holding(World::new(Rule::LIFE, crate::life::Grid::Unbounded), &cells)
    };
    let (mut first, mut second) = (board(5), board(5 + (1 << 32)));
    assert_eq!(first.census(), second.census());
    assert_eq!(crate::engine::bands::same_cells(&mut *first, &mut *second, &Watch::default()), Ok(false));
}
