//! What must hold of each parser, whatever it is given.
//!
//! The rooms that parse import nothing of the app, so they are compiled here without it.

#![allow(dead_code, unused_imports, reason = "only the parsers of each room are used")]

#[path = "../../src/formats/mod.rs"]
mod formats;
#[path = "../../src/life/mod.rs"]
mod life;
#[path = "../../src/workbench/numbers.rs"]
mod numbers;
#[path = "../../src/puzzles/mod.rs"]
mod puzzles;

use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use formats::{Format, Heading, PatternFile, Target, Writer};
use life::amount::is_steering;
use life::{Grid, Rule, World, parse_rule};
use std::io::Write;

fn read(bytes: &[u8]) -> Result<PatternFile, String> {
    let mut file = formats::read(bytes, None).map_err(|error| error.to_string())?;
    file.unpack().map(|()| file).map_err(|error| error.to_string())
}

/// A file is refused in plain text, or else what it holds can be saved and comes back the same.
pub fn file(start: &[u8], rest: &[u8]) {
    let file = match read(&[start, rest].concat()) {
        Ok(file) => file,
        Err(message) => return assert!(!message.contains(is_steering), "{message:?}"),
    };
    assert!(!file.notices.concat().contains(is_steering), "{:?}", file.notices);
    let world = World::new(file.rule.unwrap_or(Rule::LIFE), file.grid.unwrap_or(Grid::Unbounded));
    let mut cells = file.cells.clone().shifted(file.corner_on(world.grid)).within(world.area);
    // As the app does, since a file may name another rule after its cells.
    cells.keep_to_states(world.rule.states());
    let heading = Heading::new(&world, file.generation, cells.bounds(), &file.comments);
    // Only a snapshot reaches to the ends of the plane, and of the generations.
    let is_near =
        cells.bounds().is_none_or(|life| life::Size::square(10u64.pow(18)).centred().encloses(life));
    let formats = [Format::Snapshot, Format::Rle, Format::Macrocell];
    for &format in &formats[..if is_near && file.generation < 10u128.pow(38) { 3 } else { 1 }] {
        let mut bytes = Vec::new();
        let mut writer = Writer::new(&mut bytes, Target { format, is_gzipped: false }, &heading).unwrap();
        writer.add(cells.clone()).and_then(|()| writer.finish()).unwrap();
        let again = match read(&bytes) {
            Err(message) if message.contains("occupied tiles") => continue,
            again => {
                again.unwrap_or_else(|message| panic!("{message} in {:?}", String::from_utf8_lossy(&bytes)))
            }
        };
        let lines = |file: &PatternFile| file.comments.remarks().count();
        assert_eq!(
            (again.rule, again.grid.unwrap_or(Grid::Unbounded), again.generation, lines(&again)),
            (Some(world.rule), world.grid, file.generation, lines(&file)),
            "{:?}",
            String::from_utf8_lossy(&bytes)
        );
        let corner = again.corner_on(world.grid);
        assert!(again.cells.shifted(corner) == cells, "{:?}", String::from_utf8_lossy(&bytes));
    }
}

/// PNG and gzip, as they are and inside a sound gzip.
pub fn packed(bytes: &[u8]) {
    let mut packer = GzEncoder::new(Vec::new(), Compression::none());
    packer.write_all(bytes).unwrap();
    file(b"", bytes);
    file(b"", &packer.finish().unwrap());
}

/// Chunks with sound checksums, so that what is in them is reached. The input is a head and
/// some unpacked bodies, with `|` between.
pub fn snapshot(bytes: &[u8]) {
    let mut parts = bytes.split(|&byte| byte == b'|');
    let (mut chunks, mut population) = (vec![(b"HEAD", parts.next().unwrap_or_default().to_vec())], 0u64);
    for (&count, raw) in parts.filter_map(<[u8]>::split_first) {
        let mut packer = ZlibEncoder::new(u32::from(count).to_le_bytes().to_vec(), Compression::none());
        packer.write_all(raw).unwrap();
        chunks.push((b"CELL", packer.finish().unwrap()));
        let occupied = raw.iter().skip(16 * usize::from(count)).take(128 * usize::from(count));
        population += occupied.map(|byte| u64::from(byte.count_ones())).sum::<u64>();
    }
    chunks.push((b"END.", population.to_le_bytes().to_vec()));
    let (start, mut framed, mut sum) = (b"\x89CELLARIUM\r\n\x01\0\0\0", Vec::new(), crc32fast::Hasher::new());
    for (kind, body) in chunks {
        let chunk = [&kind[..], &(body.len() as u32).to_le_bytes(), &body].concat();
        sum.update(&chunk);
        framed.extend(chunk.into_iter().chain(sum.clone().finalize().to_le_bytes()));
    }
    file(start, &framed);
    file(&start[..bytes.len() % 15 + 2], bytes);
}

/// A rule's canonical spelling is the same rule.
pub fn rule(bytes: &[u8]) {
    match parse_rule(&String::from_utf8_lossy(bytes)) {
        Ok((rule, grid)) => {
            let grid = grid.unwrap_or(Grid::Unbounded);
            let (again, its_grid) = parse_rule(&format!("{rule}{grid}")).unwrap();
            assert_eq!((again, its_grid.unwrap_or(Grid::Unbounded)), (rule, grid));
        }
        Err(error) => assert!(!error.to_string().contains(is_steering)),
    }
}

/// What is typed into a field or an option: numbers, sizes, a prison's row, and tiling pieces.
pub fn typed(bytes: &[u8]) {
    let text = &*String::from_utf8_lossy(bytes);
    if let Ok(number) = numbers::parse_natural(text) {
        assert_eq!(numbers::parse_natural(&life::amount::grouped(&number)), Ok(number));
    }
    if let Ok(size) = numbers::parse_size(text) {
        assert_eq!(numbers::parse_size(&size.to_string()), Ok(size));
    }
    assert!(numbers::parse_density(text).iter().all(|density| (0.0..=1.0).contains(density)));
    assert_ne!(numbers::parse_bytes(text), Ok(0));
    match text.parse::<puzzles::prison::Row>() {
        Ok(row) => assert!(row.to_string().parse::<puzzles::prison::Row>().is_ok_and(|again| again == row)),
        Err(error) => assert!(!error.to_string().contains(is_steering)),
    }
    assert!(
        text.parse::<puzzles::tiling::Pieces>()
            .err()
            .is_none_or(|error| !error.to_string().contains(is_steering))
    );
}
