//! Copying cells off a document's board, and pasting them onto it.
//!
//! What is small goes as tiles and as RLE, which every program takes. A part of a tree that is too large for that
//! stays a tree all the way, and is macrocell text on the clipboard.

use super::Document;
use super::carrying::{MOST_CARRIED_CELLS, tiles_of};
use crate::base::Progress;
use crate::document::board::is_small;
use crate::document::{Error, Input, Notice};
use crate::formats::{Comments, Format, Heading, MOST_TILES, Target, Writer};
use crate::life::{Cells, Change, Grid, Paint, Point, Region, Rule, Size, Transform, World};

use dashu_int::UBig;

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

    pub const fn next(self) -> Self {
        Self::ALL[(self as usize + 1) % Self::ALL.len()].0
    }
}

impl Document {
    /// Lays down cells that are counted from the corner of `region`, and returns the part of that on the board.
    pub fn paste(
        &mut self,
        cells: &Cells,
        region: Region,
        mode: PasteMode,
        progress: &Progress,
    ) -> Result<Option<Region>, Error> {
        let landed = region.intersection(&self.board.world().grid.region());
        let (changes, notices) = self.changes_of_paste(cells, &region, mode, progress)?;
        let mut carried = None;
        if let ([Change::Paint(cells, Paint::Set)], Some(area)) = (&changes[..], &landed)
            && area.cell_count() <= MOST_CARRIED_CELLS
        {
            let [own, others] =
                [cells, &self.board.lift(area, progress)?].map(|cells| tiles_of(cells, &area.corner()));
            carried = Some((area.clone(), own?, others?));
        }
        self.edit(changes, progress)?;
        carried.into_iter().for_each(|(area, own, others)| self.carry(area, own, others));
        self.history.note_selection(landed.as_ref());
        notices.into_iter().for_each(|notice| self.notify(notice));
        Ok(landed)
    }

    /// What a paste does to the board, and what the user has to be told of that.
    pub(super) fn changes_of_paste(
        &mut self,
        cells: &Cells,
        region: &Region,
        mode: PasteMode,
        progress: &Progress,
    ) -> Result<(Vec<Change>, Vec<Notice>), Error> {
        let origin = region.corner();
        let landed = region.intersection(&self.board.world().grid.region());
        let mut cells = Transform::between(&Point::ORIGIN, &origin).cells(cells.clone())?;
        let mut cut = 0;
        if landed.as_ref() != Some(region) {
            let all = cells.into_tiles(&origin, MOST_TILES)?;
            let kept = landed.as_ref().and_then(|landed| landed.seen_from(&origin));
            let tiles = kept.map(|kept| all.within(kept)).unwrap_or_default();
            cut = all.population() - tiles.population();
            cells = Cells::at(origin, tiles);
        }
        let (cells, emptied) = self.board.in_own_states(cells)?;
        let changes = match mode {
            PasteMode::Or => vec![Change::Paint(cells, Paint::Set)],
            PasteMode::Xor => vec![Change::Paint(cells, Paint::Flip)],
            PasteMode::Copy => vec![Change::Clear(region.clone()), Change::Paint(cells, Paint::Set)],
            PasteMode::And => vec![Change::Paint(self.unmatched(region, cells, progress)?, Paint::Clear)],
        };
        Ok((changes, (cut > 0).then_some(Notice::CutByEdge(cut)).into_iter().chain(emptied).collect()))
    }

    /// The board's cells in a region that are not under some others.
    fn unmatched(&mut self, region: &Region, cells: Cells, progress: &Progress) -> Result<Cells, Error> {
        let origin = region.corner();
        let own = self.board.lift(region, progress)?;
        if own.as_tree().is_none() && cells.as_tree().is_none() {
            let mut unmatched = own.into_tiles(&origin, MOST_TILES)?;
            unmatched.paint(&cells.into_tiles(&origin, MOST_TILES)?, Paint::Clear);
            return Ok(Cells::at(origin, unmatched));
        }
        // Nothing is stepped, so any rule with enough states will do.
        let world = World::new(Rule::with_states(self.board.world().rule.states()), Grid::Unbounded);
        let setup = self.board.setup();
        let mut scratch = setup.hardware.hashlife().start(&world, &[own], &setup.memory, progress)?;
        scratch.change(&Change::Paint(cells, Paint::Clear), progress)?;
        Ok(scratch.tree(region, progress)?.unwrap_or_default())
    }

    /// Reads a pattern for a paste: its cells, and the size that its header declares.
    pub fn read_paste(&mut self, input: &Input, progress: &Progress) -> Result<(Cells, Option<Size>), Error> {
        let own = self.board.world().rule.clone();
        let mut file = input.read(Some(own.clone()), progress)?.file;
        if file.rule.iter().chain([&own]).any(|rule| rule.marks().is_some()) && file.rule.is_some() {
            file.cells.restate(&file.restating_for(&own))?;
        }
        let other = file
            .rule
            .filter(|rule| *rule != own)
            .map(|rule| Notice::OtherRule { name: "the paste".into(), rule });
        let notices =
            file.warnings.into_iter().map(Notice::Warning).chain(file.notices.into_iter().map(Notice::File));
        notices.chain(other).for_each(|notice| self.notify(notice));
        let Some(life) = file.cells.extent().bounds.filter(|_| file.cells.as_tree().is_some()) else {
            return Ok((file.cells.into_tiles(&Point::ORIGIN, MOST_TILES)?.into(), file.declared));
        };
        let is_listed = is_small(&file.cells, &life);
        Ok((
            if is_listed { file.cells.into_tiles(&life.corner(), MOST_TILES)?.into() } else { file.cells },
            None,
        ))
    }

    /// The cells of a region as Golly puts them on the clipboard: RLE of that size, with no position.
    pub fn copy_text(&mut self, region: &Region, progress: &Progress) -> Result<String, Error> {
        let cells = self.board.lift(region, progress)?;
        let world = World::new(self.board.world().rule.clone(), Grid::Unbounded);
        let comments = Comments::default();
        let generation = UBig::ZERO;
        let to_origin = Transform::between(&region.corner(), &Point::ORIGIN);
        let frame = to_origin.region(region);
        let heading =
            Heading { tree: cells.as_tree(), ..Heading::new(&world, &generation, Some(&frame), &comments) };
        let target = |format| Target { format, is_gzipped: false };
        let failed = |cause| Error::Write { name: "the clipboard".into(), cause, has_old: false };
        let mut text = Vec::new();
        if Writer::write_tree(&mut text, target(Format::Macrocell), &heading).map_err(failed)? {
            return Ok(String::from_utf8_lossy(&text).into_owned());
        }
        let mut writer = Writer::new(&mut text, target(Format::Rle), &heading).map_err(failed)?;
        writer.add(to_origin.cells(cells)?).and_then(|()| writer.finish()).map_err(failed)?;
        Ok(String::from_utf8_lossy(&text)
            .split_once('\n')
            .map(|(_, rest)| rest.to_owned())
            .unwrap_or_default())
    }
}
