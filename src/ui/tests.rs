//! The panels over a real workbench, with widgets found by their labels.

use super::{Panels, install_style};
use crate::workbench::tests::{GLIDER, PATIENCE, opened, recipe};
use crate::workbench::{Action, FilePurpose, Speed, State, Workbench};
use egui::{Event, Key, Modifiers, PointerButton, Pos2, Role, pos2};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};
use std::time::{Duration, Instant};

struct App(Harness<'static, (Panels, Workbench)>);

impl App {
    fn new() -> Self {
        let frame = |ui: &mut egui::Ui, (panels, workbench): &mut (Panels, Workbench)| {
            workbench.poll();
            workbench.exchange_picture();
            panels.show(ui, workbench.state()).into_iter().for_each(|action| workbench.apply(action));
        };
        let builder = Harness::builder().with_size([1100.0, 860.0]).with_context_setup(install_style);
        Self(builder.build_ui_state(frame, (Panels::default(), opened(recipe(GLIDER)))))
    }

    fn state(&self) -> &State {
        self.0.state().1.state()
    }

    #[track_caller]
    fn until(&mut self, done: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        self.0.run_steps(2);
        while !done(self) {
            assert!(start.elapsed() < PATIENCE, "still waiting in {:#?}", self.0.root());
            std::thread::sleep(Duration::from_millis(2));
            self.0.step();
        }
    }

    #[track_caller]
    fn sees(&mut self, text: &str) {
        self.until(|app| app.0.query_all_by_label_contains(text).next().is_some());
    }

    fn click(&mut self, label: &str) {
        self.sees(label);
        // The panel shifts when a calculator's progress bar goes.
        self.until(|app| {
            let all = &app.state().calculators;
            [all.prison.progress(), all.tiling.progress(), all.drawing.progress()].iter().all(Option::is_none)
        });
        // What has just appeared takes a frame to find its place.
        self.sees(label);
        self.0.get_by_label(label).click();
        self.0.run_steps(2);
    }

    fn fill(&mut self, label: &str, text: &str) {
        // What has just appeared takes a frame to find its place.
        self.sees(label);
        self.0.get_by_role_and_label(Role::TextInput, label).click();
        self.0.run_steps(2);
        self.0.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.0.get_by_role_and_label(Role::TextInput, label).type_text(text);
        self.0.run_steps(2);
    }

    fn drag(&mut self, button: PointerButton, from: Pos2, to: Pos2) {
        let press = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE };
        for event in [Event::PointerMoved(from), press(from, true), Event::PointerMoved(to), press(to, false)]
        {
            self.0.event(event);
        }
        self.0.run_steps(2);
    }

    fn rule(&self) -> String {
        format!("{}{}", self.state().stepping.as_ref().unwrap().rule, self.state().grid())
    }

    fn population(&self) -> Option<u64> {
        self.state().census.map(|(_, census)| census.population)
    }
}

#[test]
fn the_keys_and_the_toolbar_play_the_board() {
    let mut app = App::new();
    app.0.key_press(Key::Space);
    app.click("Step");
    app.until(|app| app.state().generation == 2);

    app.0.key_press_modifiers(Modifiers::SHIFT, Key::Plus);
    app.0.key_press(Key::Equals);
    app.0.key_press(Key::Minus);
    app.0.key_press(Key::Enter);
    app.sees("Pause");
    assert_eq!(app.state().speed.notch(), Speed::default().notch() + 1);
    app.sees("cells/s");

    app.0.key_press_modifiers(Modifiers::COMMAND, Key::R);
    app.until(|app| app.state().generation == 0 && !app.state().running);
    app.0.key_press_modifiers(Modifiers::COMMAND, Key::O);
    app.0.key_press_modifiers(Modifiers::COMMAND, Key::Q);
    app.0.step();
    let workbench = &mut app.0.state_mut().1;
    assert_eq!(workbench.take_wishes(), [crate::workbench::Wish::ChooseFile(FilePurpose::Open)]);
    assert!(matches!(workbench.take_ending(), Some(Ok(()))));
}

#[test]
fn typing_in_a_field_triggers_no_shortcut() {
    let mut app = App::new();
    app.fill("Seed", "7");
    for key in [Key::Plus, Key::Enter] {
        app.0.key_press(key);
    }
    app.0.step();
    assert_eq!((app.state().speed, app.state().running), (Speed::default(), false));
}

#[test]
fn the_left_button_draws_and_the_others_pan() {
    let mut app = App::new();
    let cell = app.state().camera.cell_pixels() as f32;
    app.drag(PointerButton::Primary, pos2(200.0, 200.0), pos2(200.0 + 3.0 * cell, 200.0));
    app.until(|app| app.population() == Some(9));

    for button in [PointerButton::Secondary, PointerButton::Middle] {
        let (x, y) = app.state().camera.centre();
        app.drag(button, pos2(300.0, 300.0), pos2(300.0 + 2.0 * cell, 300.0 - cell));
        assert_eq!(app.state().camera.centre(), (x - 2, y + 1));
    }
    assert_eq!(app.population(), Some(9));
}

#[test]
fn the_form_makes_a_board_and_explains_what_it_refuses() {
    let mut app = App::new();
    app.fill("Rule", "B9/S");
    app.sees("cannot count 9");
    assert!(app.0.get_by_label("New soup").accesskit_node().is_disabled());

    app.fill("Rule", "23/36");
    app.fill("Size", "1e7");
    app.click("New soup");
    app.sees("board needs");
    assert_eq!(app.state().title(), "test.rle - Cellarium");

    app.fill("Size", "70x9");
    app.fill("Density", "1");
    app.click("Dead");
    app.click("New soup");
    app.until(|app| app.state().title() == "Soup - Cellarium" && app.state().jobs.is_empty());
    app.click("Reset");
    app.until(|app| {
        app.population() == Some(630) && app.state().generation == 0 && app.state().jobs.is_empty()
    });
    assert_eq!(app.rule(), "B36/S23:P70,9");

    app.click("Unbounded");
    app.click("New soup");
    app.until(|app| app.rule() == "B36/S23" && app.state().jobs.is_empty());
    app.click("Reset");
    app.until(|app| {
        app.population() == Some(630) && app.state().generation == 0 && app.state().jobs.is_empty()
    });
}

#[test]
fn one_click_verifies_and_another_plants_a_fault() {
    let mut app = App::new();
    for button in ["Engine", "CPU", "Verify"] {
        app.click(button);
    }
    app.until(|app| app.state().jobs.is_empty());
    app.click("Verify now");
    app.sees("The GPU engine matches the reference");
    app.sees("the whole board, 1,024 cells, from generation 0 to 100");
    app.click("Show both side by side");
    app.click("Back to my board");
    assert!(!app.state().shows_sides());
    app.click("Plant a fault");
    app.sees("First at generation 50, cell (0, 0); 1 cell in all.");
    app.click("Show both side by side");
    app.until(|app| app.state().shows_sides());
    app.click("Back to my board");
    app.until(|app| app.state().generation == 0);
    assert!(!app.state().shows_sides());
}

#[test]
fn both_calculators_answer_while_life_runs() {
    let mut app = App::new();
    app.click("Run");
    app.click("Prison");
    app.fill("Days", "7");
    app.sees("00110000");
    app.fill("Days", "0");
    app.click("Cell 1");
    app.sees("11011001");
    app.fill("Cells", "012");
    app.sees("Character 3 is '2'");
    app.sees("11011001");

    app.click("Tiling");
    app.fill("Length n", "1e5");
    app.sees("797876148");
    app.fill("Length n", "-4");
    app.sees("Expected a whole number");
    app.until(|app| app.state().running && app.state().generation > 0);
}

#[test]
fn a_million_cells_are_pasted_and_the_whole_answer_and_a_picture_are_saved() {
    let (folder, mut app) = (tempfile::tempdir().unwrap(), App::new());
    let save = |app: &mut App, button: &str, purpose: FilePurpose| {
        app.click(button);
        assert_eq!(app.0.state_mut().1.take_wishes(), [crate::workbench::Wish::ChooseFile(purpose)]);
        app.0.state_mut().1.apply(Action::UseFile(purpose, folder.path().join("out")));
        std::fs::read(folder.path().join("out").with_extension(purpose.endings()[0])).unwrap()
    };
    app.click("Prison");
    app.click("Enlarge The days");
    app.click("Close");
    assert!(save(&mut app, "Save as PNG… The days", FilePurpose::Figure).starts_with(b"\x89PNG"));
    app.fill("Days", "1");
    app.fill("Cells", "1");
    app.0.event(Event::Paste("0, 0, 1, 1, ".repeat(250_000)));
    app.sees("1,000,000 cells");
    assert!(save(&mut app, "Save…", FilePurpose::Answer) == ("0".repeat(1_000_000) + "\n").as_bytes());
}

#[test]
fn tilings_are_drawn_explained_and_checked_for_any_pieces() {
    let mut app = App::new();
    app.click("Tiling");
    app.fill("Length n", "50");
    app.click("Exactly");
    app.sees("732358710740614216249");
    app.sees("Picture: A tiling of 3 x 50");
    app.fill("Number", "1e30");
    app.sees("There are only");
    app.click("Why");
    app.sees("6×a(47)");
    app.sees("Picture: The blocks");
    for piece in ["I3", "L3", "I2"] {
        app.click(piece);
    }
    app.fill("Length n", "8");
    app.sees("153");
    app.click("Check");
    app.click("Compare the methods");
    app.sees("The matrix agrees with enumeration");
}

#[test]
fn the_prompt_replaces_a_file_only_by_its_button() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("old.rle");
    std::fs::write(&path, "old").unwrap();
    let mut app = App::new();
    app.0.state_mut().1.apply(Action::Prompt(Some(FilePurpose::Save)));
    app.sees("Save the board");
    app.fill("Save the board", path.to_str().unwrap());
    app.0.key_press(Key::Enter);
    app.sees("Replace");
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "old");
    app.click("Replace");
    app.sees("Saved old.rle");
    assert_eq!(std::fs::read_to_string(&path).unwrap(), format!("#CXRLE Pos=-1,-1\n{GLIDER}"));
}

#[test]
fn a_lossy_save_and_a_rule_that_is_not_ours_are_asked_about() {
    let (folder, mut app) = (tempfile::tempdir().unwrap(), App::new());
    let path = folder.path().join("a.lif");
    app.0.state_mut().1.apply(Action::UseFile(FilePurpose::Save, path.clone()));
    app.sees("cannot hold the grid (torus)");
    assert!(!path.exists());
    app.click("Save anyway");
    app.until(|app| app.state().title() == "a.lif - Cellarium");

    app.0.state_mut().1.apply(Action::OpenText("x = 3, y = 1, rule = Mine\n3o!".into()));
    app.sees("no rule of this name");
    app.fill("Rule to use", "Seeds");
    app.click("Open under this rule");
    app.until(|app| app.rule() == "B2/S" && app.population() == Some(3));
    app.click("Dismiss");
    app.sees("will not evolve as the file means");
}

#[test]
fn the_side_panel_is_resized_by_its_divider() {
    let mut app = App::new();
    let divider = |app: &App| {
        let canvas = app.state().camera.canvas();
        (canvas.corner[0] + canvas.size[0]) as f32
    };
    for off_the_line in [-2.0, 0.0, 2.0] {
        let line = divider(&app);
        app.drag(PointerButton::Primary, pos2(line + off_the_line, 600.0), pos2(line - 60.0, 600.0));
        assert!((divider(&app) - (line - 60.0)).abs() <= 3.0, "{off_the_line}");
    }
    assert_eq!(app.population(), Some(5));
}

#[test]
fn the_rule_of_the_open_board_is_changed_in_its_field() {
    let mut app = App::new();
    app.fill("Its rule", "B3/S2x");
    app.sees("Character 6: unexpected 'x'");
    app.fill("Its rule", "life:k40*,30");
    app.click("Change to B3/S23:K40*,30");
    app.until(|app| app.population() == Some(5) && app.rule() == "B3/S23:K40*,30");
    app.fill("Its rule", "b2/s/3");
    app.sees("/2/3 · Brian's Brain · Generations, 3 states");
    app.fill("Its rule", "b/s");
    app.click("Change to B/S");
    app.click("Step");
    app.until(|app| app.population() == Some(0) && app.rule() == "B/S:K40*,30");
}

#[test]
fn a_preset_changes_the_rule_and_a_hexagonal_one_the_cells() {
    let mut app = App::new();
    app.0.get_all_by_label("Pick…").next().unwrap().click();
    app.sees("small replicator");
    app.0.get_by_label_contains("small replicator").click();
    app.until(|app| app.rule() == "B36/S23:T32,32");
    app.fill("Its rule", "Hexagonal Life");
    app.0.key_press(Key::Enter);
    app.until(|app| app.state().camera.draws_hexagons);
    app.click("Draw hexagons");
    assert!(!app.state().camera.draws_hexagons);
}

#[test]
fn the_chooser_puts_the_same_cells_on_each_grid() {
    let mut app = App::new();
    app.fill("Size", "20x30");
    app.click("Sphere");
    app.sees("A sphere needs a square size");
    app.click("Torus");
    app.fill("Shift", "-3");
    for (button, suffix) in [
        ("Torus", ":T20-3,30"),
        ("Klein bottle", ":K20*,30"),
        ("Sides", ":K20,30*"),
        ("Tube", ":T20,0"),
        ("Cross-surface", ":C20,30"),
    ] {
        app.click(button);
        app.click("Same cells");
        app.until(|app| {
            app.rule() == format!("B3/S23{suffix}")
                && app.population() == Some(5)
                && app.state().jobs.is_empty()
        });
    }
}

#[test]
fn pasted_text_opens_with_its_name_and_junk_leaves_the_board() {
    let mut app = App::new();
    app.0.state_mut().1.apply(Action::OpenText("[code]!Name: Blinker\n!Author: Nobody\nOOO[/code]".into()));
    app.sees("Nobody");
    app.0.event(Event::Paste("Buy bread".into()));
    app.sees("Clipboard: line 1, column 1: this is not a pattern");
    app.until(|app| app.population() == Some(3));
}

#[test]
fn a_generation_is_typed_and_gone_to() {
    let mut app = App::new();
    for (text, generation) in [("10^18", 10u128.pow(18)), ("+5", 10u128.pow(18) + 5)] {
        app.0.key_press_modifiers(Modifiers::COMMAND, Key::G);
        app.sees("Go to generation");
        app.fill("Go to generation", "soon");
        app.sees("Expected a whole number");
        app.fill("Go to generation", text);
        app.0.key_press(Key::Enter);
        app.until(|app| app.state().generation == generation && app.state().journey.is_none());
        app.sees("Settled at generation 0 with period 128");
    }
    assert!(!app.state().running);
}

#[test]
fn the_engine_tab_changes_the_engine_shows_what_is_awake_and_benchmarks() {
    let mut app = App::new();
    app.click("Engine");
    app.click("CPU");
    app.sees("CPU, ");
    app.click("Show what is awake");
    app.until(|app| app.state().awake_areas.iter().any(|area| area.contains((0, 0))));
    app.click("Skip what repeats");
    app.click("Step");
    app.sees("100.0%");

    app.click("Run the benchmark");
    app.sees("ring-128");
    app.click("Stop");
    app.click("Copy the report");
    app.click("Close");
    app.until(|app| app.state().trial.is_none());

    app.click("Run the doctor");
    app.sees("Not all checks have been run");
    app.click("Stop");
    app.click("Close");
}

#[test]
fn gollys_keys_edit_and_the_clipboard_gets_rle() {
    let mut app = App::new();
    app.0.key_press_modifiers(Modifiers::COMMAND, Key::A);
    app.0.event(Event::Text(">".into()));
    app.0.key_press(Key::X);
    app.0.event(Event::Copy);
    app.until(|app| &*app.state().editor.copied.1 == "x = 3, y = 3, rule = B3/S23\n2bo$obo$b2o!\n");
    app.0.event(Event::Paste("3o!".into()));
    app.click("Xor");
    app.drag(PointerButton::Primary, pos2(150.0, 150.0), pos2(150.0, 150.0));
    app.until(|app| app.population() == Some(8));
    app.0.key_press_modifiers(Modifiers::SHIFT, Key::Delete);
    app.until(|app| app.population() == Some(3));
    app.0.key_press(Key::Tab);
    app.until(|app| app.state().generation == 30 && app.state().journey.is_none());
    app.0.key_press(Key::Backspace);
    app.until(|app| app.state().generation == 29);
    app.0.key_press(Key::Escape);
    app.0.key_press(Key::I);
    app.sees("xp2_7");
}

#[test]
fn the_palette_the_menus_and_the_library_reach_their_commands() {
    let mut app = App::new();
    app.0.key_press_modifiers(Modifiers::COMMAND | Modifiers::SHIFT, Key::P);
    app.sees("Find a command");
    app.fill("Find a command", "go cell");
    app.0.key_press(Key::Enter);
    app.until(|app| app.state().dialog == Some(crate::workbench::Dialog::Coordinates));
    app.0.run_steps(2);
    assert_eq!(app.0.get_by_role_and_label(Role::TextInput, "Go to cell").value().unwrap_or_default(), "");
    app.fill("Go to cell", "-7, 9");
    app.0.key_press(Key::Enter);
    app.until(|app| app.state().camera.centre() == (-7, 9));

    app.click("View");
    app.0.get_by_label_contains("Minimap").click();
    app.sees("Map of the board");
    app.click("Look");
    app.click("Paper");
    assert!(app.state().settings.look.theme.is_light);
    app.click("Library");
    app.fill("Search", "period 15");
    app.click("Open Pentadecathlon");
    app.until(|app| app.population() == Some(12));
}

#[test]
fn a_tap_on_the_timeline_rewinds() {
    let mut app = App::new();
    app.0.key_press(Key::Tab);
    app.until(|app| app.state().generation == 30 && app.state().journey.is_none());
    let pos = app.0.get_by_role_and_label(Role::Slider, "Timeline").rect().center();
    app.0.hover_at(pos);
    app.0.run_steps(2);
    let press = |pressed| Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    };
    app.0.input_mut().events.extend([press(true), press(false)]);
    app.until(|app| app.state().generation == 15);
}

#[test]
fn what_is_typed_before_the_palette_appears_goes_into_it() {
    let mut app = App::new();
    let press =
        |key, modifiers| Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers };
    let events = &mut app.0.input_mut().events;
    events.push(press(Key::P, Modifiers::COMMAND | Modifiers::SHIFT));
    for letter in ["t", "r", "a", "i", "l", "s"] {
        events.extend([press(Key::from_name(letter).unwrap(), Modifiers::NONE), Event::Text(letter.into())]);
    }
    events.push(press(Key::Enter, Modifiers::NONE));
    let mut wanted = app.state().settings.look;
    wanted.shows_trails = true;
    app.until(|app| app.state().settings.look.shows_trails);
    assert_eq!((app.state().settings.look, app.state().running), (wanted, false));
}

#[test]
fn a_macs_delete_key_clears_a_selection_and_otherwise_steps_back() {
    let mut app = App::new();
    app.0.ctx.set_os(egui::os::OperatingSystem::Mac);
    app.0.key_press(Key::Tab);
    app.until(|app| app.state().generation == 30 && app.state().journey.is_none());
    app.0.key_press(Key::Backspace);
    app.until(|app| app.state().generation == 29 && app.state().census.is_some_and(|(at, _)| at == 29));
    app.0.key_press_modifiers(Modifiers::COMMAND, Key::A);
    app.until(|app| app.state().editor.selection.is_some());
    app.0.key_press(Key::Backspace);
    app.until(|app| app.population() == Some(0));
    assert_eq!(app.state().generation, 29);
}

#[test]
fn a_selection_is_turned_on_a_russian_keyboard() {
    let mut app = App::new();
    app.0.key_press_modifiers(Modifiers::COMMAND, Key::A);
    app.until(|app| app.state().editor.selection.is_some());
    // The comma, which takes Shift there, and the small letter turn nothing.
    for (key, modifiers, text) in [
        (Key::Comma, Modifiers::SHIFT, ","),
        (Key::Comma, Modifiers::NONE, "б"),
        (Key::Period, Modifiers::SHIFT, "Ю"),
    ] {
        let key = |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
        app.0.input_mut().events.extend([key(true), Event::Text(text.into()), key(false)]);
    }
    app.0.key_press(Key::X);
    app.0.event(Event::Copy);
    app.until(|app| &*app.state().editor.copied.1 == "x = 3, y = 3, rule = B3/S23\n2bo$obo$b2o!\n");
}
