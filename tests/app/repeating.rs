//! Results that can be made again: origins, populations, and RLE on standard output.

use crate::{cellarium, in_folder, json, json_of, refused};
use serde_json::Value;
use std::fs;

fn origin_of(result: &Value) -> Option<String> {
    Some(result["origin"].as_array()?.iter().map(|word| word.as_str().unwrap()).collect::<Vec<_>>().join(" "))
}

#[test]
fn an_origin_makes_its_board_again_and_a_run_from_a_file_extends_it() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| json_of(&mut in_folder(folder.path(), &format!("run {arguments}")), 0);
    for (board, file) in [
        ("--soup 33.3333% --seed 2^64-1", "a.rle"),
        ("--size 99x50 --edges dead --soup 0.4 --symmetry d4 --rule HighLife", "a.cellarium"),
        ("--size 50 --edges unbounded --soup 0.5 --rule 345/2/4 --engine hashlife", "a.mc.gz"),
        ("--rule B017/S1:K40*+1,30 --soup 0.5", "a.png"),
        ("--size 70 --edges unbounded --rule Life:T0,30 --soup 0.5", "a.rle"),
        ("--size 500", "a.mc"),
    ] {
        assert_eq!(run(&format!("{board} -n 5 -o {file}"))["version"], env!("CARGO_PKG_VERSION"));
        let later = run(&format!("{file} -n 6 -o b.rle"));
        let origin = origin_of(&later).expect(board);
        assert!(origin.ends_with(" -n 11"), "{origin}");
        assert_eq!(
            [&run(&origin)["checksum"], &run(&format!("{board} -n 11"))["checksum"]],
            [&later["checksum"]; 2]
        );
        assert_eq!(fs::read_to_string(folder.path().join("b.rle")).unwrap().matches("Made by").count(), 1);
    }
    run("--size 64 --edges unbounded --soup 0.5 --seed 3 -n 10^30 -o far.mc");
    assert!(origin_of(&run("far.mc -n 1")).unwrap().ends_with("0001"));
}

#[test]
fn an_origin_is_dropped_once_the_board_is_another() {
    let output = cellarium("run --size 40 --soup 0.5 -n 3 -o -").assert().success().get_output().clone();
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(
        text.starts_with("#CXRLE")
            && text.ends_with("!\n")
            && String::from_utf8_lossy(&output.stderr).contains("checksum")
    );
    let origin = |text: &str, options: &str| {
        origin_of(&json_of(cellarium(&format!("run - -n 0 {options}")).write_stdin(text), 0))
    };
    assert_eq!(
        origin(&text.replace('\n', "\r\n").replace(" --", "\u{a0} --"), "").unwrap(),
        "--size 40x40 --edges torus --soup 0.5 --seed 1 --rule B3/S23 -n 3"
    );
    let (above, last_row) = text.rsplit_once('$').unwrap();
    let erased = format!("{above}${}", last_row.replacen('o', "b", 1));
    for altered in [
        erased.clone(),
        text.replace("Gen=3", "Gen=4"),
        text.replace("--seed 1", "--seed 2"),
        text.replace("= B3", "= B36"),
    ] {
        assert_eq!(origin(&altered, ""), None, "{altered}");
    }
    assert_eq!(
        ["--rule HighLife", "--size 41", "--soup 0.1"].map(|options| origin(&text, options)),
        [None, None, None]
    );
    assert_eq!(origin_of(&json("run xq4_153 -n 1")), None);
    let again =
        cellarium("run - -n 0 -o -").write_stdin(erased).assert().success().get_output().stdout.clone();
    assert!(!String::from_utf8_lossy(&again).contains("Made by"));
    refused(&mut cellarium("run xq4_153 -n 1 -o - --json"), 2, "standard output");
}

#[test]
fn the_populations_are_the_same_on_every_engine_from_the_start_to_the_end() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("r.rle"), "#CXRLE Gen=100\nb2o$2o$bo!").unwrap();
    let rows = |arguments: &str| {
        in_folder(folder.path(), &format!("run r.rle {arguments} --populations a.csv")).assert().success();
        fs::read_to_string(folder.path().join("a.csv")).unwrap()
    };
    for engine in ["auto", "cpu", "gpu", "hashlife", "reference"] {
        assert_eq!(
            rows(&format!("-n 3 --engine {engine}")),
            "generation,population\n100,5\n101,6\n102,7\n103,9\n"
        );
    }
    assert_eq!(
        rows("-n 10^18+1 --every 10^18").lines().skip(2).collect::<Vec<_>>(),
        ["1000000000000000100,116", "1000000000000000101,116"]
    );
    fs::write(folder.path().join("board.csv"), "0,1,0\n0,0,1\n1,1,1\n").unwrap();
    for (arguments, cause) in [
        ("r.rle -n 1e9 --populations a.csv", "limit of 100,000,000"),
        ("r.rle -n 9 --populations a.csv --every 0", "the least allowed is 1"),
        ("r.rle -n 9 --populations r.rle", "ends in .csv"),
        ("board.csv -n 9 --populations board.csv", "the board came from it"),
    ] {
        refused(&mut in_folder(folder.path(), &format!("run {arguments}")), 2, cause);
    }
}
