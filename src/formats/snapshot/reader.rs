//! Checks a whole snapshot when it is opened, and hands out its cells later, a chunk at a time.

use super::chunks::{self, CELLS, Cursor, END, HEAD};
use super::{RunMark, SIGNATURE, VERSION, damaged, tiles};
use crate::formats::pen::MOST_TILES;
use crate::formats::{Fault, PatternFile, ReadError};
use crate::life::amount::grouped;
use crate::life::{Grid, Paint, Pattern, Rect, Rule, parse_rule};
use parking_lot::Mutex;
use serde_json::Value;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::sync::Arc;

/// A snapshot of up to this size is held in memory, where nothing can happen to it.
const MOST_HELD_BYTES: usize = 16 << 20;
/// This leaves room to run on, within 128 bits.
const GENERATION_LIMIT: u128 = 2 * 10u128.pow(38);

trait Store: Read + Seek + Send {}
impl<T: Read + Seek + Send> Store for T {}

/// The cells of a snapshot, still packed. Clones share them.
#[derive(Clone)]
pub struct Snapshot {
    store: Arc<Mutex<dyn Store>>,
    /// Each chunk of cells, with the checksum that it had when the file was opened.
    chunks: Arc<[(Cursor, u32)]>,
    pub rule: Rule,
    pub grid: Grid,
    pub run: Option<RunMark>,
    pub bounds: Option<Rect>,
    pub population: u64,
    pub tiles: u64,
}

/// Reads a snapshot that cannot be gone back in. A large one is copied to a temporary file.
pub fn read_stream(source: &mut dyn Read) -> Result<PatternFile, ReadError> {
    let mut copy = tempfile::spooled_tempfile(MOST_HELD_BYTES);
    let checked = check(&mut Copying { source, copy: &mut copy })?;
    Ok(checked(Arc::new(Mutex::new(copy))))
}

/// Reads a snapshot through `source`, which reads `file` from its start. A large one is left where it is,
/// except on Windows. There a file that is open cannot be saved over on exFAT or on a share.
pub fn read_file(source: &mut dyn Read, file: File) -> Result<PatternFile, ReadError> {
    if cfg!(windows) || file.metadata()?.len() <= MOST_HELD_BYTES as u64 {
        return read_stream(source);
    }
    Ok(check(source)?(Arc::new(Mutex::new(file))))
}

struct Copying<'a> {
    source: &'a mut dyn Read,
    copy: &'a mut dyn io::Write,
}

impl Read for Copying<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(buffer)?;
        let explain = |cause: io::Error| {
            io::Error::new(
                cause.kind(),
                format!("a copy of it cannot be kept in the temporary folder: {cause}"),
            )
        };
        self.copy.write_all(&buffer[..count]).map(|()| count).map_err(explain)
    }
}

/// Reads every chunk, and returns what makes the file once it is known where its bytes are kept.
fn check(
    source: &mut dyn Read,
) -> Result<impl FnOnce(Arc<Mutex<dyn Store>>) -> PatternFile + use<>, ReadError> {
    let [signature @ .., version] = [(); 4].map(|()| chunks::word(source, "its first bytes"));
    if signature.into_iter().collect::<Result<Vec<_>, _>>()?.as_flattened() != SIGNATURE {
        return Err(damaged("its first bytes are wrong, as when a transfer changes line endings").into());
    }
    match u32::from_le_bytes(version?) {
        VERSION => {}
        0 => return Err(damaged("there is no version 0").into()),
        version => return Err(Fault::Newer { version, known: VERSION }.into()),
    }
    let mut cursor = Cursor { offset: SIGNATURE.len() as u64 + 4, previous: 0 };
    let head =
        Some(cursor.next(source)?).filter(|chunk| chunk.kind == HEAD).ok_or(damaged("it has no head"))?;
    let (file, bounds, run) =
        parse_head(&head.body).map_err(|what| damaged(format!("its head has no valid {what}")))?;
    let (mut index, mut tiles) = (Vec::new(), 0);
    let population = loop {
        let (start, chunk) = (cursor, cursor.next(source)?);
        match (chunk.kind, chunk.body[..].try_into()) {
            (CELLS, _) if tiles::count(&chunk.body) > 0 => index.push((start, chunk.checksum)),
            (END, Ok(population)) => break u64::from_le_bytes(population),
            _ => return Err(at(start, "is of no known kind").into()),
        }
        tiles += tiles::count(&chunk.body);
    };
    if source.read(&mut [0])? > 0 {
        return Err(damaged(format!("it goes on after its end at byte {}", grouped(cursor.offset))).into());
    }
    let (rule, grid) = (file.rule.unwrap_or(Rule::LIFE), file.grid.unwrap_or(Grid::Unbounded));
    Ok(move |store| PatternFile {
        snapshot: Some(Snapshot { store, chunks: index.into(), rule, grid, run, bounds, population, tiles }),
        ..file
    })
}

fn at(chunk: Cursor, why: &str) -> Fault {
    damaged(format!("the chunk at byte {} {why}", grouped(chunk.offset)))
}

/// An error names what is missing.
fn parse_head(body: &[u8]) -> Result<(PatternFile, Option<Rect>, Option<RunMark>), &'static str> {
    let head: Value = serde_json::from_slice(body).map_err(|_| "JSON within the limit of 128 deep")?;
    let (rule, grid) = head["rule"].as_str().and_then(|rule| parse_rule(rule).ok()).ok_or("rule")?;
    let generation = head["generation"].as_str().and_then(|digits| digits.parse().ok());
    let grid = grid.unwrap_or(Grid::Unbounded);
    let bounds = match serde_json::from_value::<Option<[i64; 4]>>(head["bounds"].clone()) {
        Ok(None) => None,
        Ok(Some([left, top, right, bottom]))
            if left <= right
                && top <= bottom
                && [(left, top), (right, bottom)].iter().all(|&cell| grid.area().contains(cell)) =>
        {
            Some(Rect::spanning((left, top), (right, bottom)))
        }
        _ => return Err("bounds"),
    };
    let mut file = PatternFile {
        rule: Some(rule),
        grid: Some(grid),
        position: Some((0, 0)),
        generation: generation.filter(|&generation| generation < GENERATION_LIMIT).ok_or("generation")?,
        ..PatternFile::default()
    };
    for line in head["comments"].as_array().ok_or("comments")? {
        line.as_str().filter(|line| line.starts_with('#') && file.comments.keep(line)).ok_or("comments")?;
    }
    Ok((file, bounds, RunMark::from_json(&head["run"])))
}

impl Snapshot {
    /// Hands `take` the cells of each chunk, with how many of how many chunks are done.
    pub fn each_part<E>(
        &self,
        failed: impl Fn(ReadError) -> E,
        mut take: impl FnMut(Pattern, (u64, u64)) -> Result<(), E>,
    ) -> Result<(), E> {
        let (mut population, mut last) = (0, None);
        for (done, &(start, checksum)) in (1..).zip(self.chunks.iter()) {
            let cells = self.part(start, checksum).map_err(&failed)?;
            let mut corners = cells.tiles().map(|((x, y), _)| (y, x));
            let first = corners.next();
            if first <= std::mem::replace(&mut last, corners.last().or(first)) {
                return Err(failed(at(start, "has tiles out of order").into()));
            }
            population += cells.population();
            take(cells, (done, self.chunks.len() as u64))?;
        }
        let is_whole = population == self.population;
        is_whole
            .then_some(())
            .ok_or_else(|| failed(damaged("its population is not that of its cells").into()))
    }

    fn part(&self, start: Cursor, checksum: u32) -> Result<Pattern, ReadError> {
        let mut store = self.store.lock();
        store.seek(SeekFrom::Start(start.offset))?;
        match start.clone().next(&mut &mut *store) {
            Ok(chunk) if chunk.checksum == checksum => {
                Ok(tiles::unpack(&chunk.body, self.rule, self.bounds).map_err(|why| at(start, why))?)
            }
            Err(error @ ReadError::Io(_)) => Err(error),
            _ => {
                Err(Fault::Malformed("the snapshot has been written over since it was opened".into()).into())
            }
        }
    }

    /// All of the cells at once.
    pub fn unpack(&self) -> Result<Pattern, ReadError> {
        if self.tiles > (MOST_TILES / self.rule.planes()) as u64 {
            return Err(Fault::TooManyTiles(MOST_TILES).into());
        }
        let mut all = Pattern::default();
        self.each_part(
            |error| error,
            |cells, _| {
                all.paint(&cells, Paint::Set);
                Ok(())
            },
        )?;
        Ok(all)
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> u64 {
        self.chunks
            .last()
            .map(|(last, _)| last.offset)
            .filter(|&bytes| bytes <= MOST_HELD_BYTES as u64)
            .unwrap_or(0)
    }
}

impl std::fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Snapshot of {} cells", self.population)
    }
}

impl PartialEq for Snapshot {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.store, &other.store)
    }
}

impl Eq for Snapshot {}
