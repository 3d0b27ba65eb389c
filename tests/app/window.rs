//! The real window in everyday use.

use crate::desktop::{CANVAS, Desktop, LIVE};
use crate::eventually;
use crate::sharing::frames_of;
use std::collections::HashSet;
use std::fs;
use std::io::Cursor;

#[test]
fn the_scene_runs_survives_resizing_and_rests_when_paused() {
    let desktop = Desktop::start("--engine gpu", "Rose.garden", "1");
    let first = eventually("life", || (desktop.live_pixels(CANVAS) > 1000).then(|| desktop.pixels(CANVAS)));
    eventually("movement", || (desktop.pixels(CANVAS) != first).then_some(()));

    desktop.xdotool("key plus plus plus plus plus plus plus plus");
    for size in ["900 500", "1 1", "1500 950", "333 222", "1280 800"] {
        desktop.xdotool(&format!("windowsize --sync {} {size}", desktop.window));
    }
    desktop.xdotool(&format!(
        "windowunmap --sync {0} windowmap --sync {0} windowfocus --sync {0} key Return",
        desktop.window
    ));
    desktop.settle();
    assert!(desktop.live_pixels(CANVAS) > 1000);
    desktop.quit();
}

#[test]
fn a_file_is_opened_stepped_drawn_on_zoomed_and_saved() {
    let mut desktop = Desktop::start("--size 50 --soup 0", "Empty.board", "1");
    desktop.settle();
    desktop.answer_prompt("ctrl+o", "glider.rle");
    desktop.titled("glider.rle");
    desktop.xdotool("key space space space space");
    desktop.settle();

    // The camera is on the cell (0, 0), in the middle of the canvas.
    desktop.xdotool("key bracketright");
    desktop.settle();
    assert_eq!(desktop.live_pixels(CANVAS), 5 * 63 * 63, "five cells of 64 pixels, less their grid lines");
    desktop.xdotool("mousemove 303 278 mousedown 1 mousemove 431 278 mouseup 1");
    desktop.settle();
    desktop.answer_prompt("ctrl+shift+s", "saved.rle");
    let saved = eventually("the file", || fs::read_to_string(desktop.folder.path().join("saved.rle")).ok());
    assert_eq!(saved, "#CXRLE Pos=-3,-2 Gen=4\nx = 6, y = 5, rule = B3/S23:T40,40\n3o2$4bo$5bo$3b3o!\n");
    desktop.titled("saved.rle");
    desktop.xdotool("key space sleep 0.3 key ctrl+s");
    let path = desktop.folder.path().join("saved.rle");
    eventually("the same file again", || fs::read_to_string(&path).unwrap().contains("Gen=5").then_some(()));
    desktop.quit();
}

#[test]
fn cells_are_twice_as_large_at_scale_two_and_the_reference_can_play() {
    let desktop = Desktop::start("glider.rle --engine reference", "glider.rle", "2");
    desktop.settle();
    desktop.xdotool("key bracketright bracketright bracketright space space space space f");
    desktop.settle();
    desktop.xdotool("key f");
    desktop.settle();
    assert_eq!(desktop.live_pixels([100, 160, 700, 680]), 5 * 126 * 126);
    desktop.quit();
}

#[test]
fn a_lone_glider_shows_on_the_largest_board() {
    for engine in ["gpu", "auto"] {
        let desktop =
            Desktop::start(&format!("glider.rle --size 65536 --engine {engine}"), "glider.rle", "1");
        desktop.xdotool("key shift+f");
        desktop.settle();
        // The middle of the canvas, inside the ring that points it out.
        let bright = desktop.pixels([491, 400, 12, 12]).iter().filter(|[blue, ..]| *blue > 0xa0).count();
        assert!((2..40).contains(&bright), "{engine}: {bright}");
        desktop.quit();
    }
}

#[test]
fn each_state_has_its_colour_in_squares_and_in_hexagons() {
    const DYING: [u8; 3] = [0x3d, 0x9a, 0xf2];
    let arguments = "glider.rle --rule 23/8/3 --engine gpu";
    let squares = Desktop::start_with(arguments, "glider.rle", &[("WINIT_X11_SCALE_FACTOR", "1")]);
    let hexagons = Desktop::start("glider.rle --rule /6/3H", "glider.rle", "1");
    let counts = [&squares, &hexagons].map(|desktop| {
        desktop.settle();
        desktop.xdotool("key space f");
        desktop.settle();
        [LIVE, DYING].map(|colour| desktop.pixels(CANVAS).iter().filter(|&&pixel| pixel == colour).count())
    });
    assert_eq!(counts[0], [3 * 63 * 63, 2 * 63 * 63]);
    // A hexagon that is 64 pixels wide has 3,547, of which its outline takes about 200.
    assert!(counts[1][0] == 0 && (5 * 3250..5 * 3547).contains(&counts[1][1]), "{counts:?}");
    squares.quit();
    hexagons.quit();
}

/// All of a window without panels, once any notice has gone. A notice is the only text.
fn bare_screen(desktop: &Desktop) -> Vec<[u8; 3]> {
    desktop.settle();
    eventually("the notice to go", || {
        desktop.pixels([0, 10, 1280, 40]).iter().all(|&[_, _, red]| red <= 0xc0).then_some(())
    });
    desktop.settle();
    desktop.pixels([0, 0, 1280, 800])
}

/// Opens an export's dialog by its letter, clicks in it, and returns the file.
fn export(desktop: &Desktop, letter: &str, clicks: &[&str], name: &str) -> Vec<u8> {
    desktop.xdotool(&format!("key ctrl+shift+{letter}"));
    for place in clicks {
        desktop.settle();
        desktop.xdotool(&format!("mousemove {place} sleep 0.2 click 1"));
    }
    desktop.settle();
    desktop.xdotool(&format!("type {name}"));
    desktop.xdotool("key Return");
    eventually("the file", || fs::read(desktop.folder.path().join(name)).ok())
}

/// How many pixels of a picture are not those of the screen, but for rounding.
fn differing<'a>(picture: impl ExactSizeIterator<Item = &'a [u8]>, screen: &[[u8; 3]]) -> usize {
    assert_eq!(picture.len(), screen.len());
    picture
        .zip(screen)
        .filter(|(pixel, shown)| (0..3).any(|part| pixel[part].abs_diff(shown[2 - part]) > 2))
        .count()
}

#[test]
fn a_loop_and_a_still_are_the_screen_and_the_way_of_presenting_is_kept() {
    let mut desktop = Desktop::start("xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", "xp3.*", "1");
    desktop.settle();
    desktop.xdotool("mousemove 1500 900 key space bracketleft Right p");
    let screen = bare_screen(&desktop);
    let frames = frames_of(&export(&desktop, "r", &["526 486", "494 541"], "loop.gif"));
    assert!(frames.len() == 3 && frames[1] != frames[0] && screen.contains(&LIVE));
    assert_eq!(differing(frames[0].0.chunks(4), &screen), 0);

    // Play at this speed does not show every generation.
    for switch in ["trails", "stay"] {
        desktop.xdotool("key ctrl+shift+p");
        desktop.xdotool(&format!("type {switch}"));
        desktop.xdotool("key Return");
        desktop.settle();
    }
    desktop.xdotool("mousemove 1500 900 key plus plus plus Return sleep 1 key Return");
    for _ in 0..2 {
        desktop.settle();
        desktop.xdotool("key space");
    }
    let aged = bare_screen(&desktop);
    let mut still =
        png::Decoder::new(Cursor::new(export(&desktop, "e", &["494 476"], "a.png"))).read_info().unwrap();
    let mut pixels = vec![0; 3 * aged.len()];
    still.next_frame(&mut pixels).unwrap();
    assert_eq!(differing(pixels.chunks(3), &aged), 0);
    assert!(aged.iter().collect::<HashSet<_>>().len() > screen.iter().collect::<HashSet<_>>().len());

    desktop.xdotool("key ctrl+plus ctrl+plus F11");
    let file = desktop.folder.path().join("cellarium/settings.json");
    let is_kept = || {
        fs::read_to_string(&file)
            .is_ok_and(|text| text.contains("\"scale\": 125") && text.contains("\"full_screen\": true"))
    };
    eventually("the settings", || is_kept().then_some(()));
    desktop.restart("TERM", "xp3.*");
    desktop.settle();
    assert!(is_kept());
    desktop.quit();
}
