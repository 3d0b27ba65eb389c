//! The real window's clipboard, as other programs on X11 see it.

use crate::desktop::{Desktop, Process};
use crate::{cellarium, eventually, json_of};
use std::fs;
use std::process::{Command, Stdio};

const INSTALL: &str = "this test needs xclip: install the xclip package, or run scripts/test";

fn xclip(desktop: &Desktop, target: &str) -> Command {
    let mut command = Command::new("xclip");
    command.args(["-selection", "clipboard", "-t", target]).env("DISPLAY", &desktop.display);
    command
}

/// Copies all of the board, and fetches that as each of the `targets`.
fn copied<const N: usize>(desktop: &Desktop, targets: [&str; N]) -> [Vec<u8>; N] {
    desktop.settle();
    desktop.xdotool("key ctrl+a sleep 0.3 key ctrl+c");
    let fetch = |target| Some(xclip(desktop, target).arg("-o").output().expect(INSTALL).stdout);
    targets.map(|target| eventually("the copy", || fetch(target).filter(|text| !text.is_empty())))
}

#[test]
fn a_copy_is_offered_in_the_form_that_golly_asks_for() {
    let desktop = Desktop::start("glider.rle", "glider.rle", "1");
    let [string, utf8, targets] = copied(&desktop, ["STRING", "UTF8_STRING", "TARGETS"]);
    assert!(string == b"x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n" && utf8 == string);
    assert!(String::from_utf8_lossy(&targets).lines().any(|target| target == "STRING"));
    desktop.quit();
}

#[test]
fn a_text_of_over_16_mib_goes_both_ways() {
    let mut desktop = Desktop::start("glider.rle --engine cpu", "glider.rle", "1");
    let path = desktop.folder.path().join("large.rle");
    let soup = json_of(cellarium("run --size 5200 --edges unbounded --soup 0.5 -n 0 -o").arg(&path), 0);
    assert!(path.metadata().unwrap().len() > 17 << 20);
    let mut holder = xclip(&desktop, "UTF8_STRING");
    holder.arg("-quiet").stdin(fs::File::open(&path).unwrap()).stderr(Stdio::null()).stdout(Stdio::null());
    let mut holder = Process(holder.spawn().expect(INSTALL));
    eventually("xclip", || {
        xclip(&desktop, "TARGETS").arg("-o").output().unwrap().status.success().then_some(())
    });
    desktop.xdotool("key ctrl+shift+o");
    desktop.titled("Clipboard");
    desktop.settle();
    desktop.xdotool("key ctrl+a sleep 0.3 key ctrl+c");
    eventually("xclip to lose the clipboard", || holder.0.try_wait().unwrap());
    let [text] = copied(&desktop, ["STRING"]);
    assert_eq!(json_of(cellarium("run - -n 0").write_stdin(text), 0)["population"], soup["population"]);
    desktop.quit();
}
