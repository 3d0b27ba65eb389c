//! Files that say more than can be run, and saves that would lose something.

use crate::{GLIDER, cellarium, json, json_of, refused};
use std::fs;

#[test]
fn a_save_that_would_open_as_another_board_is_refused_before_stepping() {
    let folder = tempfile::tempdir().unwrap();

    for (board, name, cause) in [
        ("xq4_153 --rule 345/2/4", "a.cells", "states above 1"),
        ("--size 9 --edges dead --soup 0.5 --rule HighLife", "a.json", "the rule B36/S23"),
        ("xq4_153", "b.json", "the grid (unbounded plane)"),
        ("xq4_153 --size 64", "a.lif", "the grid (torus)"),
        ("xq4_153 --size 9000", "a.png", "limit of 8,192 a side"),
    ] {
        let command = |rest: &str| {
            let mut command = cellarium(&format!("run {board} -o {name} {rest}"));
            command.current_dir(&folder);
            command
        };
        // This run would take years.
        refused(&mut command("-n 1e15 --no-skip"), 2, cause);
        refused(&mut command("-n 1"), 2, "give --lossy");
        assert!(!folder.path().join(name).exists());
        let said = json_of(&mut command("-n 1 --lossy"), 0)["notices"].to_string();
        assert!(said.contains(cause) && folder.path().join(name).exists(), "{said}");
    }
    let mut vast = cellarium("run --size 100000 --soup 0.5 -n 1e9 -o vast.rle");
    refused(vast.current_dir(&folder), 2, "limit of 8,388,608 occupied tiles");
}

#[test]
fn a_board_that_runs_out_of_reach_of_its_format_is_not_saved_in_it() {
    let folder = tempfile::tempdir().unwrap();
    let run = |name: &str| {
        let mut command = cellarium(&format!("run - -n 100 -o {name}"));
        command.current_dir(&folder).write_stdin("#CXRLE Pos=999999999999999990,0\nbo$2bo$3o!");
        command
    };
    refused(&mut run("a.rle"), 2, "limit of 10^18");
    let saved = json_of(&mut run("a.cellarium"), 0);
    assert_eq!(json_of(cellarium("run a.cellarium -n 0").current_dir(&folder), 0)["bounds"], saved["bounds"]);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_dense_image_opens_as_it_was_saved() {
    let folder = tempfile::tempdir().unwrap();
    for board in
        ["--size 50 --soup 0.9 -n 0", "--size 9 --soup 1 -n 0", "--size 50 --soup 0.4 --rule 345/2/9 -n 12"]
    {
        let saved = json_of(cellarium(&format!("run {board} -o a.png")).current_dir(&folder), 0);
        let again = json_of(cellarium("run a.png -n 0").current_dir(&folder), 0);
        assert!(["rule", "generation", "checksum"].iter().all(|key| saved[key] == again[key]), "{board}");
    }
    // This one has no label, and may never be made again.
    let released =
        json_of(cellarium("run - -n 0").write_stdin(&include_bytes!("../data/unlabelled.png")[..]), 0);
    assert_eq!(released["population"], json("run --size 20 --soup 0.9 -n 0")["population"]);
}

#[test]
fn a_save_over_the_source_destroys_nothing_that_was_not_read() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.rle");
    let two = GLIDER.repeat(2);
    fs::write(&path, &two).unwrap();
    refused(cellarium("run a.rle -n 4 -o ./a.rle").current_dir(&folder), 2, "would destroy a second pattern");
    assert_eq!(fs::read_to_string(&path).unwrap(), two);
    for arguments in ["run a.rle -n 4 -o b.rle", "run a.rle -n 4 -o a.rle --lossy"] {
        json_of(cellarium(arguments).current_dir(&folder), 0);
    }
    fs::write(&path, format!("{GLIDER}Found in 1969.\n")).unwrap();
    json_of(cellarium("run a.rle -n 4 -o a.rle").current_dir(&folder), 0);
    assert!(fs::read_to_string(&path).unwrap().contains("\n#C Found in 1969.\n"));
}

#[test]
fn a_rule_is_used_as_stated_and_named_or_else_refused() {
    let foreign = "x = 4, y = 1, rule = MineHistory\n3AB!";
    refused(cellarium("run - -n 1").write_stdin(foreign), 2, "give --rule");
    let said = json_of(cellarium("run - -n 1 --rule life").write_stdin(foreign), 0)["notices"].to_string();
    assert!(said.contains("will not evolve") && said.contains("was taken for the rule B3/S23"), "{said}");
    assert_eq!(json("run xp2_7/b36s23 -n 1")["rule"], "B36/S23");
    let found = cellarium("identify xp2_7/b36s23").assert().success().get_output().stdout.clone();
    assert!(String::from_utf8_lossy(&found).contains(" xp2_7/b36s23"));
}

#[test]
fn ordinary_ways_to_type_a_value_are_read() {
    assert_eq!(json("tiling 100,000 --mod 10^9+7"), json("tiling 100,000"));
    assert_eq!(json_of(cellarium("prison").args(["cells = [1,0,0,1]", "1"]), 0), json("prison 1001 1"));
    let checksums = ["0.5", "50", "50%"]
        .map(|density| json(&format!("run --size 64 -n 0 --soup {density}"))["checksum"].clone());
    assert!(checksums.iter().all(|checksum| *checksum == checksums[0]));
}

#[test]
fn a_recording_is_refused_before_it_is_run_if_it_could_not_be_written() {
    refused(
        &mut cellarium("record xq4_153 -n 1e15 --every 1e14 -o absent/a.gif"),
        2,
        "cannot save absent/a.gif",
    );
}

/// Windows cannot always replace a file that is open, and Wine never can.
#[test]
fn a_large_snapshot_is_saved_over_and_is_its_own_checkpoint() {
    let folder = tempfile::tempdir().unwrap();
    let name = "Große Suppe, суп.cellarium";
    let run = |arguments: &str, paths: &[&str]| {
        json_of(cellarium(&format!("run --engine cpu {arguments}")).args(paths).current_dir(&folder), 0)
    };
    run("--size 12000 --soup 0.5 -n 0 -o", &[name]);
    assert!(fs::metadata(folder.path().join(name)).unwrap().len() > 16 << 20);
    run("-n 0", &[name, "-o", name]);
    let kept = run("-n 18 --checkpoint-every 0.001", &[name, "--checkpoint", name]);
    assert_eq!(kept["notices"], serde_json::json!([]));
    assert_eq!(run("-n 0", &[name])["checksum"], run("--size 12000 --soup 0.5 -n 18", &[])["checksum"]);
}
