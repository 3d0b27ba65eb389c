//! The window's work on boards that only HashLife can hold.

use super::devices::engine_of;
use super::*;
use crate::document::{PasteMode, StepSize};
use crate::life::{Rect, Region};
use dashu_int::IBig;

fn on_auto(recipe: Recipe) -> App {
    opened_on(
        Setup::for_play(Hardware::with_gpu(Err(crate::engine::EngineError::NoAdapter)), EngineChoice::Auto),
        recipe,
    )
}

#[track_caller]
fn counts(app: &mut App, population: &UBig) {
    wait(app, |app| app.document().count().is_some_and(|count| count.summary.population == *population));
}

fn undo(app: &mut App) {
    finish(app, PlayAction::Travel { to: Destination::Undo, held: false });
}

#[test]
fn a_vast_board_is_drawn_on_copied_turned_pasted_and_undone() {
    let mut app = on_auto(tree_scenes::pulsars());
    let third = UBig::from(27 * 48u16) << 382;
    let all = 3u8 * &third;
    counts(&mut app, &all);
    assert!(app.camera().view().level > 185);

    let far = Point { x: IBig::ONE << 198, y: -(IBig::ONE << 198) };
    app.apply(ViewAction::Visit(far.clone()));
    app.apply(PointerAction::PenDown(app.camera().middle()));
    app.apply(PointerAction::Release);
    counts(&mut app, &(&all + 1u8));
    undo(&mut app);

    let half = IBig::ONE << 199;
    let upper_left = Region { left: -&half, top: -&half, right: IBig::ZERO, bottom: IBig::ONE };
    app.document_mut().editor.selection = Some(upper_left);
    finish(&mut app, EditAction::Turn(Turn::Clockwise));
    finish(&mut app, EditAction::Cut);
    counts(&mut app, &(2u8 * &third));
    let text = app.editor().copied.1.to_string();
    assert!(text.starts_with("[M2]") && text.len() < 100_000);
    let away = Point { x: IBig::ONE << 300, y: 7.into() };
    for (mode, thirds) in
        [(PasteMode::Or, 3u8), (PasteMode::And, 3), (PasteMode::Xor, 2), (PasteMode::Copy, 3)]
    {
        finish(&mut app, EditAction::PasteText(text.clone()));
        app.apply(EditAction::Turn(Turn::FlipAcross));
        app.apply(EditAction::SetPasteMode(mode));
        app.document_mut().editor.floating.as_mut().unwrap().move_to(away.clone());
        finish(&mut app, EditAction::Land);
        counts(&mut app, &(thirds * &third));
    }
    (0..6).for_each(|_| undo(&mut app));
    counts(&mut app, &all);
    assert!(app.document().messages.0.is_empty(), "{:?}", app.document().messages.0);
}

#[test]
fn a_glider_is_followed_to_a_googol_copied_there_and_rewound() {
    let mut app = on_auto(recipe("bo$2bo$3o!"));
    let googol = UBig::from(10u8).pow(100);
    for generation in [4u8 * &googol, googol] {
        app.apply(PlayAction::GoTo(generation.clone()));
        wait(&mut app, |app| app.document().count().is_some_and(|count| count.generation == generation));
        let way = IBig::from(generation / 4u8);
        let life = Region::at(&Point { x: way.clone(), y: way }, Rect::new(0, 0, 3, 3));
        assert_eq!((app.document().life(), engine_of(&app)), (Some(&life), "hashlife"));
        app.apply(EditAction::SelectAll);
        finish(&mut app, EditAction::Copy);
        assert_eq!(&*app.editor().copied.1, "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n");
    }
}

#[test]
fn play_goes_in_steps_of_a_power_which_may_rise() {
    let mut app = on_auto(recipe("2o$2o!"));
    app.apply(PlayAction::SetStep(StepSize::default().of(10, 2)));
    app.apply(PlayAction::BigStep { held: false });
    wait(&mut app, |app| app.generation() == 100 && app.document().playback.is_paused());
    app.apply(PlayAction::ToggleRisingSteps);
    app.apply(PlayAction::ToggleRun);
    wait(&mut app, |app| app.document().controls.step.exponent() >= 4 && app.generation() > 20_000);
}

#[test]
fn a_tree_is_autosaved_and_recovered_as_one() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = on_auto(tree_scenes::guns());
    app.autosave_in(folder.path().into());
    let generation = UBig::from(10u8).pow(50) * 30u8;
    app.apply(PlayAction::GoTo(generation.clone()));
    let population = (generation / 6u8 + 36u8) << 30;
    counts(&mut app, &population);
    app.close().unwrap();
    let mut app = on_auto(recipe(GLIDER));
    app.autosave_in(folder.path().into());
    finish(&mut app, FileAction::Recover);
    counts(&mut app, &population);
}

#[test]
fn a_past_that_only_a_tree_can_hold_comes_back_whatever_engine_is_chosen() {
    let mut app = on_auto(tree_scenes::guns());
    let all = UBig::from(36u8) << 30;
    app.document_mut().editor.selection = Some(Rect::new(0, -63, 64, 64).into());
    finish(&mut app, EditAction::ClearOutside);
    finish(&mut app, EngineAction::Choose(EngineChoice::CPU));
    counts(&mut app, &big(36));
    assert_eq!(engine_of(&app), "cpu");
    undo(&mut app);
    counts(&mut app, &all);
    told(&mut app, "chosen automatically again");

    let mut app = on_auto(recipe("bo$2bo$3o!"));
    let late = 10u128.pow(15);
    app.apply(PlayAction::GoTo(big(late)));
    wait(&mut app, |app| app.generation() == late);
    app.document_mut().editor.selection = Some(Rect::new(-(1 << 31), 0, 1 << 30, 1 << 30).into());
    [EditAction::Invert, EditAction::Invert].into_iter().for_each(|edit| finish(&mut app, edit));
    step(&mut app, 1);
    finish(&mut app, EngineAction::Choose(EngineChoice::CPU));
    finish(&mut app, PlayAction::Travel { to: Destination::StepBack, held: false });
    counts(&mut app, &big(5));
    assert_eq!((app.generation(), engine_of(&app)), (late, "cpu"));
}

#[test]
fn a_stroke_far_out_takes_a_dense_board_to_hashlife() {
    let mut app = on_auto(recipe("2o$2o!"));
    app.apply(ViewAction::Visit(Point { x: IBig::from(10).pow(30), y: IBig::ZERO }));
    app.apply(PointerAction::PenDown(app.camera().middle()));
    app.apply(PointerAction::Release);
    counts(&mut app, &big(5));
    assert_eq!(engine_of(&app), "hashlife");
}
