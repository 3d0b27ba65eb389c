//! The question before a board goes, autosaves, and saves that do not come off.

use super::*;
use crate::document::{Destination, Recipe};
use crate::engine::EngineChoice;
use std::path::Path;

fn edited() -> App {
    let mut app = opened(recipe(GLIDER));
    stroke(&mut app, (5, 5), (7, 5));
    app
}

fn is_asked(app: &mut App, action: impl Into<Action>) -> bool {
    // A job is answered after all that was sent before it.
    finish(app, Action::Engine(EngineAction::Choose(EngineChoice::GPU)));
    app.apply(action);
    app.document().question().is_some()
}

fn autosaves(folder: &Path) -> usize {
    let files = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    files.filter(|file| file.extension().is_some_and(|ending| ending == "cellarium")).count()
}

#[test]
fn whatever_would_drop_unsaved_edits_asks_first() {
    let mut app = edited();
    app.apply(FileAction::Quit);
    assert!(app.document().question().is_some() && app.take_ending().is_none(), "the stroke is on its way");
    for action in [
        Action::File(FileAction::Quit),
        Action::File(FileAction::NewBoard(Box::default())),
        Action::Tab(TabAction::Close(None)),
    ] {
        assert!(is_asked(&mut app, action));
        finish(&mut app, Action::File(FileAction::Answer(Answer::Cancel)));
        assert!(app.title() == "*test.rle - Cellarium" && app.take_ending().is_none());
    }
    finish(&mut app, Action::Edit(EditAction::Regrid(crate::life::Rule::LIFE, crate::life::Grid::Unbounded)));
    assert!(is_asked(&mut app, FileAction::NewBoard(Box::new(recipe("o!")))));
    finish(&mut app, Action::File(FileAction::Answer(Answer::Discard)));
    assert_eq!(app.title(), "test.rle - Cellarium");
}

#[test]
fn an_untouched_board_and_an_undone_or_saved_edit_need_no_question() {
    let mut app = opened(Recipe { size: Some(Size::square(300)), ..Recipe::default() });
    wait(&mut app, |app| app.generation() > 3);
    assert!(!is_asked(&mut app, Action::File(FileAction::NewBoard(Box::new(recipe(GLIDER))))));
    wait(&mut app, |app| !app.document().is_busy());
    stroke(&mut app, (5, 5), (7, 5));
    finish(&mut app, Action::Play(PlayAction::Travel { to: Destination::Undo, held: false }));
    assert_eq!(app.document().timeline().unsaved, None);
    finish(&mut app, Action::Play(PlayAction::Travel { to: Destination::Redo, held: false }));
    saved(&mut app);
    assert_eq!(app.document().timeline().unsaved, None);
    finish(&mut app, Action::Play(PlayAction::Travel { to: Destination::Undo, held: false }));
    assert!(is_asked(&mut app, Action::File(FileAction::Quit)));
}

#[test]
fn the_answer_save_goes_on_only_if_all_of_the_board_is_in_the_file() {
    let folder = tempfile::tempdir().unwrap();
    for (name, ends) in [("a.cells", false), ("absent/a.rle", false), ("a.cellarium", true)] {
        let mut app = edited();
        assert!(is_asked(&mut app, Action::File(FileAction::Quit)));
        app.apply(FileAction::Answer(Answer::Save));
        assert_eq!(app.take_requests(), [WindowRequest::ChooseFile(FilePurpose::Save)]);
        finish(&mut app, Action::File(FileAction::UseFile(FilePurpose::Save, folder.path().join(name))));
        let is_saved = app.document().timeline().unsaved.is_none();
        assert_eq!((app.take_ending().is_some(), is_saved), (ends, ends), "{name}");
    }
}

#[test]
fn a_cancelled_save_leaves_the_old_file_and_says_so() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a.cellarium");
    let mut app = opened(recipe("bo$2bo$3o!"));
    fs::write(&file, "old").unwrap();
    // The save waits behind a job that would take hours.
    app.apply(PlayAction::Travel { to: Destination::Generation(big(1 << 40)), held: false });
    app.apply(FileAction::UseFile(FilePurpose::Save, file.clone()));
    app.document().tasks.iter().rev().for_each(|task| task.job.cancel());
    told(&mut app, "a.cellarium was not saved");
    assert_eq!((fs::read(file).unwrap(), fs::read_dir(&folder).unwrap().count()), (b"old".into(), 1));
}

#[test]
fn an_autosave_is_offered_only_once_its_window_is_released_and_to_one_window_at_a_time() {
    let folder = tempfile::tempdir().unwrap();
    let start = || {
        let mut app = opened(recipe("o!"));
        app.autosave_in(folder.path().into());
        app
    };
    let (mut first, mut twin) = (edited(), edited());
    first.autosave_in(folder.path().into());
    wait(&mut first, |_| autosaves(folder.path()) == 1);
    assert!(start().orphans.is_empty());
    [&mut first, &mut twin].into_iter().for_each(|app| step(app, 3));
    drop(first);

    let mut second = start();
    assert_eq!((second.orphans[0].name.as_str(), start().orphans.len()), ("test.rle", 0));
    second.apply(FileAction::PassOverOrphans { discards: false });
    let mut third = start();
    finish(&mut third, Action::File(FileAction::Recover));
    finish(&mut third, Action::Play(PlayAction::Travel { to: Destination::Undo, held: false }));
    assert!(is_asked(&mut third, Action::File(FileAction::Quit)) && autosaves(folder.path()) == 1);
    assert_eq!(saved(&mut third), saved(&mut twin));
    assert!(third.take_ending().is_some());
    drop(third);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn a_damaged_autosave_is_kept_until_it_is_deleted_and_a_failing_one_is_told() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a.cellarium");
    let mut app = opened(recipe(GLIDER));
    fs::write(&file, b"\x89CELLARIUM\r\n").unwrap();
    app.autosave_in(folder.path().into());
    finish(&mut app, Action::File(FileAction::Recover));
    told(&mut app, "cut short");
    app.autosave_in(folder.path().into());
    assert_eq!(app.orphans.len(), 1);
    app.apply(FileAction::PassOverOrphans { discards: true });
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);

    fs::write(&file, "in the way").unwrap();
    app.autosave_in(file);
    stroke(&mut app, (5, 5), (7, 5));
    told(&mut app, "autosave has failed");
    assert!(app.close().unwrap_err().to_string().contains("the last autosave has failed"));
}

#[test]
fn to_cancel_some_work_is_to_cancel_what_waits_behind_it() {
    let mut app = opened(recipe("bo$2bo$3o!"));
    app.apply(EditAction::SelectAll);
    wait(&mut app, |app| app.editor().selection.is_some());
    app.apply(PlayAction::Travel { to: Destination::Generation(big(1 << 40)), held: false });
    app.apply(EditAction::Invert);
    finish(&mut app, PlayAction::Cancel);
    assert_eq!(saved(&mut app).lines().nth(1), Some("x = 3, y = 3, rule = B3/S23"));
    wait(&mut app, |app| app.population() == Some(5));
}
