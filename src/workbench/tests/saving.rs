//! Saves that would lose something, the board's own file, and files whose rule is not ours.

use super::*;
use crate::engine::Watch;
use crate::formats::PatternFile;
use crate::life::{Grid, Pattern, Rect, parse_rule};
use crate::testing::{any_rule, seeded};
use proptest::prelude::*;
use std::path::Path;

const ENDINGS: [&str; 8] = ["rle", "mc", "cellarium", "cells", "lif", "json", "png", "cells.gz"];
const GRIDS: [&str; 10] =
    ["", "", ":P41,38", ":T40,40", ":T40+3,39", ":K40*+1,44", ":C44,40", ":S43", ":T0,40", ":P40,0"];

fn board_of(recipe: Recipe) -> Board {
    let setup = Setup::new(Hardware::default(), EngineChoice::Cpu);
    Board::new(setup, recipe.plan(Room::HEADLESS).unwrap(), 0.0, &Watch::default()).unwrap()
}

/// The rule and the cells, now and three generations on. On the plane, only their shape matters.
fn course(board: &mut Board) -> (String, [Pattern; 2]) {
    let world = board.world();
    let cells = [0, 3].map(|generations| {
        board.run(generations, &Watch::default()).unwrap();
        let cells = board.engine().read(&[world.area]).unwrap();
        if world.grid == Grid::Unbounded { cells.at_origin() } else { cells }
    });
    (world.rule_string(), cells)
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_save_is_refused_before_stepping_or_opens_as_the_same_board(
        rule in prop_oneof![1 => Just(crate::life::Rule::LIFE), 3 => any_rule()],
        grid in proptest::sample::select(&GRIDS),
        (width, height, seed) in (1..36i64, 1..36i64, any::<u64>()),
        density in prop_oneof![Just(0.0), Just(0.9), Just(1.0), 0.0..1.0],
        generations in 0..4u64,
    ) {
        let (folder, watch) = (tempfile::tempdir().unwrap(), Watch::default());
        let cells = Soup::new(density, seed).unwrap().pattern(Rect::new(-17, -18, width, height));
        let file = PatternFile { cells, position: Some((0, 0)), ..PatternFile::default() };
        let recipe = Recipe {
            rule: parse_rule(&format!("{rule}{grid}")).ok(),
            ..Recipe::of(Source { name: "test".into(), file, home: None })
        };
        let (plan, mut board) = (recipe.clone().plan(Room::HEADLESS).unwrap(), board_of(recipe));
        board.run(generations, &watch).unwrap();
        let mut written = Vec::new();
        for ending in ENDINGS {
            let path = folder.path().join(format!("a.{ending}"));
            let save = Save::to(&path, None, false);
            match (save.check_ahead(&plan, generations), board.save(save, &watch)) {
                (Ok(()), Ok(_)) => written.push(path),
                (Err(Error::Lossy { .. }), Err(Error::Lossy { .. })) => {
                    prop_assert!(!path.exists() && !["rle", "mc", "cellarium", "png"].contains(&ending), "{}", ending);
                    prop_assert!(!board.save(Save::to(&path, None, true), &watch).unwrap() && path.exists());
                }
                outcomes => prop_assert!(false, "{}: {:?}", ending, outcomes),
            }
        }
        let wanted = course(&mut board);
        for path in written {
            let mut again = board_of(Recipe::of(Source::open(&path, None, &watch).unwrap()));
            prop_assert!(course(&mut again) == wanted, "{:?}", path);
        }
    }
}

fn open(workbench: &mut Workbench, path: &Path) {
    finish(workbench, Action::UseFile(FilePurpose::Open, path.to_owned()));
}

#[track_caller]
fn asked(workbench: &Workbench, why: &str) -> FileRequest {
    let query = workbench.state().query.clone().expect(why);
    assert!(query.why.contains(why), "{}", query.why);
    query.request
}

#[track_caller]
fn insist(workbench: &mut Workbench, why: &str) {
    let FileRequest::Save(save) = asked(workbench, why) else { panic!("it is not about a save") };
    finish(workbench, Action::Retry(Some(FileRequest::Save(SaveRequest { is_lossy: true, ..save }))));
}

#[test]
fn save_goes_to_the_file_that_the_board_came_from_or_went_to() {
    let (folder, mut workbench) = (tempfile::tempdir().unwrap(), opened(recipe(GLIDER)));
    let (workbench, at) = (&mut workbench, |name: &str| folder.path().join(name));
    let generation_in =
        |name: &str| Source::open(&at(name), None, &Watch::default()).unwrap().file.generation;
    workbench.apply(Action::Save);
    assert_eq!(workbench.take_wishes(), [Wish::ChooseFile(FilePurpose::Save)]);
    finish(workbench, Action::UseFile(FilePurpose::Save, at("first")));
    assert_eq!(workbench.state().title(), "first.rle - Cellarium");
    step(workbench, 1);
    finish(workbench, Action::Save);

    fs::write(at("second.rle"), GLIDER).unwrap();
    open(workbench, &at("second.rle"));
    step(workbench, 2);
    finish(workbench, Action::Regrid(crate::life::Rule::LIFE, Grid::Unbounded));
    finish(workbench, Action::Save);
    assert_eq!((generation_in("first.rle"), generation_in("second.rle")), (1, 2));

    while workbench.state().title() != "first.rle - Cellarium" {
        assert!(workbench.state().timeline().can_undo);
        finish(workbench, Action::Travel(Destination::Undo, false));
    }
    step(workbench, 2);
    finish(workbench, Action::Save);
    assert_eq!((generation_in("first.rle"), generation_in("second.rle")), (3, 2));
    assert_eq!(workbench.take_wishes(), []);
    finish(workbench, Action::UseFile(FilePurpose::Save, at("third")));
    assert_eq!(workbench.state().notices.len(), 1);
}

#[test]
fn a_save_that_would_destroy_something_asks_first() {
    let (folder, mut workbench) = (tempfile::tempdir().unwrap(), opened(recipe(GLIDER)));
    let (workbench, path, two) = (&mut workbench, folder.path().join("two.rle"), GLIDER.repeat(2));
    fs::write(&path, &two).unwrap();
    open(workbench, &path);
    finish(workbench, Action::Save);
    assert_eq!(fs::read_to_string(&path).unwrap(), two);
    insist(workbench, "would destroy a second pattern");
    finish(workbench, Action::Save);
    assert!(
        workbench.state().query.is_none() && fs::read_to_string(&path).unwrap().matches("x =").count() == 1
    );

    fs::write(&path, "changed elsewhere").unwrap();
    finish(workbench, Action::Save);
    asked(workbench, "something else has written to it");
    workbench.apply(Action::Retry(None));
    assert_eq!(fs::read_to_string(&path).unwrap(), "changed elsewhere");

    let cells = folder.path().join("a.cells");
    finish(workbench, Action::UseFile(FilePurpose::Save, cells.clone()));
    assert!(!cells.exists());
    insist(workbench, "cannot hold the grid (torus)");
    assert!(cells.exists());
}

#[test]
fn one_question_names_every_loss() {
    let (folder, mut workbench) = (tempfile::tempdir().unwrap(), opened(recipe(GLIDER)));
    let (workbench, path) = (&mut workbench, folder.path().join("a.cells"));
    fs::write(&path, "My board\n\n.O\n..O\nOOO").unwrap();
    open(workbench, &path);
    finish(workbench, Action::Regrid(crate::life::Rule::LIFE, parse_rule("/:T9").unwrap().1.unwrap()));
    fs::write(&path, "changed elsewhere").unwrap();
    finish(workbench, Action::Save);
    for why in ["something else has written", "destroy text around the pattern", "cannot hold the grid"] {
        asked(workbench, why);
    }
}

#[test]
fn a_selection_that_replaces_the_file_leaves_the_board_unsaved() {
    let (folder, mut workbench) = (tempfile::tempdir().unwrap(), opened(recipe(GLIDER)));
    let (workbench, path) = (&mut workbench, folder.path().join("a.rle"));
    fs::write(&path, GLIDER).unwrap();
    open(workbench, &path);
    let save = SaveRequest { path, area: Some(Rect::new(0, 0, 1, 1)), is_lossy: false, is_picked: true };
    finish(workbench, Action::Retry(Some(FileRequest::Save(save))));
    assert_eq!(workbench.state().title(), "*a.rle - Cellarium");
}

#[test]
fn a_paste_whose_rule_is_not_ours_gets_a_warning() {
    let mut workbench = opened(recipe(GLIDER));
    finish(&mut workbench, Action::Edit(EditAction::PasteText("x = 3, y = 1, rule = Mine\n3o!".into())));
    let notices = &workbench.state().notices;
    assert!(notices.iter().any(|notice| notice.is_error && notice.text.contains("Mine")), "{notices:?}");
}

#[test]
fn a_file_whose_rule_is_not_ours_is_asked_about_and_its_warning_outlasts_run() {
    let mut workbench = opened(recipe(GLIDER));
    finish(&mut workbench, Action::OpenText("x = 4, y = 1, rule = B36/S23History\n3AF!".into()));
    let FileRequest::Open(mut request) = asked(&workbench, "walls") else {
        panic!("it is not about opening")
    };
    let nearest = workbench.state().query.clone().unwrap().nearest_rule;
    assert_eq!((workbench.state().title().as_str(), nearest.as_str()), ("test.rle - Cellarium", "B36/S23"));
    request.recipe.rule = parse_rule(&nearest).ok();
    finish(&mut workbench, Action::Retry(Some(FileRequest::Open(request))));
    workbench.apply(Action::ToggleRun);
    let notices = &workbench.state().notices;
    assert!(notices.len() == 1 && notices[0].text.contains("will not evolve"), "{notices:?}");
}
