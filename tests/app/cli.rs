//! The command line and its JSON, which scripts rely on.

use crate::{GLIDER, cellarium, json, json_of, refused};
use assert_cmd::Command;
use serde_json::json;
use std::fs;

/// Hides every Vulkan driver, and leaves wgpu no other backend.
fn without_adapter(arguments: &str) -> Command {
    let mut command = cellarium(arguments);
    command.env("WGPU_BACKEND", "noop");
    command
}

#[test]
fn run_reads_steps_and_saves() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = cellarium("run - -n 4e1 --engine gpu --no-skip -o out.rle");
    let result = json_of(command.current_dir(&folder).write_stdin(GLIDER), 0);
    for (key, wanted) in [
        ("rule", json!("B3/S23")),
        ("generation", json!(40)),
        ("population", json!(5)),
        ("bounds", json!([10, 10, 12, 12])),
        ("engine", json!("gpu")),
        (
            "adapter",
            json("adapters")["adapters"]
                .as_array()
                .unwrap()
                .iter()
                .map(|a| a["name"].clone())
                .find(|name| *name == result["adapter"])
                .unwrap(),
        ),
    ] {
        assert_eq!(result[key], wanted, "{key}");
    }
    assert!(result["step_seconds"].as_f64().unwrap() > 0.0);
    assert_eq!((&result["notices"], &result["settled"]), (&json!([]), &json!(null)));
    let wanted = "#CXRLE Pos=10,10 Gen=40\n#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n";
    assert_eq!(fs::read_to_string(folder.path().join("out.rle")).unwrap(), wanted);

    let later = json_of(cellarium("run out.rle -n 4").current_dir(&folder), 0);
    assert_eq!((&later["generation"], &later["bounds"]), (&json!(44), &json!([11, 11, 13, 13])));
}

#[test]
fn a_glider_on_a_torus_gets_to_generation_ten_to_the_eighteen() {
    for engine in ["gpu", "cpu", "auto"] {
        let result = json_of(
            cellarium(&format!("run - --size 64 -n 1000000000000000040 --engine {engine}"))
                .write_stdin(GLIDER),
            0,
        );
        assert_eq!(
            (&result["generation"], &result["bounds"]),
            (&json!(10u64.pow(18) + 40), &json!([9, 9, 11, 11]))
        );
        assert_eq!(result["settled"], json!({ "generation": 0, "period": 256, "earliest": true }));
    }
}

#[test]
fn the_r_pentomino_spreads_far_in_little_memory() {
    let result = json_of(cellarium("run - -n 1e5 --max-memory 1M --engine cpu").write_stdin("b2o$2o$bo!"), 0);
    assert_eq!((&result["population"], &result["engine"]), (&json!(116), &json!("cpu")));
    assert_eq!(result["bounds"], json!([-24_964, -24_982, 24_984, 24_990]));
}

#[test]
fn a_run_that_meets_the_memory_limit_saves_the_board_that_it_has() {
    let folder = tempfile::tempdir().unwrap();
    let board = "--size 40 --edges unbounded --soup 0.3 --rule B2/S";
    for engine in ["gpu", "cpu"] {
        let mut command =
            cellarium(&format!("run {board} -n 1e6 --engine {engine} --max-memory 400K -o out.rle --json"));
        refused(command.current_dir(&folder), 3, "with the board intact and saved as out.rle");
        let saved = json_of(cellarium("run out.rle -n 0").current_dir(&folder), 0);
        assert!(saved["generation"].as_u64().unwrap() > 100);
        assert_eq!(saved["checksum"], json(&format!("run {board} -n {}", saved["generation"]))["checksum"]);
    }
}

#[test]
fn a_size_may_repeat_the_grid_of_the_rule() {
    assert_eq!(json("run -n 0 --size 8 --rule B3/S23:P8,8 --engine reference")["rule"], "B3/S23:P8,8");
}

#[test]
fn a_generation_of_thirty_digits_is_kept_exactly() {
    let text = "#CXRLE Gen=999999999999999999999999999999\no!";
    let result = json_of(cellarium("run - -n 2 --engine reference").write_stdin(text), 0);
    assert_eq!(result["generation"].to_string(), "1000000000000000000000000000001");
    assert_eq!((&result["bounds"], &result["adapter"]), (&json!(null), &json!(null)));
}

/// Users keep seeds and checksums, so these values may never change.
#[test]
fn a_seed_gives_the_same_checksum_on_every_engine_and_in_every_release() {
    for engine in ["gpu", "cpu", "reference"] {
        let result = json(&format!(
            "run --size 333x77 --edges dead --soup 0.37 --seed 10^15 --rule b36s23 -n 45 --engine {engine}"
        ));
        assert_eq!(result["rule"], "B36/S23:P333,77");
        assert_eq!(
            (&result["population"], &result["checksum"]),
            (&json!(3989), &json!("c7f6541a96ba3882")),
            "{engine}"
        );
    }
}

#[test]
fn with_no_file_or_soup_the_opening_scene_is_used() {
    let results = ["gpu", "reference"].map(|engine| json(&format!("run -n 3 --engine {engine}")));
    assert!(results[0]["population"].as_u64().unwrap() > 10_000);
    assert_eq!(results[0]["checksum"], results[1]["checksum"]);
}

/// The population is exactly 2^32, and it takes five shards where a binding holds 128 MiB.
#[test]
fn the_largest_board_is_counted_in_64_bits_and_stepped_across_its_seams() {
    let full = json("run --size 65536 --soup 1 -n 0 --engine gpu");
    assert_eq!(
        (&full["population"], &full["bounds"]),
        (&json!(1u64 << 32), &json!([-32768, -32768, 32767, 32767]))
    );
    let sampled = json("verify --size 65536 --soup 0.5 -n 3 --samples 10");
    assert_eq!(sampled["match"], true);
    assert!((19 * 4096..1 << 20).contains(&sampled["cells_compared"].as_u64().unwrap()));
}

#[test]
fn verify_passes_and_can_be_made_to_fail() {
    let sound = json("verify --size 200x150 --soup 0.4 -n 37");
    assert_eq!(
        [&sound["match"], &sound["generations"], &sound["cells_compared"]],
        [&json!(true), &json!(37), &json!(30_000)]
    );
    assert_eq!(sound.get("first_mismatch"), None);
    assert_eq!(
        (&sound["engine"], &json("verify --size 200 --soup 0.4 -n 99 --engine cpu")["engine"]),
        (&json!("gpu"), &json!("cpu"))
    );
    for samples in ["", "--samples 2", "--engine cpu"] {
        let mut command = cellarium(&format!("verify - --size 999 -n 40 --flip=-300,7,1,021 {samples}"));
        let faulty = json_of(command.write_stdin("#CXRLE Gen=1000\n3o!"), 1);
        assert_eq!((&faulty["match"], &faulty["differing_cells"]), (&json!(false), &json!(1)));
        assert_eq!(faulty["first_mismatch"], json!({ "generation": 1021, "x": -300, "y": 7 }));
    }
}

#[test]
fn the_calculators_answer() {
    assert_eq!(json("prison 01011001 7"), json!({ "cells": "00110000", "lead_in": 1, "period": 14 }));
    assert_eq!(
        json_of(cellarium("prison - 10^9").write_stdin("[1, 0, 0, 1, 0, 0, 1, 0]\r\n"), 0)["cells"],
        "00111110"
    );
    assert_eq!(json(&format!("prison 01{} 1e30", "0".repeat(100)))["period"], json!(null));
    assert_eq!(json("tiling 100,000"), json!({ "count": "797876148", "modulus": "1000000007" }));
    assert_eq!(json("tiling 6 --mod 100"), json!({ "count": "70", "modulus": "100" }));
    assert_eq!(json("tiling 6 --height 6 --pieces L3 --exact"), json!({ "count": "162", "modulus": null }));
    cellarium("tiling 6").assert().stdout("170 (modulo 1000000007)\n");
}

#[test]
fn adapters_shader_and_bench_describe_themselves() {
    let adapter = &json("adapters")["adapters"][0];
    assert!(
        adapter["name"].is_string() && adapter["backend"].is_string() && adapter["software"].is_boolean()
    );
    assert!(adapter["max_binding_bytes"].as_u64().unwrap() >= 1 << 27);

    let kernel = &json("shader --rule 23/36")["kernels"][0];
    assert_eq!((&kernel["name"], &kernel["useful_words_per_loop"]), (&json!("ring-128"), &json!(30)));
    let source = kernel["wgsl"].as_str().unwrap();
    assert!(source.contains("// B36/S23"));
    assert_eq!(naga::front::wgsl::parse_str(source).unwrap().entry_points.len(), 1);
    cellarium("shader --rule B36/S23").assert().stdout(source.to_owned());

    // Another test may time the adapter again, and choose another kernel.
    let cache = tempfile::tempdir().unwrap();
    let alone = |arguments: &str| json_of(cellarium(arguments).env("XDG_CACHE_HOME", cache.path()), 0);
    let bench = alone("bench --seconds 0");
    assert!(bench["hardware"].as_str().unwrap().contains("thread"));
    assert_eq!([0, 1, 2].map(|row| &bench["counting"][row]["engine"]), ["gpu", "cpu", "hashlife"]);
    let results = bench["results"].as_array().unwrap();
    let kernels = |engine: &str, skipping: bool| {
        let rows = results.iter().filter(|row| row["engine"] == engine && row["skipping"] == skipping);
        let mut kernels: Vec<_> =
            rows.filter(|row| row["rule"] == "B3/S23").map(|row| row["kernel"].as_str().unwrap()).collect();
        kernels.dedup();
        kernels
    };
    assert_eq!(kernels("gpu", false), ["ring-128", "ring-256", "ring-128-lut3", "one-u32-a-cell"]);
    assert_eq!(kernels("cpu", false).last(), Some(&"portable"));
    assert_eq!(kernels("reference", false), ["in-place"]);
    let gollys = usize::from(Command::new("bgolly").output().is_ok());
    assert_eq!(kernels("bgolly", true), ["QuickLife", "HashLife"][..2 * gollys]);
    assert_eq!(kernels("hashlife", true), kernels("cpu", true));
    assert_eq!(kernels("cpu", true), kernels("cpu", false)[..1]);
    let brain = results.iter().filter(|row| row["rule"] == "/2/3").map(|row| &row["engine"]);
    assert_eq!(brain.collect::<Vec<_>>(), ["gpu", "cpu", "cpu", "bgolly"][..3 + gollys]);
    let adapters = alone("adapters");
    assert!(
        adapters["adapters"]
            .as_array()
            .unwrap()
            .iter()
            .any(|adapter| adapter["kernel"] == kernels("gpu", true)[0])
    );
    for result in results {
        let keys: Vec<_> = result.as_object().unwrap().keys().collect();
        assert_eq!(
            keys,
            [
                "engine",
                "kernel",
                "rule",
                "width",
                "height",
                "generations",
                "skipping",
                "cells_per_second",
                "grid"
            ]
        );
        assert!(result["cells_per_second"].as_f64().unwrap() > 0.0);
    }
}

#[test]
fn help_has_an_example_of_each_subcommand() {
    for name in [
        "run",
        "verify",
        "identify",
        "record",
        "prison",
        "tiling",
        "bench",
        "doctor",
        "adapters",
        "shader",
        "completions",
        "manual",
    ] {
        for arguments in ["--help".to_owned(), format!("{name} --help")] {
            let output = cellarium(&arguments).assert().success().get_output().stdout.clone();
            assert!(
                String::from_utf8_lossy(&output).contains(&format!("\n  cellarium {name}")),
                "{arguments}"
            );
        }
    }
}

#[test]
fn bad_input_ends_with_status_2_and_touches_no_file() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("bad.rle"), "#C fine\nx = 3, y = 1\n2o%!").unwrap();
    fs::write(folder.path().join("glider.rle"), GLIDER).unwrap();
    fs::write(folder.path().join("glider.txt"), GLIDER).unwrap();
    for (arguments, cause) in [
        ("run bad.rle -n 1 -o glider.rle", "bad.rle: line 3, column 3: unexpected '%'"),
        ("absent.rle", "absent.rle"),
        ("run . -n 1", "error: .:"),
        ("run glider.rle -n 1 --size 2", "past the limit of a 2 x 2 board"),
        ("run glider.rle -n -1", "whole number"),
        ("run glider.rle -n 1e1000", "limit"),
        ("run glider.rle -n 1 --rule B3/S29", "character 6: a cell has 8 neighbours"),
        ("run glider.rle -n 1e15 -o out.bmp", "must end in one of .rle"),
        ("run glider.rle -n 1e15 -o absent/out.rle", "cannot save absent/out.rle"),
        ("run glider.rle -n 1e15 --checkpoint glider.rle", "end its name in .cellarium"),
        ("run glider.txt -n 1e15 --checkpoint glider.txt", "end its name in .cellarium"),
        ("run glider.rle -n 1e15 --checkpoint absent/a.cellarium", "cannot save absent/a.cellarium"),
        ("run glider.rle -n 1 --checkpoint a.cellarium --checkpoint-every -1", "number of seconds"),
        ("run -n 1 --size 0", "least allowed is 1"),
        ("run -n 1 --size 3e9", "limit of 2,000,000,000"),
        ("run -n 1 --max-memory 500", "with its unit"),
        ("run -n 1 --size 9 --edges unbounded --rule B3/S23:T9", "give one grid"),
        ("run -n 1 --soup 1.5", "from 0 to 1"),
        ("run -n 1 --size 40000 --soup 0.5 --engine reference", "limit of 1,073,741,824"),
        ("verify -n 1 --size 65536 --soup 0.5", "--samples"),
        ("verify -n 9 --size 8 --flip=4,0,1", "off the board"),
        ("verify -n 9 --size 8 --flip=0,0,10", "outside this check"),
        ("verify -n 9 --engine reference", "against itself"),
        ("prison 0120 1", "character 3"),
        ("tiling 5 --mod 0", "least allowed"),
        ("tiling 1e7 --exact", "limit"),
    ] {
        refused(cellarium(arguments).current_dir(&folder), 2, cause);
    }
    assert_eq!(fs::read_to_string(folder.path().join("glider.rle")).unwrap(), GLIDER);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 3);
}

#[test]
fn what_the_machine_lacks_ends_with_status_3_and_says_what_to_do() {
    refused(&mut cellarium("run -n 1 --size 1e7 --soup 0.5 --engine gpu"), 3, "TiB of memory");
    refused(
        &mut cellarium("run -n 1e4 --size 99 --edges unbounded --soup 0.3 --rule B2/S --max-memory 1.5M"),
        3,
        "needs just over 1.5 MiB",
    );
    refused(&mut cellarium("run -n 1 --adapter no-such-card"), 3, "this machine has");
    for arguments in ["run -n 1 --engine gpu", "verify -n 1", "adapters"] {
        refused(&mut without_adapter(arguments), 3, "mesa-vulkan-drivers");
    }
    assert_eq!(json_of(&mut without_adapter("run -n 1 --size 9"), 0)["engine"], "cpu");
    refused(&mut cellarium("run -n 1 --size 1e7 --soup 0.5"), 3, "TiB of memory");
    if cfg!(target_os = "linux") {
        refused(
            cellarium("").env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET"),
            3,
            "DISPLAY",
        );
    }
}

#[test]
fn an_apgcode_stands_for_a_file_and_a_format_says_what_it_loses() {
    let folder = tempfile::tempdir().unwrap();
    let saved = json_of(cellarium("run xq4_153 -n 4 -o glider.cells.gz").current_dir(&folder), 0);
    let notice = saved["notices"][0].as_str().unwrap();
    assert!(notice.starts_with("glider.cells.gz lacks the position and the generation"), "{notice}");
    let packed = fs::read(folder.path().join("glider.cells.gz")).unwrap();
    let again = json_of(cellarium("run - -n 0").write_stdin(packed), 0);
    let code = json("run xq4_153 -n 0");
    assert_eq!((&again["population"], &again["checksum"]), (&5.into(), &code["checksum"]));
}

/// Users keep snapshots, so this file may never be made again.
#[test]
fn a_snapshot_of_version_1_opens_whole() {
    let folder = tempfile::tempdir().unwrap();
    let bytes = include_bytes!("../data/version-1.cellarium");
    json_of(cellarium("run - -n 0 -o a.rle").current_dir(&folder).write_stdin(&bytes[..]), 0);
    let text = fs::read_to_string(folder.path().join("a.rle")).unwrap();
    let (head, body) = text.split_once(":K40000*+1,900\n").unwrap();
    assert_eq!(
        head,
        "#CXRLE Pos=-16000,-40 Gen=100000000000000000000007\n#N Première\n#O Cellarium\n#C A row over two chunks\n\
         x = 31970, y = 34, rule = 345/2/256"
    );
    assert_eq!(body.replace('\n', ""), format!("AB33${}AyO!", "AyO30.".repeat(999)));
}

#[test]
fn a_snapshot_takes_the_options_of_any_file() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| json_of(cellarium(arguments).current_dir(&folder), 0);
    for name in ["a.cellarium", "a.rle"] {
        run(&format!("run --size 70x50 --edges unbounded --soup 0.4 --rule 345/2/4 -n 9 -o {name}"));
    }
    for options in
        ["--engine gpu", "--rule Life", "--rule 345/2/4:P90", "--size 200", "--size 200 --soup 0.1"]
    {
        let [first, second] = ["a.cellarium", "a.rle"].map(|name| run(&format!("run {name} -n 5 {options}")));
        assert!(
            ["rule", "generation", "checksum", "notices"].iter().all(|key| first[key] == second[key]),
            "{options}"
        );
    }
    assert_eq!(run("verify a.cellarium -n 3 --samples 4 --engine cpu")["match"], true);
}

#[test]
fn the_completions_and_the_manual_know_every_option() {
    for (arguments, option) in
        [("completions bash", "--checkpoint-every"), ("manual", "\\-\\-checkpoint\\-every")]
    {
        assert!(json(arguments)["text"].as_str().unwrap().contains(option));
    }
}
