//! Devices that are lost, and drivers that miscompile. Each test has a device of its own to ruin.

use super::*;
use crate::base::Progress;
use crate::document::tests::{own_device, soup};
use crate::document::{Destination, Orphan, Source};
use crate::engine::gpu::Gpu;
use crate::engine::{EngineChoice, EngineError, Memory, Setup};

/// As the window finds it, before it opens another.
fn lose(gpu: &Gpu) -> bool {
    gpu.device().destroy();
    gpu.proves_lost()
}

pub fn engine_of(app: &App) -> &'static str {
    app.view().unwrap().engine.factory.kind().listing().name
}

fn on_the_reference(text: &str, generation: u128) -> String {
    let mut twin = opened_on(Setup::new(hardware(), EngineChoice::REFERENCE), recipe(text));
    twin.apply(PlayAction::GoTo(big(generation)));
    wait(&mut twin, |app| app.generation() == generation);
    saved(&mut twin)
}

#[test]
fn a_playing_board_comes_back_on_a_new_device_until_that_has_happened_too_often() {
    let (mut gpu, first) = own_device();
    let mut app = opened_on(Setup::new(first, EngineChoice::GPU), soup());
    app.apply(PlayAction::ToggleRun);
    stroke(&mut app, (-9, 0), (9, 3));
    let start = saved(&mut app);
    app.apply(PlayAction::ToggleRun);
    for wanted in ["gpu", "gpu", "cpu"] {
        app.document()
            .messages
            .0
            .clone()
            .into_iter()
            .for_each(|notice| app.apply(WindowAction::Dismiss(notice)));
        let (next_gpu, next) = own_device();
        assert!(lose(&std::mem::replace(&mut gpu, next_gpu)));
        app.renew(next);
        told(&mut app, "The board is back whole");
        let generation = app.generation();
        wait(&mut app, |app| app.generation() > generation + 5);
        assert_eq!(engine_of(&app), wanted);
    }
    app.apply(PlayAction::ToggleRun);
    assert_eq!(saved(&mut app), on_the_reference(&start, app.generation()));
}

#[test]
fn if_the_gpu_stays_away_the_board_goes_on_on_the_cpu_with_its_history() {
    let (gpu, first) = own_device();
    let mut app = opened_on(Setup::new(first, EngineChoice::GPU), recipe(GLIDER));
    step(&mut app, 5);
    let before = saved(&mut app);
    stroke(&mut app, (5, 5), (7, 5));
    let after = saved(&mut app);
    gpu.device().destroy();
    app.renew(Hardware::with_gpu(Err(EngineError::NoAdapter)));
    assert_eq!((saved(&mut app), engine_of(&app)), (after, "cpu"));
    finish(&mut app, Action::Play(PlayAction::Travel { to: Destination::Undo, held: false }));
    assert_eq!(saved(&mut app), before);
    app.renew(hardware());
    wait(&mut app, |app| app.view().unwrap().engine.factory.gpu().is_some());
    assert_eq!(saved(&mut app), before);
}

#[test]
fn a_board_that_cannot_come_back_keeps_its_autosave_and_can_be_tried_again() {
    let folder = tempfile::tempdir().unwrap();
    let (gpu, first) = own_device();
    let setup = Setup { memory: Memory::new(Some(12_000)), ..Setup::new(first, EngineChoice::GPU) };
    let mut app = opened_on(setup, recipe(GLIDER));
    app.autosave_in(folder.path().into());
    // The GPU holds this board within the limit, and the CPU engine does not.
    stroke(&mut app, (5, 5), (7, 5));
    wait(&mut app, |_| fs::read_dir(&folder).unwrap().count() == 2);
    gpu.device().destroy();
    app.renew(Hardware::with_gpu(Err(EngineError::NoAdapter)));
    told(&mut app, "could not be made again");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
    app.renew(hardware());
    assert!(saved(&mut app).ends_with("6b3o!\n"));
}

#[test]
fn a_stroke_and_a_save_that_a_lost_device_swallows_are_done_again() {
    let (gpu, first) = own_device();
    let (next_gpu, next) = own_device();
    let mut app = opened_on(Setup::new(first, EngineChoice::GPU), recipe(GLIDER));
    let renew_after = |gpu: &Gpu, app: &mut App, hardware| {
        wait(app, |_| !gpu.faults().is_yet_to_fail());
        app.renew(hardware);
    };
    saved(&mut app);
    gpu.faults().fail_silently_after(0);
    stroke(&mut app, (5, 5), (7, 5));
    renew_after(&gpu, &mut app, next);
    let wanted = saved(&mut app);
    assert!(wanted.ends_with("6b3o!\n"), "{wanted}");

    let folder = tempfile::tempdir().unwrap();
    next_gpu.faults().fail_silently_after(0);
    app.apply(FileAction::UseFile(FilePurpose::Save, folder.path().join("a.rle")));
    renew_after(&next_gpu, &mut app, hardware());
    wait(&mut app, |app| !app.document().is_busy());
    assert_eq!(fs::read_to_string(folder.path().join("a.rle")).unwrap(), wanted);
}

#[test]
fn a_window_that_is_ended_while_its_gpu_is_away_leaves_its_board() {
    let folder = tempfile::tempdir().unwrap();
    let (gpu, first) = own_device();
    let mut app = opened_on(Setup::new(first, EngineChoice::GPU), recipe(GLIDER));
    app.autosave_in(folder.path().into());
    step(&mut app, 4);
    gpu.device().destroy();
    app.renew(Hardware::with_gpu(Err(EngineError::NoAdapter)));
    app.close().unwrap();
    let kept = Orphan::all_in(folder.path()).pop().expect("no autosave");
    assert_eq!(Source::open(kept.file(), None, &Progress::default()).unwrap().file.generation, big(4));
}

#[test]
fn the_gpu_that_the_user_has_chosen_takes_over_a_paused_board_once_it_is_ready() {
    let (gpu, hardware) = own_device();
    let stall = gpu.faults().stall_compiler();
    let mut app =
        opened_on(Setup::for_play(hardware.compiling_in_background(), EngineChoice::GPU), recipe(GLIDER));
    step(&mut app, 4);
    let wanted = saved(&mut app);
    assert!(engine_of(&app) == "cpu" && app.view().unwrap().engine.awaits_kernels);
    drop(stall);
    wait(&mut app, |app| !app.view().unwrap().engine.awaits_kernels);
    assert_eq!((engine_of(&app), saved(&mut app)), ("gpu", wanted));
}

#[test]
fn a_board_plays_on_the_cpu_until_the_kernels_are_compiled_and_then_moves_over() {
    let (gpu, hardware) = own_device();
    let stall = gpu.faults().stall_compiler();
    let mut app =
        opened_on(Setup::for_play(hardware.compiling_in_background(), EngineChoice::Auto), recipe(GLIDER));
    let start = saved(&mut app);
    app.apply(PlayAction::ToggleRun);
    wait(&mut app, |app| app.generation() > 40);
    assert_eq!(engine_of(&app), "cpu");
    drop(stall);
    wait(&mut app, |app| app.view().unwrap().engine.factory.gpu().is_some());
    app.apply(PlayAction::ToggleRun);
    assert_eq!(saved(&mut app), on_the_reference(&start, app.generation()));
}

#[test]
fn a_gpu_that_is_lost_again_and_again_while_it_is_prepared_is_given_up() {
    let devices = [(); 4].map(|()| own_device());
    let _stalls = devices.each_ref().map(|(gpu, _)| gpu.faults().stall_compiler());
    let [first, others @ ..] =
        devices.each_ref().map(|(_, hardware)| hardware.clone().compiling_in_background());
    let mut app = opened_on(Setup::for_play(first, EngineChoice::Auto), recipe(GLIDER));
    app.apply(PlayAction::ToggleRun);
    for ((gpu, lost), next) in devices.iter().zip(others) {
        wait(&mut app, |_| lost.has_prepared_gpu());
        assert!(lose(gpu));
        app.renew(next);
    }
    told(&mut app, "stays on the CPU engine");
    wait(&mut app, |app| app.view().unwrap().engine.choice == EngineChoice::CPU);
}

#[test]
fn going_over_to_a_device_that_has_come_back_is_no_loss() {
    let mut app = opened(recipe(GLIDER));
    let before = saved(&mut app);
    for _ in 0..4 {
        app.renew(hardware());
        assert_eq!((saved(&mut app), engine_of(&app)), (before.clone(), "gpu"));
    }
}

#[test]
fn an_edit_or_an_undo_that_loses_the_device_goes_through_the_recovery() {
    let undo = Action::Play(PlayAction::Travel { to: Destination::Undo, held: false });
    // Keeping what an edit covers is its first work on the device, and the edit itself comes later.
    for (action, honest) in [(EditAction::Invert.into(), 0), (EditAction::Invert.into(), 1), (undo, 0)] {
        let (gpu, first) = own_device();
        let mut app = opened_on(Setup::new(first, EngineChoice::GPU), recipe(GLIDER));
        [EditAction::SelectAll, EditAction::Invert].into_iter().for_each(|edit| finish(&mut app, edit));
        wait(&mut app, |app| app.population() == Some(4));
        gpu.faults().fail_silently_after(honest);
        app.apply(action);
        wait(&mut app, |app| app.view().unwrap().recovery.is_some());
        app.renew(hardware());
        told(&mut app, "The board is back whole at generation 0, on the GPU engine");
    }
}
