//! Finding the copies of a selection, and replacing them.

use super::*;
use crate::analysis::{Needle, Scratch};
use crate::base::Progress;
use crate::life::{Grid, ORIENTATIONS, Placement, World};
use std::collections::BTreeSet;

fn later(cells: &Pattern, generations: u64) -> Pattern {
    let world = World::new(Rule::LIFE, Grid::Unbounded);
    Scratch::new(&world, cells.clone()).unwrap().advance(generations, &Progress::default()).unwrap()
}

fn turned(cells: Pattern, number: usize, shift: Cell) -> Pattern {
    let (across, down) = ORIENTATIONS[number % 8];
    cells.placed(Placement { across, down, shift })
}

fn places(app: &App) -> usize {
    app.document().aids.copies.as_ref().unwrap().0.places.len()
}

#[test]
fn the_search_of_an_ash_agrees_with_a_look_at_every_cell() {
    let ash = later(&Soup::of_states(Rect::new(-100, -90, 200, 180), 2, 5), 600);
    for (text, period) in [("2o$2o!", 1), ("3o!", 2), ("2o$obo$bo!", 1), ("bo$2bo$3o!", 4)] {
        let own = cells_at(text, (1000, -7));
        let shapes = (0..period).flat_map(|phase| (0..8).map(move |number| (phase, number)));
        let shapes: Vec<Pattern> =
            shapes.map(|(phase, number)| turned(later(&own, phase), number, (0, 0)).at_origin()).collect();
        let mut wanted = BTreeSet::new();
        for (shape, (x, y)) in shapes.iter().flat_map(|shape| ash.cells().map(move |cell| (shape, cell))) {
            let first = shape.cells().next().unwrap();
            let by = (x - first.0, y - first.1);
            let mut near = shape.cells().flat_map(|cell| Rect::of_cell(cell).grown(1).cells());
            if near.all(|(x, y)| shape.contains((x, y)) == ash.contains((x + by.0, y + by.1))) {
                wanted.insert(shape.bounds().unwrap().shifted(by));
            }
        }
        let needle = Needle::new(World::new(Rule::LIFE, Grid::Unbounded), own, &Progress::default()).unwrap();
        let found = needle.find_in(&ash, &Progress::default()).unwrap().unwrap();
        assert!(wanted.len() > 2 && found.len() == wanted.len(), "{text}");
        assert_eq!(
            found.iter().map(|found| needle.bounds_of(found)).collect::<BTreeSet<_>>(),
            wanted,
            "{text}"
        );
    }
}

#[test]
fn each_copy_follows_the_selection_in_its_own_orientation_and_phase() {
    let spread = |cells: &Pattern| {
        joined((0..16).map(|number| {
            turned(later(cells, number as u64 / 8), number, (41 * number as i64, -13 * number as i64))
        }))
    };
    let glider = cells_at("bo$2bo$3o!", (0, 0));
    let changed = joined([later(&glider, 8), cells_at("3o!", (-5, 9))]);
    for engine in [EngineChoice::CPU, EngineChoice::GPU, EngineChoice::HASHLIFE] {
        let mut app = opened_on(Setup::new(hardware(), engine), board_of(&spread(&glider), "Life"));
        select(&mut app, Rect::new(-2, -2, 8, 8));
        finish(&mut app, BuildAction::FindCopies);
        assert_eq!(places(&app), 16);
        (0..8).for_each(|_| app.apply(BuildAction::Advance));
        finish(&mut app, EditAction::PasteText("3o!".into()));
        app.apply(PointerAction::Hover((-4, 9).into()));
        finish(&mut app, EditAction::Land);
        let before = cells_of(&mut app);
        select(&mut app, Rect::new(-8, -5, 20, 18));
        app.apply(BuildAction::ReplaceBySelection);
        // The original has become a glider of its own phase, and so is replaced as well.
        let again = changed.clone().shifted((2, 2));
        let mut wanted = spread(&changed);
        wanted.paint(&later(&glider, 8), Paint::Clear);
        assert_eq!(cells_of(&mut app), joined([wanted, again]), "{engine:?}");
        undo(&mut app);
        assert_eq!(cells_of(&mut app), before);
    }
}

#[test]
fn a_copy_has_the_same_states_but_any_trails_and_only_the_orientations_of_its_rule() {
    let both = |first: &str, second: &str| joined([cells_at(first, (0, 0)), cells_at(second, (20, 3))]);
    let with_states = |text: &str| format!("x = 0, y = 0, rule = LifeHistory\n{text}");
    for (text, cells, count) in [
        ("LifeHistory", both(&with_states("2A$2A!"), &with_states("B2CB$B2AB!")), 2),
        ("WireWorld", both(&with_states("A2C!"), &with_states("B2C!")), 1),
        ("WireWorld", both(&with_states("A2C!"), &with_states("C$C$A!")), 2),
        ("B3/S0123456H", both("o$bo!", "bo$o!"), 1),
        ("B/S012345678", both("o$bo!", "bo$o!"), 2),
    ] {
        let mut app = opened_plainly(board_of(&cells, text));
        select(&mut app, Rect::new(0, 0, 4, 4));
        finish(&mut app, BuildAction::FindCopies);
        assert_eq!(places(&app), count, "{text}");
    }
}

#[test]
fn what_cannot_be_found_or_would_not_fit_is_refused() {
    let cells = joined([cells_at("2o$2o!", (0, 0)), cells_at("2o$2o!", (8, 0))]);
    let mut app = opened_plainly(board_of(&cells, "Life:P20,20"));
    select(&mut app, Rect::new(-5, -5, 2, 2));
    app.apply(BuildAction::FindCopies);
    told(&mut app, "no live cells to look for");
    select(&mut app, Rect::new(0, 0, 2, 2));
    finish(&mut app, BuildAction::FindCopies);
    finish(&mut app, EditAction::PasteText("7o!".into()));
    app.apply(BuildAction::ReplaceByPaste);
    told(&mut app, "off the board");
    assert_eq!(cells_of(&mut app), cells);
    app.apply(BuildAction::DeleteCopies);
    assert!(cells_of(&mut app).is_empty());
}
