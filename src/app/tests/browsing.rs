//! Folders of patterns, the user's own among them.

use super::*;

fn listed(app: &mut App) -> Vec<String> {
    wait(app, |app| !app.browser.is_listing());
    (0..app.browser.counts().0)
        .map(|place| app.browser.file(place).unwrap().name.replace('\\', "/"))
        .collect()
}

#[test]
fn a_selection_is_kept_under_any_name_without_replacing_another_and_is_stamped_from_there() {
    let folder = tempfile::tempdir().unwrap();
    let own = folder.path().join("new/patterns");
    let mut app = opened_plainly(recipe(GLIDER));
    app.places.own = Some(own.clone());
    app.apply(BrowseAction::Folder(own.clone()));
    select(&mut app, Rect::new(-1, 1, 3, 1));
    for name in ["../Größe: 3", "../Größe: 3"] {
        finish(&mut app, BrowseAction::Keep(name.into()));
    }
    assert_eq!(listed(&mut app), ["-Größe- 3 2.rle", "-Größe- 3.rle"]);
    assert!(fs::read_to_string(own.join("-Größe- 3.rle")).unwrap().contains("#N ../Größe: 3\nx = 3, y = 1"));
    finish(&mut app, TabAction::New);
    let worked_on = app.tabs.current_id();
    finish(&mut app, BrowseAction::Show(0));
    finish(&mut app, BrowseAction::Stamp(1));
    app.apply(PointerAction::Hover((8, 8).into()));
    app.apply(EditAction::Land);
    assert_eq!((cells_of(&mut app).population(), app.tabs.current_id()), (3, worked_on));
}

#[test]
fn a_file_that_has_been_edited_keeps_its_tab_when_the_next_is_shown() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["b.RLE", "sub/a.cells", "a.rle", ".git/c.rle", "script.lua"] {
        fs::create_dir_all(folder.path().join(name).parent().unwrap()).unwrap();
        fs::write(folder.path().join(name), GLIDER).unwrap();
    }
    let mut app = opened_plainly(recipe("o!"));
    app.apply(FileAction::UseFile(FilePurpose::Open, folder.path().into()));
    assert_eq!(listed(&mut app), ["a.rle", "b.RLE", "sub/a.cells"]);
    finish(&mut app, BrowseAction::Flip(1));
    stroke(&mut app, (5, 5), (5, 5));
    finish(&mut app, FileAction::UseFile(FilePurpose::Save, folder.path().join("0.rle")));
    assert_eq!((listed(&mut app).len(), app.browser.chosen), (4, Some(1)));
    stroke(&mut app, (6, 6), (6, 6));
    [1, 1, 1].into_iter().for_each(|by| app.apply(BrowseAction::Flip(by)));
    wait(&mut app, |app| app.title() == "a.cells - Cellarium");
    assert_eq!((app.tabs.all().len(), app.settings.recent.len()), (3, 1));
    app.apply(BrowseAction::Search("A. sub".into()));
    assert_eq!((listed(&mut app), app.browser.chosen), (vec!["sub/a.cells".into()], Some(0)));
    app.apply(BrowseAction::Folder(folder.path().join("absent")));
    assert!(listed(&mut app).is_empty() && app.browser.trouble().unwrap().contains("absent"));
}

#[test]
fn the_latest_golly_in_a_folder_is_found() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["golly-4.3-gtk/Patterns", "golly-5.0-gtk/Patterns", "golly-6/Help", "other/Patterns"] {
        fs::create_dir_all(folder.path().join(name)).unwrap();
    }
    assert_eq!(
        crate::app::places::golly_in(folder.path()),
        Some(folder.path().join("golly-5.0-gtk/Patterns"))
    );
}

#[test]
fn a_small_picture_tells_crowded_parts_from_thin_ones() {
    use crate::engine::{Raster, View};
    let full = cells_at(&format!("{}!", "16o$".repeat(16)), (0, 0));
    let cells = joined([full, cells_at("16o$16o!", (16, 0)), cells_at("o!", (63, 15))]).into();
    let shades =
        |level| Raster::shaded(&cells, View { region: Rect::new(0, 0, 64, 16).into(), level }).shades;
    assert_eq!(shades(4), [232, 64, 0, 43]);
    assert_eq!(shades(0).iter().filter(|&&shade| shade == 255).count(), 256 + 32 + 1);
}
