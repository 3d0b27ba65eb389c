//! Advancing, nudging and measuring parts of a board, and what a paste would come to.

use super::*;
use crate::document::PasteMode;
use crate::engine::tests::rule;
use crate::engine::{Raster, View};
use crate::life::{Edges, Edit, Grid, Reference, Region, Symmetry, World};

const GLIDER: &str = "bo$2bo$3o!";
const BLOCK: &str = "2o$2o!";

/// By the reference, on a grid or else with room to spare.
fn later(cells: &Pattern, text: &str, generations: u64) -> Pattern {
    let Resolved { rule, grid, .. } = Rule::resolve(text).unwrap();
    let grid = grid.unwrap_or(Grid::Bounded(Size::square(256), Edges::Dead));
    let mut board = Reference::new(World::new(rule, grid)).unwrap();
    board.edit(&Edit { cells: cells.clone(), paint: Paint::Set });
    (0..generations).for_each(|_| board.step());
    let mut cells = Pattern::default();
    board.read_into(grid.area(), &mut cells);
    cells
}

fn without(cells: &Pattern, area: Rect) -> Pattern {
    cells.states().filter(|&(cell, _)| !area.contains(cell)).collect()
}

#[test]
fn a_part_is_advanced_on_every_engine_and_under_every_family_and_that_is_undone() {
    use EngineChoice as On;
    let area = Rect::new(-20, -9, 15, 12);
    for (text, engines) in [
        ("Life", &[On::CPU, On::GPU, On::HASHLIFE, On::REFERENCE][..]),
        ("Life:T40,30", &[On::CPU, On::GPU]),
        ("B2-a/S12:K40*,30", &[On::CPU]),
        ("B013/S0123", &[On::CPU, On::HASHLIFE]),
        ("Star Wars", &[On::CPU, On::HASHLIFE]),
        ("LifeHistory", &[On::CPU, On::HASHLIFE]),
        ("WireWorld", &[On::CPU, On::HASHLIFE]),
        ("R2,C0,S6-11,B7-9,NM", &[On::CPU]),
        ("R1,C0,S3-6,B4-5,NL:T40,30", &[On::CPU]),
    ] {
        let own = rule(text.split(':').next().unwrap());
        let cells = Soup::of_states(Rect::new(-20, -15, 40, 30), own.states(), 7);
        let generations = 1 + u64::from(own.strobes());
        let (inside, outside) = (cells.within(area), without(&cells, area));
        for &engine in engines {
            let mut app = opened_on(Setup::new(hardware(), engine), board_of(&cells, text));
            select(&mut app, area);
            app.apply(BuildAction::AdvanceOutside);
            let wanted = joined([without(&later(&outside, text, generations), area), inside.clone()]);
            assert_eq!(cells_of(&mut app), wanted, "{text} on {engine:?}");
            undo(&mut app);
            app.apply(BuildAction::Advance);
            let wanted = joined([outside.clone(), later(&inside, text, generations)]);
            assert_eq!(cells_of(&mut app), wanted, "{text} on {engine:?}");
            undo(&mut app);
            assert_eq!((cells_of(&mut app), app.generation()), (cells.clone(), 0), "{text} on {engine:?}");
        }
    }
}

#[test]
fn a_selection_passes_over_other_cells_without_taking_them_along_however_quick_the_keys() {
    let block = cells_at(BLOCK, (5, 1));
    let mut app = opened_plainly(board_of(&joined([cells_at(GLIDER, (0, 0)), block.clone()]), "Life"));
    select(&mut app, Rect::new(0, 0, 3, 3));
    (0..10).for_each(|_| app.apply(BuildAction::Nudge((1, 0))));
    assert_eq!(cells_of(&mut app), joined([cells_at(GLIDER, (10, 0)), block.clone()]));
    (0..12).for_each(|_| app.apply(BuildAction::Advance));
    (0..13).for_each(|_| app.apply(BuildAction::Nudge((-1, 0))));
    assert_eq!(cells_of(&mut app), joined([cells_at(GLIDER, (0, 3)), block.clone()]));
    assert_eq!(app.editor().selection, Some(Rect::new(-3, 0, 6, 6).into()));
    (0..7).for_each(|_| app.apply(BuildAction::Nudge((1, 0))));
    undo(&mut app);
    app.apply(BuildAction::Nudge((0, 9)));
    assert_eq!(cells_of(&mut app), joined([cells_at(GLIDER, (6, 12)), block.clone()]));
    (0..32).for_each(|_| undo(&mut app));
    assert_eq!(app.editor().selection, Some(Rect::new(10, 0, 3, 3).into()));
    assert_eq!(cells_of(&mut app), joined([cells_at(GLIDER, (10, 0)), block]));
}

#[test]
fn a_paste_is_stepped_taken_back_turned_and_nudged_before_it_lands() {
    let mut app = opened_plainly(recipe("x = 0, y = 0\n!"));
    finish(&mut app, EditAction::PasteText(GLIDER.into()));
    app.apply(PointerAction::Hover((1, 1).into()));
    (0..6).for_each(|_| app.apply(BuildAction::Advance));
    wait(&mut app, |app| app.editor().floating.as_ref().unwrap().steps == 6);
    (0..3).for_each(|_| app.apply(BuildAction::Retreat));
    app.apply(EditAction::Turn(Turn::FlipAcross));
    app.apply(BuildAction::Nudge((0, 5)));
    // These are still owed when it lands.
    (0..5).for_each(|_| app.apply(BuildAction::Advance));
    app.apply(EditAction::Land);
    assert_eq!(cells_of(&mut app), cells_at("bo$o$3o!", (-2, 7)));
}

#[test]
fn the_ghost_is_what_the_board_comes_to() {
    for (text, mode) in
        [("Life", PasteMode::Or), ("Life:T30,24", PasteMode::Xor), ("Life:K200*,190", PasteMode::Copy)]
    {
        let cells = Soup::of_states(Rect::new(-15, -12, 30, 24), 2, 3);
        let mut app = opened_plainly(board_of(&cells, text));
        // Most of the cells that matter are out of view.
        app.apply(ViewAction::Zoom { factor: 3.0, about: None });
        app.apply(EditAction::SetPasteMode(mode));
        finish(&mut app, EditAction::PasteText(GLIDER.into()));
        app.apply(BuildAction::SetGhost(25));
        app.apply(PointerAction::Hover((2, 1).into()));
        wait(&mut app, |app| app.document().aids.ghost.is_up_to_date());
        let ghost = app.document().aids.ghost.picture.clone().unwrap().unwrap();
        assert_eq!(cells_of(&mut app), cells);
        app.apply(EditAction::Land);
        let cells = later(&cells_of(&mut app), text, 25);
        let region = Region::from(cells.bounds().unwrap()).intersection(&app.camera().visible()).unwrap();
        let seen = Raster::of_pattern(&cells, View { region, level: 0 }).histogram()[255];
        let wanted = Raster::of_pattern(&cells, ghost.view.clone());
        assert!(*ghost == wanted && seen > 0 && ghost.histogram()[255] == seen, "{text}");
        assert!(app.document().aids.ghost.picture.is_none());
    }
}

#[test]
fn an_object_is_picked_out_named_and_moved_alone() {
    let named =
        |name: &str| library::entries().iter().find(|entry| entry.source.name == name).unwrap().cells.clone();
    for (text, cells, name) in [
        ("Life", later(&named("Glider"), "Life", 1), "Glider: c/4 diagonal spaceship, period 4"),
        ("Life", later(&named("Pentadecathlon"), "Life", 7), "Pentadecathlon: oscillator, period 15"),
        ("Life", named("Pulsar"), "Pulsar: oscillator, period 3"),
        ("Life", cells_at("bo$obo$bobo$2bo!", (0, 0)), "xs6_25a4: still life"),
        ("Life", named("R-pentomino"), "R-pentomino: 5 cells, which do not come back"),
        ("LifeHistory", named("Eater"), "Eater: still life"),
    ] {
        let bounds = cells.bounds().unwrap();
        let trail = Pattern::solid((text != "Life").then(|| Rect::new(-9, -9, 15, 9)), 2);
        let others = joined([trail, cells_at(BLOCK, (bounds.right + 3, 0))]);
        let mut app = opened_plainly(board_of(&joined([others.clone(), cells.clone()]), text));
        app.apply(EditAction::SetTool(Tool::Object));
        let cell = cells.cells().last().unwrap();
        stroke(&mut app, cell, cell);
        wait(&mut app, |app| !app.document().is_busy());
        assert_eq!(app.document().aids.object, Some((name.to_owned(), bounds.into())));
        app.apply(BuildAction::Nudge((0, 1)));
        assert_eq!(cells_of(&mut app), joined([others, cells.shifted((0, 1))]), "{name}");
    }
}

#[test]
fn the_ruler_gives_lanes_and_timings_in_any_phase() {
    let glider = cells_at(GLIDER, (0, 0));
    for (second, wanted) in [
        (later(&glider, "Life", 61), "The same lane, and 61 generations ahead"),
        (
            later(&glider, "Life", 2).shifted((-13, -10)),
            "3 half-diagonals to the right, and 44 generations behind",
        ),
        (cells_at("bo$o$3o!", (30, 0)), "Their lanes cross, and they pass there together"),
        (
            later(&cells_at("bo$o$3o!", (30, 0)), "Life", 7),
            "Their lanes cross, and they pass there 7 generations apart, the far one first",
        ),
    ] {
        for generations in [0, 3] {
            let ships = [&glider, &second].map(|ship| later(ship, "Life", generations));
            let [from, to] = ships.each_ref().map(|ship| ship.cells().next().unwrap());
            let mut app = opened_plainly(board_of(&joined(ships), "Life"));
            app.apply(EditAction::SetTool(Tool::Ruler));
            stroke(&mut app, from, to);
            wait(&mut app, |app| !app.document().is_busy());
            assert_eq!(app.document().aids.ruler.as_ref().unwrap().ships.as_deref(), Some(wanted));
        }
    }
    let ruler = crate::app::aids::Ruler { ends: [(5, 1).into(), (2, 5).into()], ships: None };
    assert_eq!(ruler.distance(), "3 left, 4 down: 5.0 cells");
}

#[test]
fn strokes_and_shapes_are_drawn_with_their_images() {
    for (symmetry, frame, wanted) in [
        (Symmetry::Mirror, Rect::new(0, 0, 2, 2), &[(3, 1), (4, 1), (-2, 1), (-3, 1)][..]),
        (Symmetry::HalfTurn, Rect::new(0, 0, 1, 1), &[(3, 1), (4, 1), (-3, -1), (-4, -1)]),
        (
            Symmetry::QuarterTurn,
            Rect::new(-1, 0, 3, 1),
            &[(3, 1), (4, 1), (-1, 3), (-1, 4), (-3, -1), (-4, -1), (1, -3), (1, -4)],
        ),
    ] {
        let mut app = opened_plainly(recipe("x = 0, y = 0\n!"));
        select(&mut app, frame);
        app.apply(BuildAction::SetSymmetry(symmetry));
        for tool in [Tool::Pencil, Tool::Line] {
            app.apply(EditAction::SetTool(tool));
            stroke(&mut app, (3, 1), (4, 1));
            assert_eq!(cells_of(&mut app), wanted.iter().copied().collect(), "{symmetry:?}");
            undo(&mut app);
            assert!(cells_of(&mut app).is_empty());
        }
    }
}

#[test]
fn a_part_is_pasted_and_advanced_far_beyond_machine_integers() {
    let far = Point { x: (UBig::ONE << 100).into(), y: (-3).into() };
    let mut app = opened_on(Setup::new(hardware(), EngineChoice::HASHLIFE), recipe(GLIDER));
    finish(&mut app, EditAction::PasteText(GLIDER.into()));
    app.apply(PointerAction::Hover(far.shifted((1, 1))));
    wait(&mut app, |app| app.document().aids.ghost.is_up_to_date());
    app.apply(EditAction::Land);
    (0..4).for_each(|_| app.apply(BuildAction::Advance));
    finish(&mut app, EditAction::Shrink);
    assert_eq!(app.editor().selection, Some(Region::at(&far, Rect::new(1, 1, 3, 3))));
}
