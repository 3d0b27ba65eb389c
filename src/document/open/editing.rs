//! What can be done to a document's board by hand.
//!
//! Each of these is one step of undo, and so is a stroke from `pen_down` to `end_step`. The cells stay in the
//! engine, except for a copy to the clipboard and the And of a paste, which lift them off it.

use super::{Document, Ink};
use crate::base::{Progress, bytes, grouped};
use crate::document::start::symmetric_soup;
use crate::document::{Error, Notice, Source};
use crate::engine::{read_each, read_near};
use crate::formats::{Comments, Format, Heading, MOST_TILES, Target, Writer};
use crate::life::{
    Cells, Change, Grid, Paint, Pattern, Point, Rect, Region, Rule, Size, Soup, Symmetry, Transform, World,
};
use dashu_int::UBig;
use std::time::Instant;

/// The most memory of the cells that are lifted off the board.
const MOST_LIFTED_BYTES: u64 = 64 << 20;

/// The most cells that are inverted or filled at once. There is no limit on clearing.
const MOST_FILLED_CELLS: u128 = 1 << 33;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PasteMode {
    #[default]
    Or,
    Copy,
    Xor,
    And,
}

impl PasteMode {
    pub const ALL: [(Self, &str, &str); 4] = [
        (Self::Or, "Or", "Adds the cells"),
        (Self::Copy, "Copy", "Replaces all of its rectangle"),
        (Self::Xor, "Xor", "Inverts the board under its cells"),
        (Self::And, "And", "Keeps only the board's cells under its own"),
    ];
}

impl Document {
    /// Ends a stroke or a drag of the timeline.
    pub fn end_step(&mut self) {
        self.history.mark();
    }

    pub fn state_at(&mut self, cell: &Point) -> Result<u8, Error> {
        Ok(read_near(self.board.engine(), &[Region::of_point(cell)], cell)?.state((0, 0)))
    }

    pub fn pen_down(&mut self, cell: &Point, ink: Ink) -> Result<(), Error> {
        self.pen = None;
        let found = self.persist(|document| document.state_at(cell))?;
        let state = if ink.toggles && found == ink.state { 0 } else { ink.state };
        self.pen = Some((cell.clone(), Ink { state, ..ink }));
        self.history.mark();
        self.pen_to(cell)
    }

    pub fn pen_to(&mut self, cell: &Point) -> Result<(), Error> {
        let Some((last, ink)) =
            self.pen.as_mut().map(|(last, ink)| (std::mem::replace(last, cell.clone()), *ink))
        else {
            return Ok(());
        };
        let world = self.board.world();
        let state = ink.state.min((world.rule.states() - 1) as u8);
        let Some(stroke) = Change::stroke(&last, cell, ink.width, state, &world.grid.region()) else {
            return Ok(());
        };
        // What a lost device has swallowed is drawn again.
        self.persist(|document| document.change(stroke.clone(), &Progress::default()))
    }

    /// Paints cells, as far as the rule has their states.
    pub fn paint(&mut self, cells: Cells, paint: Paint, progress: &Progress) -> Result<(), Error> {
        let origin = cells.origin.clone();
        let mut tiles = cells.into_tiles(&origin, MOST_TILES)?;
        tiles.keep_to_states(self.board.world().rule.states());
        self.edit([Change::Paint(Cells::at(origin, tiles), paint)], progress)
    }

    pub fn clear(&mut self, region: Region, progress: &Progress) -> Result<(), Error> {
        self.edit([Change::Clear(region)], progress)
    }

    pub fn clear_outside(&mut self, region: &Region, progress: &Progress) -> Result<(), Error> {
        self.edit(self.board.world().grid.region().without(region).into_iter().map(Change::Clear), progress)
    }

    pub fn invert(&mut self, region: Region, progress: &Progress) -> Result<(), Error> {
        fillable(&region)?;
        self.edit([Change::Invert(region)], progress)
    }

    pub fn fill(
        &mut self,
        region: Region,
        soup: Soup,
        symmetry: Symmetry,
        progress: &Progress,
    ) -> Result<(), Error> {
        let own_size = fillable(&region)?;
        // A soup goes by the board's coordinates wherever machine integers reach.
        let (origin, area) =
            region.to_rect().map_or((region.corner(), own_size), |area| (Point::ORIGIN, area));
        let cells = Cells { origin, ..symmetric_soup(symmetry, soup, area)? };
        self.edit([Change::Clear(region), Change::Paint(cells, Paint::Set)], progress)
    }

    /// Moves or turns the cells of a region, and returns where that is afterwards.
    pub fn move_cells(
        &mut self,
        region: Region,
        transform: Transform,
        progress: &Progress,
    ) -> Result<Option<Region>, Error> {
        let board = self.board.world().grid.region();
        let life = self.board.bounds_within(&region, progress)?;
        if life.as_ref().is_some_and(|life| !board.encloses(&transform.region(life))) {
            self.notify(Notice::OffBoard);
            return Ok(Some(region));
        }
        let moved = transform.region(&region).intersection(&board);
        self.edit(life.map(|life| Change::Move(life, transform)), progress)?;
        Ok(moved)
    }

    /// Lays down cells that are counted from the corner of `region`, and returns the part of that on the board.
    pub fn paste(
        &mut self,
        all: &Pattern,
        region: Region,
        mode: PasteMode,
        progress: &Progress,
    ) -> Result<Option<Region>, Error> {
        let World { rule, grid, .. } = self.board.world().clone();
        let origin = region.corner();
        let landed = region.intersection(&grid.region());
        let kept = landed.as_ref().and_then(|landed| landed.seen_from(&origin));
        let mut tiles = kept.map(|kept| all.within(kept)).unwrap_or_default();
        let cut = all.population() - tiles.population();
        let emptied = Notice::of_emptied(tiles.keep_to_states(rule.states()), &rule);
        let paint = |tiles: Pattern, paint: Paint| Change::Paint(Cells::at(origin.clone(), tiles), paint);
        let changes = match mode {
            PasteMode::Or => vec![paint(tiles, Paint::Set)],
            PasteMode::Xor => vec![paint(tiles, Paint::Flip)],
            PasteMode::Copy => vec![Change::Clear(region), paint(tiles, Paint::Set)],
            PasteMode::And => {
                let mut unmatched = self.lift(&region, progress)?;
                unmatched.paint(&tiles, Paint::Clear);
                vec![paint(unmatched, Paint::Clear)]
            }
        };
        self.edit(changes, progress)?;
        (cut > 0)
            .then_some(Notice::CutByEdge(cut))
            .into_iter()
            .chain(emptied)
            .for_each(|notice| self.notify(notice));
        Ok(landed)
    }

    /// Reads text for a paste: its cells, and the size that its header declares.
    pub fn read_paste(&mut self, text: &str) -> Result<(Pattern, Option<Size>), Error> {
        let own = self.board.world().rule.clone();
        let file = Source::read("Clipboard", text.as_bytes(), Some(own.clone()))?.file;
        let other = file
            .rule
            .filter(|rule| *rule != own)
            .map(|rule| Notice::OtherRule { name: "the paste".into(), rule });
        let notices =
            file.warnings.into_iter().map(Notice::Warning).chain(file.notices.into_iter().map(Notice::File));
        notices.chain(other).for_each(|notice| self.notify(notice));
        Ok((file.cells.into_tiles(&Point::ORIGIN, MOST_TILES)?, file.declared))
    }

    /// The cells of a region as Golly puts them on the clipboard: RLE of that size, with no position.
    pub fn copy_text(&mut self, region: &Region, progress: &Progress) -> Result<String, Error> {
        let cells = Cells::at(region.corner(), self.lift(region, progress)?);
        let world = World::new(self.board.world().rule.clone(), Grid::Unbounded);
        let comments = Comments::default();
        let generation = UBig::ZERO;
        let heading = Heading::new(&world, &generation, Some(region), &comments);
        let mut text = Vec::new();
        Writer::new(&mut text, Target { format: Format::Rle, is_gzipped: false }, &heading)
            .and_then(|mut writer| writer.add(cells).and_then(|()| writer.finish()))
            .map_err(|cause| Error::Write { name: "the clipboard".into(), cause, has_old: false })?;
        Ok(String::from_utf8_lossy(&text)
            .split_once('\n')
            .map(|(_, rest)| rest.to_owned())
            .unwrap_or_default())
    }

    /// The tight bounds of the cells in a region.
    pub fn bounds_within(&mut self, region: &Region, progress: &Progress) -> Result<Option<Region>, Error> {
        self.board.bounds_within(region, progress)
    }

    pub fn set_rule(&mut self, rule: Rule, progress: &Progress) -> Result<(), Error> {
        self.edit([Change::Rule { rule, is_odd: self.board.generation() % 2u8 == 1 }], progress)
    }

    /// The cells of a region, counted from its corner, unless they are too many.
    pub(super) fn lift(&mut self, region: &Region, progress: &Progress) -> Result<Pattern, Error> {
        let origin = region.corner();
        let mut lifted = Pattern::default();
        read_each(self.board.engine(), std::slice::from_ref(region), progress, |cells| {
            lifted.paint(&cells.into_tiles(&origin, MOST_TILES)?, Paint::Set);
            if lifted.bytes() <= MOST_LIFTED_BYTES {
                return Ok(());
            }
            let limit = bytes(MOST_LIFTED_BYTES.into());
            Err(Error::Invalid(format!(
                "the selected cells are past the limit of {limit} for this; they can still be saved"
            )))
        })?;
        Ok(lifted)
    }

    /// Makes some changes as one step. Once a part has been done, the rest is not cancelled.
    fn edit(&mut self, changes: impl IntoIterator<Item = Change>, progress: &Progress) -> Result<(), Error> {
        self.history.mark();
        let rest = Progress::default();
        let mut changes = changes.into_iter().zip([progress].into_iter().chain(std::iter::repeat(&rest)));
        let outcome = changes.try_for_each(|(change, progress)| self.change(change, progress));
        self.history.mark();
        outcome
    }

    fn change(&mut self, change: Change, progress: &Progress) -> Result<(), Error> {
        let outcome = self.history.change(&mut self.board, change, progress);
        self.shown.observer.edited(Instant::now());
        outcome
    }
}

/// A region counted from its own corner, unless it is too large to fill.
fn fillable(region: &Region) -> Result<Rect, Error> {
    let area = region.seen_from(&region.corner()).filter(|_| region.cell_count() <= MOST_FILLED_CELLS);
    area.ok_or_else(|| {
        Error::Invalid(format!(
            "the selection is past the limit of {} cells for this",
            grouped(MOST_FILLED_CELLS)
        ))
    })
}
