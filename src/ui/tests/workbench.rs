//! Whole pieces of a builder's work, done by the keys, the pointer and the buttons alone.

use super::*;
use crate::app::tests::{board_of, cells_at, cells_of, joined, opened_plainly};
use crate::app::{FilePurpose, library};
use crate::document::Recipe;
use crate::life::{Cell, ORIENTATIONS, Pattern, Placement, Point};

const GUN: &str =
    "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";

impl Window {
    fn on(recipe: Recipe) -> Self {
        let mut window = Self::new();
        window.0.state_mut().1 = opened_plainly(recipe);
        window.0.run_steps(2);
        window
    }

    /// Presses a key, and waits for what it starts.
    fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.0.key_press_modifiers(modifiers, key);
        self.until(|window| !window.app().document().is_busy());
    }

    fn click_cell(&mut self, cell: Cell) {
        let [x, y] = self.app().camera().pixel_beyond(&Point::from(cell), [0.0; 2]);
        self.drag(PointerButton::Primary, pos2(x as f32, y as f32), pos2(x as f32, y as f32));
        self.until(|window| !window.app().document().is_busy());
    }

    fn stamp(&mut self, name: &str) {
        self.fill("Search", name);
        self.click(&format!("Stamp {name}"));
    }

    /// In place of the system's dialog, which a key has asked for.
    fn choose_file(&mut self, purpose: FilePurpose, path: &std::path::Path) {
        self.0.run_steps(2);
        let app = &mut self.0.state_mut().1;
        assert_eq!(app.take_requests(), [WindowRequest::ChooseFile(purpose)]);
        app.answer_dialog(app.tabs.current_id(), FileAction::UseFile(purpose, path.into()));
        self.until(|window| !window.app().document().is_busy());
    }

    fn cells(&mut self) -> Pattern {
        cells_of(&mut self.0.state_mut().1)
    }
}

#[test]
fn a_gosper_gun_is_built_from_the_library_labelled_saved_and_opened_again() {
    let mut window = Window::on(recipe(GLIDER));
    window.click("New tab");
    window.until(|window| window.app().title() == "Untitled - Cellarium");
    window.click("Library");
    for (name, middle) in [("Block", (-17, 1)), ("Block", (17, -1)), ("Queen bee", (3, -1))] {
        window.stamp(name);
        window.click_cell(middle);
    }
    window.stamp("Queen bee");
    window.sees("generations on");
    window.click("Flip");
    window.click_cell((-4, 0));
    window.press(Modifiers::NONE, Key::ArrowDown);
    (0..4).for_each(|_| window.press(Modifiers::CTRL, Key::Space));
    window.click("Advance");
    window.press(Modifiers::NONE, Key::Escape);
    (0..29).for_each(|_| window.0.key_press(Key::Space));
    window.until(|window| window.app().generation() == 29);
    let gun = joined([cells_at(GUN, (-18, -4)), cells_at("o$b2o$2o!", (5, 5))]);
    assert_eq!(window.cells(), gun);

    window.click("Label");
    window.click_cell((0, -8));
    window.fill("Text of the label", "My gun");
    window.press(Modifiers::NONE, Key::Enter);
    window.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::I);
    window.fill("Author", "Nobody");
    window.click("Apply");
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("gun.rle");
    window.0.key_press_modifiers(Modifiers::COMMAND, Key::S);
    window.choose_file(FilePurpose::Save, &path);
    window.click("Close gun.rle");
    window.sees("Tab test.rle");
    window.0.key_press_modifiers(Modifiers::COMMAND, Key::O);
    window.choose_file(FilePurpose::Open, &path);
    window.sees("Tab gun.rle");
    let open = window.app().document();
    assert_eq!((&open.aids.labels[0].cell, open.aids.labels[0].text.as_str()), (&(0, -8).into(), "My gun"));
    assert_eq!(open.timeline().notes.author(), Some("Nobody"));
    assert_eq!(window.cells(), gun);
}

#[test]
fn fifty_of_two_thousand_files_are_flipped_through_past_a_damaged_one() {
    let folder = tempfile::tempdir().unwrap();
    for number in 1..=2000 {
        let text =
            if number == 7 { "x = 1, y = 1\no?!".into() } else { format!("x = {number}, y = 1\n{number}o!") };
        std::fs::write(folder.path().join(format!("{number:04}.rle")), text).unwrap();
    }
    let mut window = Window::on(recipe(GLIDER));
    window.click("Library");
    window.click("Folder");
    window.click("Choose…");
    window.choose_file(FilePurpose::Browse, folder.path());
    window.sees("2,000 files");
    window.sees("(line 2, column 2)");
    for number in 1..=50 {
        window.press(Modifiers::NONE, Key::ArrowDown);
        match number {
            7 => window.sees("0007.rle: line 2"),
            _ => window.until(|window| window.population() == Some(number)),
        }
    }
    window.sees("Show 0050.rle");
    window.sees("50 x 1, B3/S23");
    assert!(window.0.query_all_by_label_contains("Show ").count() < 30 && window.app().tabs.all().len() == 2);
    window.fill("Search the files", "1999");
    window.press(Modifiers::NONE, Key::ArrowDown);
    window.until(|window| window.population() == Some(1999));
}

#[test]
fn every_eater_of_a_large_pattern_is_replaced_and_that_is_undone() {
    let named =
        |name: &str| library::entries().iter().find(|entry| entry.source.name == name).unwrap().cells.clone();
    let field = |part: &Pattern| {
        joined((0..10_000).map(|number| {
            let (across, down) = ORIENTATIONS[number % 8];
            let shift = (number as i64 % 100 * 37, number as i64 / 100 * 41);
            let own = if number % 7 == 3 { named("Loaf") } else { part.clone() };
            own.placed(Placement { across, down, shift })
        }))
    };
    let cells = field(&named("Eater"));
    let mut window = Window::on(board_of(&cells, "Life"));
    window.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::G);
    window.fill("Go to cell", "0, 0");
    window.press(Modifiers::NONE, Key::Enter);
    window.click("Object");
    window.click_cell((0, 0));
    window.sees("Eater: still life");
    window.click("Find all");
    window.sees("8,571 copies");
    window.click("Library");
    window.stamp("Eater 2");
    window.click("Replace all by the paste");
    window.sees("Replaced 8,571 copies");
    assert_eq!(window.cells(), field(&named("Eater 2").shifted((-1, -1))));
    window.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(window.cells(), cells);
}

#[test]
fn what_is_copied_in_one_tab_goes_to_the_clipboard_once() {
    let mut window = Window::on(recipe(GLIDER));
    window.press(Modifiers::COMMAND, Key::A);
    window.click("Cells");
    window.click("Copy");
    window.until(|window| window.app().last_copy().is_some_and(|(_, text)| text.contains("bo$2bo$3o!")));
    for (modifiers, key) in [(Modifiers::COMMAND, Key::N), (Modifiers::CTRL, Key::Tab)] {
        window.0.key_press_modifiers(modifiers, key);
        for _ in 0..4 {
            window.0.step();
            assert_eq!(window.0.output().platform_output.commands, []);
        }
    }
    assert_eq!(window.app().title(), "test.rle - Cellarium");
}
