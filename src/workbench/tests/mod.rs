//! The workbench, driven by the same actions that the panels send.

mod devices;
mod keeping;
mod random;
mod saving;
mod workflows;

use super::*;
use crate::engine::Hardware;
use crate::life::{Cell, Size, Soup};
use crate::testing::gpu;
use std::fs;
use std::sync::Arc;
use std::time::{Duration, Instant};

pub const GLIDER: &str = "#N Glider\nx = 3, y = 3, rule = B3/S23:T32,32\nbo$2bo$3o!\n";

/// Only a hang takes this long.
pub const PATIENCE: Duration = Duration::from_secs(120);

pub fn recipe(text: &str) -> Recipe {
    Recipe { source: Some(Source::read("test.rle", text.as_bytes(), None).unwrap()), ..Recipe::default() }
}

/// The machine's adapter with its first kernel, taken for slower than the processor.
pub fn hardware() -> Hardware {
    Hardware::with_rates(gpu().clone(), 1.0, 2.0)
}

pub fn opened(recipe: Recipe) -> Workbench {
    opened_on(Setup::new(hardware(), EngineChoice::Gpu), recipe)
}

fn opened_on(setup: Setup, recipe: Recipe) -> Workbench {
    let mut workbench = Workbench::new(setup, recipe, Settings::default(), Arc::new(|| {}));
    wait(&mut workbench, |state| state.jobs.is_empty() && state.census.is_some());
    workbench
}

#[track_caller]
pub fn wait(workbench: &mut Workbench, done: impl Fn(&State) -> bool) {
    let start = Instant::now();
    while !done(workbench.state()) {
        assert!(start.elapsed() < PATIENCE, "still waiting, with notices {:?}", workbench.state().notices);
        std::thread::sleep(Duration::from_millis(1));
        workbench.poll();
        workbench.exchange_picture();
    }
}

pub fn finish(workbench: &mut Workbench, action: Action) {
    workbench.apply(action);
    wait(workbench, |state| state.jobs.is_empty());
}

#[track_caller]
fn told(workbench: &mut Workbench, text: &str) {
    wait(workbench, |state| state.notices.iter().any(|notice| notice.text.contains(text)));
}

pub fn step(workbench: &mut Workbench, generations: u128) {
    let end = workbench.state().generation + generations;
    (0..generations).for_each(|_| workbench.apply(Action::Step { held: false }));
    wait(workbench, |state| state.generation == end);
}

pub fn saved(workbench: &mut Workbench) -> String {
    let folder = tempfile::tempdir().unwrap();
    finish(workbench, Action::UseFile(FilePurpose::Save, folder.path().join("board v1.2")));
    fs::read_to_string(folder.path().join("board v1.2.rle")).unwrap()
}

pub fn stroke(workbench: &mut Workbench, from: Cell, to: Cell) {
    let camera = workbench.state().camera;
    let middle = |cell| camera.pixel_of(cell).map(|corner| corner + camera.cell_pixels() / 2.0);
    workbench.apply(Action::PenDown(middle(from)));
    workbench.apply(Action::PenTo(middle(to)));
    workbench.apply(Action::Release);
}

#[test]
fn the_opening_scene_runs_until_paused_and_then_rests() {
    let mut workbench = opened(Recipe { size: Some(Size::square(600)), ..Recipe::default() });
    assert_eq!(workbench.state().title(), "Rose garden - Cellarium");
    workbench.apply(Action::SetSpeed(Speed::FLAT_OUT));
    wait(&mut workbench, |state| state.running && state.generation > 100);
    workbench.apply(Action::ToggleRun);
    let paused = saved(&mut workbench);
    assert!(paused.lines().next().unwrap().ends_with(&format!("Gen={}", workbench.state().generation)));
    assert_eq!(saved(&mut workbench), paused);
}

#[test]
fn a_stroke_draws_or_erases_by_its_first_cell_and_a_reset_keeps_those_of_the_start() {
    let mut workbench = opened(recipe("x = 0, y = 0, rule = B3/S23:P20,20\n!"));
    stroke(&mut workbench, (-3, 2), (3, 2));
    stroke(&mut workbench, (0, 2), (40, 2));
    let drawn = "#CXRLE Pos=-3,2\nx = 3, y = 1, rule = B3/S23:P20,20\n3o!\n";
    assert_eq!(saved(&mut workbench), drawn);

    step(&mut workbench, 3);
    stroke(&mut workbench, (0, 1), (0, 1));
    assert_eq!(
        saved(&mut workbench),
        "#CXRLE Pos=-2,1 Gen=3\nx = 3, y = 3, rule = B3/S23:P20,20\nobo$o$o!\n"
    );
    finish(&mut workbench, Action::Travel(Destination::Start, false));
    assert_eq!(saved(&mut workbench), drawn);
}

#[test]
fn drawing_works_while_running() {
    let mut workbench = opened(recipe("x = 0, y = 0, rule = B/S012345678:T64,64\n!"));
    workbench.apply(Action::SetSpeed(Speed::FLAT_OUT));
    workbench.apply(Action::ToggleRun);
    wait(&mut workbench, |state| state.generation > 50);
    stroke(&mut workbench, (-5, -5), (4, 4));
    wait(&mut workbench, |state| state.census.is_some_and(|(_, census)| census.population > 0));
    assert_eq!(saved(&mut workbench).matches('o').count(), 1 + 10, "one in Pos, and ten cells");
    assert!(workbench.state().running);
}

#[test]
fn the_board_stays_when_its_successor_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let damaged = folder.path().join("damaged.rle");
    fs::write(&damaged, "x = 3, y = 1\n2o?!").unwrap();
    let huge = Recipe { size: Some(Size::square(10_000_000)), soup: Soup::new(0.5, 1), ..Recipe::default() };

    let mut workbench = opened(recipe(GLIDER));
    step(&mut workbench, 2);
    let before = saved(&mut workbench);
    for (action, cause) in [
        (Action::NewBoard(Box::new(huge)), "TiB of memory"),
        (
            Action::UseFile(FilePurpose::Open, damaged.clone()),
            "damaged.rle: line 2, column 3: unexpected '?'",
        ),
        (Action::UseFile(FilePurpose::Open, folder.path().join("absent.rle")), "absent.rle"),
        (Action::UseFile(FilePurpose::Save, folder.path().join("absent/board.rle")), "cannot save"),
        (Action::UseFile(FilePurpose::Save, damaged.with_extension("")), "exists already"),
    ] {
        finish(&mut workbench, action);
        let notice = workbench.state().notices.last().unwrap();
        assert!(notice.is_error && notice.text.contains(cause), "{notice:?}");
        assert_eq!(saved(&mut workbench), before);
    }
}

#[test]
fn a_planted_fault_is_shown_on_a_copy() {
    let mut workbench = opened(recipe(GLIDER));
    step(&mut workbench, 3);
    let before = saved(&mut workbench);
    workbench.apply(Action::Pan([150.0, 0.0]));
    let camera = workbench.state().camera;

    workbench.apply(Action::Verify {
        engine: EngineChoice::Gpu,
        generations: 40,
        samples: None,
        plant_fault: true,
    });
    wait(&mut workbench, |state| state.difference().is_some());
    let state = workbench.state();
    assert_eq!((state.generation, state.difference().unwrap().first), (23, camera.centre()));
    assert_eq!((state.camera.centre(), state.camera.cell_points()), (camera.centre(), 16.0));

    workbench.apply(Action::CloseDifference);
    assert_eq!(saved(&mut workbench), before);
    assert_eq!((workbench.state().generation, workbench.state().camera), (3, camera));
}

#[test]
fn a_check_can_be_cancelled_and_another_started() {
    let mut workbench = opened(recipe(GLIDER));
    workbench.apply(Action::Verify {
        engine: EngineChoice::Gpu,
        generations: u64::MAX,
        samples: Some(5),
        plant_fault: false,
    });
    wait(
        &mut workbench,
        |state| matches!(&state.verification, Verification::Running(watch) if watch.fraction() > 0.0),
    );
    workbench.apply(Action::CancelVerify);
    workbench.apply(Action::Verify {
        engine: EngineChoice::Gpu,
        generations: 7,
        samples: None,
        plant_fault: false,
    });
    wait(&mut workbench, |state| !matches!(state.verification, Verification::Running(_)));
    let verification = &workbench.state().verification;
    assert!(
        matches!(verification, Verification::Done(verdict) if verdict.end() == 7 && verdict.report.mismatch.is_none())
    );
}

#[test]
fn quitting_waits_for_a_save_and_is_called_off_if_that_fails() {
    let folder = tempfile::tempdir().unwrap();
    let mut workbench = opened(recipe(GLIDER));
    for (name, ends) in [("absent/board.rle", false), ("board.rle", true)] {
        workbench.apply(Action::UseFile(FilePurpose::Save, folder.path().join(name)));
        workbench.apply(Action::Quit);
        assert!(workbench.take_ending().is_none());
        wait(&mut workbench, |state| state.jobs.is_empty());
        assert_eq!(workbench.take_ending().is_some(), ends);
    }
}

#[test]
fn the_engine_is_changed_in_play_with_the_board_kept() {
    let mut workbench = opened(recipe("bo$2bo$3o!"));
    workbench.apply(Action::ToggleRun);
    for (choice, name) in
        [(EngineChoice::Reference, "reference"), (EngineChoice::Auto, "cpu"), (EngineChoice::Gpu, "gpu")]
    {
        finish(&mut workbench, Action::ChooseEngine(choice));
        let (stepping, before) = (workbench.state().stepping.clone().unwrap(), workbench.state().generation);
        assert_eq!((stepping.choice, stepping.machine.engine_name()), (choice, name));
        wait(&mut workbench, |state| state.generation > before);
    }
    workbench.apply(Action::GoTo(4000));
    wait(&mut workbench, |state| state.journey.is_none() && state.generation == 4000);
    assert_eq!(
        saved(&mut workbench),
        "#CXRLE Pos=1000,1000 Gen=4000\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"
    );
}

#[test]
fn a_journey_ends_when_it_is_cancelled_or_the_board_is_paused() {
    let mut workbench = opened(recipe("bo$2bo$3o!"));
    for ending in [Action::CancelJourney, Action::ToggleRun] {
        workbench.apply(Action::GoTo(10u128.pow(18)));
        wait(&mut workbench, |state| {
            state.journey.as_ref().is_some_and(|journey| journey.watch.fraction() > 0.0)
        });
        workbench.apply(ending);
        wait(&mut workbench, |state| state.journey.is_none());
        assert_eq!(saved(&mut workbench), saved(&mut workbench));
        assert!(!workbench.state().running);
    }
}

#[test]
fn a_board_pauses_once_when_it_settles() {
    let mut workbench = opened(recipe("10o!"));
    for action in [Action::SetPauseWhenSettled(true), Action::SetSpeed(Speed::FLAT_OUT), Action::ToggleRun] {
        workbench.apply(action);
    }
    let settled = Some(Settled { generation: 2, period: 15, is_earliest: true });
    wait(&mut workbench, |state| !state.running && state.stepping.as_ref().unwrap().settled == settled);
    assert_eq!((workbench.state().generation, workbench.state().timeline().last), (2, 2));
    assert!(saved(&mut workbench).starts_with("#CXRLE Pos=0,-2 Gen=2\nx = 10, y = 5, rule = B3/S23\n2b6o$"));
    workbench.apply(Action::ToggleRun);
    wait(&mut workbench, |state| state.generation > 5000);
    assert!(workbench.state().running);
}

#[test]
fn the_population_is_that_of_the_generation_beside_it() {
    // A line that grows by a cell at each end in each generation.
    let mut workbench = opened(recipe("x = 1, y = 1, rule = B12345678/S012345678:P0,1\no!"));
    workbench.apply(Action::SetSpeed(Speed::at(8)));
    workbench.apply(Action::ToggleRun);
    wait(&mut workbench, |state| {
        let (generation, population) = state.figures();
        if let Some((population, counted)) = population {
            assert_eq!(u128::from(population), 2 * counted.unwrap_or(generation) + 1);
        }
        generation > 200
    });
}

#[test]
fn a_check_is_of_the_chosen_engine_wherever_the_board_is() {
    for own in [EngineChoice::Auto, EngineChoice::Gpu, EngineChoice::Reference] {
        let mut workbench = opened_on(Setup::new(hardware(), own), recipe(GLIDER));
        for (engine, title) in [(EngineChoice::Gpu, "GPU engine"), (EngineChoice::Cpu, "CPU engine")] {
            workbench.apply(Action::Verify { engine, generations: 20, samples: None, plant_fault: false });
            wait(&mut workbench, |state| !matches!(state.verification, Verification::Running(_)));
            let Verification::Done(verdict) = &workbench.state().verification else { panic!("{own:?}") };
            assert!(verdict.engine == title && verdict.report.mismatch.is_none() && verdict.end() == 20);
            assert_eq!(verdict.kernel.contains("WGSL"), engine == EngineChoice::Gpu);
        }
    }
}

#[test]
fn a_stroke_that_could_not_start_draws_nothing() {
    let mut workbench = opened(recipe(GLIDER));
    stroke(&mut workbench, (-9, -9), (-9, -9));
    let before = saved(&mut workbench);
    workbench.apply(Action::Travel(Destination::Start, false));
    workbench.apply(Action::PenDown([500.0, 500.0]));
    wait(&mut workbench, |state| state.jobs.is_empty());
    workbench.apply(Action::PenTo([502.0, 500.0]));
    assert_eq!(saved(&mut workbench), before);
}
