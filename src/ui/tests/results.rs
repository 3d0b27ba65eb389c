//! What can be taken away and made again: measurements, origins and exports, and what the board says of itself.

use super::*;
use crate::app::tests::{saved, step, stroke};
use crate::app::{EditAction, PlayAction, Switch, ViewAction, library};
use crate::cli::json_of;
use crate::document::Destination;
use crate::life::Rule;

impl Window {
    /// Makes a soup with the form, and takes it back to its start.
    fn new_soup(&mut self, size: &str, seed: &str) {
        self.fill("Size", size);
        self.fill("Seed", seed);
        self.click("New soup");
        self.sees(&format!("Soup of 35%, seed {seed}"));
        self.until(|window| window.app().document().playback.is_running());
        finish(&mut self.0.state_mut().1, PlayAction::Travel { to: Destination::Start, held: false });
    }

    fn measure(&mut self, runs: usize) {
        self.click("Measure now");
        self.until(|window| {
            let studies = &window.app().document().studies;
            studies.measuring.is_none()
                && studies.runs().filter(|run| run.series.provenance.is_some()).count() == runs
        });
    }
}

#[test]
fn the_densities_of_three_seeds_are_plotted_and_exported_as_the_command_line_counts_them() {
    let mut window = Window::new();
    window.new_soup("64x48", "7");
    window.click("Study");
    for (field, text) in [("Every", "3"), ("Up to", "100"), ("Seeds", "1, 2, 3")] {
        window.fill(field, text);
    }
    window.measure(3);
    window.click("Density");
    window.click("Log y");
    window.sees("Picture: Density against generation; Density; Seed 1, 35%, 64 x 48, B3/S23; Seed 2, 35%, 64 x 48, B3/S23; Seed 3, 35%, 64 x 48, B3/S23; 0.01");
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a.csv");
    for seed in 1..=3 {
        json_of(&format!(
            "cellarium run --size 64x48 --soup 35% --seed {seed} -n 100 --every 3 --populations '{}'",
            file.display()
        ));
        assert!(
            window.save_by(&format!("CSV… Seed {seed}, 35%, 64 x 48, B3/S23"))
                == std::fs::read(&file).unwrap(),
            "{seed}"
        );
    }
    let command = "cellarium run --size 64x48 --edges torus --soup 0.35 --seed 3 --rule B3/S23 -n 100";
    assert_eq!(
        window.copy_by("Copy Seed 3, 35%, 64 x 48, B3/S23"),
        format!("{command} --populations populations.csv --every 3")
    );
    let [svg, table] =
        ["SVG… the plot", "All as CSV…"].map(|button| String::from_utf8(window.save_by(button)).unwrap());
    assert!(svg.matches("<polyline").count() == 3 && svg.contains(command), "{svg}");
    let population = json_of(command)["population"].as_f64().unwrap();
    assert!(
        table.contains(&format!("\n3,100,{population},{},", population / (64.0 * 48.0)))
            && table.contains(command),
        "{table}"
    );
    assert!(String::from_utf8_lossy(&window.save_by("PNG… the plot")).contains(command));
}

#[test]
fn a_change_of_rule_is_measured_and_marked_and_a_reset_keeps_the_last_series() {
    let mut window = Window::new();
    let app = &mut window.0.state_mut().1;
    step(app, 5);
    finish(app, EditAction::SetRule(Rule::resolve("B/S").unwrap().rule));
    step(app, 2);
    window.click("Study");
    window.sees("; to B/S");
    window.click("Reset");
    window.sees("; As played; Before the reset;");
    finish(&mut window.0.state_mut().1, PlayAction::Travel { to: Destination::Undo, held: false });
    window.fill("Up to", "1e9");
    window.sees("past the limit of 250,000");
    window.fill("Up to", "6");
    window.measure(1);
    window.sees("; to B/S");
    assert_eq!(
        window.save_by("CSV… test.rle, 32 x 32, B3/S23, then B/S"),
        b"generation,population\n0,5\n1,5\n2,5\n3,5\n4,5\n5,5\n6,0\n"
    );
}

#[test]
fn other_seeds_get_a_rule_that_was_set_at_the_start_even_once_that_is_in_an_autosave() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::new();
    window.0.state_mut().1.autosave_in(folder.path().into());
    window.new_soup("40", "7");
    finish(&mut window.0.state_mut().1, EditAction::SetRule(Rule::resolve("B36/S23").unwrap().rule));
    let is_snapshot =
        |file: std::fs::DirEntry| file.path().extension().is_some_and(|ending| ending == "cellarium");
    window.until(|_| std::fs::read_dir(&folder).unwrap().flatten().any(is_snapshot));
    window.click("Study");
    window.fill("Up to", "9");
    window.fill("Seeds", "2");
    window.measure(1);
    let wanted = &json_of("cellarium run --size 40 --soup 0.35 --seed 2 --rule B36/S23 -n 9")["population"];
    assert!(
        window.save_by("CSV… Seed 2, 35%, 40 x 40, B36/S23").ends_with(format!("\n9,{wanted}\n").as_bytes())
    );
}

#[test]
fn a_saved_soup_is_made_again_from_its_copied_command_until_it_is_edited() {
    let mut window = Window::new();
    window.sees("Only a soup or the opening scene has a command");
    window.click("Klein bottle");
    window.new_soup("40x30", "12");
    let app = &mut window.0.state_mut().1;
    step(app, 4);
    let file = saved(app);
    finish(app, FileAction::OpenText(file));
    step(app, 3);
    window.sees("Soup of 35%, seed 12");
    window.until(|window| window.app().document().figures().1.is_some());
    let command = window.copy_by("Copy as command");
    assert_eq!(command, "cellarium run --soup 0.35 --seed 12 --rule 'B3/S23:K40*,30' -n 7");
    window.sees(json_of(&command)["checksum"].as_str().unwrap());
    stroke(&mut window.0.state_mut().1, (0, 0), (0, 0));
    window.sees("Edited by hand");
    let edited = saved(&mut window.0.state_mut().1);
    assert!(edited.contains("changed by hand") && !edited.contains("--seed"), "{edited}");
    window.0.key_press_modifiers(Modifiers::COMMAND, Key::Z);
    window.sees("Copy as command");
}

#[test]
fn the_board_explains_its_rule_its_neighbours_and_its_shades() {
    let mut window = Window::new();
    window.sees("A live cell survives with 2 or 3 live neighbours.");
    window.0.key_press(Key::N);
    window.sees("will be born");
    window.until(|window| {
        let mut cells =
            window.app().document().viewport.seen.outlook.iter().flat_map(|outlook| &outlook.cells);
        cells.any(|(cell, visit)| {
            *cell == (-1, 0).into() && (visit.count(), visit.state, visit.next) == (3, 0, 1)
        })
    });
    window.0.state_mut().1.apply(ViewAction::Toggle(Switch::Counts));
    window.new_soup("4096", "1");
    window.sees("Density in blocks 8 cells wide");
    // The scale is stretched about the soup's own density.
    window.until(|window| {
        let contrast = window.app().document().viewport.seen.contrast;
        contrast.density_at(0.0) > 0.05 && (0.5..0.7).contains(&contrast.place_of(0.35))
    });
    window.0.key_press_modifiers(Modifiers::SHIFT, Key::F1);
    window.sees(concat!("Cellarium ", env!("CARGO_PKG_VERSION")));
    window.fill("Search the manual", "brent");
    window.sees("The cycle is sought by Brent's method");
}

#[test]
fn a_scene_is_followed_with_the_panels_hidden_until_the_view_is_moved_by_hand() {
    let mut window = Window::new();
    window.click("Engine");
    window.click("CPU");
    finish(&mut window.0.state_mut().1, FileAction::NewBoard(library::SCENES[2].open().into()));
    window.0.key_press(Key::P);
    window.sees("Press P to bring the panels back");
    assert_eq!(window.app().camera().canvas().size.map(|side| side > 840.0), [true; 2]);
    window.0.state_mut().1.apply(PlayAction::GoTo(4000u16.into()));
    window.until(|window| *window.app().camera().centre() == (22_001, -11_999).into());
    window.0.key_press(Key::ArrowLeft);
    window.0.key_press(Key::P);
    window.sees("Timeline");
    assert!(!window.app().document().viewport.follows);
    window.0.key_press_modifiers(Modifiers::COMMAND, Key::Plus);
    window.until(|window| window.0.ctx.zoom_factor() == 1.1);
}
