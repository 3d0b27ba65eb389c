//! Results against bgolly's, cell for cell.

use crate::{cellarium, json_of};
use std::fs;
use std::path::Path;
use std::process::Command;

fn bgolly(folder: &Path, arguments: &[&str]) -> String {
    let output = Command::new("bgolly").args(arguments).current_dir(folder).output();
    let output = output.expect("this test needs bgolly: install the golly package, or run scripts/test");
    String::from_utf8_lossy(&output.stdout).into_owned()
}

/// The header and the cells.
fn body(path: &Path) -> String {
    fs::read_to_string(path).unwrap().lines().filter(|line| !line.starts_with('#')).collect()
}

/// Both run `start.rle`. bgolly's file has no position, so a script asks for the bounds.
fn assert_same_as_golly(folder: &Path, generations: usize) {
    bgolly(folder, &["-q", "-q", "-m", &generations.to_string(), "-o", "golly.rle", "start.rle"]);
    fs::write(folder.join("script"), "step 1\n".repeat(generations) + "edges\n").unwrap();
    let log = bgolly(folder, &["--exec", "script", "start.rle"]).replace(',', "");
    let bounds: Vec<i64> = log
        .rsplit("Bounding box")
        .next()
        .unwrap()
        .split_whitespace()
        .filter_map(|word| word.parse().ok())
        .collect();
    for engine in ["gpu", "cpu"] {
        let mut command = cellarium(&format!("run start.rle -n {generations} --engine {engine} -o ours.rle"));
        let ours = json_of(command.current_dir(folder), 0);
        assert!(ours["population"].as_u64().unwrap() > 0, "an empty board proves little");
        assert_eq!(body(&folder.join("ours.rle")), body(&folder.join("golly.rle")), "{engine}");
        assert_eq!(ours["bounds"], serde_json::json!(bounds), "{engine}");
    }
}

#[test]
fn soups_evolve_as_in_golly() {
    for (seed, (rule, generations)) in [
        ("B3/S23:T64,64", 100),
        ("B3/S23:T257,131", 333),
        ("B3/S23:P129,500", 200),
        ("B36/S23:T31,497", 77),
        ("B3678/S34678:P200,33", 65),
        ("B2/S:T37,5", 9),
        ("B3/S23 --size 300x200 --edges unbounded", 3000),
        ("B3/S23:T0,7", 700),
        ("B36/S23:P40,0", 500),
    ]
    .into_iter()
    .enumerate()
    {
        let folder = tempfile::tempdir().unwrap();
        json_of(
            cellarium(&format!("run --rule {rule} --soup 0.45 --seed {seed} -n 0 -o start.rle"))
                .current_dir(&folder),
            0,
        );
        assert_same_as_golly(folder.path(), generations);
    }
}

#[test]
fn patterns_are_placed_as_in_golly() {
    for header in [
        "x = 3, y = 3, rule = B3/S23:T20,15",
        "x = 0, y = 0, rule = B3/S23:T20,16",
        "x = 4, y = 5, rule = B3/S23:P21,16",
        "x = 3, y = 3, rule = B3/S23:T0,17",
        "x = 3, y = 99, rule = B3/S23:T0,16",
        "x = 0, y = 3, rule = B3/S23:T15,0",
        "x = 3, y = 3",
    ] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("start.rle"), format!("{header}\nb2o$2o$bo!\n")).unwrap();
        assert_same_as_golly(folder.path(), 30);
    }
}
