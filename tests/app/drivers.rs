//! The command line and the window on a GPU that is slow to compile, short of memory, blind or reset.

use crate::desktop::{CANVAS, Desktop, STEPPED};
use crate::fake_gpu::FakeGpu;
use crate::{eventually, json, json_of, refused};
use std::fs;

#[test]
fn the_window_opens_on_another_adapter_if_the_best_cannot_present() {
    let gpu = FakeGpu::with(&[("FAKE_BLIND", "1")]);
    let desktop = Desktop::start_with("glider.rle --engine gpu", "glider.rle", &gpu.variables());
    desktop.settle();
    desktop.xdotool("key space space space space");
    assert_eq!(desktop.saved("a.rle"), STEPPED);
    assert!(desktop.live_pixels(CANVAS) > 1000);
    assert_eq!((gpu.count("swapchain"), gpu.count("compile")), (1, 0));
    desktop.quit();
}

#[test]
fn the_first_board_moves_while_the_compiler_is_busy() {
    let gpu = FakeGpu::with(&[("FAKE_COMPILE_SECONDS", "3600")]);
    let desktop = Desktop::start_with("", "Rose.garden", &gpu.variables());
    let first = eventually("life", || (desktop.live_pixels(CANVAS) > 100).then(|| desktop.pixels(CANVAS)));
    eventually("movement", || (desktop.pixels(CANVAS) != first).then_some(()));
    println!("The board moved {:.2?} after the launch", desktop.launched.elapsed());
    eventually("the compiler", || (gpu.count("compile") == 1).then_some(()));
    desktop.quit();
}

#[test]
fn a_board_that_is_meant_for_the_gpu_is_stepped_and_saved_while_the_compiler_is_busy() {
    let gpu = FakeGpu::with(&[("FAKE_COMPILE_SECONDS", "3600")]);
    let desktop = Desktop::start_with("glider.rle --engine gpu", "glider.rle", &gpu.variables());
    desktop.xdotool("key space space space space");
    assert_eq!((desktop.saved("a.rle").as_str(), gpu.count("compile")), (STEPPED, 1));
    desktop.quit();
}

#[test]
fn a_run_does_not_wait_for_the_compiler() {
    let gpu = FakeGpu::with(&[("FAKE_COMPILE_SECONDS", "3600")]);
    // A GPU would gain on these generations, which the cycle then skips.
    let result = json_of(&mut gpu.cellarium("run --size 4096 --soup 1 -n 10^9"), 0);
    assert_eq!((&result["engine"], gpu.count("Fake GPU")), (&"cpu".into(), 1));
}

#[test]
fn compiled_kernels_are_kept_and_a_damaged_file_never_reaches_the_driver() {
    let gpu = FakeGpu::with(&[]);
    let caches = || {
        json_of(&mut gpu.cellarium("run xs4_33 -n 1 --engine gpu"), 0);
        [gpu.count("empty cache"), gpu.count("filled cache")]
    };
    assert_eq!([caches(), caches()], [[1, 0], [1, 1]]);
    let files = fs::read_dir(gpu.folder.path().join("cache/cellarium")).unwrap();
    let mut files = files.map(|entry| entry.unwrap().path());
    let file = files.find(|file| file.to_string_lossy().contains("pipeline")).unwrap();
    let mut bytes = fs::read(&file).unwrap();
    *bytes.last_mut().unwrap() ^= 1;
    fs::write(&file, bytes).unwrap();
    assert_eq!([caches(), caches()], [[2, 1], [2, 2]]);
}

#[test]
fn work_is_waited_for_and_not_polled() {
    let gpu = FakeGpu::with(&[]);
    json_of(&mut gpu.cellarium("run --size 4096 --soup 0.5 -n 320 --engine gpu"), 0);
    let polls = gpu.count("poll");
    let submissions = gpu.count("submit");
    assert!(polls > 0 && polls < 3 * submissions, "{polls} polls for {submissions} submissions");
}

#[test]
fn a_board_that_would_leave_no_room_for_uploads_is_refused() {
    let gpu = FakeGpu::with(&[("FAKE_MEMORY_MIB", "256")]);
    json_of(&mut gpu.cellarium("run --size 8192 --soup 0.5 -n 0 --engine cpu -o soup.cellarium"), 0);
    let load = |side: u32| gpu.cellarium(&format!("run soup.cellarium --size {side} -n 0 --engine gpu"));
    assert_eq!(json_of(&mut load(12_000), 0)["adapter"], "Fake GPU");
    for side in [26_000, 30_000, 31_000, 40_000] {
        refused(&mut load(side), 3, "the adapter's own memory");
    }
}

/// Resets the GPU once a run has a checkpoint, and returns how that run ends.
fn run_through_a_reset(gpu: &FakeGpu, arguments: &str) -> std::process::Output {
    let mut run =
        gpu.cellarium(&format!("{arguments} --engine gpu --checkpoint kept --checkpoint-every 0.05 --json"));
    std::thread::scope(|scope| {
        let run = scope.spawn(move || run.output().unwrap());
        eventually("a checkpoint", || gpu.folder.path().join("kept").exists().then_some(()));
        gpu.reset();
        run.join().unwrap()
    })
}

const LONG_RUN: &str = "run --size 2048 --soup 0.4 -n 4000 --no-skip";

#[test]
fn a_run_goes_back_to_the_real_gpu_after_a_reset() {
    let gpu = FakeGpu::beside_another(&[("FAKE_RESET_SECONDS", "3")]);
    let result: serde_json::Value =
        serde_json::from_slice(&run_through_a_reset(&gpu, LONG_RUN).stdout).unwrap();
    assert!(result["notices"][0].as_str().unwrap().contains("the GPU was lost"), "{result}");
    assert_eq!((&result["adapter"], gpu.count("Fake GPU")), (&"Fake GPU".into(), 2));
    assert_eq!(result["checksum"], json(&format!("{LONG_RUN} --engine cpu"))["checksum"]);
}

#[test]
fn a_run_whose_gpu_stays_away_keeps_its_checkpoint() {
    let gpu = FakeGpu::with(&[("FAKE_RESET_SECONDS", "3600")]);
    let ending = run_through_a_reset(&gpu, LONG_RUN);
    let message = String::from_utf8_lossy(&ending.stderr);
    assert!(ending.status.code() == Some(3) && message.contains("stays away"), "{message}");
    assert!(
        !message.contains("error: the GPU failed") && message.contains("kept has the board of generation"),
        "{message}"
    );
    let resumed = json_of(&mut gpu.cellarium(&format!("{LONG_RUN} --engine cpu --checkpoint kept")), 0);
    assert!(resumed["notices"][0].as_str().unwrap().contains("resuming"), "{resumed}");
    assert_eq!(resumed["checksum"], json(&format!("{LONG_RUN} --engine cpu"))["checksum"]);
}

/// A window whose GPU is reset after some keys, and how many kernels had been compiled by then.
fn reset_after(gpu: &FakeGpu, keys: &str) -> (Desktop, usize) {
    let desktop = Desktop::start_with("glider.rle --engine gpu", "glider.rle", &gpu.variables());
    desktop.settle();
    desktop.xdotool(keys);
    desktop.settle();
    let compiled = gpu.count("compile");
    gpu.reset();
    (desktop, compiled)
}

#[test]
fn the_window_lets_go_of_a_removed_device_and_goes_on_with_the_same_gpu() {
    let gpu = FakeGpu::beside_another(&[("FAKE_RESET_SECONDS", "2")]);
    let (desktop, compiled) = reset_after(&gpu, "key space space");
    desktop.xdotool("mousemove 300 300");
    eventually("kernels on a new device", || (gpu.count("compile") > compiled).then_some(()));
    desktop.settle();
    desktop.xdotool("key space space");
    assert_eq!((desktop.saved("a.rle").as_str(), gpu.count("Fake GPU")), (STEPPED, 2));
    assert!(desktop.live_pixels(CANVAS) > 1000);
    desktop.quit();
}

#[test]
fn the_window_returns_to_a_gpu_that_comes_back_late() {
    let gpu = FakeGpu::with(&[("FAKE_RESET_SECONDS", "13")]);
    let (desktop, compiled) = reset_after(&gpu, "key space space space space");
    eventually("the board's kernels on that GPU again", || {
        desktop.xdotool("mousemove 300 300 sleep 0.2 mousemove 310 310");
        (gpu.count("compile") > compiled).then_some(())
    });
    assert_eq!(desktop.saved("a.rle"), STEPPED);
    desktop.quit();
}
