//! Runs that are hung up on, or ended without a checkpoint.

use crate::desktop::Process;
use crate::durability::script;
use crate::{BOARD, cellarium, eventually, in_folder, json_of, refused};
use serde_json::Value;
use std::fs;
use std::os::unix::process::ExitStatusExt;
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
        let ended = self.process.0.wait().unwrap();
        assert_eq!(ended.code(), Some(status), "{ended}: {}", self.text("log"));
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
