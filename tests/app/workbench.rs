//! Several boards in the real window.

use crate::desktop::Desktop;
use crate::eventually;
use std::fs;

#[test]
fn one_soup_is_compared_under_two_rules_side_by_side() {
    const HALVES: [[usize; 4]; 2] = [[50, 90, 440, 590], [504, 90, 440, 590]];
    let mut desktop = Desktop::start("--size 64 --soup 0.4", "Soup", "1");
    desktop.xdotool("key ctrl+r");
    desktop.settle();
    desktop.xdotool("key ctrl+t");
    desktop.titled("Copy.of.Soup");
    desktop.settle();
    desktop.xdotool("mousemove 1500 900 key shift+f");
    desktop.settle();
    let marked = |desktop: &Desktop, half| {
        desktop.pixels(half).iter().filter(|&&[_, green, red]| red > green && red > 0x80).count()
    };
    let [left, right] = HALVES.map(|half| desktop.live_pixels(half));
    assert!(left > 20_000 && left == right && marked(&desktop, HALVES[0]) == 0, "{left} and {right}");

    desktop.xdotool("mousemove 1120 177 click 1 sleep 0.5 key ctrl+a type HighLife");
    desktop.xdotool("key Return");
    desktop.settle();
    desktop.xdotool("key Tab");
    desktop.settle();
    assert!(HALVES.iter().all(|&half| marked(&desktop, half) > 2000));
    let high = desktop.saved("high.rle");
    desktop.xdotool("mousemove 250 400 click 1");
    let saved = [high, desktop.saved("life.rle")];
    for (saved, rule) in saved.iter().zip(["B36/S23", "B3/S23"]) {
        let output =
            crate::cellarium(&format!("run --size 64 --soup 0.4 --rule {rule} -n 30 -o -")).output().unwrap();
        let body = |text: &str| text.lines().skip_while(|line| line.starts_with('#')).collect::<String>();
        assert_eq!(body(saved), body(&String::from_utf8_lossy(&output.stdout)));
    }
    desktop.quit();
}

#[test]
fn three_changed_tabs_are_back_after_a_kill_and_their_files_after_a_logout() {
    let mut desktop = Desktop::start("", "Rose.garden", "1");
    for length in 1..=3 {
        desktop.xdotool("key ctrl+n");
        desktop.titled("Untitled");
        desktop.settle();
        desktop
            .xdotool(&format!("mousemove 300 300 mousedown 1 mousemove {} 300 mouseup 1", 300 + 12 * length));
        desktop.titled(".Untitled");
    }
    let folder = desktop.folder.path().join("cellarium/recovery");
    let is_autosave =
        |entry: &fs::DirEntry| entry.path().extension().is_some_and(|ending| ending == "cellarium");
    eventually("three autosaves", || {
        (fs::read_dir(&folder).ok()?.flatten().filter(is_autosave).count() == 3).then_some(())
    });
    desktop.restart("KILL", "Rose.garden");
    desktop.xdotool("key Return");
    desktop.settle();
    desktop.xdotool("mousemove 250 145 sleep 0.2 click 1");
    desktop.titled(".Untitled");
    let mut bodies = ["a.rle", "b.rle", "c.rle"].map(|name| {
        let saved = desktop.saved(name);
        desktop.xdotool("key ctrl+Tab");
        saved.lines().last().unwrap().to_owned()
    });
    bodies.sort();
    assert_eq!(bodies, ["2o!", "3o!", "4o!"]);
    desktop.settle();
    desktop.restart("TERM", "a.rle");
    for name in ["b.rle", "c.rle"] {
        desktop.settle();
        desktop.xdotool("key ctrl+Tab");
        desktop.titled(name);
    }
    desktop.quit();
}

#[test]
fn a_folder_on_the_command_line_is_flipped_through_past_a_file_that_cannot_be_read() {
    let folder = tempfile::tempdir().unwrap();
    for number in 1000..3000 {
        let text = if number == 1020 { "x = 3, y = 1\n3o%!" } else { "x = 3, y = 1\n3o!" };
        fs::write(folder.path().join(format!("{number}.rle")), text).unwrap();
    }
    let mut desktop = Desktop::start(folder.path().to_str().unwrap(), "Rose.garden", "1");
    desktop.xdotool("key Return");
    desktop.settle();
    desktop.xdotool("key --repeat 50 Down");
    desktop.titled("1049.rle");
    desktop.xdotool("key Up");
    desktop.titled("1048.rle");
    desktop.quit();
}
