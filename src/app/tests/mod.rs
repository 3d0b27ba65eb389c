//! The app, driven by the same actions that the panels send.

mod browsing;
mod building;
mod claims;
mod copies;
mod devices;
mod keeping;
mod notes;
mod random;
mod released;
mod saving;
mod tabs;
mod trees;
mod workflows;

use super::*;
use crate::document::tests::{GLIDER, PATIENCE, big, hardware, recipe};
use crate::document::{Destination, Recipe, SaveRequest, Settled, Source, Speed};
use crate::engine::{EngineChoice, EngineKind, Hardware, Setup};
use crate::formats::PatternFile;
use crate::life::{Cell, Paint, Pattern, Point, Rect, Resolved, Rule, Size, Soup};
use dashu_int::UBig;
use std::fs;
use std::sync::Arc;
use std::time::{Duration, Instant};

impl App {
    pub fn generation(&self) -> u128 {
        self.document().generation().try_into().unwrap()
    }

    /// As last counted.
    pub fn population(&self) -> Option<u64> {
        self.document().count().map(|count| (&count.summary.population).try_into().unwrap())
    }
}

pub fn opened(recipe: Recipe) -> App {
    opened_on(Setup::new(hardware(), EngineChoice::GPU), recipe)
}

fn opened_on(setup: Setup, recipe: Recipe) -> App {
    let mut app = App::new(setup, recipe, Settings::default(), Arc::new(|| {}));
    wait(&mut app, |app| !app.document().is_busy() && app.document().count().is_some());
    app
}

#[track_caller]
pub fn wait(app: &mut App, done: impl Fn(&App) -> bool) {
    let start = Instant::now();
    while !done(app) {
        assert!(start.elapsed() < PATIENCE, "still waiting, with notices {:?}", app.document().messages.0);
        std::thread::sleep(Duration::from_millis(1));
        app.poll();
        app.exchange_pictures();
    }
}

pub fn finish(app: &mut App, action: impl Into<Action>) {
    app.apply(action);
    wait(app, |app| !app.document().is_busy());
}

#[track_caller]
fn told(app: &mut App, text: &str) {
    wait(app, |app| app.document().messages.0.iter().any(|notice| notice.to_string().contains(text)));
}

pub fn step(app: &mut App, generations: u128) {
    let end = app.generation() + generations;
    (0..generations).for_each(|_| app.apply(PlayAction::Step { held: false }));
    wait(app, |app| app.generation() == end);
}

pub fn saved(app: &mut App) -> String {
    let folder = tempfile::tempdir().unwrap();
    finish(app, Action::File(FileAction::UseFile(FilePurpose::Save, folder.path().join("board v1.2"))));
    fs::read_to_string(folder.path().join("board v1.2.rle")).unwrap()
}

pub fn stroke(app: &mut App, from: Cell, to: Cell) {
    let camera = app.camera().clone();
    let middle = |cell| camera.pixel_of(&Point::from(cell)).map(|corner| corner + camera.cell_pixels() / 2.0);
    app.apply(PointerAction::PenDown(middle(from)));
    app.apply(PointerAction::PenTo(middle(to)));
    app.apply(PointerAction::Release);
}

/// The board's cells, as its thread has them after all that it has been asked so far.
pub fn cells_of(app: &mut App) -> Pattern {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("cells.cellarium");
    let area = Some(app.document().grid().region());
    let save = SaveRequest { path: path.clone(), area, notes: None, is_lossy: false, is_picked: true };
    finish(app, FileAction::Retry(Some(FileRequest::Save(save))));
    let file = Source::open(&path, None, &Default::default()).unwrap().file;
    file.cells.into_tiles(&Point::ORIGIN, u64::MAX).unwrap()
}

/// Those of some RLE without a header, from a corner on.
pub fn cells_at(text: &str, corner: Cell) -> Pattern {
    let file = Source::read("test", text.as_bytes(), None).unwrap().file;
    file.cells.into_tiles(&Point::ORIGIN, u64::MAX).unwrap().shifted(corner)
}

pub fn joined(parts: impl IntoIterator<Item = Pattern>) -> Pattern {
    parts.into_iter().fold(Pattern::default(), |mut all, part| {
        all.paint(&part, Paint::Set);
        all
    })
}

/// A recipe for these very cells, under a rule with any grid.
pub fn board_of(cells: &Pattern, rule: &str) -> Recipe {
    let Resolved { rule, grid, .. } = Rule::resolve(rule).unwrap();
    let file = PatternFile {
        cells: cells.clone().into(),
        rule: Some(rule),
        grid,
        position: Some(Point::ORIGIN),
        ..Default::default()
    };
    Recipe::of(Source { name: "board".into(), file, own_file: None })
}

/// On the engine that `auto` takes, which is not the GPU's.
pub fn opened_plainly(recipe: Recipe) -> App {
    opened_on(Setup::new(hardware(), EngineChoice::Auto), recipe)
}

pub fn select(app: &mut App, area: Rect) {
    app.document_mut().editor.selection = Some(area.into());
}

pub fn undo(app: &mut App) {
    finish(app, PlayAction::Travel { to: Destination::Undo, held: false });
}

#[test]
fn the_opening_scene_runs_until_paused_and_then_rests() {
    let mut app = opened(Recipe { size: Some(Size::square(600)), ..Recipe::default() });
    assert_eq!(app.title(), "Rose garden - Cellarium");
    app.apply(PlayAction::SetSpeed(Speed::FLAT_OUT));
    wait(&mut app, |app| app.document().playback.is_running() && app.generation() > 100);
    app.apply(PlayAction::ToggleRun);
    let paused = saved(&mut app);
    assert!(paused.lines().next().unwrap().ends_with(&format!("Gen={}", app.generation())));
    assert_eq!(saved(&mut app), paused);
}

#[test]
fn a_stroke_draws_or_erases_by_its_first_cell_and_a_reset_keeps_those_of_the_start() {
    let mut app = opened(recipe("x = 0, y = 0, rule = B3/S23:P20,20\n!"));
    stroke(&mut app, (-3, 2), (3, 2));
    stroke(&mut app, (0, 2), (40, 2));
    let drawn = "#CXRLE Pos=-3,2\nx = 3, y = 1, rule = B3/S23:P20,20\n3o!\n";
    assert_eq!(saved(&mut app), drawn);

    step(&mut app, 3);
    stroke(&mut app, (0, 1), (0, 1));
    assert_eq!(saved(&mut app), "#CXRLE Pos=-2,1 Gen=3\nx = 3, y = 3, rule = B3/S23:P20,20\nobo$o$o!\n");
    finish(&mut app, Action::Play(PlayAction::Travel { to: Destination::Start, held: false }));
    assert_eq!(saved(&mut app), drawn);
}

#[test]
fn drawing_works_while_running() {
    let mut app = opened(recipe("x = 0, y = 0, rule = B/S012345678:T64,64\n!"));
    app.apply(PlayAction::SetSpeed(Speed::FLAT_OUT));
    app.apply(PlayAction::ToggleRun);
    wait(&mut app, |app| app.generation() > 50);
    stroke(&mut app, (-5, -5), (4, 4));
    wait(&mut app, |app| app.population() > Some(0));
    assert_eq!(saved(&mut app).matches('o').count(), 1 + 10, "one in Pos, and ten cells");
    assert!(app.document().playback.is_running());
}

#[test]
fn the_board_stays_when_its_successor_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let damaged = folder.path().join("damaged.rle");
    fs::write(&damaged, "x = 3, y = 1\n2o?!").unwrap();
    let huge = Recipe { size: Some(Size::square(10_000_000)), soup: Soup::new(0.5, 1), ..Recipe::default() };

    let mut app = opened(recipe(GLIDER));
    step(&mut app, 2);
    let before = saved(&mut app);
    for (action, cause) in [
        (Action::File(FileAction::NewBoard(Box::new(huge))), "TiB of memory"),
        (
            Action::File(FileAction::UseFile(FilePurpose::Open, damaged.clone())),
            "damaged.rle: line 2, column 3: unexpected '?'",
        ),
        (
            Action::File(FileAction::UseFile(FilePurpose::Open, folder.path().join("absent.rle"))),
            "absent.rle",
        ),
        (
            Action::File(FileAction::UseFile(FilePurpose::Save, folder.path().join("absent/board.rle"))),
            "cannot save",
        ),
        (Action::File(FileAction::UseFile(FilePurpose::Save, damaged.with_extension(""))), "exists already"),
    ] {
        finish(&mut app, action);
        let notice = app.document().messages.0.last().unwrap();
        assert!(notice.is_error() && notice.to_string().contains(cause), "{notice:?}");
        assert_eq!(saved(&mut app), before);
    }
}

#[test]
fn a_planted_fault_is_shown_on_a_copy() {
    let mut app = opened(recipe(GLIDER));
    step(&mut app, 3);
    let before = saved(&mut app);
    app.apply(ViewAction::Pan([150.0, 0.0]));
    let camera = app.camera().clone();

    app.apply(CheckAction::Verify {
        engine: EngineKind::Gpu,
        generations: 40,
        samples: None,
        plant_fault: true,
    });
    wait(&mut app, |app| app.document().difference().is_some());

    assert_eq!(
        (app.generation(), app.document().difference().unwrap().first.into()),
        (23, camera.centre().clone())
    );
    assert_eq!((app.camera().centre(), app.camera().cell_points()), (camera.centre(), 16.0));

    app.apply(CheckAction::CloseDifference);
    assert_eq!(saved(&mut app), before);
    assert_eq!((app.generation(), app.camera().clone()), (3, camera));
}

#[test]
fn a_check_can_be_cancelled_and_another_started() {
    let mut app = opened(recipe(GLIDER));
    app.apply(CheckAction::Verify {
        engine: EngineKind::Gpu,
        generations: u64::MAX,
        samples: Some(5),
        plant_fault: false,
    });
    wait(
        &mut app,
        |app| matches!(&app.document().checks.verification, Verification::Running(job) if job.progress().fraction() > 0.0),
    );
    app.apply(CheckAction::CancelVerify);
    app.apply(CheckAction::Verify {
        engine: EngineKind::Gpu,
        generations: 7,
        samples: None,
        plant_fault: false,
    });
    wait(&mut app, |app| !matches!(app.document().checks.verification, Verification::Running(_)));
    let verification = &app.document().checks.verification;
    assert!(
        matches!(verification, Verification::Done(verdict) if verdict.end() == big(7) && verdict.report.mismatch.is_none())
    );
}

#[test]
fn quitting_waits_for_a_save_and_is_called_off_if_that_fails() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = opened(recipe(GLIDER));
    for (name, ends) in [("absent/board.rle", false), ("board.rle", true)] {
        app.apply(FileAction::UseFile(FilePurpose::Save, folder.path().join(name)));
        app.apply(FileAction::Quit);
        assert!(app.take_ending().is_none());
        wait(&mut app, |app| !app.document().is_busy());
        assert_eq!(app.take_ending().is_some(), ends);
    }
}

#[test]
fn the_engine_is_changed_in_play_with_the_board_kept() {
    let mut app = opened(recipe("bo$2bo$3o!"));
    app.apply(PlayAction::ToggleRun);
    for (choice, name) in
        [(EngineChoice::REFERENCE, "reference"), (EngineChoice::Auto, "cpu"), (EngineChoice::GPU, "gpu")]
    {
        finish(&mut app, Action::Engine(EngineAction::Choose(choice)));
        let view = app.view().unwrap();
        let before = app.generation();
        assert_eq!((view.engine.choice, view.engine.factory.kind().listing().name), (choice, name));
        wait(&mut app, |app| app.generation() > before);
    }
    app.apply(PlayAction::GoTo(big(4000)));
    wait(&mut app, |app| app.document().playback.jump().is_none() && app.generation() == 4000);
    assert_eq!(saved(&mut app), "#CXRLE Pos=1000,1000 Gen=4000\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n");
}

#[test]
fn a_jump_ends_when_it_is_cancelled_or_the_board_is_paused() {
    let mut app = opened(recipe("bo$2bo$3o!"));
    for ending in [Action::Play(PlayAction::Cancel), Action::Play(PlayAction::ToggleRun)] {
        app.apply(PlayAction::GoTo(UBig::from(10u128.pow(18))));
        wait(&mut app, |app| {
            app.document().playback.jump().is_some_and(|(_, job, _)| job.progress().fraction() > 0.0)
        });
        app.apply(ending);
        wait(&mut app, |app| app.document().playback.jump().is_none());
        assert_eq!(saved(&mut app), saved(&mut app));
        assert!(!app.document().playback.is_running());
    }
}

#[test]
fn a_board_pauses_once_when_it_settles() {
    let mut app = opened(recipe("10o!"));
    for action in [
        Action::Engine(EngineAction::SetPauseWhenSettled(true)),
        Action::Play(PlayAction::SetSpeed(Speed::FLAT_OUT)),
        Action::Play(PlayAction::ToggleRun),
    ] {
        app.apply(action);
    }
    let settled = Some(Settled { generation: big(2), period: 15, is_earliest: true });
    wait(&mut app, |app| !app.document().playback.is_running() && app.view().unwrap().settled == settled);
    assert_eq!((app.generation(), app.document().timeline().last), (2, big(2)));
    assert!(saved(&mut app).starts_with("#CXRLE Pos=0,-2 Gen=2\nx = 10, y = 5, rule = B3/S23\n2b6o$"));
    app.apply(PlayAction::ToggleRun);
    wait(&mut app, |app| app.generation() > 5000);
    assert!(app.document().playback.is_running());
}

#[test]
fn the_population_is_that_of_the_generation_beside_it() {
    // A line that grows by a cell at each end in each generation.
    let mut app = opened(recipe("x = 1, y = 1, rule = B12345678/S012345678:P0,1\no!"));
    app.apply(PlayAction::SetSpeed(Speed::at(8)));
    app.apply(PlayAction::ToggleRun);
    wait(&mut app, |app| {
        let (generation, population) = app.document().figures();
        if let Some((population, counted)) = population {
            assert_eq!(*population, counted.unwrap_or(&generation) * 2u8 + 1u8);
        }
        generation > big(200)
    });
}

#[test]
fn a_check_is_of_the_chosen_engine_wherever_the_board_is() {
    for own in [EngineChoice::Auto, EngineChoice::GPU, EngineChoice::REFERENCE] {
        let mut app = opened_on(Setup::new(hardware(), own), recipe(GLIDER));
        for (engine, title) in [(EngineKind::Gpu, "GPU engine"), (EngineKind::Cpu, "CPU engine")] {
            app.apply(CheckAction::Verify { engine, generations: 20, samples: None, plant_fault: false });
            wait(&mut app, |app| !matches!(app.document().checks.verification, Verification::Running(_)));
            let Verification::Done(verdict) = &app.document().checks.verification else { panic!("{own:?}") };
            assert!(verdict.engine == title && verdict.report.mismatch.is_none() && verdict.end() == big(20));
            assert_eq!(verdict.kernel.contains("WGSL"), engine == EngineKind::Gpu);
        }
    }
}

#[test]
fn a_stroke_that_could_not_start_draws_nothing() {
    let mut app = opened(recipe(GLIDER));
    stroke(&mut app, (-9, -9), (-9, -9));
    let before = saved(&mut app);
    app.apply(PlayAction::Travel { to: Destination::Start, held: false });
    app.apply(PointerAction::PenDown([500.0, 500.0]));
    wait(&mut app, |app| !app.document().is_busy());
    app.apply(PointerAction::PenTo([502.0, 500.0]));
    assert_eq!(saved(&mut app), before);
}
