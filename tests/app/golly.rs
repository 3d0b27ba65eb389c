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

/// bgolly does not choose its algorithm. The last cell shows how many states there are.
fn algorithm_for<'a>(body: &str, for_two_states: &'a str) -> &'a str {
    if body.ends_with("o!") { for_two_states } else { "Generations" }
}

/// Both run `start.rle`. bgolly's file has no position, so a script asks for the bounds.
fn assert_same_as_golly(folder: &Path, generations: usize) {
    let algorithm = algorithm_for(&body(&folder.join("start.rle")), "QuickLife");
    bgolly(
        folder,
        &["-a", algorithm, "-q", "-q", "-m", &generations.to_string(), "-o", "golly.rle", "start.rle"],
    );
    fs::write(folder.join("script"), "step 1\n".repeat(generations) + "edges\n").unwrap();
    let log = bgolly(folder, &["-a", algorithm, "--exec", "script", "start.rle"]).replace(',', "");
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
#[ignore = "it needs bgolly; scripts/test runs it wherever that is found"]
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
        ("B3/S23:T70-9,41", 90),
        ("B2-a/S12:T33,70+20", 40),
        ("B3/S2-i34q:K64*+1,35", 50),
        ("B2/S34H:K30,140*", 9),
        ("B13/S012V:C45,33", 40),
        ("345/2/4:S50", 60),
        ("12/2-a/30:P60,50", 35),
        ("B013/S0123:P41,30", 33),
        ("B0123478/S34678:C20,36", 21),
        ("B024/S1H:S31", 17),
        ("MAPG8ppNA:K21*,20", 20),
        ("MAPF3ZofhZofuiAaIDogIAAgA:T30,30", 20),
        ("MAPF3ZofhZofuiAaIDogIAAgA/4:T30,30", 6),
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
#[ignore = "it needs bgolly; scripts/test runs it wherever that is found"]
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

#[test]
#[ignore = "it needs bgolly; scripts/test runs it wherever that is found"]
fn golly_reads_what_is_written() {
    for (rule, names) in
        [("B3/S23", "a.rle.gz a.cells a.lif a.mc a.mc.gz"), ("B2-a/S12", "a.mc"), ("2/13/60", "a.rle a.mc")]
    {
        let folder = tempfile::tempdir().unwrap();
        let save = |name: &str| {
            let arguments =
                format!("run --rule {rule} --size 150x90 --edges unbounded --soup 0.4 -n 45 -o {name}");
            assert!(
                json_of(cellarium(&arguments).current_dir(&folder), 0)["population"].as_u64().unwrap() > 99
            );
        };
        save("ours.rle");
        let wanted = body(&folder.path().join("ours.rle"));
        for name in names.split(' ') {
            save(name);
            let copy = format!("{name}.golly.rle");
            bgolly(folder.path(), &["-a", algorithm_for(&wanted, "HashLife"), "-m", "0", "-o", &copy, name]);
            assert_eq!(body(&folder.path().join(copy)), wanted, "{rule} {name}");
        }
    }
}

#[test]
#[ignore = "it needs bgolly; scripts/test runs it wherever that is found"]
fn a_macrocell_of_gollys_is_read_in_its_place() {
    for (rule, algorithm) in [("B3/S23", "HashLife"), ("345/2/4", "Generations")] {
        let folder = tempfile::tempdir().unwrap();
        let run = |arguments: &str| json_of(cellarium(arguments).current_dir(&folder), 0);
        run(&format!("run --rule {rule} --size 70x50 --edges unbounded --soup 0.4 -n 0 -o start.rle"));
        bgolly(folder.path(), &["-a", algorithm, "-m", "40", "-o", "golly.mc", "start.rle"]);
        let ours = run("run start.rle -n 40");
        let gollys = run("run golly.mc -n 0");
        for key in ["rule", "generation", "bounds", "checksum"] {
            assert_eq!(ours[key], gollys[key], "{rule} {key}");
        }
    }
}

#[test]
#[ignore = "it needs bgolly; scripts/test runs it wherever that is found"]
fn golly_reads_a_file_with_a_very_long_comment() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("long.rle"), format!("#C {}\n3o!", "2o O ".repeat(9000))).unwrap();
    for name in ["a.rle", "a.cells", "a.mc"] {
        json_of(cellarium(&format!("run long.rle -n 0 -o {name}")).current_dir(&folder), 0);
        let log = bgolly(folder.path(), &["-a", "HashLife", "-m", "0", name]);
        assert_eq!(log.lines().last(), Some("0: 3"), "{name}");
    }
}

#[test]
#[ignore = "it needs bgolly; scripts/test runs it wherever that is found"]
fn rule_files_and_ranges_evolve_as_in_golly() {
    for (rule, algorithm) in [
        ("JvN29", "JvN"),
        ("Nobili32", "JvN"),
        ("Hutton32", "JvN"),
        ("R5,C0,M1,S34..58,B34..45,NM:T90,70", "Larger than Life"),
        ("R4,C5,M0,S9..25,B14..22,NN:P90,70", "Larger than Life"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let run = |arguments: &str| json_of(cellarium(arguments).current_dir(&folder), 0);
        let grid = if rule.contains(':') { "" } else { "--size 90x70 --edges unbounded" };
        run(&format!("run --rule {rule} {grid} --soup 0.5 --seed 1 -n 0 -o start.rle"));
        bgolly(folder.path(), &["-a", algorithm, "-q", "-q", "-m", "20", "-o", "golly.rle", "start.rle"]);
        assert!(run("run start.rle -n 20 -o ours.rle")["population"].as_u64().unwrap() > 99);
        let [ours, gollys] = ["ours.rle", "golly.rle"].map(|name| body(&folder.path().join(name)));
        assert_eq!(ours, gollys, "{rule}");
    }
}
