//! Making, changing, checking and saving boards.

use super::*;
use crate::app::{FileAction, FilePurpose};
use crate::life::Point;
use crate::life::rule::Lattice;

#[test]
fn the_form_makes_a_board_and_explains_what_it_refuses() {
    let mut window = Window::new();
    window.fill("Rule", "B9/S");
    window.sees("cannot count 9");
    assert!(window.0.get_by_label("New soup").accesskit_node().is_disabled());

    window.fill("Rule", "23/36");
    window.fill("Size", "1e7");
    window.click("New soup");
    window.sees("board needs");
    assert_eq!(window.app().title(), "test.rle - Cellarium");

    window.fill("Size", "70x9");
    window.fill("Density", "1");
    window.click("Dead");
    window.click("New soup");
    window.until(|window| window.app().title() == "Soup - Cellarium" && !window.app().document().is_busy());
    window.click("Reset");
    window.until(|window| {
        window.population() == Some(630)
            && window.app().generation() == 0
            && !window.app().document().is_busy()
    });
    assert_eq!(window.rule(), "B36/S23:P70,9");

    window.click("Unbounded");
    window.click("New soup");
    window.until(|window| window.rule() == "B36/S23" && !window.app().document().is_busy());
    window.click("Reset");
    window.until(|window| {
        window.population() == Some(630)
            && window.app().generation() == 0
            && !window.app().document().is_busy()
    });
}

#[test]
fn one_click_verifies_and_another_plants_a_fault() {
    let mut window = Window::new();
    for button in ["Engine", "CPU", "Verify"] {
        window.click(button);
    }
    window.until(|window| !window.app().document().is_busy());
    window.click("Verify now");
    window.sees("The GPU engine matches the reference");
    window.sees("the whole board, 1,024 cells, from generation 0 to 100");
    window.click("Show both side by side");
    window.click("Back to my board");
    assert!(!window.app().document().shows_sides());
    window.click("Plant a fault");
    window.sees("First at generation 50, cell (0, 0); 1 cell in all.");
    window.sees("The planted fault was found");
    window.sees("with the fault that was planted in it");
    window.click("Show both side by side");
    window.until(|window| window.app().document().shows_sides());
    window.click("Back to my board");
    window.until(|window| window.app().generation() == 0);
    assert!(!window.app().document().shows_sides());
}

#[test]
fn the_prompt_replaces_a_file_only_by_its_button() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("old.rle");
    std::fs::write(&path, "old").unwrap();
    let mut window = Window::new();
    window.0.state_mut().1.apply(FileAction::Prompt(Some(FilePurpose::Save)));
    window.sees("Save the board");
    window.fill("Save the board", path.to_str().unwrap());
    window.0.key_press(Key::Enter);
    window.sees("Replace");
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "old");
    window.click("Replace");
    window.sees("Saved old.rle");
    assert_eq!(std::fs::read_to_string(&path).unwrap(), format!("#CXRLE Pos=-1,-1\n{GLIDER}"));
}

#[test]
fn a_lossy_save_and_a_rule_that_is_not_ours_are_asked_about() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::new();
    let path = folder.path().join("a.lif");
    window.0.state_mut().1.apply(FileAction::UseFile(FilePurpose::Save, path.clone()));
    window.sees("cannot hold the grid (torus)");
    assert!(!path.exists());
    window.click("Save anyway");
    window.until(|window| window.app().title() == "a.lif - Cellarium");

    window.0.state_mut().1.apply(FileAction::OpenText("x = 3, y = 1, rule = Mine\n3o!".into()));
    window.sees("no rule of this name");
    window.fill("Rule to use", "Seeds");
    window.click("Open under this rule");
    window.until(|window| window.rule() == "B2/S" && window.population() == Some(3));
    window.click("Dismiss");
    window.sees("will not evolve as the file means");
}

#[test]
fn the_rule_of_the_open_board_is_changed_in_its_field() {
    let mut window = Window::new();
    window.fill("Rule", "B3/S2x");
    window.sees("Character 6: unexpected 'x'");
    window.fill("Rule", "life:k40*,30");
    window.click("Change to B3/S23:K40*,30");
    window.until(|window| window.population() == Some(5) && window.rule() == "B3/S23:K40*,30");
    window.fill("Rule", "b2/s/3");
    window.sees("/2/3 · Brian's Brain · Generations, 3 states");
    window.fill("Rule", "b/s");
    window.click("Change to B/S");
    window.click("Step");
    window.until(|window| window.population() == Some(0) && window.rule() == "B/S:K40*,30");
}

#[test]
fn a_preset_changes_the_rule_and_a_hexagonal_one_the_cells() {
    let mut window = Window::new();
    window.click("Pick…");
    window.sees("small replicator");
    window.0.get_by_label_contains("small replicator").click();
    window.until(|window| window.rule() == "B36/S23:T32,32");
    window.fill("Rule", "Hexagonal Life");
    window.0.key_press(Key::Enter);
    window.until(|window| window.app().camera().lattice == Lattice::Hexagons);
    window.click("True shapes");
    assert_eq!(window.app().camera().lattice, Lattice::Squares);
}

#[test]
fn the_chooser_puts_the_same_cells_on_each_grid() {
    let mut window = Window::new();
    window.fill("Size", "20x30");
    window.click("Sphere");
    window.sees("A sphere needs a square size");
    window.click("Torus");
    window.fill("Shift", "-3");
    for (button, suffix) in [
        ("Torus", ":T20-3,30"),
        ("Klein bottle", ":K20*,30"),
        ("Sides", ":K20,30*"),
        ("Tube", ":T20,0"),
        ("Cross-surface", ":C20,30"),
    ] {
        window.click(button);
        window.click("Same cells");
        window.until(|window| {
            window.rule() == format!("B3/S23{suffix}")
                && window.population() == Some(5)
                && !window.app().document().is_busy()
        });
    }
}

#[test]
fn pasted_text_opens_with_its_name_and_junk_leaves_the_board() {
    let mut window = Window::new();
    window
        .0
        .state_mut()
        .1
        .apply(FileAction::OpenText("[code]!Name: Blinker\n!Author: Nobody\nOOO[/code]".into()));
    window.sees("Nobody");
    window.0.event(Event::Paste("Buy bread".into()));
    window.sees("Clipboard: line 1, column 1: this is not a pattern");
    window.until(|window| window.population() == Some(3));
}

#[test]
fn a_generation_is_typed_and_gone_to() {
    let mut window = Window::new();
    for (text, generation) in [("10^18", 10u128.pow(18)), ("+5", 10u128.pow(18) + 5)] {
        window.0.key_press_modifiers(Modifiers::COMMAND, Key::G);
        window.sees("Go to generation");
        window.fill("Go to generation", "soon");
        window.sees("Expected a whole number");
        window.fill("Go to generation", text);
        window.0.key_press(Key::Enter);
        window.until(|window| {
            window.app().generation() == generation && window.app().document().playback.is_paused()
        });
        window.sees("Settled at generation 0 with period 128");
    }
    assert!(!window.app().document().playback.is_running());
}

#[test]
fn the_engine_tab_changes_the_engine_shows_what_is_awake_and_benchmarks() {
    let mut window = Window::new();
    window.click("Engine");
    window.click("CPU");
    window.sees("CPU, ");
    window.click("Show what is awake");
    window.until(|window| {
        window.app().document().viewport.seen.awake.iter().any(|area| area.contains(&Point::ORIGIN))
    });
    window.click("Skip what repeats");
    window.click("Step");
    window.sees("100.0%");

    window.click("Run the benchmark");
    window.sees("ring-128");
    window.click("Stop");
    window.click("Copy the report");
    window.click("Close");
    window.until(|window| window.app().diagnostic.is_none());

    window.click("Run the doctor");
    window.sees("Not all checks have been run");
    window.click("Stop");
    window.click("Close");
}

#[test]
fn each_new_soup_has_a_new_seed_that_is_shown_unless_one_is_typed() {
    let mut window = Window::new();
    window.fill("Size", "64");
    let make = |window: &mut Window| {
        let old = std::sync::Arc::clone(&window.app().view().unwrap().opened);
        window.click("New soup");
        window.until(|window| {
            !std::sync::Arc::ptr_eq(&old, &window.app().view().unwrap().opened)
                && !window.app().document().is_busy()
        });
        let seed = window.app().view().unwrap().opened.about.soup.unwrap().seed;
        window.sees(&format!("35%, seed {seed}"));
        assert_eq!(window.0.get_by_role_and_label(Role::TextInput, "Seed").value(), Some(seed.to_string()));
        seed
    };
    assert_ne!(make(&mut window), make(&mut window));
    window.fill("Seed", "77");
    assert_eq!(make(&mut window), 77);
    assert_ne!(make(&mut window), 77);
}

#[test]
fn the_last_of_a_thousand_comments_can_be_scrolled_to() {
    let mut window = Window::new();
    let comments: String = (1..=1000).map(|line| format!("#C Line {line}.\n")).collect();
    window.0.state_mut().1.apply(FileAction::OpenText(format!("{comments}x = 3, y = 1\n3o!")));
    window.click("Comments");
    window.sees("Line 2.");
    window.0.run_steps(20);
    window.0.get_by_label("Line 2.").hover();
    for _ in 0..30 {
        let delta = egui::vec2(0.0, -1e4);
        let unit = egui::MouseWheelUnit::Point;
        window.0.event(Event::MouseWheel {
            unit,
            delta,
            modifiers: Modifiers::NONE,
            phase: egui::TouchPhase::Move,
            source: egui::MouseWheelSource::Trackpad,
        });
        window.0.step();
    }
    assert!(window.0.query_by_label("Line 1000.").is_some());
}
