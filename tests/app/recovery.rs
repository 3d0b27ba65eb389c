//! The real window through crashes, lost devices and poor adapters.

use crate::desktop::{CANVAS, Desktop, STEPPED};
use crate::eventually;
use crate::fake_gpu::lavapipe;
use std::fs;

const SCALE: (&str, &str) = ("WINIT_X11_SCALE_FACTOR", "1");

fn lose_the_device(desktop: &Desktop) {
    desktop.xdotool("key ctrl+shift+p");
    desktop.settle();
    desktop.xdotool("type recovery");
    desktop.settle();
    desktop.xdotool("key Return");
}

#[test]
fn an_edit_is_recovered_after_a_kill_and_asked_about_on_quitting() {
    let mut desktop = Desktop::start("glider.rle", "glider.rle", "1");
    let autosaves = desktop.folder.path().join("cellarium/recovery");
    let count = || fs::read_dir(&autosaves).map_or(0, Iterator::count);
    let recover = |desktop: &mut Desktop, signal: &str| {
        desktop.restart(signal, "glider.rle");
        desktop.settle();
        desktop.xdotool("mousemove 235 141 sleep 0.3 click 1");
        desktop.titled(".glider.rle");
        desktop.settle();
    };
    desktop.settle();
    desktop.xdotool("key ctrl+a sleep 0.3 key x");
    eventually("an autosave", || (count() == 2).then_some(()));
    recover(&mut desktop, "KILL");
    // There is no time for a regular autosave of these.
    desktop.xdotool("key space space space space");
    desktop.settle();
    recover(&mut desktop, "TERM");

    desktop.xdotool("key ctrl+q");
    desktop.settle();
    desktop.xdotool("key Return sleep 1");
    desktop.settle();
    desktop.xdotool("type last.rle");
    desktop.xdotool("key Return");
    assert!(eventually("the app to quit", || desktop.app.0.try_wait().unwrap()).success());
    let last = fs::read_to_string(desktop.folder.path().join("last.rle")).unwrap();
    assert_eq!(
        (last.as_str(), count()),
        ("#CXRLE Pos=-2,0 Gen=4\nx = 3, y = 3, rule = B3/S23:T40,40\nbo$o$3o!\n", 0)
    );
}

#[test]
fn a_last_autosave_is_written_at_a_logout_and_its_failure_is_told() {
    for (signals, loses_display, is_blocked) in [
        (&["HUP"][..], false, false),
        (&["TERM", "HUP"], true, false),
        (&[], true, false),
        (&["TERM"], false, true),
    ] {
        let mut desktop = Desktop::start("glider.rle", "glider.rle", "1");
        let autosaves = desktop.folder.path().join("cellarium/recovery");
        if is_blocked {
            fs::create_dir_all(autosaves.parent().unwrap()).and_then(|()| fs::write(&autosaves, "")).unwrap();
        }
        desktop.settle();
        // There is no time for a regular autosave of these.
        desktop.xdotool("key space space space space");
        desktop.settle();
        if loses_display {
            desktop.screen.signal("TERM");
        }
        signals.iter().for_each(|signal| desktop.app.signal(signal));
        let status = eventually("the app to end", || desktop.app.0.try_wait().unwrap());
        if is_blocked {
            assert!(
                status.code() == Some(3) && desktop.log().contains("the last autosave has failed"),
                "{status}"
            );
            continue;
        }
        let mut files = fs::read_dir(&autosaves).expect("no autosave").map(|entry| entry.unwrap().path());
        let file = files.find(|file| file.extension().unwrap() == "cellarium").unwrap();
        assert_eq!(
            crate::json_of(crate::cellarium("run -n 0").arg(file), 0)["generation"],
            4,
            "{}",
            desktop.log()
        );
    }
}

#[test]
fn the_window_looks_the_same_after_its_device_is_lost() {
    let desktop = Desktop::start("glider.rle --engine gpu", "glider.rle", "1");
    desktop.xdotool("key space space space space");
    desktop.settle();
    let sight = || {
        [CANVAS, [0, 0, 940, 40]]
            .map(|[left, top, width, height]| desktop.pixels([left, top + 8, width, height - 8]))
    };
    let (before, notice) = (sight(), [300, 89, 400, 30]);
    let without_notice = desktop.pixels(notice);
    lose_the_device(&desktop);
    eventually("the board and a notice", || {
        (sight() == before && desktop.pixels(notice) != without_notice).then_some(())
    });
    assert_eq!(desktop.saved("a.rle"), STEPPED);
    desktop.quit();
}

#[test]
fn the_board_outlasts_a_driver_that_stays_away_for_a_while() {
    let folder = tempfile::tempdir().unwrap();
    let lavapipe = lavapipe();
    let driver = folder.path().join("driver.json");
    fs::copy(&lavapipe, &driver).unwrap();
    let only = driver.to_str().unwrap();
    let variables =
        [SCALE, ("WGPU_BACKEND", "vulkan"), ("VK_ICD_FILENAMES", only), ("VK_DRIVER_FILES", only)];
    let mut desktop = Desktop::start_with("glider.rle --engine gpu", "glider.rle", &variables);
    desktop.xdotool("key space space space space");
    desktop.settle();
    fs::remove_file(&driver).unwrap();
    lose_the_device(&desktop);
    desktop.titled("Waiting.for.a.graphics.adapter.-.glider.rle");
    fs::copy(&lavapipe, &driver).unwrap();
    desktop.titled("glider.rle");
    assert_eq!(desktop.saved("a.rle"), STEPPED);
    assert!(desktop.live_pixels(CANVAS) > 1000);
    desktop.quit();
}

#[test]
fn opengl_steps_the_board_if_it_can_compute_and_only_draws_it_if_not() {
    let old = [
        ("MESA_GL_VERSION_OVERRIDE", "3.3"),
        ("MESA_GLES_VERSION_OVERRIDE", "3.0"),
        ("MESA_EXTENSION_OVERRIDE", "-GL_ARB_compute_shader"),
    ];
    for (engine, limits, status) in [("gpu", &[][..], 0), ("auto", &old, 3)] {
        let variables = [&[SCALE, ("WGPU_BACKEND", "gl"), ("LIBGL_ALWAYS_SOFTWARE", "1")], limits].concat();
        let listed = crate::cellarium("adapters").envs(variables.clone()).output().unwrap();
        assert_eq!(
            listed.status.code(),
            Some(status),
            "this test needs the libegl1 and libgl1-mesa-dri packages"
        );
        let desktop = Desktop::start_with(&format!("glider.rle --engine {engine}"), "glider.rle", &variables);
        desktop.settle();
        desktop.xdotool("key space space space space");
        assert_eq!(desktop.saved("a.rle"), STEPPED);
        assert!(desktop.live_pixels(CANVAS) > 1000);
        desktop.quit();
    }
}
