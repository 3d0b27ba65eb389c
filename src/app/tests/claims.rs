//! Each claim of the library, and its scenes.

use crate::analysis::Identity;
use crate::analysis::{Cycle, Scratch};
use crate::app::library::{Entry, RULE_SCENES, SCENES, entries};
use crate::base::{Progress, grouped};
use crate::document::Recipe;
use crate::engine::{Cpu, Engine, EngineChoice, Factory, Hardware, Memory, Pace, Setup, advance_exactly};
use crate::life::{Grid, Paint, Pattern, Placement, Rect, Rule, World};
use dashu_int::UBig;

fn start(entry: &Entry) -> Box<dyn Engine> {
    let plan = Recipe::of(entry.source.clone()).plan().unwrap();
    Factory::Cpu(Cpu::best())
        .start(&plan.world, &plan.layers, &Memory::default(), &Progress::default())
        .unwrap()
}

fn populations(entry: &Entry, first: u64, every: u64, count: usize) -> Vec<u64> {
    let mut engine = start(entry);
    let after = |generations| {
        advance_exactly(&mut *engine, generations, Pace::FREE, &Progress::default()).unwrap();
        engine.summary().unwrap().population.try_into().unwrap()
    };
    [first].into_iter().chain(std::iter::repeat(every)).take(count).map(after).collect()
}

fn life() -> World {
    World::new(Rule::LIFE, Grid::Unbounded)
}

fn later(cells: Pattern, generations: u64) -> Pattern {
    Scratch::new(&life(), cells).unwrap().advance(generations, &Progress::default()).unwrap()
}

/// For each glider, from any side, on any lane and at any time, that leaves the pattern as it was: by how many
/// degrees it is turned, unless it is gone.
fn glider_fates(entry: &Entry) -> impl Iterator<Item = Option<u64>> {
    let cycle_of = |cells: &Pattern| Cycle::of(&life(), cells, 60, &Progress::default()).unwrap();
    let phases = cycle_of(&entry.cells).unwrap().phases;
    let turns = [((1, 0), (0, 1)), ((0, 1), (-1, 0)), ((-1, 0), (0, -1)), ((0, -1), (1, 0))];
    let placed = phases.into_iter().flat_map(move |phase| {
        turns
            .map(|(across, down)| phase.clone().placed(Placement { across, down, shift: (0, 0) }).at_origin())
    });
    placed.flat_map(move |part| {
        (-25..25i64).filter_map(move |lane| {
            let glider: Pattern = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)].into_iter().collect();
            let mut cells = glider.shifted((lane.max(0) - 8, (-lane).max(0) - 8));
            cells.paint(&part, Paint::Set);
            let rest = later(cells, 300).difference(&part);
            match rest.population() {
                0 => Some(None),
                5 => cycle_of(&rest)
                    .filter(|glider| glider.period == 4)
                    .map(|glider| Some((180 - 45 * (glider.shift.0 + glider.shift.1 + 2)) as u64)),
                _ => None,
            }
        })
    })
}

/// Whether its mirror image is there after so many generations, beside what it leaves.
fn turns_round(entry: &Entry, generations: u64) -> bool {
    let mirrored = entry.cells.clone().placed(Placement { across: (-1, 0), down: (0, 1), shift: (0, 0) });
    let (cells, own) = (later(entry.cells.clone(), generations), mirrored.bounds().unwrap());
    Rect::new(-20, 0, 40, 1).cells().any(|by| cells.within(own.shifted(by)) == mirrored.clone().shifted(by))
}

fn holds(entry: &Entry, claim: &str) -> bool {
    let numbers: Vec<u64> = claim.split(' ').filter_map(|word| word.replace(',', "").parse().ok()).collect();
    match (claim.split(' ').next().unwrap(), &numbers[..]) {
        ("Adds", &[cells, every]) => {
            populations(entry, 50 * every, every, 20).windows(2).all(|pair| pair[1] == pair[0] + cells)
        }
        ("eats", []) => glider_fates(entry).any(|turn| turn.is_none()),
        ("turns", &[degrees]) => glider_fates(entry).any(|turn| turn == Some(degrees)),
        ("Turns", &[after]) => turns_round(entry, after),
        ("Grows", []) => populations(entry, 10_000, 10_000, 3).windows(2).all(|pair| pair[1] > pair[0] + 300),
        ("Doubles", &[after]) => {
            matches!(populations(entry, 0, after, 2)[..], [one, two] if two == 2 * one)
        }
        ("Settles", &[at, cells]) => {
            let counts = populations(entry, at - 1, 1, 300);
            // Where no glider flies off, the shape shows what the population may hide.
            let whole = || {
                Identity::of(
                    start(entry),
                    &Setup::new(Hardware::default(), EngineChoice::CPU),
                    UBig::ZERO,
                    at + 2,
                    &Progress::default(),
                )
                .unwrap()
                .settles_at()
            };
            counts[1] == cells
                && (counts[0] != counts[2] || whole() == Some(at.into()))
                && counts[1..].windows(3).all(|three| three[0] == three[2])
        }
        _ => {
            let found = Identity::of(
                start(entry),
                &Setup::new(Hardware::default(), EngineChoice::CPU),
                UBig::ZERO,
                200,
                &Progress::default(),
            )
            .unwrap();
            claim
                == match (
                    found.kind(),
                    found.period(),
                    found.settles_at().map(|at| u64::try_from(at).unwrap()),
                ) {
                    ("dies", _, Some(at)) => format!("Dies at generation {}", grouped(at)),
                    ("still life", _, Some(0)) => "Never changes".to_owned(),
                    ("oscillator", Some(period), Some(0)) => format!("Period {period}"),
                    ("spaceship", Some(period), Some(0)) => {
                        format!("{}, period {period}", found.speed().unwrap())
                    }
                    _ => format!("{found:?}"),
                }
        }
    }
}

#[test]
fn a_false_claim_is_noticed() {
    let named = |name: &str| entries().iter().find(|entry| entry.source.name == name).unwrap();
    for (name, claim) in [
        ("Pond", "eats a glider"),
        ("Eater", "turns a glider by 90 degrees"),
        ("Snark", "turns a glider by 180 degrees"),
        ("Queen bee", "Turns round in 14 generations"),
    ] {
        assert!(!holds(named(name), claim), "{name}");
    }
}

#[test]
fn every_pattern_does_what_it_claims() {
    assert!(
        entries().len() >= 40
            && entries().len() == include_str!("../../../assets/library.txt").matches("#N ").count()
    );
    for entry in entries() {
        for claim in entry.claim.split("; ") {
            assert!(holds(entry, claim), "{}: {claim}", entry.source.name);
        }
    }
}

#[test]
fn every_rule_file_that_is_shipped_has_a_scene() {
    let rules = RULE_SCENES.map(|scene| scene.open().plan().unwrap().world.rule);
    for preset in crate::life::rule::PRESETS {
        let rule = Rule::resolve(preset.rule).unwrap().rule;
        assert!(rule.file().is_none() || rules.contains(&rule), "{rule}");
    }
}

#[test]
fn every_scene_has_life_on_a_bounded_board_or_in_a_tree() {
    for scene in SCENES {
        let plan = scene.open().plan().unwrap();
        let is_tree = plan.layers.iter().any(|cells| cells.as_tree().is_some());
        assert!(
            plan.bounds().is_some() && plan.world.grid.is_bounded() != is_tree && plan.notices.is_empty(),
            "{}",
            scene.name
        );
    }
}
