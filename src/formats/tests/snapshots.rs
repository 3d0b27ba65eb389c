//! Snapshots that are large, damaged, newer, or made by no Cellarium.

use super::*;
use crate::life::Soup;
use std::fs::{self, File};

fn snapshot_of(rule: &str, cells: &Pattern) -> Vec<u8> {
    written("a.cellarium", &world(rule), 5, &Comments::default(), cells).0
}

fn refusal(bytes: &[u8]) -> String {
    read_whole(bytes).unwrap_err()
}

/// The kind and the body of each chunk.
pub fn chunks_of(bytes: &[u8]) -> Vec<(Vec<u8>, Vec<u8>)> {
    let mut rest = &bytes[16..];
    let mut chunks = Vec::new();
    while !rest.is_empty() {
        let length = u32::from_le_bytes(rest[4..8].try_into().unwrap()) as usize;
        chunks.push((rest[..4].to_vec(), rest[8..8 + length].to_vec()));
        rest = &rest[12 + length..];
    }
    chunks
}

/// With sound checksums, made as the manual says.
pub fn framed(version: u8, chunks: &[(Vec<u8>, Vec<u8>)]) -> Vec<u8> {
    let mut bytes = [&b"\x89CELLARIUM\r\n"[..], &[version, 0, 0, 0]].concat();
    let mut sum = flate2::Crc::new();
    if version > 1 {
        sum.update(&bytes[12..]);
    }
    for (kind, body) in chunks {
        let chunk = [kind, &(body.len() as u32).to_le_bytes()[..], body].concat();
        sum.update(&chunk);
        bytes.extend(chunk.into_iter().chain(sum.sum().to_le_bytes()));
    }
    bytes
}

/// Enough tiles in enough planes for three chunks.
fn diagonal() -> Pattern {
    (0..2000).map(|step| ((32 * step, 5 * step), 200)).collect()
}

#[test]
fn every_cut_and_every_wrong_bit_is_refused() {
    let whole = snapshot_of("Life", &GLIDER.into_iter().collect());
    for length in 2..whole.len() {
        assert!(refusal(&whole[..length]).contains("the snapshot is cut short"), "{length}");
    }
    for bit in 16..8 * whole.len() {
        let mut bent = whole.clone();
        bent[bit / 8] ^= 1 << (bit % 8);
        assert!(refusal(&bent).contains("the snapshot is"), "{bit}");
    }
    assert!(refusal(&[&whole[..], b"\n"].concat()).contains("goes on after its end"));
    let newer = [&whole[..12], &[3], &whole[13..]].concat();
    assert!(refusal(&newer).contains("version 3, from a newer Cellarium"));
    assert!(refusal(&[&whole[..12], &[1], &whole[13..]].concat()).contains("fails its checksum"));
}

#[test]
fn sound_checksums_do_not_make_a_board_of_nonsense() {
    let whole = snapshot_of("/2/256", &diagonal());
    let chunks = chunks_of(&whole);
    assert_eq!(
        (chunks.len(), framed(2, &chunks) == whole, parsed(&whole).body() == diagonal()),
        (5, true, true)
    );
    for (order, cause) in [
        (&[0, 1, 3, 4][..], "population"),
        (&[0, 2, 1, 3, 4], "out of order"),
        (&[0, 1, 1, 2, 3, 4], "out of order"),
        (&[1, 2, 3, 4], "no head"),
        (&[0, 0, 4], "no known kind"),
    ] {
        let bytes = framed(2, &order.iter().map(|&index| chunks[index].clone()).collect::<Vec<_>>());
        assert!(refusal(&bytes).contains(cause), "{order:?}: {}", refusal(&bytes));
    }
    for (old, new, cause) in [
        ("/2/256", "/2/150", "no state of the rule"),
        ("/2/256", "/2/3", "does not unpack"),
        ("/2/256", "/2/256:T99", "valid bounds"),
        ("[\"0\",", "[\"1\",", "outside the bounds"),
        ("[\"0\",", "[\"99999\",", "valid bounds"),
        ("[\"0\",", "[\"0x0\",", "valid bounds"),
        ("[\"0\",", "[0,", "not the JSON of one"),
        ("\"5\"", "\"-5\"", "valid generation"),
        ("[]", &"[".repeat(100_000), "not the JSON of one"),
    ] {
        let mut chunks = chunks.clone();
        chunks[0].1 = String::from_utf8_lossy(&chunks[0].1).replace(old, new).into_bytes();
        assert!(refusal(&framed(2, &chunks)).contains(cause), "{cause}: {}", refusal(&framed(2, &chunks)));
    }
}

#[test]
fn a_large_snapshot_stays_in_its_file_which_may_be_replaced_but_not_written_over() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a");
    let moved = folder.path().join("b");
    let cells = Soup::half_full().pattern(Rect::new(0, 0, 1 << 21, 66));
    let bytes = snapshot_of("Life", &cells);
    fs::write(&path, &bytes).unwrap();
    let file = File::open(&path).unwrap();
    let snapshot = read_from(&file, Whereabouts { file: file.try_clone().ok(), ..Default::default() }, None)
        .unwrap()
        .cells;
    assert_eq!((snapshot.bytes(), snapshot.extent().population), (0, cells.population().into()));
    let unpack = || snapshot.clone().into_tiles(&Point::ORIGIN, MOST_TILES);
    fs::rename(&path, &moved).and_then(|()| fs::write(&path, "other")).unwrap();
    assert!(unpack().unwrap() == cells && parsed(&bytes).body() == cells);
    fs::write(&moved, snapshot_of("HighLife", &cells)).unwrap();
    assert!(unpack().unwrap_err().to_string().contains("written over"));
}

#[test]
fn the_most_comments_come_back_even_if_they_had_to_be_lengthened() {
    let world = World::new(Rule::LIFE, Grid::Unbounded);
    let mut comments = Comments::default();
    while comments.keep("#C a<br>#b") {}

    let file = parsed(written("a.cellarium", &world, 0, &comments, &Pattern::default()).0);
    assert!(file.comments.remarks().eq(comments.remarks()));
}

#[test]
fn what_version_2_has_room_for_is_refused_as_later_work_and_not_as_damage() {
    let chunks = chunks_of(&snapshot_of("Life", &GLIDER.into_iter().collect()));
    let long = "9".repeat(100_000);
    for (chunk, old, new, cause) in [
        (0, "tiles", "octree", "its cells in the form \"octree\""),
        (
            0,
            r#""B3/S23","rule_file":null"#,
            r#""Mine","rule_file":"@RULE Mine""#,
            "a rule file (line 1: the rule has neither a @TABLE nor a @TREE)",
        ),
        (0, "B3/S23", "M0,8,4,3", "the rule \"M0,8,4,3\""),
        (0, "\"5\"", &format!("\"{long}\""), "100000 digits in its generation"),
        (0, "[\"0\"", &format!("[\"-{long}\""), "100000 digits in its bounds"),
        (2, "5", &long, "100000 digits in its population"),
    ] {
        let mut chunks = chunks.clone();
        chunks[chunk].1 = String::from_utf8_lossy(&chunks[chunk].1).replace(old, new).into_bytes();

        let wanted = format!(
            "the snapshot was made by a later version of Cellarium: it has {cause}, which this one cannot use"
        );
        assert_eq!(refusal(&framed(2, &chunks)), wanted);
    }
}

/// Users keep snapshots, so these files may never be made again.
#[test]
fn every_version_opens_whole() {
    let row = (0..1000).flat_map(|step| [((32 * step - 16000, -7), 1), ((32 * step - 15999, -7), 255)]);
    let cells: Pattern = row.chain([((-16000, -40), 1), ((-15999, -40), 2)]).collect();
    let world = world("345/2/256:K40000*+1,900");
    let generation = UBig::from(10u128.pow(23) + 7);
    let run = RunMark { start: "sample".into(), leg: Some((UBig::from(10u128.pow(23)), u64::MAX.into())) };
    for (bytes, run) in [
        (&include_bytes!("../../../tests/data/version-1.cellarium")[..], None),
        (include_bytes!("../../../tests/data/version-2.cellarium"), Some(run)),
    ] {
        let extent = read(bytes, None).unwrap().cells.extent();
        assert_eq!((extent.bounds, extent.population), (cells.bounds().map(Region::from), 2002u16.into()));
        assert_eq!(extent.bytes, bytes.len() as u64);
        let file = parsed(bytes);
        assert!(placed(&file) == cells);
        assert_eq!((file.rule.as_ref(), file.grid), (Some(&world.rule), Some(world.grid)));
        assert_eq!((&file.generation, file.run), (&generation, run));
        assert_eq!((file.comments.name(), file.comments.author()), (Some("Première"), Some("Cellarium")));
        assert_eq!(file.comments.remarks().collect::<Vec<_>>(), ["A row over two chunks"]);
    }
}

#[test]
fn a_checkpoint_of_version_1_keeps_its_run() {
    let file = parsed(include_bytes!("../../../tests/data/version-1-checkpoint.cellarium"));
    assert_eq!((file.body().population(), file.generation), (5, UBig::from(1887140u64)));
    assert_eq!(
        file.run,
        Some(RunMark {
            start: "B3/S23:T16,16 0 5 d966fec9ec99afd2".into(),
            leg: Some((UBig::from(4u8), 10u64.pow(12).into()))
        })
    );
}

#[test]
fn a_run_mark_comes_back_with_or_without_a_leg() {
    let world = world("Life");
    let comments = Comments::default();
    let generation = UBig::from(10u128.pow(38));
    for leg in [None, Some((generation.clone(), u64::MAX.into()))] {
        let run = RunMark { start: "a board".into(), leg };
        let heading = Heading { run: Some(&run), ..Heading::new(&world, &generation, None, &comments) };
        let mut bytes = Vec::new();
        Writer::new(&mut bytes, Target::SNAPSHOT, &heading).and_then(Writer::finish).unwrap();
        let file = parsed(bytes);
        assert_eq!((file.run, file.notices), (Some(run), vec![FileNotice::NoLiveCells]));
    }
}
