//! The runner's part in drawing and in working with a selection.

use super::{Event, Runner};
use crate::engine::Watch;
use crate::formats::{Comments, Format, Heading, Target, Writer};
use crate::life::amount::{bytes, counted};
use crate::life::{Cell, Edit, Grid, Paint, Pattern, Placement, Rect, Soup, Symmetry, World};
use crate::workbench::board::{Change, Fill};
use crate::workbench::editor::{Floating, Ink, PasteMode};
use crate::workbench::plan::emptied_notice;
use crate::workbench::recipe::symmetric_soup;
use crate::workbench::{Board, Error, Source};
use std::time::Instant;

/// The most memory of the cells that are lifted off the board to be copied or identified.
const MOST_LIFTED_BYTES: u64 = 64 << 20;
/// More cells than this are moved and turned without being lifted.
const MOST_LIFTED_AREA: u128 = 1 << 24;

/// Each is one step of undo.
#[derive(Clone, Debug)]
pub enum Operation {
    Paint(Edit),
    Fill(Rect, Fill),
    RandomFill(Rect, Soup, Symmetry),
    ClearOutside(Rect),
    Move(Rect, Placement),
    Paste(Floating, PasteMode),
    Copy {
        area: Rect,
        is_cut: bool,
    },
    Shrink(Rect),
    /// Reads text for a paste.
    Float(String),
}

impl Runner {
    pub(super) fn change(&mut self, change: Change, watch: &Watch) -> Result<(), Error> {
        let (Some(board), Some(history)) = (&mut self.board, &mut self.history) else { return Ok(()) };
        let outcome = history.change(board, change, watch);
        self.observer.edited(Instant::now());
        outcome
    }

    /// Ends a step of undo.
    pub(super) fn mark(&mut self) {
        self.history.iter_mut().for_each(|history| history.mark());
    }

    pub(super) fn pen_down(&mut self, cell: Cell, mut ink: Ink) -> Result<(), Error> {
        let Some(board) = &mut self.board else { return Ok(()) };
        let found = board.engine().read(&[Rect::of_cell(cell)])?.state(cell);
        ink.state = if ink.toggles && found == ink.state {
            0
        } else {
            ink.state.min((board.world().rule.states() - 1) as u8)
        };
        self.pen = Some((cell, ink));
        self.mark();
        self.draw_to(cell)
    }

    pub(super) fn draw_to(&mut self, cell: Cell) -> Result<(), Error> {
        let (Some(board), Some((last, ink))) = (&self.board, self.pen) else { return Ok(()) };
        let state = ink.state.min((board.world().rule.states() - 1) as u8);
        let stroke = Edit::stroke(last, cell, ink.width, state, board.world().area);
        let outcome = self.change(Change::Edit(stroke), &Watch::default());
        // What a lost device has swallowed is drawn again.
        if outcome.is_ok() || !self.has_lost_the_board() {
            self.pen = Some((cell, ink));
        }
        outcome
    }

    pub(super) fn operate(&mut self, operation: Operation, watch: &Watch) -> Result<(), Error> {
        let Some(board) = &mut self.board else { return Ok(()) };
        let (changes, events) = changes_for(board, operation, watch)?;
        self.mark();
        // Once a part has been done, the rest is not cancelled.
        let mut watches = [watch.clone()].into_iter().chain(std::iter::repeat(Watch::default()));
        changes.into_iter().zip(&mut watches).try_for_each(|(change, watch)| self.change(change, &watch))?;
        self.mark();
        events.into_iter().for_each(|event| self.send(event));
        Ok(())
    }
}

fn changes_for(
    board: &mut Board,
    operation: Operation,
    watch: &Watch,
) -> Result<(Vec<Change>, Vec<Event>), Error> {
    let (world, mut events) = (board.world(), Vec::new());
    let clear = |area: Rect| Change::Area(area, Fill::Clear);
    let paint = |cells: Pattern, paint: Paint| Change::Edit(Edit { cells, paint });
    let changes = match operation {
        Operation::Paint(mut edit) => {
            edit.cells.keep_to_states(world.rule.states());
            vec![Change::Edit(edit)]
        }
        Operation::Fill(area, fill) => vec![Change::Area(area, fill)],
        Operation::RandomFill(area, soup, symmetry) => {
            Fill::ensure_within_limit(area.size().cells())?;
            let filling = match symmetry {
                Symmetry::None => Change::Area(area, Fill::Soup(soup)),
                _ => Change::Edit(symmetric_soup(symmetry, soup, area)?),
            };
            vec![clear(area), filling]
        }
        Operation::ClearOutside(area) => world.area.around(area).map(clear).collect(),
        Operation::Move(area, placement) => {
            let life = board.bounds_within(area, watch)?;
            if life.is_some_and(|life| !world.area.encloses(placement.rect(life))) {
                events.push(Event::Selected(Some(area)));
                events.push(Event::Notice("that would push cells off the board".into()));
                return Ok((Vec::new(), events));
            }
            events.push(Event::Selected(placement.rect(area).intersection(world.area)));
            match life {
                Some(life) if life.size().cells() > MOST_LIFTED_AREA => vec![Change::Move(life, placement)],
                Some(life) => {
                    vec![clear(life), paint(lift(board, life, watch)?.placed(placement), Paint::Set)]
                }
                None => Vec::new(),
            }
        }
        Operation::Paste(floating, mode) => {
            let (area, all) = (floating.area(), floating.placed());
            let mut cells = all.within(world.area);
            let cut = all.population() - cells.population();
            events.extend(
                (cut > 0).then(|| Event::Notice(format!("the edge cut off {}", counted(cut, "cell")))),
            );
            events.extend(
                emptied_notice(cells.keep_to_states(world.rule.states()), world.rule).map(Event::Notice),
            );
            events.push(Event::Selected(area.intersection(world.area)));
            match mode {
                PasteMode::Or => vec![paint(cells, Paint::Set)],
                PasteMode::Xor => vec![paint(cells, Paint::Flip)],
                PasteMode::Copy => vec![clear(area), paint(cells, Paint::Set)],
                PasteMode::And => {
                    let mut unmatched = lift(board, area, watch)?;
                    unmatched.paint(&cells, Paint::Clear);
                    vec![paint(unmatched, Paint::Clear)]
                }
            }
        }
        Operation::Copy { area, is_cut } => {
            events.push(Event::Copied(as_rle(lift(board, area, watch)?, area, world)?));
            is_cut.then(|| clear(area)).into_iter().collect()
        }
        Operation::Shrink(area) => {
            events.push(Event::Selected(board.bounds_within(area, watch)?));
            Vec::new()
        }
        Operation::Float(text) => {
            let file = Source::read("Clipboard", text.as_bytes(), Some(world.rule))?.file;
            let other = file
                .rule
                .filter(|&rule| rule != world.rule)
                .map(|rule| format!("the paste is meant for the rule {rule}"));
            events.extend(file.warnings.into_iter().map(Event::Warning));
            events.extend(file.notices.into_iter().chain(other).map(Event::Notice));
            events.extend(Floating::new(file.cells, file.declared).map(Event::Floating));
            Vec::new()
        }
    };
    Ok((changes, events))
}

/// The cells of an area, unless they are too many.
pub(super) fn lift(board: &mut Board, area: Rect, watch: &Watch) -> Result<Pattern, Error> {
    let mut cells = Pattern::default();
    crate::engine::bands(board.engine(), Some(area), watch, |band| {
        cells.paint(&band, Paint::Set);
        if cells.bytes() <= MOST_LIFTED_BYTES {
            return Ok(());
        }
        Err(Error::Invalid(format!(
            "the selected cells are past the limit of {} for this; they can still be saved",
            bytes(MOST_LIFTED_BYTES.into())
        )))
    })?;
    Ok(cells)
}

/// As Golly puts it on the clipboard: the size of the selection, and no position.
fn as_rle(cells: Pattern, area: Rect, world: World) -> Result<String, Error> {
    let (world, mut text) = (World::new(world.rule, Grid::Unbounded), Vec::new());
    let comments = Comments::default();
    let heading = Heading::new(&world, 0, Some(area), &comments);
    let write = |mut writer: Writer<'_>| writer.add(cells).and_then(|()| writer.finish());
    (Writer::new(&mut text, Target { format: Format::Rle, is_gzipped: false }, &heading).and_then(write))
        .map_err(|cause| Error::Write { name: "the clipboard".into(), cause, has_old: false })?;
    Ok(String::from_utf8_lossy(&text).split_once('\n').map(|(_, rest)| rest.to_owned()).unwrap_or_default())
}
