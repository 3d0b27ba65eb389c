//! Runs that are repeated, and go on from their checkpoints.

use crate::{BOARD, eventually, in_folder, json, json_of, refused};
use std::fs;
use std::process::{Command, Stdio};

#[test]
fn the_same_command_goes_on_from_its_checkpoint_and_no_other_touches_it() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let rest = "--checkpoint a.cellarium";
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
    let file = folder.path().join("a.cellarium");
    let again = "run a.cellarium -n 4000 --checkpoint a.cellarium";
    json_of(&mut in_folder(folder.path(), &format!("run {BOARD} -n 3 --checkpoint a.cellarium")), 0);
    let old = fs::read(&file).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_cellarium"));
    command.args(again.split(' ')).args(["--checkpoint-every", "0"]).current_dir(&folder);
    let mut run = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    eventually("a new checkpoint", || fs::read(&file).ok().filter(|new| *new != old));
    run.kill().and_then(|()| run.wait()).unwrap();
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
