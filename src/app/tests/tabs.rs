//! Several boards: opened, hidden, compared, closed and brought back.

use super::*;
use crate::document::tests::own_device;
use crate::document::{Differences, DocumentId};
use crate::engine::tests::rule;

fn names(app: &App) -> Vec<String> {
    app.tabs.all().map(|open| open.view.as_ref().map_or(String::new(), |view| view.name.clone())).collect()
}

fn new_tab(app: &mut App, text: &str) -> DocumentId {
    finish(app, FileAction::OpenText(text.into()));
    wait(app, |app| app.document().count().is_some());
    app.tabs.current_id()
}

fn generations(app: &App) -> Vec<UBig> {
    app.tabs.in_sight().into_iter().map(OpenDocument::generation).collect()
}

#[test]
fn each_tab_has_its_own_history_and_one_out_of_sight_rests_until_it_is_back() {
    let mut app = opened_plainly(recipe(GLIDER));
    let first = app.tabs.current_id();
    app.apply(PlayAction::ToggleRun);
    wait(&mut app, |app| app.generation() > 2);
    let second = new_tab(&mut app, "3o!");
    stroke(&mut app, (1, 3), (1, 3));
    step(&mut app, 1);
    let rested = app.tabs.open[&first].generation();
    app.apply(PlayAction::ToggleRun);
    wait(&mut app, |app| app.generation() > 10);
    assert_eq!(app.tabs.open[&first].generation(), rested);
    app.apply(TabAction::Cycle { is_forward: true });
    wait(&mut app, |app| app.document().generation() > rested);
    app.apply(TabAction::Show(second));
    while app.document().timeline().can_undo {
        undo(&mut app);
    }
    assert_eq!(cells_of(&mut app), cells_at("3o!", (0, 0)));
    assert!(app.tabs.open[&first].timeline().can_undo);
}

#[test]
fn a_board_that_cannot_be_made_leaves_no_tab_and_the_last_tab_gives_way_to_an_empty_one() {
    let mut app = opened(recipe(GLIDER));
    app.apply(FileAction::OpenText("x = 1, y = 1, rule = B3/S23:T2000000000,2000000000\no!".into()));
    told(&mut app, "of memory");
    assert_eq!(names(&app), ["test.rle"]);
    finish(&mut app, TabAction::Close(None));
    assert!(names(&app) == ["Untitled"] && app.take_ending().is_none());
    new_tab(&mut app, "o!");
    assert_eq!(names(&app), ["Clipboard"]);
}

#[test]
fn quitting_asks_about_each_changed_tab_and_a_cancel_at_the_last_keeps_them_all() {
    let mut app = opened_plainly(recipe(GLIDER));
    stroke(&mut app, (5, 5), (5, 5));
    new_tab(&mut app, "2o!");
    stroke(&mut app, (5, 5), (5, 5));
    let unchanged = new_tab(&mut app, "3o!");
    for (last, ends) in [(Answer::Cancel, false), (Answer::Discard, true)] {
        app.apply(FileAction::Quit);
        let asked = [Answer::Discard, last].map(|answer| {
            assert!(app.document().question().is_some() && app.take_ending().is_none());
            let id = app.tabs.current_id();
            app.apply(FileAction::Answer(answer));
            id
        });
        assert!(asked[0] != asked[1] && !asked.contains(&unchanged));
        assert_eq!((app.take_ending().is_some(), names(&app).len()), (ends, 3));
    }
    let mut app = opened_plainly(recipe(GLIDER));
    (0..3).for_each(|_| finish(&mut app, TabAction::Duplicate));
    cells_of(&mut app);
    app.apply(FileAction::Quit);
    assert_eq!(app.others_to_ask_about(), 2);
    app.apply(FileAction::Answer(Answer::DiscardAll));
    assert!(app.take_ending().is_some());
}

#[test]
fn a_file_dialog_saves_the_tab_that_it_was_opened_for() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = opened_plainly(recipe(GLIDER));
    let first = app.tabs.current_id();
    let second = new_tab(&mut app, "3o!");
    let save = |name: &str| FileAction::UseFile(FilePurpose::Save, folder.path().join(name));
    app.answer_dialog(first, save("a.rle"));
    finish(&mut app, TabAction::Close(Some(second)));
    assert!(fs::read_to_string(folder.path().join("a.rle")).unwrap().ends_with(GLIDER));
    app.answer_dialog(second, save("b.rle"));
    told(&mut app, "has been closed");
    assert!(!folder.path().join("b.rle").exists());
}

#[test]
fn the_files_of_the_last_window_are_opened_again_and_a_missing_one_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let files = ["a.rle", "b.rle", "c.rle", "d.rle"].map(|name| folder.path().join(name));
    let start = |settings: Settings| {
        let setup = Setup::new(hardware(), EngineChoice::Auto);
        let mut app = App::new(
            setup,
            Recipe { size: Some(Size::square(64)), ..Recipe::default() },
            settings,
            Arc::new(|| {}),
        );
        app.reopen_last_tabs();
        wait(&mut app, |app| app.tabs.all().all(|open| !open.is_busy()));
        app
    };
    let mut app = start(Settings::default());
    for file in files.iter().chain([&files[1]]) {
        fs::write(file, GLIDER).unwrap();
        finish(&mut app, FileAction::UseFile(FilePurpose::Open, file.clone()));
    }
    app.apply(FileAction::Quit);
    let kept = folder.path().join("settings.json");
    app.settings.save_changes(&Settings::default(), &kept).unwrap();
    fs::remove_file(&files[2]).unwrap();
    let app = start(Settings::load(&kept).unwrap());
    assert_eq!(
        (names(&app), app.title()),
        (["a.rle", "b.rle", "d.rle"].map(String::from).into(), "b.rle - Cellarium".into())
    );
    assert!(
        app.tabs.all().flat_map(|open| &open.messages.0).any(|message| message.to_string().contains("c.rle"))
    );
}

#[test]
fn a_pair_keeps_one_clock_and_one_view_and_its_differences_are_exact() {
    let cells = Soup::of_states(Rect::new(-24, -24, 48, 48), 2, 2);
    let mut app = opened_plainly(board_of(&cells, "Life:T48,48"));
    let left = app.tabs.current_id();
    app.apply(TabAction::ToggleCompare);
    wait(&mut app, |app| app.tabs.pair().is_some() && !app.document().is_busy());
    let right = app.tabs.current_id();
    finish(&mut app, EditAction::SetRule(rule("HighLife")));
    app.apply(PlayAction::SetSpeed(Speed::FLAT_OUT));
    app.apply(PlayAction::ToggleRun);
    wait(&mut app, |app| app.generation() > 20);
    app.apply(TabAction::Show(left));
    assert!(app.document().playback.is_running());
    for (target, is_equal) in [(70, false), (9, false), (0, true)] {
        finish(&mut app, PlayAction::Travel { to: Destination::Start, held: false });
        app.apply(PlayAction::GoTo(big(target)));
        wait(&mut app, |app| {
            app.document().playback.is_paused() && generations(app) == [big(target), big(target)]
        });
        let [first, second] = [right, left].map(|id| {
            app.apply(TabAction::Show(id));
            cells_of(&mut app)
        });
        let wanted = first.difference(&second).population();
        assert_eq!(wanted == 0, is_equal);
        wait(&mut app, |app| match &app.tabs.pair().unwrap().differences {
            Differences::Marked { count, picture } => *count == wanted && picture.histogram()[255] == wanted,
            other => *other == Differences::None && is_equal,
        });
    }
    app.apply(ViewAction::Pan([40.0, 0.0]));
    assert_eq!(app.tabs.open[&right].viewport.camera.centre(), app.camera().centre());
    finish(&mut app, FileAction::NewBoard(Box::new(recipe(GLIDER))));
    wait(&mut app, |app| app.tabs.pair().is_none());
}

#[test]
fn a_tab_has_its_own_view_back_after_it_has_been_beside_another() {
    let mut app = opened_plainly(recipe(GLIDER));
    let (first, camera) = (app.tabs.current_id(), app.camera().clone());
    new_tab(&mut app, "900o!");
    (0..2).for_each(|_| finish(&mut app, TabAction::ToggleCompare));
    app.apply(TabAction::Show(first));
    assert_eq!((app.camera().centre(), app.camera().cell_pixels()), (camera.centre(), camera.cell_pixels()));
}

#[test]
fn a_copy_is_unsaved_unless_a_command_makes_it() {
    for (recipe, is_unsaved) in [(recipe(GLIDER), true), (crate::document::tests::soup(), false)] {
        let mut app = opened_plainly(recipe);
        finish(&mut app, TabAction::Duplicate);
        cells_of(&mut app);
        assert_eq!(
            (app.document().unsaved().is_some(), app.document().command().is_none()),
            (is_unsaved, is_unsaved)
        );
    }
}

#[test]
fn a_partner_that_cannot_keep_up_is_told_of_and_can_be_left() {
    let cells = Soup::of_states(Rect::new(-40, -40, 80, 80), 2, 2);
    let mut app = opened_plainly(board_of(&cells, "B2/S:T80,80"));
    finish(&mut app, TabAction::ToggleCompare);
    finish(&mut app, EditAction::SetRule(rule("B/S")));
    app.apply(PlayAction::GoTo(big(1 << 60)));
    wait(&mut app, |app| app.is_held_up() && app.generation() == 1 << 60);
    app.apply(PlayAction::Cancel);
    step(&mut app, 1);
    app.apply(TabAction::Cycle { is_forward: true });
    assert!(!cells_of(&mut app).is_empty() && app.tabs.pair().is_none());
}

#[test]
fn a_tab_out_of_sight_leaves_a_full_gpu_and_comes_back_with_its_cells() {
    let (gpu, hardware) = own_device();
    let mut app = opened_on(Setup::new(hardware, EngineChoice::GPU), recipe(GLIDER));
    let first = app.tabs.current_id();
    let on_gpu = |app: &App, id| app.tabs.open[&id].view.as_ref().unwrap().engine.factory.gpu().is_some();
    step(&mut app, 3);
    let cells = cells_of(&mut app);
    let second = new_tab(&mut app, GLIDER);
    assert!(on_gpu(&app, first));
    gpu.faults().run_out_of_memory_at(1 << 20);
    let third = new_tab(&mut app, "x = 1, y = 1, rule = B3/S23:T4096,4096\no!");
    assert_eq!([first, second, third].map(|id| on_gpu(&app, id)), [false, true, true]);
    app.apply(TabAction::Show(first));
    wait(&mut app, |app| on_gpu(app, first));
    assert_eq!(cells_of(&mut app), cells);
}

#[test]
fn copies_are_numbered() {
    let mut app = opened_plainly(recipe(GLIDER));
    let original = app.view().unwrap().name.clone();
    for start in ["Copy of", "Copy 2 of", "Copy 3 of"] {
        finish(&mut app, TabAction::Duplicate);
        wait(&mut app, |app| app.view().is_some_and(|view| view.name == format!("{start} {original}")));
    }
    assert_eq!(app.tabs.all().len(), 4);
}
