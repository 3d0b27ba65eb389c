//! The two calculators.

use super::*;

#[test]
fn both_calculators_answer_while_life_runs() {
    let mut window = Window::new();
    window.click("Run");
    window.click("Prison");
    window.fill("Days", "7");
    window.sees("00110000");
    window.fill("Days", "0");
    window.click("Cell 1");
    window.sees("11011001");
    window.fill("Cells", "012");
    window.sees("Character 3 is '2'");
    window.sees("11011001");

    window.click("Tiling");
    window.fill("Length n", "1e5");
    window.sees("797876148");
    window.fill("Length n", "-4");
    window.sees("Expected a whole number");
    window.until(|window| window.app().document().playback.is_running() && window.app().generation() > 0);
}

#[test]
fn a_million_cells_are_pasted_and_the_whole_answer_and_a_picture_are_saved() {
    let mut window = Window::new();

    window.click("Prison");
    window.click("Enlarge The days");
    window.click("Close");
    assert!(window.save_by("PNG… The days").starts_with(b"\x89PNG"));
    assert!(
        String::from_utf8(window.save_by("SVG… The days"))
            .unwrap()
            .contains(": cellarium prison 01011001 1000000000</desc>")
    );
    window.fill("Days", "1");
    window.fill("Cells", "1");
    window.0.event(Event::Paste("0, 0, 1, 1, ".repeat(250_000)));
    window.sees("1,000,000 cells");
    assert!(window.save_by("Save…") == ("0".repeat(1_000_000) + "\n").as_bytes());
}

#[test]
fn tilings_are_drawn_explained_and_checked_for_any_pieces() {
    let mut window = Window::new();
    window.click("Tiling");
    window.fill("Length n", "50");
    window.click("Exactly");
    window.sees("732358710740614216249");
    window.sees("Picture: A tiling of 3 x 50");
    window.fill("Number", "1e30");
    window.sees("There are only");
    window.click("Why");
    window.sees("6×a(47)");
    window.sees("Picture: The blocks");
    for piece in ["I3", "L3", "I2"] {
        window.click(piece);
    }
    window.fill("Length n", "8");
    window.sees("153");
    window.click("Gallery");
    window.sees("Picture: Tilings of 3 x 8; 1; 2;");
    window.click("Next");
    window.sees("Picture: Tilings of 3 x 8; 13; 14;");
    window.click("Table");
    window.fill("From n = 1 to", "4");
    window.until(|window| window.app().calculators.table.answer.as_ref().is_some_and(|rows| rows.len() == 4));
    assert_eq!(window.copy_by("Copy The counts"), "n\ttilings\n1\t0\n2\t3\n3\t0\n4\t11\n");
    window.click("States");
    window.sees("Picture: The states");
    window.click("Check");
    window.click("Compare the methods");
    window.sees("The matrix agrees with enumeration");
}

#[test]
fn the_lead_in_and_the_period_are_read_off_the_picture() {
    let mut window = Window::new();
    window.click("Prison");
    window.fill("Cells", "10010010");
    window.sees("00111110");
    window.sees("; lead-in: 1 day; cycle: period 14; answer: day 1,000,000,000; day 15 is day 1 again");
    let jump = window.copy_by("Copy The jump");
    let sums: Vec<&str> = jump.lines().skip(1).filter_map(|line| line.split('\t').next()).collect();
    assert_eq!(sums, ["1,000,000,000 − 1 = 999,999,999", "999,999,999 = 71,428,571 × 14 + 5", "1 + 5 = 6"]);
    // The board comes back for whatever is done to it.
    window.0.key_press_modifiers(Modifiers::COMMAND, Key::A);
    window.sees("Timeline");
}
