//! Runs that are interrupted or killed, and machines that have no room.

use crate::desktop::Process;
use crate::{BOARD, cellarium, eventually, json, json_of, refused};
use serde_json::Value;
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

/// A shell script, in which `$0` is the binary.
pub fn script(folder: &Path, text: &str) -> Command {
    let mut command = Command::new("bash");
    command.args(["-c", text, env!("CARGO_BIN_EXE_cellarium")]).current_dir(folder);
    command.env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
    command
}

fn refuses(folder: &Path, text: &str, status: i32, cause: &str) {
    refused(&mut script(folder, text).into(), status, cause);
}

/// The generation of a checkpoint, after making sure that it leads where an unbroken run does.
fn checked(folder: &Path) -> u64 {
    let resumed = json_of(cellarium("run a.cellarium -n 50").current_dir(folder), 0);
    assert_eq!(resumed["checksum"], json(&format!("run {BOARD} -n {}", resumed["generation"]))["checksum"]);
    resumed["generation"].as_u64().unwrap() - 50
}

#[test]
fn ctrl_c_writes_the_checkpoint_and_leaves_the_output_alone() {
    for signal in ["INT", "TERM"] {
        let folder = tempfile::tempdir().unwrap();
        let text = format!(
            "exec $0 run {BOARD} -n 1e12 --checkpoint a.cellarium --checkpoint-every 0.2 -o b.rle --json >said 2>log"
        );
        let mut run = Process(script(folder.path(), &text).spawn().unwrap());
        eventually("a checkpoint", || folder.path().join("a.cellarium").metadata().ok());
        run.signal(signal);
        assert_eq!(run.0.wait().unwrap().code(), Some(130));
        let said: Value = serde_json::from_slice(&fs::read(folder.path().join("said")).unwrap()).unwrap();
        assert!(said["interrupted"] == true && said["generation"] == checked(folder.path()));
        assert!(!folder.path().join("b.rle").exists());
    }
}

#[test]
fn a_run_that_is_killed_again_and_again_ends_as_an_unbroken_one() {
    let folder = tempfile::tempdir().unwrap();
    let mut rng = fastrand::Rng::with_seed(1);
    let file = folder.path().join("a.cellarium");
    let mut generation = 3;
    json_of(cellarium(&format!("run {BOARD} -n 3 --checkpoint a.cellarium")).current_dir(&folder), 0);
    for _ in 0..12 {
        // It does little else than write checkpoints, so most kills fall in one.
        let old = fs::read(&file).unwrap();
        let text =
            "exec $0 run a.cellarium -n 1e12 --checkpoint a.cellarium --checkpoint-every 0 2>/dev/null";
        let mut run = Process(script(folder.path(), text).spawn().unwrap());
        eventually("a new checkpoint", || (fs::read(&file).unwrap() != old).then_some(()));
        std::thread::sleep(Duration::from_micros(rng.u64(..20_000)));
        run.0.kill().and_then(|()| run.0.wait()).unwrap();
        assert!(std::mem::replace(&mut generation, checked(folder.path())) < generation);
    }
}

#[test]
fn a_full_disk_and_a_read_only_folder_leave_the_old_file_whole() {
    let folder = tempfile::tempdir().unwrap();
    for (name, command) in
        [("a.rle", "run"), ("a.mc.gz", "run"), ("a.png", "run"), ("a.cellarium", "run"), ("a.gif", "record")]
    {
        fs::write(folder.path().join(name), "old").unwrap();
        let save = format!("$0 {command} {BOARD} -n 1 -o {name}");
        refuses(folder.path(), &format!("ulimit -f 8; {save}"), 3, "the old file is unchanged");
        // Root has to give up its right to write anywhere.
        let as_user = "$( ((EUID)) || echo setpriv --bounding-set=-dac_override)";
        refuses(
            folder.path(),
            &format!("trap 'chmod u+w .' EXIT; chmod a-w .; {as_user} {save}"),
            2,
            "Permission denied",
        );
        assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), "old");
    }
    let text = format!("ulimit -f 8; $0 run {BOARD} -n 200 --checkpoint b.cellarium --checkpoint-every 0");
    let output = script(folder.path(), &text).output().unwrap();
    let said = String::from_utf8([output.stderr, output.stdout].concat()).unwrap();
    assert!(
        output.status.code() == Some(3) && said.contains("the run goes on") && said.contains("checksum"),
        "{said}"
    );
    refuses(folder.path(), "$0 tiling 5 >/dev/full", 3, "No space left");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 5);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    for arguments in
        ["tiling 1e4 --exact", "run xq4_153 -n 1 --json", "shader", "manual", "completions zsh", "--help"]
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = script(Path::new("."), &format!("$0 {arguments}"))
            .stdout(writer)
            .stderr(Stdio::piped())
            .output()
            .unwrap();
        assert_eq!(
            (output.status.code(), &*String::from_utf8_lossy(&output.stderr)),
            (Some(0), ""),
            "{arguments}"
        );
    }
}

#[test]
fn a_process_that_is_given_no_more_memory_keeps_its_board() {
    let folder = tempfile::tempdir().unwrap();
    // One arena and two threads, so that the limit is spent on cells on any machine.
    let limited = "ulimit -v 400000; MALLOC_ARENA_MAX=1 RAYON_NUM_THREADS=2 $0 run --engine cpu";
    refuses(folder.path(), &format!("{limited} --size 65536 --soup 0.5 -n 1"), 3, "of memory");
    refuses(folder.path(), &format!("echo '200000000o!' | ({limited} - -n 0)"), 3, "more memory");
    // Specks far apart, from which life spreads every way under this rule.
    let seeds = format!("x = 0, y = 0, rule = B1/S\n{}!", format!("{}999$", "o2000b".repeat(50)).repeat(50));
    fs::write(folder.path().join("seeds.rle"), seeds).unwrap();
    let text = format!("{limited} seeds.rle -n 2000 --checkpoint a.cellarium");
    refuses(folder.path(), &text, 3, "with the board intact and saved as a.cellarium");
    let kept = json_of(cellarium("run a.cellarium -n 0").current_dir(&folder), 0);
    let again =
        json_of(cellarium(&format!("run seeds.rle -n {}", kept["generation"])).current_dir(&folder), 0);
    assert!(kept["generation"].as_u64() > Some(0) && kept["checksum"] == again["checksum"]);
}

#[test]
fn a_small_file_of_too_much_is_refused_under_a_memory_cap() {
    let folder = tempfile::tempdir().unwrap();
    let bomb = "head -c 16M /dev/zero | tr '\\0' b | gzip >part; for _ in {1..600}; do cat part; done >bomb";
    refuses(folder.path(), &format!("{bomb}; ulimit -v 4194304; $0 run bomb -n 0"), 2, "limit of 9 GiB");
}

#[test]
fn no_control_sequence_reaches_the_terminal() {
    let folder = tempfile::tempdir().unwrap();
    let name = "a\x1b]0;b\x07\u{9b}\u{202e}.rle";
    for text in ["#N \x1b[2J\nx = 1, y = 1, rule = B3\x1b[2J\no!", "\x1b[2J title\n.O.\n..O\nOOO"] {
        fs::write(folder.path().join(name), text).unwrap();
        for words in [&["run", name, "-n1"][..], &["run", "x", name, "-n1"], &["identify", name]] {
            let output =
                cellarium("").args(words).env("CLICOLOR_FORCE", "1").current_dir(&folder).output().unwrap();
            let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
            assert!(!said.is_empty() && !said.contains(['\x1b', '\x07', '\u{9b}', '\u{202e}']), "{said:?}");
        }
    }
}
