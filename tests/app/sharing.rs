//! `identify`, `record`, and images.

use crate::{GLIDER, cellarium, json, json_of};
use serde_json::json;
use std::fs;
use std::io::Cursor;

#[test]
fn identify_names_each_kind() {
    for (text, wanted) in [
        ("2o$2o!", json!(["still life", 1, 0, 0, 0, "xs4_33", null])),
        ("2o$o!", json!(["still life", 1, 0, 0, 1, "xs4_33", null])),
        ("#CXRLE Gen=100\n10o!", json!(["oscillator", 15, 0, 0, 102, "xp15_4r4z4r4", null])),
        ("2o45b2o$2o45b2o!", json!(["still life", 1, 0, 0, 0, "xs8_33yzy233", null])),
        (GLIDER, json!(["spaceship", 4, 1, 1, 0, "xq4_153", "c/4 diagonal"])),
        (
            "x = 3, y = 3, rule = Life:T8\nbo$2bo$3o!",
            json!(["spaceship", 4, 1, 1, 0, "xq4_153", "c/4 diagonal"]),
        ),
        ("x = 3, y = 3, rule = Life:P8\nbo$2bo$3o!", json!(["still life", 1, 0, 0, 11, "xs4_33", null])),
        ("x = 2, y = 2, rule = /2/3\n2A$2B!", json!(["spaceship", 1, 0, -1, 0, null, "c orthogonal"])),
        ("6bo$2o$bo3b3o!", json!(["dies", null, null, null, 130, null, null])),
        ("b2o$2o$bo!", json!(["unsettled", null, null, null, null, null, null])),
    ] {
        let found = json_of(cellarium("identify - -n 1500").write_stdin(text), 0);
        assert_eq!(
            json!(["kind", "period", "dx", "dy", "settles_at", "apgcode", "speed"].map(|key| &found[key])),
            wanted,
            "{text}"
        );
    }
    cellarium("identify").assert().code(2);
}

#[test]
fn a_recording_frames_all_that_life_reaches_and_is_the_same_on_both_engines() {
    let folder = tempfile::tempdir().unwrap();
    let record = |arguments: &str, name: &str| {
        let said = json_of(cellarium(&format!("record {arguments} -o {name}")).current_dir(&folder), 0);
        (json!([said["frames"], said["width"], said["height"]]), fs::read(folder.path().join(name)).unwrap())
    };
    let (said, bytes) = record("xq4_153 -n 41 --every 4 --scale 3 --engine cpu", "a.apng");
    assert_eq!(said, json!([11, 39, 39]));
    assert!(record("xq4_153 -n 41 --every 4 --scale 3 --engine gpu", "b.apng").1 == bytes);
    let mut film = png::Decoder::new(Cursor::new(bytes)).read_info().unwrap();
    let mut frame = vec![0; 39 * 39];
    for _ in 0..11 {
        film.next_frame(&mut frame).unwrap();
        assert_eq!(frame.iter().filter(|&&pixel| pixel != 0).count(), 5 * 9);
    }
    let (said, bytes) = record("--size 400x200 --soup 0.5 -n 2 --scale 0.25", "c.gif");
    assert_eq!((said, gif::Decoder::new(&bytes[..]).unwrap().into_iter().count()), (json!([3, 100, 50]), 3));
    for arguments in ["-n 1e6 -o d.gif", "-n 1 --size 9000 --scale 2 -o d.gif", "-n 1 -o d.mp4"] {
        cellarium(&format!("record xq4_153 {arguments}")).current_dir(&folder).assert().code(2);
    }
    assert!(!folder.path().join("d.gif").exists());
}

#[test]
fn an_image_that_is_written_reads_back() {
    let folder = tempfile::tempdir().unwrap();
    json_of(cellarium("run xp15_4r4z4r4 -n 0 -o a.png").current_dir(&folder), 0);
    let again = json_of(cellarium("run a.png -n 0").current_dir(&folder), 0);
    assert_eq!(again["checksum"], json("run xp15_4r4z4r4 -n 0")["checksum"]);
}
