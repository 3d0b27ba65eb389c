//! The in-place method, cell by cell.

use super::*;

#[test]
fn a_pasted_matrix_is_followed_through_both_sweeps() {
    let mut window = Window::new();
    window.click("In place");
    window.0.event(Event::Paste("[[0,1,0],[0,0,1],[1,1,1],[0,0,0]]".into()));
    window.sees("Array: 010 001 111 000");
    window.sees("Buffer A: 010 001 111 000");
    window.sees("Buffer B: 000 101 011 010");
    window.click("Step");
    window.sees("Row 0, column 0 is dead with 1 live neighbour, so it stays dead.");
    window.0.key_press(Key::Space);
    window.sees("Row 0, column 1 is alive with 1 live neighbour, so it dies. It is marked 2");
    window.click("Finish the sweep");
    window.sees("Array: 020 301 211 030");
    (0..4).for_each(|_| window.0.key_press(Key::Space));
    window.sees("Row 1, column 0 has the mark 3, and becomes 1.");
    window.sees("Array: 000 101 211 030");
    window.click("Previous");
    window.sees("Array: 000 301 211 030");
    window.0.key_press(Key::Tab);
    window.sees("Array: 000 101 011 010");
    window.sees("The array is the same as the buffer that the GPU wrote.");
    window.click("Play the sweep");
    window.sees("Buffer A: 000 001 101 011");
    assert_eq!(
        (window.app().generation(), window.population()),
        (0, Some(5)),
        "the open board has no part in it"
    );
}

#[test]
fn without_the_marks_a_glider_is_wrecked_and_bad_text_leaves_the_board() {
    let mut window = Window::new();
    window.click("In place");
    window.0.event(Event::Paste("bo$2bo$3o!".into()));
    window.sees("Array: 00000 00100 00010 01110 00000");
    window.click("Use the marks");
    window.click("Finish the sweep");
    window.sees("The array is wrong in");
    let wrecked = window.0.get_by_label_contains("Array: ").accesskit_node().label().unwrap();
    window.sees("Buffer B: 00000 00000 01010 00110 00100");
    assert_ne!(wrecked, "Array: 00000 00000 01010 00110 00100");
    for (text, cause) in [
        ("[[0,1],[1]]", "this row has 1 cell"),
        ("99o!", "limit of 16 x 16"),
        ("x=1,y=1,rule=/2/3\nA!", "two states"),
    ] {
        window.0.event(Event::Paste(text.into()));
        window.sees(cause);
        window.sees(&wrecked);
    }
}
