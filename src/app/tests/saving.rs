//! Saves that would lose something, the board's own file, and files whose rule is not ours.

use super::*;
use crate::base::Progress;
use crate::document::{Destination, SaveRequest, Source};
use crate::life::{Grid, Rect, Rule};
use std::path::Path;

fn open(app: &mut App, path: &Path) {
    finish(app, Action::File(FileAction::UseFile(FilePurpose::Open, path.to_owned())));
}

#[track_caller]
fn asked(app: &App, why: &str) -> FileRequest {
    let query = app.prompts.query.clone().expect(why);
    assert!(query.why.contains(why), "{}", query.why);
    query.request
}

#[track_caller]
fn insist(app: &mut App, why: &str) {
    let FileRequest::Save(save) = asked(app, why) else { panic!("it is not about a save") };
    finish(
        app,
        Action::File(FileAction::Retry(Some(FileRequest::Save(SaveRequest { is_lossy: true, ..save })))),
    );
}

#[test]
fn save_goes_to_the_file_that_the_board_came_from_or_went_to() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = opened(recipe(GLIDER));
    let app = &mut app;
    let at = |name: &str| folder.path().join(name);
    let generation_in = |name: &str| {
        Source::open(&at(name), None, &Progress::default()).unwrap().file.generation.to_f64().value()
    };
    app.apply(FileAction::Save);
    assert_eq!(app.take_requests(), [WindowRequest::ChooseFile(FilePurpose::Save)]);
    finish(app, Action::File(FileAction::UseFile(FilePurpose::Save, at("first"))));
    assert_eq!(app.title(), "first.rle - Cellarium");
    step(app, 1);
    finish(app, Action::File(FileAction::Save));

    fs::write(at("second.rle"), GLIDER).unwrap();
    let second = Source::open(&at("second.rle"), None, &Progress::default()).unwrap();
    finish(app, FileAction::NewBoard(Box::new(Recipe::of(second))));
    step(app, 2);
    finish(app, Action::Edit(EditAction::Regrid(crate::life::Rule::LIFE, Grid::Unbounded)));
    finish(app, Action::File(FileAction::Save));
    assert_eq!((generation_in("first.rle"), generation_in("second.rle")), (1.0, 2.0));

    while app.title() != "first.rle - Cellarium" {
        assert!(app.document().timeline().can_undo);
        finish(app, Action::Play(PlayAction::Travel { to: Destination::Undo, held: false }));
    }
    step(app, 2);
    finish(app, Action::File(FileAction::Save));
    assert_eq!((generation_in("first.rle"), generation_in("second.rle")), (3.0, 2.0));
    assert_eq!(app.take_requests(), []);
    finish(app, Action::File(FileAction::UseFile(FilePurpose::Save, at("third"))));
    assert_eq!(app.document().messages.0.len(), 1);
}

#[test]
fn a_save_that_would_destroy_something_asks_first() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = opened(recipe(GLIDER));
    let app = &mut app;
    let path = folder.path().join("two.rle");
    let two = GLIDER.repeat(2);
    fs::write(&path, &two).unwrap();
    open(app, &path);
    finish(app, Action::File(FileAction::Save));
    assert_eq!(fs::read_to_string(&path).unwrap(), two);
    insist(app, "would destroy a second pattern");
    finish(app, Action::File(FileAction::Save));
    assert!(app.prompts.query.is_none() && fs::read_to_string(&path).unwrap().matches("x =").count() == 1);

    fs::write(&path, "changed elsewhere").unwrap();
    finish(app, Action::File(FileAction::Save));
    asked(app, "something else has written to it");
    app.apply(FileAction::Retry(None));
    assert_eq!(fs::read_to_string(&path).unwrap(), "changed elsewhere");

    let cells = folder.path().join("a.cells");
    finish(app, Action::File(FileAction::UseFile(FilePurpose::Save, cells.clone())));
    assert!(!cells.exists());
    insist(app, "cannot hold the grid (torus)");
    assert!(cells.exists());
}

#[test]
fn one_question_names_every_loss() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = opened(recipe(GLIDER));
    let app = &mut app;
    let path = folder.path().join("a.cells");
    fs::write(&path, "My board\n\n.O\n..O\nOOO").unwrap();
    open(app, &path);
    finish(
        app,
        Action::Edit(EditAction::Regrid(
            crate::life::Rule::LIFE,
            Rule::resolve("/:T9").unwrap().grid.unwrap(),
        )),
    );
    fs::write(&path, "changed elsewhere").unwrap();
    finish(app, Action::File(FileAction::Save));
    for why in ["something else has written", "destroy text around the pattern", "cannot hold the grid"] {
        asked(app, why);
    }
}

#[test]
fn a_selection_that_replaces_the_file_leaves_the_board_unsaved() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = opened(recipe(GLIDER));
    let app = &mut app;
    let path = folder.path().join("a.rle");
    fs::write(&path, GLIDER).unwrap();
    open(app, &path);
    let save = SaveRequest {
        path,
        area: Some(Rect::new(0, 0, 1, 1).into()),
        notes: None,
        is_lossy: false,
        is_picked: true,
    };
    finish(app, Action::File(FileAction::Retry(Some(FileRequest::Save(save)))));
    assert_eq!(app.title(), "*a.rle - Cellarium");
}

#[test]
fn a_paste_whose_rule_is_not_ours_gets_a_warning() {
    let mut app = opened(recipe(GLIDER));
    finish(&mut app, Action::Edit(EditAction::PasteText("x = 3, y = 1, rule = Mine\n3o!".into())));
    let notices = &app.document().messages.0;
    assert!(
        notices.iter().any(|notice| notice.is_error() && notice.to_string().contains("Mine")),
        "{notices:?}"
    );
}

#[test]
fn a_file_whose_rule_is_not_ours_is_asked_about_and_its_warning_outlasts_run() {
    let mut app = opened(recipe(GLIDER));
    finish(&mut app, Action::File(FileAction::OpenText("x = 4, y = 1, rule = NoSuchRule\n3AF!".into())));
    let FileRequest::Open(mut request) = asked(&app, "NoSuchRule.rule") else {
        panic!("it is not about opening")
    };
    assert_eq!(app.title(), "test.rle - Cellarium");
    request.recipe.rule = Rule::resolve("LifeSuper").ok();
    finish(&mut app, Action::File(FileAction::Retry(Some(FileRequest::Open(request)))));
    app.apply(PlayAction::ToggleRun);
    let notices = &app.document().messages.0;
    assert!(notices.len() == 1 && notices[0].to_string().contains("will not evolve"), "{notices:?}");
}

#[test]
fn a_save_that_waits_behind_another_board_leaves_the_first_boards_file_alone() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a.rle");
    fs::write(&file, GLIDER).unwrap();
    let mut app = opened(recipe("o!"));
    finish(&mut app, FileAction::UseFile(FilePurpose::Open, file.clone()));
    // The window does not poll between these, so it still shows the first board.
    app.apply(FileAction::NewBoard(Box::new(recipe("3o!"))));
    app.apply(FileAction::Save);
    told(&mut app, "a.rle was not saved");
    assert_eq!(fs::read_to_string(file).unwrap(), GLIDER);
}
