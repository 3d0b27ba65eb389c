//! The question before a board goes, autosaves, and saves that do not come off.

use super::*;
use std::path::Path;

fn edited() -> Workbench {
    let mut workbench = opened(recipe(GLIDER));
    stroke(&mut workbench, (5, 5), (7, 5));
    workbench
}

fn is_asked(workbench: &mut Workbench, action: Action) -> bool {
    // A job is answered after all that was sent before it.
    finish(workbench, Action::ChooseEngine(EngineChoice::Gpu));
    workbench.apply(action);
    workbench.state().question.is_some()
}

fn autosaves(folder: &Path) -> usize {
    let files = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    files.filter(|file| file.extension().is_some_and(|ending| ending == "cellarium")).count()
}

#[test]
fn whatever_would_drop_unsaved_edits_asks_first() {
    let mut workbench = edited();
    workbench.apply(Action::Quit);
    assert!(
        workbench.state().question.is_some() && workbench.take_ending().is_none(),
        "the stroke is on its way"
    );
    for action in [
        Action::Quit,
        Action::NewBoard(Box::default()),
        Action::OpenText("o!".into()),
        Action::UseFile(FilePurpose::Open, "xq4_153".into()),
    ] {
        assert!(is_asked(&mut workbench, action));
        finish(&mut workbench, Action::Answer(Answer::Cancel));
        assert!(workbench.state().title() == "*test.rle - Cellarium" && workbench.take_ending().is_none());
    }
    finish(&mut workbench, Action::Regrid(crate::life::Rule::LIFE, crate::life::Grid::Unbounded));
    assert!(is_asked(&mut workbench, Action::OpenText("o!".into())));
    finish(&mut workbench, Action::Answer(Answer::Discard));
    assert_eq!(workbench.state().title(), "Clipboard - Cellarium");
}

#[test]
fn an_untouched_board_and_an_undone_or_saved_edit_need_no_question() {
    let mut workbench = opened(Recipe { size: Some(Size::square(300)), ..Recipe::default() });
    wait(&mut workbench, |state| state.generation > 3);
    assert!(!is_asked(&mut workbench, Action::NewBoard(Box::new(recipe(GLIDER)))));
    wait(&mut workbench, |state| state.jobs.is_empty());
    stroke(&mut workbench, (5, 5), (7, 5));
    finish(&mut workbench, Action::Travel(Destination::Undo, false));
    assert_eq!(workbench.state().timeline().unsaved, None);
    finish(&mut workbench, Action::Travel(Destination::Redo, false));
    saved(&mut workbench);
    assert_eq!(workbench.state().timeline().unsaved, None);
    finish(&mut workbench, Action::Travel(Destination::Undo, false));
    assert!(is_asked(&mut workbench, Action::Quit));
}

#[test]
fn the_answer_save_goes_on_only_if_all_of_the_board_is_in_the_file() {
    let folder = tempfile::tempdir().unwrap();
    for (name, ends) in [("a.cells", false), ("absent/a.rle", false), ("a.cellarium", true)] {
        let mut workbench = edited();
        assert!(is_asked(&mut workbench, Action::Quit));
        workbench.apply(Action::Answer(Answer::Save));
        assert_eq!(workbench.take_wishes(), [Wish::ChooseFile(FilePurpose::Save)]);
        finish(&mut workbench, Action::UseFile(FilePurpose::Save, folder.path().join(name)));
        let is_saved = workbench.state().timeline().unsaved.is_none();
        assert_eq!((workbench.take_ending().is_some(), is_saved), (ends, ends), "{name}");
    }
}

#[test]
fn a_cancelled_save_leaves_the_old_file_and_says_so() {
    let folder = tempfile::tempdir().unwrap();
    let (file, mut workbench) = (folder.path().join("a.cellarium"), opened(recipe("bo$2bo$3o!")));
    fs::write(&file, "old").unwrap();
    // The save waits behind a job that would take hours.
    workbench.apply(Action::Travel(Destination::Generation(1 << 40), false));
    workbench.apply(Action::UseFile(FilePurpose::Save, file.clone()));
    workbench.state().jobs.iter().rev().for_each(|job| job.watch.cancel());
    told(&mut workbench, "a.cellarium was not saved");
    assert_eq!((fs::read(file).unwrap(), fs::read_dir(&folder).unwrap().count()), (b"old".into(), 1));
}

#[test]
fn an_autosave_is_offered_only_once_its_window_is_gone_and_to_one_window_at_a_time() {
    let folder = tempfile::tempdir().unwrap();
    let start = || {
        let mut workbench = opened(recipe("o!"));
        workbench.autosave_in(folder.path().into());
        workbench
    };
    let (mut first, mut twin) = (edited(), edited());
    first.autosave_in(folder.path().into());
    wait(&mut first, |_| autosaves(folder.path()) == 1);
    assert!(start().state().leftovers.is_empty());
    [&mut first, &mut twin].into_iter().for_each(|workbench| step(workbench, 3));
    drop(first);

    let mut second = start();
    assert_eq!((second.state().leftovers[0].name.as_str(), start().state().leftovers.len()), ("test.rle", 0));
    second.apply(Action::PassOverLeftover { discards: false });
    let mut third = start();
    finish(&mut third, Action::Recover);
    finish(&mut third, Action::Travel(Destination::Undo, false));
    assert!(is_asked(&mut third, Action::Quit) && autosaves(folder.path()) == 1);
    assert_eq!(saved(&mut third), saved(&mut twin));
    assert!(third.take_ending().is_some());
    drop(third);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn a_damaged_autosave_is_kept_until_it_is_deleted_and_a_failing_one_is_told() {
    let folder = tempfile::tempdir().unwrap();
    let (file, mut workbench) = (folder.path().join("a.cellarium"), opened(recipe(GLIDER)));
    fs::write(&file, b"\x89CELLARIUM\r\n").unwrap();
    workbench.autosave_in(folder.path().into());
    finish(&mut workbench, Action::Recover);
    told(&mut workbench, "cut short");
    workbench.autosave_in(folder.path().into());
    assert_eq!(workbench.state().leftovers.len(), 1);
    workbench.apply(Action::PassOverLeftover { discards: true });
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);

    fs::write(&file, "in the way").unwrap();
    workbench.autosave_in(file);
    stroke(&mut workbench, (5, 5), (7, 5));
    told(&mut workbench, "autosave has failed");
    assert!(workbench.close().unwrap_err().to_string().contains("the last autosave has failed"));
}
