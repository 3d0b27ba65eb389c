//! Whole pieces of work, from the first action to the result.

use super::*;
use crate::life::{Cell, Rect, Symmetry};

fn edit(workbench: &mut Workbench, action: EditAction) {
    finish(workbench, Action::Edit(action));
}

fn travel(workbench: &mut Workbench, to: Destination) {
    finish(workbench, Action::Travel(to, false));
}

fn land(workbench: &mut Workbench, cell: Cell) {
    edit(workbench, EditAction::Hover(cell));
    edit(workbench, EditAction::Land);
}

fn stamp(workbench: &mut Workbench, name: &str) {
    edit(
        workbench,
        EditAction::Stamp(library::entries().iter().position(|entry| entry.source.name == name).unwrap()),
    );
}

fn drag(workbench: &mut Workbench, tool: Tool, from: Cell, to: Cell) {
    edit(workbench, EditAction::SetTool(tool));
    stroke(workbench, from, to);
    wait(workbench, |state| state.jobs.is_empty());
}

/// The position and the cells.
fn cells(workbench: &mut Workbench) -> String {
    let text = saved(workbench);
    format!(
        "{} {}",
        text.lines().next().unwrap().trim_start_matches("#CXRLE Pos="),
        text.lines().last().unwrap()
    )
}

fn identify(workbench: &mut Workbench) -> Identity {
    finish(workbench, Action::Identify(400));
    workbench.state().identity.clone().unwrap()
}

#[test]
fn a_gun_is_stamped_capped_with_an_eater_run_rewound_undone_and_copied() {
    let mut workbench = opened(recipe("x = 0, y = 0\n!"));
    let workbench = &mut workbench;
    stamp(workbench, "Gosper glider gun");
    land(workbench, (18, 4));
    let gun = saved(workbench);
    stamp(workbench, "Eater");
    for turn in [Turn::Clockwise, Turn::Clockwise, Turn::FlipAcross, Turn::FlipDown] {
        edit(workbench, EditAction::Turn(turn));
    }
    land(workbench, EATER);
    edit(workbench, EditAction::Escape);
    let capped = saved(workbench);
    assert_eq!(identify(workbench).period(), Some(30));

    step(workbench, 7);
    let early = saved(workbench);
    workbench.apply(Action::GoTo(300));
    wait(workbench, |state| state.generation == 300);
    travel(workbench, Destination::Generation(8));
    travel(workbench, Destination::StepBack);
    assert_eq!(saved(workbench), early);
    assert_eq!(workbench.state().timeline().last, 300);
    travel(workbench, Destination::Start);
    assert_eq!(saved(workbench), capped);
    while workbench.state().generation > 0 || saved(workbench) != gun {
        assert!(workbench.state().timeline().can_undo);
        travel(workbench, Destination::Undo);
    }
    travel(workbench, Destination::Redo);
    assert_eq!(saved(workbench), capped);

    wait(workbench, |state| state.census.is_some_and(|(_, census)| census.population == 43));
    edit(workbench, EditAction::SelectAll);
    edit(workbench, EditAction::Cut);
    let (area, text) =
        (workbench.state().editor.selection.unwrap(), workbench.state().editor.copied.1.to_string());
    assert!(text.starts_with("x = ") && cells(workbench) == "0,0 !");
    edit(workbench, EditAction::PasteText(text));
    land(workbench, (area.left + area.width() / 2, area.top + area.height() / 2));
    assert_eq!(saved(workbench), capped);
}

/// The middle of an eater that takes the gliders of a gun whose corner is (0, 0).
const EATER: Cell = (36, 22);

#[test]
fn each_tool_draws_its_shape_and_each_is_one_step_of_undo() {
    let mut workbench = opened(recipe("x = 0, y = 0, rule = /2/4:P30,30\n!"));
    let workbench = &mut workbench;
    edit(workbench, EditAction::SetBrushWidth(2));
    let mut seen = vec![cells(workbench)];
    for (tool, state, from, to, wanted) in [
        (Tool::Rectangle, 1, (3, 2), (0, 0), "0,0 4A$A2.A$4A!"),
        (Tool::Line, 2, (0, 0), (2, 2), "0,0 B3A$AB.A$2ABA!"),
        (Tool::Eraser, 1, (4, 1), (4, 2), "0,0 B2A$AB$2AB!"),
        (Tool::Brush, 3, (3, 1), (4, 1), "0,0 BA3C$AB3C$2AB!"),
        (Tool::Pencil, 3, (4, 0), (4, 1), "0,0 BA2C$AB2C$2AB!"),
    ] {
        edit(workbench, EditAction::SetState(state));
        drag(workbench, tool, from, to);
        assert_eq!(cells(workbench), wanted, "{tool:?}");
        seen.push(wanted.into());
    }
    drag(workbench, Tool::Pick, (0, 0), (0, 0));
    wait(workbench, |state| (state.editor.state, state.editor.tool) == (2, Tool::Pencil));
    for wanted in seen.iter().rev().skip(1) {
        travel(workbench, Destination::Undo);
        assert_eq!(&cells(workbench), wanted);
    }
}

#[test]
fn each_command_on_a_selection_and_each_paste_mode_does_its_own_thing() {
    let mut workbench = opened(recipe("#CXRLE Pos=0,0\nx = 0, y = 0, rule = Life:P30,30\n3o2bo$o!"));
    let workbench = &mut workbench;
    let start = cells(workbench);
    let check = |workbench: &mut Workbench, wanted: &str| {
        assert_eq!(cells(workbench), wanted);
        travel(workbench, Destination::Undo);
        assert_eq!(cells(workbench), start);
    };
    let select = |workbench: &mut Workbench| {
        edit(workbench, EditAction::Escape);
        drag(workbench, Tool::Select, (2, 1), (0, 0));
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
        select(workbench);
        edit(workbench, action);
        check(workbench, wanted);
    }
    select(workbench);
    edit(workbench, EditAction::SetFill(1.0, 1, Symmetry::Mirror));
    edit(workbench, EditAction::RandomFill);
    check(workbench, "0,0 3o2bo$3o!");
    drag(workbench, Tool::Select, (1, 1), (2, 3));
    check(workbench, "1,0 4bo2$3o$o!");
    select(workbench);
    drag(workbench, Tool::Select, (0, 0), (14, 0));
    assert!(
        cells(workbench) == start
            && workbench.state().notices.iter().any(|notice| notice.text.contains("off the board"))
    );
    drag(workbench, Tool::Select, (-3, -3), (1, 6));
    edit(workbench, EditAction::Shrink);
    assert_eq!(workbench.state().editor.selection, Some(Rect::new(0, 0, 2, 2)));

    for wanted in ["0,0 3o2bo$2o!", "0,0 obo2bo$bo!", "0,0 b2o2bo$2o!", "0,0 obo2bo!"] {
        edit(workbench, EditAction::PasteText("o$bo!".into()));
        land(workbench, (1, 1));
        check(workbench, wanted);
        edit(workbench, EditAction::NextPasteMode);
    }
}

#[test]
fn a_pasted_spaceship_is_identified_and_a_new_board_is_undone() {
    let mut workbench = opened(recipe(GLIDER));
    let workbench = &mut workbench;
    edit(workbench, EditAction::PasteText("[code]bo2bo$o$o3bo$4o![/code]".into()));
    land(workbench, (9, 9));
    let ship = identify(workbench);
    assert_eq!(
        (ship.speed().as_deref(), ship.shift(), ship.apgcode.as_deref()),
        (Some("c/2 orthogonal"), Some((-2, 0)), Some("xq4_6frc"))
    );

    step(workbench, 3);
    let before = saved(workbench);
    finish(workbench, Action::NewBoard(Box::new(recipe("x = 1, y = 1, rule = Seeds:P9\no!"))));
    travel(workbench, Destination::Undo);
    assert_eq!((saved(workbench), workbench.state().grid().to_string()), (before, ":T32,32".into()));
}

#[test]
fn a_recording_a_picture_a_selection_and_the_populations_are_saved_and_the_board_stays() {
    let (folder, mut workbench) = (tempfile::tempdir().unwrap(), opened(recipe(GLIDER)));
    let workbench = &mut workbench;
    let save = |workbench: &mut Workbench, purpose, name: &str| {
        finish(workbench, Action::UseFile(purpose, folder.path().join("out")));
        std::fs::read(folder.path().join(name)).unwrap()
    };
    let bytes =
        save(workbench, FilePurpose::Shoot { scope: Scope::Board, generations: 128, every: 32 }, "out.gif");
    let frames: Vec<_> =
        gif::Decoder::new(&bytes[..]).unwrap().into_iter().map(|frame| frame.unwrap().buffer).collect();
    assert!(
        frames.len() == 5
            && frames[0] == frames[4]
            && frames[0] != frames[1]
            && workbench.state().generation == 0
    );

    drag(workbench, Tool::Select, (-1, 1), (5, 5));
    assert!(save(workbench, FilePurpose::SaveSelection, "out.rle").ends_with(b"\n3o!\n"));
    let picture = save(workbench, FilePurpose::picture(Scope::Selection), "out.png");
    assert_eq!(
        png::Decoder::new(std::io::Cursor::new(picture)).read_info().unwrap().info().size(),
        (7 * 16, 5 * 16)
    );
    step(workbench, 1);
    wait(workbench, |state| state.populations.0.len() == 2);
    assert_eq!(save(workbench, FilePurpose::Population, "out.csv"), b"generation,population\n0,5\n1,5\n");
}

#[test]
fn one_glider_is_found_on_the_largest_board_and_followed_while_play_is_checked() {
    let mut workbench = opened(recipe(GLIDER));
    let workbench = &mut workbench;
    finish(workbench, Action::ChooseEngine(EngineChoice::Cpu));
    finish(workbench, Action::NewBoard(Box::new((library::SCENES[2].recipe)())));
    for action in [Action::Toggle(Switch::Map), Action::FitBoard] {
        workbench.apply(action);
    }
    wait(workbench, |state| state.map.is_some());
    let map = workbench.state().map.clone().unwrap();
    assert_eq!(
        map.shades.iter().position(|&shade| shade > 0),
        Some((32_768 - 13_000) / 256 * 256 + (32_768 + 21_000) / 256)
    );
    workbench.apply(Action::FitLife);
    assert_eq!(
        (workbench.state().camera.centre(), workbench.state().camera.cell_pixels()),
        ((21_001, -12_999), 64.0)
    );
    for action in
        [Action::ToggleFollow, Action::KeepChecking(true), Action::SetSpeed(Speed::at(8)), Action::ToggleRun]
    {
        workbench.apply(action);
    }
    wait(workbench, |state| state.camera.centre().0 > 21_030 && state.spot_checked > Some(3));
}
