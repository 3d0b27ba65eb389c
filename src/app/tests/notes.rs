//! Names, comments and labels: edited, undone, saved, exported and honoured.

use super::*;

fn label(app: &mut App, cell: Cell, text: &str) {
    app.apply(EditAction::SetTool(Tool::Label));
    stroke(app, cell, cell);
    finish(app, NotesAction::SetLabel(text.into()));
}

fn labels(app: &App) -> Vec<(Point, &str)> {
    app.document().aids.labels.iter().map(|label| (label.cell.clone(), label.text.as_str())).collect()
}

fn rename(app: &mut App, name: &str) {
    let notes = app.document().timeline().notes.rewritten(name, "Nobody", "One\nTwo").unwrap();
    finish(app, NotesAction::Set(notes.into()));
}

#[test]
fn notes_are_unsaved_work_that_undo_takes_back_and_the_timeline_keeps() {
    let mut app = opened_plainly(recipe(GLIDER));
    step(&mut app, 5);
    rename(&mut app, "Flyer");
    label(&mut app, (3, 3), "here");
    finish(&mut app, PlayAction::Travel { to: Destination::Start, held: false });
    assert_eq!((app.title().as_str(), labels(&app).len(), app.generation()), ("*test.rle - Cellarium", 1, 0));
    assert!(saved(&mut app).contains("#N Flyer\n#O Nobody\n#C One\n#C Two\n#C [[ LABEL 4 4 "));
    assert_eq!(app.document().timeline().unsaved, None);
    (0..2).for_each(|_| undo(&mut app));
    assert_eq!((labels(&app).len(), app.generation()), (0, 5));
    assert!(app.document().timeline().unsaved.is_some());
    undo(&mut app);
    assert_eq!(app.document().timeline().notes.name(), Some("Glider"));
}

#[test]
fn a_label_stays_on_its_cell_through_every_format_that_has_comments() {
    let folder = tempfile::tempdir().unwrap();
    let text = "#CXRLE Pos=-20,7\n#C [[ LABEL 9 1 4 \"old\" ]]\nx = 9, y = 9, rule = B3/S23\n2$4bo$5bo$3b3o!";
    let mut app = opened_plainly(recipe(text));
    assert_eq!(labels(&app), [((-11, 8).into(), "old")]);
    label(&mut app, (-16, 14), "new #1");
    step(&mut app, 8);
    finish(&mut app, EditAction::Regrid(Rule::LIFE, crate::life::Grid::Unbounded));
    let seen_from_life = |app: &mut App| {
        let life = cells_of(app).bounds().unwrap();
        let corner = (life.left, life.top).into();
        labels(app)
            .into_iter()
            .map(|(cell, text)| (cell.seen_from(&corner).unwrap(), text.to_owned()))
            .collect::<Vec<_>>()
    };
    let wanted = [((4, -3), "old".to_owned()), ((-1, 3), "new #1".to_owned())];
    assert_eq!(seen_from_life(&mut app), wanted);
    for ending in ["rle", "mc", "cellarium", "cells"] {
        let path = folder.path().join("a").with_extension(ending);
        finish(&mut app, FileAction::UseFile(FilePurpose::Save, path.clone()));
        let source = Source::open(&path, None, &Default::default()).unwrap();
        assert_eq!(seen_from_life(&mut opened_plainly(Recipe::of(source))), wanted, "{ending}");
    }
    label(&mut app, (-11, 8), " ");
    label(&mut app, (-16, 14), "newer");
    assert_eq!(labels(&app), [((-16, 14).into(), "newer")]);
}

#[test]
fn a_label_alone_is_worth_an_autosave() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = opened_plainly(recipe(GLIDER));
    app.autosave_in(folder.path().into());
    label(&mut app, (4, -2), "kept");
    drop(app);
    let mut app = opened_plainly(recipe("o!"));
    app.autosave_in(folder.path().into());
    finish(&mut app, FileAction::Recover);
    assert_eq!(labels(&app), [((4, -2).into(), "kept")]);
}

#[test]
fn a_label_at_an_earlier_generation_goes_into_the_later_autosave() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = opened_plainly(recipe(GLIDER));
    app.autosave_in(folder.path().into());
    step(&mut app, 9);
    stroke(&mut app, (6, 6), (6, 6));
    let cells = cells_of(&mut app);
    wait(&mut app, |_| fs::read_dir(&folder).unwrap().count() == 2);
    finish(&mut app, PlayAction::Travel { to: Destination::Start, held: false });
    label(&mut app, (4, -2), "kept");
    drop(app);
    let mut app = opened_plainly(recipe("o!"));
    app.autosave_in(folder.path().into());
    finish(&mut app, FileAction::Recover);
    assert_eq!((cells_of(&mut app), app.generation(), labels(&app).len()), (cells, 9, 1));
}

#[test]
fn a_label_stays_on_its_cell_when_others_are_dropped_or_the_pattern_is_centred() {
    let text =
        "#CXRLE Pos=50,50\n#C [[ LABEL 4 2 4 \"a\" ]]\nx = 6, y = 4, rule = LifeHistory\nB2$4.2A$4.2A!";
    for rule in ["Life", "Life:T20,20"] {
        let mut app = opened_plainly(Recipe { rule: Some(Rule::resolve(rule).unwrap()), ..recipe(text) });
        let block = cells_of(&mut app).bounds().unwrap();
        assert_eq!((labels(&app), block.width()), (vec![((block.left, block.top).into(), "a")], 2), "{rule}");
    }
}

#[test]
fn notes_that_are_being_typed_are_not_left_for_another_tab_or_a_quit() {
    let mut app = opened_plainly(recipe(GLIDER));
    app.apply(WindowAction::Ask(Some(Dialog::Notes)));
    for action in [Action::from(TabAction::New), TabAction::Close(None).into(), FileAction::Quit.into()] {
        app.apply(action);
        assert!(app.prompts.dialog == Some(Dialog::Notes) && app.take_ending().is_none());
    }
}

#[test]
fn a_label_is_in_an_export_where_it_is_on_the_board() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = opened_plainly(recipe(GLIDER));
    let picture = |app: &mut App| {
        let path = folder.path().join("a.png");
        finish(app, FileAction::UseFile(FilePurpose::Record(Export::picture(Scope::Board)), path.clone()));
        let mut reader =
            png::Decoder::new(std::io::Cursor::new(fs::read(path).unwrap())).read_info().unwrap();
        let mut pixels = vec![0; 3 * 512 * 512];
        reader.next_frame(&mut pixels).unwrap();
        pixels
    };
    let plain = picture(&mut app);
    label(&mut app, (5, -6), "Label");
    let labelled = picture(&mut app);
    let bright = (0..512 * 512).filter(|&at| labelled[3 * at] > plain[3 * at].saturating_add(60));
    let text = bright.map(|at| (at as i64 % 512, at as i64 / 512)).collect::<Pattern>();
    let middle = Rect::of_cell((21 * 16 + 8, 10 * 16 + 8));
    assert!(
        text.population() > 40
            && text.bounds().is_some_and(|text| text.encloses(middle) && middle.grown(20).encloses(text))
    );
}

#[test]
fn a_picture_of_a_plane_and_a_fit_have_room_for_the_labels_near_its_life() {
    let mut app = opened_plainly(recipe(
        "#C [[ LABEL 1 -9 4 \"A long label\" LABEL 9000 0 4 \"Far\" ]]\nx = 3, y = 3\nbo$2bo$3o!",
    ));
    let folder = tempfile::tempdir().unwrap();
    let export = Export::picture(Scope::Board);
    finish(&mut app, FileAction::UseFile(FilePurpose::Record(export), folder.path().join("a.png")));
    let file = std::io::Cursor::new(fs::read(folder.path().join("a.png")).unwrap());
    let size = <[u32; 2]>::from(png::Decoder::new(file).read_info().unwrap().info().size());
    assert_eq!((size, app.size_of(export)), ([7 * 16, 13 * 16], Ok(size)));
    app.apply(ViewAction::FitLife);
    assert!(app.camera().visible().contains(&(1, -9).into()) && app.camera().cell_points() > 20.0);
}

#[test]
fn a_file_chooses_its_view_step_and_theme_but_not_the_settings() {
    let mut app = opened_plainly(recipe(
        "#C [[ X 10 Y -4 ZOOM 5 STEP 12 GPS 10 THEME Book ]]\nx = 3, y = 3\nbo$2bo$3o!",
    ));
    let controls = app.document().controls;
    assert_eq!((app.camera().centre(), app.camera().cell_points().round()), (&(11, -3).into(), 5.0));
    assert_eq!((controls.step.generations(), controls.speed.to_string()), (big(12), "10 gen/s".into()));
    assert_eq!((app.look().theme.name, app.settings.look.theme.name), ("Paper", "Night"));
    finish(&mut app, FileAction::NewBoard(Box::new(recipe(GLIDER))));
    assert_eq!(app.look().theme.name, "Night");
}
