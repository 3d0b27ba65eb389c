//! Runs that are repeated, hung up on, or ended without a checkpoint.

use crate::desktop::{Process, eventually};
use crate::durability::{BOARD, script};
use crate::{cellarium, json, json_of, refused};
use serde_json::Value;
use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::time::Duration;
use tempfile::TempDir;

/// A run in a folder of its own, which is also its home.
struct Run {
    process: Process,
    folder: TempDir,
}

impl Run {
    /// Waits until it steps, which the notice about its rule's name comes just before.
    fn start(launcher: &str, options: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("out")).unwrap();
        let text = format!("XDG_DATA_HOME=$PWD exec {launcher} $0 run {BOARD} {options} --json >said 2>log");
        let run = Self { process: Process(script(folder.path(), &text).spawn().unwrap()), folder };
        eventually("the run", || run.text("log").contains("Seeds").then_some(()));
        run
    }

    fn text(&self, name: &str) -> String {
        fs::read_to_string(self.folder.path().join(name)).unwrap_or_default()
    }

    /// The snapshot that it names, after making sure that this is the board of its result.
    fn snapshot(mut self, status: i32) -> String {
        assert_eq!(self.process.0.wait().unwrap().code(), Some(status), "{}", self.text("log"));
        let said: Value = serde_json::from_str(&self.text("said")).unwrap();
        let path = said["snapshot"].as_str().unwrap();
        let kept = json_of(cellarium("run -n 0").arg(path).current_dir(&self.folder), 0);
        assert!(
            kept["checksum"] == said["checksum"] && self.text("log").contains(path),
            "{}",
            self.text("log")
        );
        path.replace(&said["generation"].to_string(), "N")
    }
}

fn in_folder(folder: &Path, arguments: &str) -> assert_cmd::Command {
    let mut command = cellarium(arguments);
    command.current_dir(folder);
    command
}

#[test]
fn the_same_command_goes_on_from_its_checkpoint_and_no_other_touches_it() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, rest) = (folder.path(), "--checkpoint a.cellarium");
    let run = |arguments: &str| json_of(&mut in_folder(folder, &format!("run {arguments} {rest}")), 0);
    run(&format!("{BOARD} -n 30"));
    run("a.cellarium -n 10");
    for (generations, from) in [(70, 40), (70, 70)] {
        let resumed = run(&format!("{BOARD} -n {generations}"));
        assert!(
            resumed["notices"]
                .to_string()
                .contains(&format!("resuming from a.cellarium at generation {from}"))
        );
        assert_eq!(resumed["checksum"], json(&format!("run {BOARD} -n {generations}"))["checksum"]);
    }
    json_of(&mut in_folder(folder, &format!("run {BOARD} -n 5 -o saved.cellarium")), 0);
    fs::write(folder.join("notes"), "Not a board").unwrap();
    fs::write(folder.join("cut"), &fs::read(folder.join("a.cellarium")).unwrap()[..999]).unwrap();
    for (options, name, cause) in [
        ("-n 100 --seed 2", "a.cellarium", "this command has not made"),
        ("-n 69", "a.cellarium", "past this run's end"),
        ("-n 100", "saved.cellarium", "this command has not made"),
        ("-n 100", "notes", "something else"),
        ("-n 100", "cut", "cut short"),
    ] {
        let before = fs::read(folder.join(name)).unwrap();
        refused(&mut in_folder(folder, &format!("run {BOARD} {options} --checkpoint {name}")), 2, cause);
        assert!(fs::read(folder.join(name)).unwrap() == before);
    }
    assert_eq!(fs::read_dir(folder).unwrap().count(), 4);
}

#[test]
fn a_command_that_goes_on_from_a_checkpoint_keeps_its_end_when_it_is_repeated() {
    let folder = tempfile::tempdir().unwrap();
    let (file, again) =
        (folder.path().join("a.cellarium"), "run a.cellarium -n 4000 --checkpoint a.cellarium");
    json_of(&mut in_folder(folder.path(), &format!("run {BOARD} -n 3 --checkpoint a.cellarium")), 0);
    let old = fs::read(&file).unwrap();
    let run = Process(
        script(folder.path(), &format!("exec $0 {again} --checkpoint-every 0 &>/dev/null")).spawn().unwrap(),
    );
    eventually("a new checkpoint", || (fs::read(&file).unwrap() != old).then_some(()));
    drop(run);
    let generations =
        [(); 2].map(|()| json_of(&mut in_folder(folder.path(), again), 0)["generation"].clone());
    assert_eq!(generations, [4003, 8003]);
}

#[test]
fn a_command_whose_final_save_has_failed_takes_no_more_steps_when_it_is_repeated() {
    let folder = tempfile::tempdir().unwrap();
    let run =
        |arguments: &str| in_folder(folder.path(), &format!("run {arguments} --checkpoint a.cellarium"));
    fs::write(folder.path().join("r.rle"), "b2o$2o$bo!").unwrap();
    json_of(&mut run("r.rle -n 0"), 0);
    // Only at the end has the board outgrown a PNG.
    refused(&mut run("a.cellarium -n 20000 -o b.png"), 2, "repeat the command");
    let generations =
        [(); 2].map(|()| json_of(&mut run("a.cellarium -n 20000 -o b.rle"), 0)["generation"].clone());
    assert_eq!(generations, [20_000, 40_000]);
}

#[test]
fn another_rule_destroys_no_states_of_the_file_that_they_came_from() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| in_folder(folder.path(), &format!("run -n 0 {arguments}"));
    fs::write(folder.path().join("a.rle"), "x = 3, y = 1, rule = /2/3\nABA!").unwrap();
    json_of(&mut run("a.rle -o a.cellarium"), 0);
    for arguments in ["a.rle -o a.rle", "a.cellarium --checkpoint a.cellarium"] {
        refused(
            run(arguments).args(["--rule", "Life"]),
            2,
            "would destroy the states that the new rule lacks",
        );
    }
}

#[test]
fn a_checkpoint_is_held_by_one_run_and_written_on_a_hang_up() {
    for signals in [&["HUP"][..], &["TERM", "HUP"]] {
        let run = Run::start("", "-n 1e12 --checkpoint a.cellarium");
        let twin = format!("run {BOARD} -n 1e12 --checkpoint ./a.cellarium");
        refused(&mut in_folder(run.folder.path(), &twin), 2, "still going");
        refused(&mut in_folder(run.folder.path(), "run xs4_33 -n 0 -o a.cellarium"), 2, "still going");
        signals.iter().for_each(|signal| run.process.signal(signal));
        assert_eq!(run.snapshot(130), "a.cellarium");
    }
}

#[test]
fn an_ignored_signal_stays_ignored_and_a_short_run_still_ends_at_once() {
    let mut run = Run::start(r#"nohup bash -c 'trap "" INT; exec "$@"' -"#, "-n 1e12");
    run.process.signal("INT");
    run.process.signal("HUP");
    run.process.signal("TERM");
    assert_eq!(run.process.0.wait().unwrap().signal(), Some(15));
    assert_eq!(fs::read_dir(&run.folder).unwrap().count(), 3);
}

#[test]
fn a_long_run_leaves_its_board_however_it_ends() {
    let start = |options| {
        let run = Run::start("", options);
        run.process.signal("STOP");
        run
    };
    let runs = [
        "-n 1e12 -o out/b.rle",
        "-n 1e12",
        "-n 50000 --no-skip -o out/b.rle",
        "-n 50000 --no-skip -o out/b.rle",
    ]
    .map(start);
    std::thread::sleep(Duration::from_millis(10_100));
    runs[0].process.signal("TERM");
    runs[1].process.signal("HUP");
    fs::create_dir(runs[2].folder.path().join("out/b.rle")).unwrap();
    fs::remove_dir(runs[3].folder.path().join("out")).unwrap();
    runs.iter().for_each(|run| run.process.signal("CONT"));
    let [interrupted, hung_up, blocked, homeless] = runs;
    assert_eq!([interrupted.snapshot(130), blocked.snapshot(2)], ["out/b.N.cellarium"; 2]);
    for path in [hung_up.snapshot(130), homeless.snapshot(2)] {
        assert!(path.contains("/cellarium/recovery/"), "{path}");
    }
}
