//! Whole pieces of work, from the first action to the result.

use super::*;
use crate::analysis::Identity;
use crate::document::{Destination, Speed};
use crate::engine::EngineChoice;
use crate::life::{Cell, Rect, Symmetry};

fn edit(app: &mut App, action: EditAction) {
    finish(app, Action::Edit(action));
}

fn travel(app: &mut App, to: Destination) {
    finish(app, Action::Play(PlayAction::Travel { to, held: false }));
}

fn land(app: &mut App, cell: Cell) {
    app.apply(PointerAction::Hover(cell.into()));
    edit(app, EditAction::Land);
}

fn stamp(app: &mut App, name: &str) {
    edit(
        app,
        EditAction::Stamp(library::entries().iter().position(|entry| entry.source.name == name).unwrap()),
    );
}

fn drag(app: &mut App, tool: Tool, from: Cell, to: Cell) {
    edit(app, EditAction::SetTool(tool));
    stroke(app, from, to);
    wait(app, |app| !app.document().is_busy());
}

/// The position and the cells.
fn cells(app: &mut App) -> String {
    let text = saved(app);
    format!(
        "{} {}",
        text.lines().next().unwrap().trim_start_matches("#CXRLE Pos="),
        text.lines().last().unwrap()
    )
}

fn identify(app: &mut App) -> Identity {
    finish(app, Action::Check(CheckAction::Identify(400)));
    app.document().studies.identity.clone().unwrap()
}

#[test]
fn a_gun_is_stamped_capped_with_an_eater_run_rewound_undone_and_copied() {
    let mut app = opened(recipe("x = 0, y = 0\n!"));
    let app = &mut app;
    stamp(app, "Gosper glider gun");
    land(app, (18, 4));
    let gun = saved(app);
    stamp(app, "Eater");
    for turn in [Turn::Clockwise, Turn::Clockwise, Turn::FlipAcross, Turn::FlipDown] {
        edit(app, EditAction::Turn(turn));
    }
    land(app, EATER);
    edit(app, EditAction::Deselect);
    let capped = saved(app);
    assert_eq!(identify(app).period(), Some(30));

    step(app, 7);
    let early = saved(app);
    app.apply(PlayAction::GoTo(big(300)));
    wait(app, |app| app.generation() == 300);
    travel(app, Destination::Generation(big(8)));
    travel(app, Destination::StepBack);
    assert_eq!(saved(app), early);
    assert_eq!(app.document().timeline().last, big(300));
    travel(app, Destination::Start);
    assert_eq!(saved(app), capped);
    while app.generation() > 0 || saved(app) != gun {
        assert!(app.document().timeline().can_undo);
        travel(app, Destination::Undo);
    }
    travel(app, Destination::Redo);
    assert_eq!(saved(app), capped);

    wait(app, |app| app.population() == Some(43));
    edit(app, EditAction::SelectAll);
    edit(app, EditAction::Cut);
    let area = app.editor().selection.as_ref().unwrap().to_rect().unwrap();
    let text = app.editor().copied.1.to_string();
    assert!(text.starts_with("x = ") && cells(app) == "0,0 !");
    edit(app, EditAction::PasteText(text));
    land(app, (area.left + area.width() / 2, area.top + area.height() / 2));
    assert_eq!(saved(app), capped);
}

/// The middle of an eater that takes the gliders of a gun whose corner is (0, 0).
const EATER: Cell = (36, 22);

#[test]
fn each_tool_draws_its_shape_and_each_is_one_step_of_undo() {
    let mut app = opened(recipe("x = 0, y = 0, rule = /2/4:P30,30\n!"));
    let app = &mut app;
    edit(app, EditAction::SetBrushWidth(2));
    let mut seen = vec![cells(app)];
    for (tool, state, from, to, wanted) in [
        (Tool::Rectangle, 1, (3, 2), (0, 0), "0,0 4A$A2.A$4A!"),
        (Tool::Line, 2, (0, 0), (2, 2), "0,0 B3A$AB.A$2ABA!"),
        (Tool::Eraser, 1, (4, 1), (4, 2), "0,0 B2A$AB$2AB!"),
        (Tool::Brush, 3, (3, 1), (4, 1), "0,0 BA3C$AB3C$2AB!"),
        (Tool::Pencil, 3, (4, 0), (4, 1), "0,0 BA2C$AB2C$2AB!"),
    ] {
        edit(app, EditAction::SetState(state));
        drag(app, tool, from, to);
        assert_eq!(cells(app), wanted, "{tool:?}");
        seen.push(wanted.into());
    }
    drag(app, Tool::Pick, (0, 0), (0, 0));
    wait(app, |app| (app.editor().state, app.editor().tool) == (2, Tool::Pencil));
    for wanted in seen.iter().rev().skip(1) {
        travel(app, Destination::Undo);
        assert_eq!(&cells(app), wanted);
    }
}

#[test]
fn each_command_on_a_selection_and_each_paste_mode_does_its_own_thing() {
    let mut app = opened(recipe("#CXRLE Pos=0,0\nx = 0, y = 0, rule = Life:P30,30\n3o2bo$o!"));
    let app = &mut app;
    let start = cells(app);
    let check = |app: &mut App, wanted: &str| {
        assert_eq!(cells(app), wanted);
        travel(app, Destination::Undo);
        assert_eq!(cells(app), start);
    };
    let select = |app: &mut App| {
        edit(app, EditAction::Deselect);
        drag(app, Tool::Select, (2, 1), (0, 0));
    };
    for (action, wanted) in [
        (EditAction::ClearInside, "5,0 o!"),
        (EditAction::ClearOutside, "0,0 3o$o!"),
        (EditAction::Invert, "1,0 4bo$2o!"),
        (EditAction::Turn(Turn::FlipAcross), "0,0 3o2bo$2bo!"),
        (EditAction::Turn(Turn::FlipDown), "0,0 o4bo$3o!"),
        (EditAction::Turn(Turn::Clockwise), "0,0 2o3bo$bo$bo!"),
        (EditAction::Turn(Turn::Anticlockwise), "0,0 o4bo$o$2o!"),
    ] {
        select(app);
        edit(app, action);
        check(app, wanted);
    }
    select(app);
    edit(app, EditAction::SetFill(1.0, 1, Symmetry::Mirror));
    edit(app, EditAction::RandomFill);
    check(app, "0,0 3o2bo$3o!");
    drag(app, Tool::Select, (1, 1), (2, 3));
    check(app, "1,0 4bo2$3o$o!");
    select(app);
    drag(app, Tool::Select, (0, 0), (14, 0));
    assert!(
        cells(app) == start
            && app.document().messages.0.iter().any(|notice| notice.to_string().contains("off the board"))
    );
    drag(app, Tool::Select, (-3, -3), (1, 6));
    edit(app, EditAction::Shrink);
    assert_eq!(app.editor().selection, Some(Rect::new(0, 0, 2, 2).into()));

    for wanted in ["0,0 3o2bo$2o!", "0,0 obo2bo$bo!", "0,0 b2o2bo$2o!", "0,0 obo2bo!"] {
        edit(app, EditAction::PasteText("o$bo!".into()));
        land(app, (1, 1));
        check(app, wanted);
        edit(app, EditAction::NextPasteMode);
    }
}

#[test]
fn a_pasted_spaceship_is_identified_and_a_new_board_is_undone() {
    let mut app = opened(recipe(GLIDER));
    let app = &mut app;
    edit(app, EditAction::PasteText("[code]bo2bo$o$o3bo$4o![/code]".into()));
    land(app, (9, 9));
    let ship = identify(app);
    assert_eq!(
        (ship.speed().as_deref(), ship.shift(), ship.apgcode.as_deref()),
        (Some("c/2 orthogonal"), Some((-2, 0)), Some("xq4_6frc"))
    );

    step(app, 3);
    let before = saved(app);
    finish(app, Action::File(FileAction::NewBoard(Box::new(recipe("x = 1, y = 1, rule = Seeds:P9\no!")))));
    travel(app, Destination::Undo);
    assert_eq!((saved(app), app.document().grid().to_string()), (before, ":T32,32".into()));
}

#[test]
fn a_recording_a_picture_and_a_selection_are_saved_and_the_board_stays() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = opened(recipe(GLIDER));
    let app = &mut app;
    let save = |app: &mut App, purpose, name: &str| {
        finish(app, Action::File(FileAction::UseFile(purpose, folder.path().join("out"))));
        std::fs::read(folder.path().join(name)).unwrap()
    };
    let export = Export { generations: 128, every: 32, ..Export::picture(Scope::Board) };
    let bytes = save(app, FilePurpose::Record(export), "out.gif");
    let frames: Vec<_> =
        gif::Decoder::new(&bytes[..]).unwrap().into_iter().map(|frame| frame.unwrap().buffer).collect();
    assert!(frames.len() == 4 && frames[0] != frames[3] && app.generation() == 0);

    drag(app, Tool::Select, (-1, 1), (5, 5));
    assert!(save(app, FilePurpose::SaveSelection, "out.rle").ends_with(b"\n3o!\n"));
    let picture = save(app, FilePurpose::Record(Export::picture(Scope::Selection)), "out.png");
    assert_eq!(
        png::Decoder::new(std::io::Cursor::new(picture)).read_info().unwrap().info().size(),
        (7 * 16, 5 * 16)
    );
}

#[test]
fn one_glider_is_found_on_the_largest_board_and_followed_while_play_is_checked() {
    let mut app = opened(recipe(GLIDER));
    let app = &mut app;
    finish(app, Action::Engine(EngineAction::Choose(EngineChoice::CPU)));
    finish(app, Action::File(FileAction::NewBoard(Box::new(library::SCENES[2].open()))));
    for action in [Action::View(ViewAction::Toggle(Switch::Map)), Action::View(ViewAction::FitBoard)] {
        app.apply(action);
    }
    wait(app, |app| app.document().count().is_some_and(|count| count.map.is_some()));
    let map = app.document().count().unwrap().map.clone().unwrap();
    assert_eq!(
        map.shades.iter().position(|&shade| shade > 0),
        Some((32_768 - 13_000) / 256 * 256 + (32_768 + 21_000) / 256)
    );
    app.apply(ViewAction::FitLife);
    assert_eq!((app.camera().centre(), app.camera().cell_pixels()), (&(21_001, -12_999).into(), 64.0));
    for action in [
        Action::View(ViewAction::ToggleFollow),
        Action::Check(CheckAction::KeepChecking(true)),
        Action::Play(PlayAction::SetSpeed(Speed::at(8))),
        Action::Play(PlayAction::ToggleRun),
    ] {
        app.apply(action);
    }
    wait(app, |app| {
        app.camera().centre().x > 21_030.into() && app.document().checks.in_passing.as_ref().unwrap().1 > 3
    });
}
