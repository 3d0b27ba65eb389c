//! What must hold of each parser, whatever it is given.
//!
//! The rooms that parse import nothing of the app, so they are compiled here without it.

#![allow(dead_code, unused_imports, reason = "only the parsers of each room are used")]

#[path = "../../src/base/mod.rs"]
mod base;
#[path = "../../src/formats/mod.rs"]
mod formats;
#[path = "../../src/life/mod.rs"]
mod life;

#[path = "../../src/puzzles/mod.rs"]
mod puzzles;

use base::is_steering;
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use formats::{Format, Heading, PatternFile, Target, Writer};
use life::rule::{Home, Level, RuleFile, Section};
use life::{Grid, Pattern, Point, Region, Resolved, Rule, World};
use std::io::Write;

/// The file, and its cells where they lie on its grid.
fn read(bytes: &[u8]) -> Result<(PatternFile, Pattern), String> {
    let mut file = formats::read(bytes, None).map_err(|error| error.to_string())?;
    let origin = file.corner_on(file.grid.unwrap_or(Grid::Unbounded));
    let cells = life::Transform::between(&Point::ORIGIN, &origin)
        .cells(std::mem::take(&mut file.cells))
        .map_err(|error| error.0)?;
    Ok((file, cells.into_tiles(&Point::ORIGIN, formats::MOST_TILES).map_err(|error| error.0)?))
}

/// A file is refused in plain text, or else what it holds can be saved and comes back the same.
pub fn file(start: &[u8], rest: &[u8]) {
    let (file, cells) = match read(&[start, rest].concat()) {
        Ok(read) => read,
        Err(message) => return assert!(!message.contains(is_steering), "{message:?}"),
    };
    assert!(
        !file.notices.iter().any(|notice| notice.to_string().contains(is_steering)),
        "{:?}",
        file.notices
    );
    let world = World::new(file.rule.clone().unwrap_or(Rule::LIFE), file.grid.unwrap_or(Grid::Unbounded));
    let mut cells = cells.within(world.area);
    // As the app does, since a file may name another rule after its cells.
    cells.keep_to_states(world.rule.states());
    let bounds = cells.bounds().map(Region::from);
    let heading = Heading::new(&world, &file.generation, bounds.as_ref(), &file.comments);
    // Only a snapshot reaches to the ends of the plane.
    let is_near =
        cells.bounds().is_none_or(|life| life::Size::square(10u64.pow(18)).centred().encloses(life));
    let formats = [Format::Snapshot, Format::Rle, Format::Macrocell];
    let has_own_rule = world.rule.came_inside();
    for &format in &formats[..if is_near { 3 - usize::from(has_own_rule) } else { 1 }] {
        let mut bytes = Vec::new();
        let mut writer = Writer::new(&mut bytes, Target { format, is_gzipped: false }, &heading).unwrap();
        writer.add(cells.clone().into()).and_then(|()| writer.finish()).unwrap();
        let (again, its_cells) = match read(&bytes) {
            // Moved to its place, it may touch more tiles than a reader takes, or than are listed here.
            Err(message) if message.contains("occupied tiles") || message.contains("tiles of 32") => continue,
            again => {
                again.unwrap_or_else(|message| panic!("{message} in {:?}", String::from_utf8_lossy(&bytes)))
            }
        };
        let lines = |file: &PatternFile| file.comments.remarks().count();
        assert_eq!(
            (
                again.rule.as_ref().map(Rule::to_string),
                again.grid.unwrap_or(Grid::Unbounded),
                &again.generation,
                lines(&again)
            ),
            (Some(world.rule.to_string()), world.grid, &file.generation, lines(&file)),
            "{:?}",
            String::from_utf8_lossy(&bytes)
        );

        assert!(its_cells == cells, "{:?}", String::from_utf8_lossy(&bytes));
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
/// some unpacked bodies, with `|` between. A head that names its form is of version 2. The first byte of a body
/// is its number of tiles, or in a quadtree its plane, or from 16 up its level plus 11.
pub fn snapshot(bytes: &[u8]) {
    let mut parts = bytes.split(|&byte| byte == b'|');
    let mut chunks = vec![(b"HEAD", parts.next().unwrap_or_default().to_vec())];
    let version: u32 = if String::from_utf8_lossy(&chunks[0].1).contains("form") { 2 } else { 1 };
    let is_tree = String::from_utf8_lossy(&chunks[0].1).contains("quadtree");
    let mut population = 0u64;
    for (&count, raw) in parts.filter_map(<[u8]>::split_first) {
        let tiles = usize::from(count);
        let (kind, index, occupied) = match count {
            _ if !is_tree => (b"CELL", count, 16 * tiles..144 * tiles),
            0 => (b"LEAF", 0, 0..raw.len()),
            1..16 => (b"LEAF", count, 0..0),
            _ => (b"NODE", count - 11, 0..0),
        };
        let mut packer = ZlibEncoder::new(u32::from(index).to_le_bytes().to_vec(), Compression::none());
        packer.write_all(raw).unwrap();
        chunks.push((kind, packer.finish().unwrap()));
        let occupied = raw.iter().skip(occupied.start).take(occupied.len());
        population += occupied.map(|byte| u64::from(byte.count_ones())).sum::<u64>();
    }
    let end =
        if version == 1 { population.to_le_bytes().to_vec() } else { population.to_string().into_bytes() };
    chunks.push((b"END.", end));
    let start = &[&b"\x89CELLARIUM\r\n"[..], &version.to_le_bytes()].concat();
    let mut framed = Vec::new();
    let mut sum = crc32fast::Hasher::new();
    if version > 1 {
        sum.update(&version.to_le_bytes());
    }
    for (kind, body) in chunks {
        let chunk = [&kind[..], &(body.len() as u32).to_le_bytes(), &body].concat();
        sum.update(&chunk);
        framed.extend(chunk.into_iter().chain(sum.clone().finalize().to_le_bytes()));
    }
    file(start, &framed);
    file(&start[..bytes.len() % 15 + 2], bytes);
}

/// An archive as it is, and a sound one of a pattern and a rule, with `|` between them.
pub fn zip(bytes: &[u8]) {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, part) in
        ["a.rle", "b/Mine.rule", "Mine.tree"].into_iter().zip(bytes.split(|&byte| byte == b'|'))
    {
        zip.start_file(
            name,
            zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored),
        )
        .unwrap();
        zip.write_all(part).unwrap();
    }
    file(b"", bytes);
    file(b"", &zip.finish().unwrap().into_inner());
}

/// The lookup that the engines run gives what the file's own lines give, and so does the text that is saved.
pub fn rule_file(bytes: &[u8]) {
    let parse = |text: &str| RuleFile::parse("Mine", text, Section::Prose, Home::Inside);
    let rule = match parse(&String::from_utf8_lossy(bytes)) {
        Ok(rule) => rule,
        Err(fault) => return assert!(!fault.to_string().contains(is_steering), "{fault:?}"),
    };
    let saved = parse(&rule.text).unwrap();
    let mut rng = fastrand::Rng::with_seed(1);
    for round in 0..200 {
        let cells = std::array::from_fn(|_| rng.u16(..rule.states().min(2 + round % 8 * round / 4)) as u8);
        let after = |node, level: &Level| {
            level.after(node, cells[(4 + 3 * level.offset.1 + level.offset.0) as usize])
        };
        assert_eq!(
            [rule.lookup().levels.iter().fold(0, after) as u8, saved.next(&cells)],
            [rule.next(&cells); 2]
        );
    }
}

/// A rule's canonical spelling is the same rule.
pub fn rule(bytes: &[u8]) {
    match Rule::resolve(&String::from_utf8_lossy(bytes)) {
        Ok(Resolved { rule, grid, .. }) => {
            let grid = grid.unwrap_or(Grid::Unbounded);
            let again = Rule::resolve(&format!("{rule}{grid}")).unwrap();
            assert_eq!((again.rule, again.grid.unwrap_or(Grid::Unbounded)), (rule, grid));
        }
        Err(error) => assert!(!error.to_string().contains(is_steering)),
    }
}

/// What is typed into a field or an option: numbers, sizes, a prison's row, and tiling pieces.
pub fn typed(bytes: &[u8]) {
    let text = &*String::from_utf8_lossy(bytes);
    if let Ok(number) = base::parse_natural(text) {
        assert_eq!(base::parse_natural(&base::grouped(&number)), Ok(number));
    }
    if let Ok(size) = life::parse_size(text) {
        assert_eq!(life::parse_size(&size.to_string()), Ok(size));
    }
    assert!(base::parse_density(text).iter().all(|density| (0.0..=1.0).contains(density)));
    assert_ne!(base::parse_bytes(text), Ok(0));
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
