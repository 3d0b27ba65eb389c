//! Keys, the pointer, menus and the palette.

use super::*;
use crate::app::{Dialog, FileAction, FilePurpose, PlayAction, WindowRequest};
use crate::document::Speed;

#[test]
fn the_keys_and_the_toolbar_play_the_board() {
    let mut window = Window::new();
    window.0.key_press(Key::Space);
    window.click("Step");
    window.until(|window| window.app().generation() == 2);

    window.0.key_press_modifiers(Modifiers::SHIFT, Key::Plus);
    window.0.key_press(Key::Equals);
    window.0.key_press(Key::Minus);
    window.0.key_press(Key::Enter);
    window.sees("Pause");
    assert_eq!(window.app().document().controls.speed.notch(), Speed::default().notch() + 1);
    window.sees("cells/s");

    window.0.key_press_modifiers(Modifiers::COMMAND, Key::R);
    window.until(|window| window.app().generation() == 0 && !window.app().document().playback.is_running());
    window.0.key_press_modifiers(Modifiers::COMMAND, Key::O);
    window.0.key_press_modifiers(Modifiers::COMMAND, Key::Q);
    window.0.step();
    let app = &mut window.0.state_mut().1;
    assert_eq!(app.take_requests(), [WindowRequest::ChooseFile(FilePurpose::Open)]);
    assert!(matches!(app.take_ending(), Some(Ok(()))));
}

#[test]
fn typing_in_a_field_triggers_no_shortcut() {
    let mut window = Window::new();
    window.fill("Seed", "7");
    for key in [Key::Plus, Key::Enter] {
        window.0.key_press(key);
    }
    window.0.step();
    assert_eq!(
        (window.app().document().controls.speed, window.app().document().playback.is_running()),
        (Speed::default(), false)
    );
}

#[test]
fn the_left_button_draws_and_the_others_pan() {
    let mut window = Window::new();
    let cell = window.app().camera().cell_pixels() as f32;
    window.drag(PointerButton::Primary, pos2(200.0, 200.0), pos2(200.0 + 3.0 * cell, 200.0));
    window.until(|window| window.population() == Some(9));

    for button in [PointerButton::Secondary, PointerButton::Middle] {
        let before = window.app().camera().centre().clone();
        window.drag(button, pos2(300.0, 300.0), pos2(300.0 + 2.0 * cell, 300.0 - cell));
        assert_eq!(window.app().camera().centre(), &before.shifted((-2, 1)));
    }
    assert_eq!(window.population(), Some(9));
}

#[test]
fn the_side_panel_is_resized_by_its_divider() {
    let mut window = Window::new();
    let divider = |window: &Window| {
        let canvas = window.app().camera().canvas();
        (canvas.corner[0] + canvas.size[0]) as f32
    };
    for off_the_line in [-2.0, 0.0, 2.0] {
        let line = divider(&window);
        window.drag(PointerButton::Primary, pos2(line + off_the_line, 600.0), pos2(line - 60.0, 600.0));
        assert!((divider(&window) - (line - 60.0)).abs() <= 3.0, "{off_the_line}");
    }
    assert_eq!(window.population(), Some(5));
}

#[test]
fn gollys_keys_edit_and_the_clipboard_gets_rle() {
    let mut window = Window::new();
    window.0.key_press_modifiers(Modifiers::COMMAND, Key::A);
    window.0.event(Event::Text(">".into()));
    window.0.key_press(Key::X);
    window.0.event(Event::Copy);
    window.until(|window| &*window.app().editor().copied.1 == "x = 3, y = 3, rule = B3/S23\n2bo$obo$b2o!\n");
    window.0.event(Event::Paste("3o!".into()));
    window.click("Xor");
    window.drag(PointerButton::Primary, pos2(150.0, 150.0), pos2(150.0, 150.0));
    window.until(|window| window.population() == Some(8));
    window.0.key_press_modifiers(Modifiers::SHIFT, Key::Delete);
    window.until(|window| window.population() == Some(3));
    window.0.key_press(Key::Tab);
    window.until(|window| window.app().generation() == 30 && window.app().document().playback.is_paused());
    window.0.key_press(Key::Backspace);
    window.until(|window| window.app().generation() == 29);
    window.0.key_press(Key::Escape);
    window.0.key_press(Key::I);
    window.sees("xp2_7");
}

#[test]
fn the_palette_the_menus_and_the_library_reach_their_commands() {
    let mut window = Window::new();
    window.0.key_press_modifiers(Modifiers::COMMAND | Modifiers::SHIFT, Key::P);
    window.sees("Find a command");
    window.fill("Find a command", "go cell");
    window.0.key_press(Key::Enter);
    window.until(|window| window.app().prompts.dialog == Some(Dialog::Coordinates));
    window.0.run_steps(2);
    assert_eq!(window.0.get_by_role_and_label(Role::TextInput, "Go to cell").value().unwrap_or_default(), "");
    window.fill("Go to cell", "-7, 9");
    window.0.key_press(Key::Enter);
    window.until(|window| window.app().camera().centre() == &(-7, 9).into());

    window.click("View");
    window.0.get_by_label_contains("Minimap").click();
    window.sees("Map of the board");
    window.click("Look");
    window.click("Paper");
    assert!(window.app().settings.look.theme.is_light);
    window.click("Library");
    window.fill("Search", "period 15");
    window.click("Open Pentadecathlon");
    window.until(|window| window.population() == Some(12));
}

#[test]
fn a_tap_on_the_timeline_rewinds() {
    let mut window = Window::new();
    window.0.key_press(Key::Tab);
    window.until(|window| window.app().generation() == 30 && window.app().document().playback.is_paused());
    let pos = window.0.get_by_role_and_label(Role::Slider, "Timeline").rect().center();
    window.0.hover_at(pos);
    window.0.run_steps(2);
    let press = |pressed| Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    };
    window.0.input_mut().events.extend([press(true), press(false)]);
    window.until(|window| window.app().generation() == 15);
}

#[test]
fn what_is_typed_before_the_palette_appears_goes_into_it() {
    let mut window = Window::new();
    let press =
        |key, modifiers| Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers };
    let events = &mut window.0.input_mut().events;
    events.push(press(Key::P, Modifiers::COMMAND | Modifiers::SHIFT));
    for letter in ["t", "r", "a", "i", "l", "s"] {
        events.extend([press(Key::from_name(letter).unwrap(), Modifiers::NONE), Event::Text(letter.into())]);
    }
    events.push(press(Key::Enter, Modifiers::NONE));
    let mut wanted = window.app().settings.look;
    wanted.shows_trails = true;
    window.until(|window| window.app().settings.look.shows_trails);
    assert_eq!((window.app().settings.look, window.app().document().playback.is_running()), (wanted, false));
}

#[test]
fn a_macs_delete_key_clears_a_selection_and_otherwise_steps_back() {
    let mut window = Window::new();
    window.0.ctx.set_os(egui::os::OperatingSystem::Mac);
    window.0.key_press(Key::Tab);
    window.until(|window| window.app().generation() == 30 && window.app().document().playback.is_paused());
    window.0.key_press(Key::Backspace);
    window.until(|window| {
        window.app().generation() == 29
            && window.app().document().count().is_some_and(|count| count.generation == 29u8.into())
    });
    window.0.key_press_modifiers(Modifiers::COMMAND, Key::A);
    window.until(|window| window.app().editor().selection.is_some());
    window.0.key_press(Key::Backspace);
    window.until(|window| window.population() == Some(0));
    assert_eq!(window.app().generation(), 29);
}

#[test]
fn a_selection_is_turned_on_a_russian_keyboard() {
    let mut window = Window::new();
    window.0.key_press_modifiers(Modifiers::COMMAND, Key::A);
    window.until(|window| window.app().editor().selection.is_some());
    // The comma, which takes Shift there, and the small letter turn nothing.
    for (key, modifiers, text) in [
        (Key::Comma, Modifiers::SHIFT, ","),
        (Key::Comma, Modifiers::NONE, "б"),
        (Key::Period, Modifiers::SHIFT, "Ю"),
    ] {
        let key = |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
        window.0.input_mut().events.extend([key(true), Event::Text(text.into()), key(false)]);
    }
    window.0.key_press(Key::X);
    window.0.event(Event::Copy);
    window.until(|window| &*window.app().editor().copied.1 == "x = 3, y = 3, rule = B3/S23\n2bo$obo$b2o!\n");
}

#[test]
fn escape_leaves_a_field_then_cancels_a_jump_and_only_then_drops_the_selection() {
    let mut window = Window::new();
    window.0.state_mut().1.apply(FileAction::OpenText("bo$2bo$3o!".into()));
    window.until(|window| window.app().title() == "Clipboard - Cellarium" && window.population().is_some());
    window.0.key_press_modifiers(Modifiers::COMMAND, Key::A);
    window.0.state_mut().1.apply(PlayAction::GoTo(10u64.pow(18).into()));
    window.sees("Going to generation");
    window.fill("Rule", "B36");
    window.0.key_press(Key::Escape);
    window.0.run_steps(2);
    assert!(
        window.app().document().playback.jump().is_some_and(|(_, job, _)| !job.progress().is_cancelled())
    );
    window.0.key_press(Key::Escape);
    window.until(|window| window.app().document().playback.is_paused());
    assert!(window.app().editor().selection.is_some());
    window.0.key_press(Key::Escape);
    window.until(|window| window.app().editor().selection.is_none());
}
