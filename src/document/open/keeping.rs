//! A document's part in saving, autosaving and recovering its board.
//!
//! A board counts as saved only once a file holds all of it. Until then there is an autosave, which is
//! left behind unless the user has chosen to close the board.

use super::Document;
use crate::base::{Progress, name_of};
use crate::document::autosave::Autosave;
use crate::document::files::Subject;
use crate::document::history::{Allowance, History};
use crate::document::{About, Error, Notice, Orphan, OwnFile, Recipe, Save, Source};
use crate::engine::{EngineChoice, ensure_host_has, read_near};
use crate::formats::{Comments, PatternFile, Provenance, Stamp};
use crate::life::{Grid, Point, Region, Resolved, Rule};
use std::path::PathBuf;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SaveRequest {
    pub path: PathBuf,
    /// The cells to save, unless it is all of them.
    pub area: Option<Region>,
    /// In place of the board's own.
    pub notes: Option<Comments>,
    pub is_lossy: bool,
    /// Whether the user has picked the file just now, and so knows what is being replaced.
    pub is_picked: bool,
}

impl Document {
    /// Returns what the user has to be told of the file before the board is gone.
    pub fn save(&mut self, request: &SaveRequest, progress: &Progress) -> Result<Vec<Notice>, Error> {
        let &SaveRequest { ref path, ref area, ref notes, is_lossy, is_picked } = request;
        // The request may have waited behind the opening of another board.
        if !is_picked && self.history.own_file().is_none_or(|file| file.path != *path) {
            let name = name_of(path);
            return Err(Error::Invalid(format!(
                "{name} was not saved, since it is no longer this board's file"
            )));
        }
        let mut notices = self.persist(|Self { board, history, .. }| {
            board.save(
                Save {
                    area: area.as_ref(),
                    is_picked,
                    is_edited: history.now().is_edited(),
                    comments: Some(notes.as_ref().unwrap_or(&history.now().notes)),
                    ..Save::to(path, history.own_file(), is_lossy)
                },
                progress,
            )
        })?;
        match OwnFile::at(path).filter(|_| area.is_none()) {
            Some(file) => {
                let is_whole = !notices.iter().any(|notice| matches!(notice, Notice::Lacks { .. }));
                self.history.set_own_file(file, is_whole);
                notices.extend(self.history.unsaved().map(|_| Notice::StillUnsaved));
            }
            // A selection has taken the place of the whole board.
            None if self.history.own_file().is_some_and(|file| file.is_at(path)) => {
                self.history.set_saved(false)
            }
            None => {}
        }
        Ok(notices)
    }

    /// The present cells, as a file would have them.
    fn as_source(&mut self, progress: &Progress) -> Result<Source, Error> {
        let whole = self.board.world().grid.region();
        let cells = match self.board.engine().tree(&whole, progress)? {
            Some(tree) => tree,
            None => {
                ensure_host_has(self.board.stepper().bytes(), 0)?;
                read_near(self.board.engine(), &[whole], &Point::ORIGIN)?.into()
            }
        };
        let About { warnings, provenance, .. } = About::clone(&self.board.plan().about);
        let corner = cells.extent().bounds.map_or(Point::ORIGIN, |life| life.corner());
        let comments = self.history.now().notes.counted_from(&corner);
        let file = PatternFile {
            cells,
            rule: Some(self.board.world().rule.clone()),
            position: Some(Point::ORIGIN),
            generation: self.board.generation().clone(),
            comments,
            stamp: (provenance.after_edits() == Provenance::Edited).then_some(Stamp::Edited),
            warnings,
            ..PatternFile::default()
        };
        Ok(Source { name: self.history.name(), file, own_file: self.history.own_file().cloned() })
    }

    /// What makes another board like this one, and whether that could be lost without harm: it is empty, or a command makes it.
    pub fn duplicate(&mut self, name: String, progress: &Progress) -> Result<(Recipe, bool), Error> {
        let mut file = self.as_source(progress)?.file;
        file.grid = Some(self.board.world().grid);
        file.stamp = Subject { is_edited: self.history.now().is_edited(), ..self.board.subject() }.stamp()?;
        let is_saved = matches!(file.stamp, Some(Stamp::Made { .. })) || file.cells.extent().bounds.is_none();
        let is_saved = is_saved && self.history.unsaved().is_none();
        let source = Source { name, file, own_file: None };
        Ok((Recipe::of(source), is_saved))
    }

    /// Takes note that no file has even its start.
    pub fn set_unsaved(&mut self) {
        self.history.set_saved(false);
        self.publish();
    }

    /// Makes a new board of the present cells. On a bounded grid they are centred if they would overhang,
    /// and refused if they cannot fit. It has the old board's file, and is as unsaved.
    pub fn regrid(&mut self, rule: Rule, grid: Grid, progress: &Progress) -> Result<(), Error> {
        let source = self.as_source(progress)?;
        let is_saved = self.history.unsaved().is_none();
        self.load(Recipe { rule: Some(Resolved::new(rule, Some(grid))), ..Recipe::of(source) }, progress)?;
        self.history.set_saved(is_saved);
        Ok(())
    }

    /// Opens an autosave that an earlier window has left. If this fails, the file stays for another start.
    pub fn recover(&mut self, orphan: Orphan, progress: &Progress) -> Result<(), Error> {
        let file = Source::open(orphan.file(), None, progress)?.file;
        self.load(Recipe::of(Source { name: orphan.name.clone(), file, own_file: None }), progress)?;
        // To undo the recovery would be to drop the only copy.
        self.history = History::new(&self.board, Allowance::within(&self.board.setup().memory));
        self.history.set_saved(false);
        if let Some(autosave) = &mut self.autosave {
            autosave.adopt(orphan, &self.history);
        }
        Ok(())
    }

    pub fn autosave_in(&mut self, folder: PathBuf) {
        self.autosave = Some(Autosave::new(folder));
    }

    pub(super) fn autosave(&mut self) {
        if let Some(Err(error)) =
            self.autosave.as_mut().map(|autosave| autosave.tend(&mut self.board, &mut self.history))
        {
            self.notify(Notice::AutosaveFailed(error.to_string()));
        }
    }

    /// Leaves an autosave behind, unless the user has chosen to close a board that was there to be saved.
    pub fn close(mut self, is_chosen: bool) -> Result<(), Error> {
        self.checks.cancel_running();
        let Some(mut autosave) = self.autosave.take() else { return Ok(()) };
        if is_chosen && !self.board.is_released() {
            autosave.discard();
            return Ok(());
        }
        match autosave.write_last(&mut self.board, &mut self.history) {
            // The board's history is all here, whatever has become of the GPU.
            Err(_) if self.board.is_released() || self.board.has_lost_its_device() => {
                self.restore_on(EngineChoice::CPU, &Progress::default())?;
                autosave.write_last(&mut self.board, &mut self.history)
            }
            outcome => outcome,
        }
    }
}
