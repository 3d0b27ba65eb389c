//! The two calculators.

use super::*;
use crate::app::{FileAction, FilePurpose, WindowRequest};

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
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::new();
    let save = |window: &mut Window, button: &str, purpose: FilePurpose| {
        window.click(button);
        assert_eq!(window.0.state_mut().1.take_requests(), [WindowRequest::ChooseFile(purpose)]);
        window.0.state_mut().1.apply(FileAction::UseFile(purpose, folder.path().join("out")));
        std::fs::read(folder.path().join("out").with_extension(purpose.endings()[0])).unwrap()
    };
    window.click("Prison");
    window.click("Enlarge The days");
    window.click("Close");
    assert!(save(&mut window, "Save as PNG… The days", FilePurpose::Figure).starts_with(b"\x89PNG"));
    window.fill("Days", "1");
    window.fill("Cells", "1");
    window.0.event(Event::Paste("0, 0, 1, 1, ".repeat(250_000)));
    window.sees("1,000,000 cells");
    assert!(save(&mut window, "Save…", FilePurpose::Answer) == ("0".repeat(1_000_000) + "\n").as_bytes());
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
    window.click("Check");
    window.click("Compare the methods");
    window.sees("The matrix agrees with enumeration");
}
