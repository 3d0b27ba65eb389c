//! What users stored with release 0.1.0 opens whole.
//!
//! The files in `tests/data/0.1.0` were written by that release's program, and may never be made again. The
//! expected text is what that program saved the same boards as.

use super::*;
use std::path::{Path, PathBuf};

const COMMENTS: &str = "#N Sample\n#O Nobody\n#C Größe: a comment\n";

fn released(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/0.1.0").join(name)
}

#[test]
fn a_snapshot_opens_with_its_states_grid_generation_and_comments() {
    let mut app = opened(recipe(GLIDER));
    finish(&mut app, FileAction::UseFile(FilePurpose::Open, released("snapshot.cellarium")));
    let cells = "x = 4, y = 5, rule = 345/2/4:K40*,30\nCB$.A.C$BCAB$3A$.2A!\n";
    assert_eq!(saved(&mut app), format!("#CXRLE Pos=-1,0 Gen=3\n{COMMENTS}{cells}"));
}

#[test]
fn a_checkpoint_opens_at_its_generation() {
    let mut app = opened(recipe(GLIDER));
    finish(&mut app, FileAction::UseFile(FilePurpose::Open, released("checkpoint.cellarium")));
    wait(&mut app, |app| app.population() == Some(1270));
    assert_eq!(app.generation(), 20);
    assert_eq!(saved(&mut app), fs::read_to_string(released("checkpoint.rle")).unwrap());
}

#[test]
fn an_autosave_is_offered_by_its_name_and_recovered() {
    // Recovering an autosave takes it over, so the app is given a copy.
    let folder = tempfile::tempdir().unwrap();
    for file in fs::read_dir(released("recovery")).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
    }
    let mut app = opened(recipe(GLIDER));
    app.autosave_in(folder.path().into());
    assert_eq!(app.orphans.iter().map(|orphan| orphan.name.as_str()).collect::<Vec<_>>(), ["sample.rle"]);
    finish(&mut app, FileAction::Recover);
    let cells = "x = 5, y = 4, rule = 345/2/4:K40*,30\n2.CB$CB.AB$ABAC$.2A!\n";
    assert_eq!(saved(&mut app), format!("#CXRLE Pos=-2,-1 Gen=1\n{COMMENTS}{cells}"));
}

#[test]
fn the_settings_are_all_kept() {
    // Settings that cannot be read are moved, so these too are a copy.
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("settings.json");
    fs::copy(released("settings.json"), &file).unwrap();
    let mut expected = Settings {
        shows_map: true,
        window: Some([1280, 800]),
        recent: vec!["/patterns/sample.rle".into()],
        ..Settings::default()
    };
    expected.look.shows_grid = false;
    assert_eq!(Settings::load(&file).unwrap(), expected);
}
