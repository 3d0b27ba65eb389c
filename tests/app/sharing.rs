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
    let mut frame = vec![0; 3 * 39 * 39];
    for _ in 0..11 {
        film.next_frame(&mut frame).unwrap();
        assert_eq!(frame.chunks(3).filter(|&pixel| pixel == [0x5e, 0xea, 0xc8]).count(), 5 * 9);
    }
    let (said, bytes) = record("--size 400x200 --soup 0.5 -n 2 --scale 0.25", "c.gif");
    assert_eq!((said, gif::Decoder::new(&bytes[..]).unwrap().into_iter().count()), (json!([3, 100, 50]), 3));
    for arguments in [
        "-n 1e6 -o d.gif",
        "-n 1 --size 9000 --scale 2 -o d.gif",
        "-n 1 -o d.mp4",
        "-n 99 --loop -o d.gif",
        "-n 9 --follow --area 0,0,2,2 -o d.gif",
    ] {
        cellarium(&format!("record xq4_153 {arguments}")).current_dir(&folder).assert().code(2);
    }
    assert!(!folder.path().join("d.gif").exists());
}

/// The frames of a GIF as red, green, blue and alpha, each with its delay.
pub fn frames_of(bytes: &[u8]) -> Vec<(Vec<u8>, u16)> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    options
        .read_info(bytes)
        .unwrap()
        .into_iter()
        .map(Result::unwrap)
        .map(|frame| (frame.buffer.to_vec(), frame.delay))
        .collect()
}

#[test]
fn a_loop_is_one_period_of_the_long_run_with_its_trails_even_along_with_a_ship() {
    let folder = tempfile::tempdir().unwrap();
    let record = |arguments: &str| {
        let command = format!("record {arguments} --ages --trails --grid --theme paper --fps 30 -o a.gif");
        let said = json_of(cellarium(&command).current_dir(&folder), 0);
        let frames = frames_of(&fs::read(folder.path().join("a.gif")).unwrap());
        (
            said,
            frames.iter().map(|frame| frame.1).sum::<u16>(),
            frames.into_iter().map(|frame| frame.0).collect::<Vec<_>>(),
        )
    };
    for (board, period) in
        [("xp15_4r4z4r4 --area -9,-9,30,30 --pixels 200", 15), ("xq4_153 --follow --scale 12", 4)]
    {
        let (said, time, frames) = record(&format!("{board} -n 99 --loop"));
        assert_eq!((&said["frames"], &said["loop"], time), (&json!(period), &json!(true), 100 * period / 30));
        assert!(frames[0] != frames[1] && record(&format!("{board} -n {period}")).2 == frames);
        let (said, _, later) = record(&format!("{board} --after 120 -n {}", period + 1));
        assert!(
            said["loop"] == false && later[..frames.len()] == frames && later[frames.len()] == frames[0],
            "{board}"
        );
    }
    // A picture that is empty at first is no loop of one frame.
    assert_eq!(record("xq4_153 --size 12 --area 3,3,3,3 -n 99 --loop").0["frames"], 48);
    let (said, ..) = record("--size 2048 --soup 0.5 --engine cpu --max-memory 2M --after 2 -n 0 --pixels 20");
    assert!(said["notices"].to_string().contains("no ages or trails"), "{said}");
    let (said, ..) = record("--size 30x20 --soup 0.5 --rule B2/S34H --hexagons --pixels 400 --after 2 -n 0");
    assert_eq!(json!([said["width"], said["height"], said["origin"][11]]), json!([400, 174, "2"]));
    assert!(
        String::from_utf8_lossy(&fs::read(folder.path().join("a.gif")).unwrap())
            .contains("--rule B2/S34H -n 2")
    );
}

#[test]
fn an_image_that_is_written_reads_back() {
    let folder = tempfile::tempdir().unwrap();
    json_of(cellarium("run xp15_4r4z4r4 -n 0 -o a.png").current_dir(&folder), 0);
    let again = json_of(cellarium("run a.png -n 0").current_dir(&folder), 0);
    assert_eq!(again["checksum"], json("run xp15_4r4z4r4 -n 0")["checksum"]);
}
