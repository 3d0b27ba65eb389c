//! Snapshots that are large, damaged, newer, or made by no Cellarium.

use super::*;
use crate::life::{Soup, parse_rule};
use std::fs::{self, File};

fn snapshot_of(rule: &str, cells: &Pattern) -> Vec<u8> {
    let world = World::new(parse_rule(rule).unwrap().0, Grid::Unbounded);
    written("a.cellarium", &Heading::new(&world, 5, cells.bounds(), &Comments::default()), cells).0
}

fn refusal(bytes: &[u8]) -> String {
    read(bytes, None).and_then(|mut file| file.unpack()).unwrap_err().to_string()
}

/// The kind and the body of each chunk.
fn chunks_of(bytes: &[u8]) -> Vec<(Vec<u8>, Vec<u8>)> {
    let (mut rest, mut chunks) = (&bytes[16..], Vec::new());
    while !rest.is_empty() {
        let length = u32::from_le_bytes(rest[4..8].try_into().unwrap()) as usize;
        chunks.push((rest[..4].to_vec(), rest[8..8 + length].to_vec()));
        rest = &rest[12 + length..];
    }
    chunks
}

/// With sound checksums, made as the manual says.
fn framed(chunks: &[(Vec<u8>, Vec<u8>)]) -> Vec<u8> {
    let (mut bytes, mut sum) = (b"\x89CELLARIUM\r\n\x01\0\0\0".to_vec(), flate2::Crc::new());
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
    let newer = [&whole[..12], &[2], &whole[13..]].concat();
    assert!(refusal(&newer).contains("version 2, from a newer Cellarium"));
}

#[test]
fn sound_checksums_do_not_make_a_board_of_nonsense() {
    let whole = snapshot_of("/2/256", &diagonal());
    let chunks = chunks_of(&whole);
    assert_eq!((chunks.len(), framed(&chunks) == whole, parsed(&whole).cells == diagonal()), (5, true, true));
    for (order, cause) in [
        (&[0, 1, 3, 4][..], "population"),
        (&[0, 2, 1, 3, 4], "out of order"),
        (&[0, 1, 1, 2, 3, 4], "out of order"),
        (&[1, 2, 3, 4], "no head"),
        (&[0, 0, 4], "no known kind"),
    ] {
        let bytes = framed(&order.iter().map(|&index| chunks[index].clone()).collect::<Vec<_>>());
        assert!(refusal(&bytes).contains(cause), "{order:?}: {}", refusal(&bytes));
    }
    for (old, new, cause) in [
        ("/2/256", "/2/150", "no state of the rule"),
        ("/2/256", "/2/3", "does not unpack"),
        ("/2/256", "/2/256:T99", "valid bounds"),
        ("[0,0,", "[1,0,", "outside the bounds"),
        ("\"5\"", "\"-5\"", "valid generation"),
        ("[]", &"[".repeat(100_000), "limit of 128 deep"),
    ] {
        let mut chunks = chunks.clone();
        chunks[0].1 = String::from_utf8_lossy(&chunks[0].1).replace(old, new).into_bytes();
        assert!(refusal(&framed(&chunks)).contains(cause), "{cause}: {}", refusal(&framed(&chunks)));
    }
}

#[test]
fn a_large_snapshot_stays_in_its_file_which_may_be_replaced_but_not_written_over() {
    let folder = tempfile::tempdir().unwrap();
    let (path, moved) = (folder.path().join("a"), folder.path().join("b"));
    let cells = Soup::half_full().pattern(Rect::new(0, 0, 1 << 21, 66));
    let bytes = snapshot_of("Life", &cells);
    fs::write(&path, &bytes).unwrap();
    let file = File::open(&path).unwrap();
    let snapshot = read_from(&file, file.try_clone().ok(), None).unwrap().snapshot.unwrap();
    assert_eq!((snapshot.bytes(), snapshot.population), (0, cells.population()));
    fs::rename(&path, &moved).and_then(|()| fs::write(&path, "other")).unwrap();
    assert!(snapshot.unpack().unwrap() == cells && parsed(&bytes).cells == cells);
    fs::write(&moved, snapshot_of("HighLife", &cells)).unwrap();
    assert!(snapshot.unpack().unwrap_err().to_string().contains("written over"));
}

#[test]
fn the_most_comments_come_back_even_if_they_had_to_be_lengthened() {
    let (world, mut comments) = (World::new(Rule::LIFE, Grid::Unbounded), Comments::default());
    while comments.keep("#C a<br>#b") {}
    let heading = Heading::new(&world, 0, None, &comments);
    let file = parsed(written("a.cellarium", &heading, &Pattern::default()).0);
    assert!(file.comments.remarks().eq(comments.remarks()));
}
