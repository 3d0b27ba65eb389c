//! HashLife and numbers of any length on the command line.

use crate::{GLIDER, cellarium, json_of, refused};
use assert_cmd::Command;
use serde_json::json;
use std::path::Path;

const GUN: &str =
    "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";

fn given(text: &str, folder: &Path, arguments: &str) -> Command {
    let mut command = cellarium(arguments);
    command.current_dir(folder).write_stdin(text.to_owned());
    command
}

#[test]
fn a_gun_gets_to_a_googol_and_on_from_each_file_that_holds_a_tree() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| json_of(&mut given(GUN, folder.path(), arguments), 0);
    let whole = run("run - -n 6e100");
    assert_eq!(whole["population"].to_string(), format!("1{}36", "0".repeat(98)));
    assert_eq!((&whole["engine"], &whole["checksum"]), (&json!("hashlife"), &json!(null)));
    for name in ["a.mc", "a.mc.gz", "a.cellarium"] {
        run(&format!("run - -n 3e100+1 --engine hashlife -o {name}"));
        let later = run(&format!("run {name} -n 3e100-1"));
        assert!(
            ["generation", "population", "bounds"].iter().all(|&key| later[key] == whole[key]),
            "{later}"
        );
    }
    for (arguments, status, cause) in [
        ("run a.mc -n 1 --engine cpu", 3, "5.0 x 10^99 cells"),
        ("run a.mc -n 0 -o a.rle --lossy", 2, "5.0 x 10^99 cells"),
        ("run a.mc -n 0 --size 1000", 2, "5.0 x 10^99 cells"),
        ("run - -n 1 --size 99 --engine hashlife", 2, "the cpu, gpu and reference engines can run it"),
        ("run - -n 1 --no-skip --engine hashlife", 2, "--no-skip needs another engine"),
        (&format!("run a.mc -n {}", "9".repeat(1000)), 2, "limit of 1,000 digits"),
    ] {
        refused(&mut given(GUN, folder.path(), arguments), status, cause);
    }
}

#[test]
fn a_checkpoint_of_a_tree_belongs_to_its_run() {
    let folder = tempfile::tempdir().unwrap();
    let command = |text: &str, arguments: &str| given(text, folder.path(), arguments);
    json_of(&mut command(GLIDER, "run - -n 1e30 -o a.mc"), 0);
    assert_eq!(json_of(&mut command("", "run a.mc -n 0 --size 9"), 0)["bounds"], json!([-1, -1, 1, 1]));
    json_of(&mut command("3o$o$bo!", "run - -n 1e30 -o b.mc"), 0);
    json_of(&mut command("", "run a.mc -n 1e40 --checkpoint c.cellarium"), 0);
    let again = json_of(&mut command("", "run a.mc -n 1e50 --checkpoint c.cellarium"), 0);
    assert!(again["notices"][0].as_str().unwrap().contains("resuming") && again["population"] == 5);
    refused(&mut command("", "run b.mc -n 1e50 --checkpoint c.cellarium"), 2, "has not made");
}

#[test]
fn verify_runs_beside_the_reference_or_says_why_not() {
    let verify = |arguments: &str, status| {
        json_of(cellarium(&format!("verify - --engine hashlife {arguments}")).write_stdin(GUN), status)
    };
    let [short, long] = ["-n 100", "-n 1e30"].map(|arguments| verify(arguments, 0));
    assert!(short["cells_compared"].as_u64() > Some(0) && long["cells_compared"] == 0);
    assert!(
        [short, long]
            .iter()
            .all(|found| found["match"] == true && found["remembered"]["squares"].as_u64() > Some(500))
    );
    assert_eq!(
        verify("-n 1e9 --flip 3,4,50", 1)["first_mismatch"],
        json!({ "generation": 50, "x": 3, "y": 4 })
    );
}

#[test]
fn only_a_script_waits_for_the_checksum_of_a_large_tree() {
    let run = || {
        let mut command = cellarium("run - -n 0");
        let levels: String =
            (4..=15).map(|level| format!("{level}{}\n", format!(" {}", level - 3).repeat(4))).collect();
        command.write_stdin(format!("[M2]\n********$*$\n{levels}"));
        command
    };
    assert!(String::from_utf8_lossy(&run().unwrap().stdout).contains("left out"));
    assert_eq!(json_of(&mut run(), 0)["checksum"].as_str().map(str::len), Some(16));
}

#[test]
fn a_recording_moves_to_hashlife_too() {
    let folder = tempfile::tempdir().unwrap();
    let film = json_of(&mut given(GUN, folder.path(), "record - -n 1e15 --every 1e14 -o a.gif"), 0);
    assert_eq!(film["frames"], 11);
}

#[test]
fn identify_looks_a_billion_generations_ahead() {
    let identify = |text: &'static str| json_of(cellarium("identify - -n 1e9").write_stdin(text), 0);
    assert_eq!(identify(GLIDER)["apgcode"], "xq4_153");
    // A glider that meets a block a million cells away does as it would nearby.
    let late = identify("bo$2bo$3o1000000$1000000b2o$1000000b2o!");
    let near = json_of(cellarium("identify -").write_stdin("bo$2bo$3o100$100b2o$100b2o!"), 0);
    assert_eq!(late["kind"], near["kind"]);
    assert_eq!(late["settles_at"], near["settles_at"].as_u64().unwrap() + 4 * (1_000_000 - 100));
}
