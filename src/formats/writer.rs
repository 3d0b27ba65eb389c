//! Writes a board in the format that a file's name asks for, and says what that cannot hold.

use super::life_1::Life106Writer;
use super::macrocell::MacrocellWriter;
use super::matrix::MatrixWriter;
use super::pen::MOST_TILES;
use super::plaintext::PlaintextWriter;
use super::reading::MAX_GENERATION;
use super::rle::RleWriter;
use super::runs::ByRuns;
use super::snapshot::SnapshotWriter;
use super::{Comments, REACH};
use crate::life::amount::grouped;
use crate::life::{Edges, Grid, Pattern, Rect, Rule, World};
use flate2::Compression;
use flate2::write::GzEncoder;
use std::io::{self, BufWriter, Write};
use std::path::Path;

/// The most cells of a format that spells out the dead ones too.
const MOST_SPELLED_CELLS: u128 = 1 << 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Rle,
    Macrocell,
    Plaintext,
    Life106,
    Matrix,
    Snapshot,
}

impl Format {
    pub const ALL: [Self; 6] =
        [Self::Rle, Self::Snapshot, Self::Macrocell, Self::Plaintext, Self::Life106, Self::Matrix];

    pub const fn ending(self) -> &'static str {
        match self {
            Self::Rle => "rle",
            Self::Macrocell => "mc",
            Self::Plaintext => "cells",
            Self::Life106 => "lif",
            Self::Matrix => "json",
            Self::Snapshot => "cellarium",
        }
    }
}

/// What a file's name asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    pub format: Format,
    pub is_gzipped: bool,
}

impl Target {
    pub const SNAPSHOT: Self = Self { format: Format::Snapshot, is_gzipped: false };

    pub fn of(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_string_lossy().to_ascii_lowercase();
        let unpacked = name.strip_suffix(".gz");
        let (_, ending) = unpacked.unwrap_or(&name).rsplit_once('.')?;
        let format = Format::ALL.into_iter().find(|format| format.ending() == ending)?;
        Some(Self { format, is_gzipped: unpacked.is_some() })
    }
}

/// All that a file says before its cells.
#[derive(Clone, Copy)]
pub struct Heading<'a> {
    pub world: &'a World,
    pub generation: u128,
    /// The tight bounds of the cells that will follow.
    pub bounds: Option<Rect>,
    pub comments: &'a Comments,
}

impl Heading<'_> {
    /// The cells that a format spells out one by one, dead or alive.
    pub(super) fn spelled_area(&self, format: Format) -> Rect {
        let life = self.bounds.unwrap_or(Rect::of_cell((0, 0)));
        if format == Format::Matrix { self.world.grid.room(life) } else { life }
    }

    /// What a board would lack that is read back from this format, apart from states.
    fn losses(&self, format: Format) -> Vec<String> {
        let (World { rule, grid, .. }, area) = (*self.world, self.spelled_area(format));
        let (held_grid, holds_position, holds_comments) = match format {
            Format::Rle | Format::Macrocell | Format::Snapshot => return Vec::new(),
            Format::Plaintext => (Grid::Unbounded, (area.left, area.top) == (0, 0), true),
            Format::Life106 => (Grid::Unbounded, true, false),
            Format::Matrix => (Grid::Bounded(area.size(), Edges::Dead), area == area.size().centred(), false),
        };
        let losses = [
            (rule != Rule::LIFE, format!("the rule {rule}")),
            (grid != held_grid, format!("the grid ({})", grid.kind())),
            (!holds_position, "the position".to_owned()),
            (self.generation > 0, "the generation".to_owned()),
            (!holds_comments && !self.comments.is_empty(), "the name and comments".to_owned()),
        ];
        losses.into_iter().filter(|&(is_lost, _)| is_lost).map(|(_, what)| what).collect()
    }
}

pub(super) type Out<'a> = BufWriter<Sink<'a>>;

pub(super) enum Sink<'a> {
    Plain(&'a mut dyn Write),
    Gzip(Box<GzEncoder<&'a mut dyn Write>>),
}

impl Write for Sink<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Plain(out) => out.write(bytes),
            Self::Gzip(out) => out.write(bytes),
        }
    }

    /// It is flushed once, at the end.
    fn flush(&mut self) -> io::Result<()> {
        match self {
            Self::Plain(out) => out.flush(),
            Self::Gzip(out) => out.try_finish().and_then(|()| out.get_mut().flush()),
        }
    }
}

pub(super) trait BandWriter {
    /// Takes whole rows that all lie below the earlier ones.
    fn add(&mut self, out: &mut Out<'_>, cells: Pattern) -> io::Result<()>;
    fn finish(&mut self, out: &mut Out<'_>) -> io::Result<()>;
}

/// A file in the making.
pub struct Writer<'a> {
    out: Out<'a>,
    body: Box<dyn BandWriter>,
    format: Format,
    losses: Vec<String>,
    has_ages: bool,
    /// Whether the position, the extent or the generation is more than a text file may have.
    is_too_far: bool,
    tiles: usize,
}

impl<'a> Writer<'a> {
    pub fn new(
        out: &'a mut dyn Write,
        Target { format, is_gzipped }: Target,
        heading: &Heading<'_>,
    ) -> io::Result<Self> {
        let area = heading.spelled_area(format);
        if matches!(format, Format::Plaintext | Format::Matrix) && area.size().cells() > MOST_SPELLED_CELLS {
            let (size, limit) = (area.size(), grouped(MOST_SPELLED_CELLS));
            let why = format!("{size} cells are past this format's limit of {limit}; .cellarium has none");
            return Err(io::Error::new(io::ErrorKind::InvalidInput, why));
        }
        let sink = if is_gzipped {
            Sink::Gzip(GzEncoder::new(out, Compression::new(3)).into())
        } else {
            Sink::Plain(out)
        };
        let mut out = BufWriter::with_capacity(1 << 16, sink);
        let body: Box<dyn BandWriter> = match format {
            Format::Rle => Box::new(ByRuns::new(RleWriter::new(&mut out, heading)?)),
            Format::Macrocell => Box::new(MacrocellWriter::new(&mut out, heading)?),
            Format::Plaintext => Box::new(ByRuns::new(PlaintextWriter::new(&mut out, heading)?)),
            Format::Life106 => Box::new(ByRuns::new(Life106Writer::new(&mut out)?)),
            Format::Matrix => Box::new(ByRuns::new(MatrixWriter::new(area))),
            Format::Snapshot => Box::new(SnapshotWriter::new(&mut out, heading)?),
        };
        let is_too_far = heading.generation > MAX_GENERATION
            || [area.left, area.top, area.right, area.bottom, area.width(), area.height()]
                .iter()
                .any(|figure| figure.abs() > REACH);
        Ok(Self { out, body, format, losses: heading.losses(format), has_ages: false, is_too_far, tiles: 0 })
    }

    /// Whether what has been written so far may be refused when it is read.
    pub fn is_past_reading(&self) -> bool {
        self.format != Format::Snapshot && (self.is_too_far || self.tiles > MOST_TILES)
    }

    /// Writes whole rows that all lie below the earlier ones.
    pub fn add(&mut self, cells: Pattern) -> io::Result<()> {
        self.has_ages |= cells.planes() > 1;
        self.tiles += cells.tile_count();
        self.body.add(&mut self.out, cells)
    }

    /// Returns what the format could not hold, if anything: "the rule B2/S and the position".
    pub fn finish(mut self) -> io::Result<Option<String>> {
        self.body.finish(&mut self.out)?;
        self.out.flush()?;
        if self.has_ages && matches!(self.format, Format::Plaintext | Format::Life106) {
            self.losses.insert(1, "the cells in states above 1".to_owned());
        }
        Ok(self.losses.pop().map(|last| match self.losses.join(", ") {
            others if others.is_empty() => last,
            others => format!("{others} and {last}"),
        }))
    }
}
