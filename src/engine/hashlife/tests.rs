//! What only shows inside a store: collections, and the check of its results.

use super::engine::{HashLife, TreeEngine};
use super::graph::BUSY;
use crate::base::Progress;
use crate::engine::{Cpu, Engine, EngineError, Factory, Memory, Pace, advance_exactly, same_cells};
use crate::life::{Cells, Change, Grid, Paint, Rule, Size, Soup, World};
use std::sync::atomic::Ordering::Relaxed;

/// A soup on HashLife and on the CPU engine, after some generations.
fn twins(rule: &str, side: u64, limit: Option<u64>, generations: u64) -> (TreeEngine, Box<dyn Engine>) {
    let world = World::new(Rule::resolve(rule).unwrap().rule, Grid::Unbounded);
    let soup = Cells::soup(Soup::half_full(), Size::square(side).centred());
    let progress = Progress::default();
    let mut engine = HashLife::default().create(world.clone(), &Memory::new(limit)).unwrap();
    engine.change(&Change::Paint(soup.clone(), Paint::Set), &progress).unwrap();
    let mut twin = Factory::Cpu(Cpu::best()).start(&world, &[soup], &Memory::default(), &progress).unwrap();
    advance_exactly(&mut engine, generations, Pace::FREE, &progress).unwrap();
    advance_exactly(&mut *twin, generations, Pace::FREE, &progress).unwrap();
    (engine, twin)
}

#[test]
fn under_a_tight_limit_it_collects_and_gets_the_same_cells() {
    for (rule, generations) in [("Life", 3001), ("B0123478/S01234678", 1500), ("Star Wars", 150)] {
        let (mut engine, mut twin) = twins(rule, 128, Some(400_000), generations);
        let collections = engine.with_store(|store| Ok(store.collections)).unwrap();
        assert!(collections > 0 && engine.bytes() <= 400_000, "{rule}: {collections} collections");
        assert_eq!(same_cells(&mut *twin, &mut engine, &Progress::default()), Ok(true), "{rule}");
        let audit = engine.audit(100, &Progress::default()).unwrap().unwrap();
        assert!(audit.wrong.is_none() && audit.squares > 50, "{rule}: {audit:?}");
    }
}

#[test]
fn a_board_that_outgrows_the_limit_stays_whole() {
    let (mut engine, mut twin) = twins("Seeds", 16, Some(300_000), 0);
    let error = loop {
        match advance_exactly(&mut engine, 1u8, Pace::FREE, &Progress::default()) {
            Ok(()) => advance_exactly(&mut *twin, 1u8, Pace::FREE, &Progress::default()).unwrap(),
            Err(error) => break error,
        }
    };
    assert!(
        matches!(error, EngineError::Memory { .. }) && error.to_string().contains("past the limit"),
        "{error}"
    );
    assert_eq!(engine.checksum(), twin.checksum());
}

#[test]
fn the_check_of_results_finds_spoilt_ones() {
    let (mut engine, _) = twins("Life", 64, None, 1 << 20);
    let audit = engine.audit(300, &Progress::default()).unwrap().unwrap();
    assert!(audit.wrong.is_none() && audit.results > 30 && audit.squares > 200, "{audit:?}");
    let spoil = |store: &mut super::store::Store| {
        let results =
            (1..store.graph.nodes.len() as u32).step_by(10).map(|id| &store.graph.nodes.get(id).result);
        results.filter(|result| result.load(Relaxed) < BUSY).for_each(|result| result.store(0, Relaxed));
        Ok(())
    };
    engine.with_store(spoil).unwrap();
    assert!(engine.audit(300, &Progress::default()).unwrap().unwrap().wrong.is_some());
}
