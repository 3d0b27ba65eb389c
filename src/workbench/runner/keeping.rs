//! The runner's part in saving, autosaving and recovering the board.

use super::{Event, Runner};
use crate::engine::Watch;

use crate::life::{Grid, Rule};
use crate::workbench::history::{BUDGET, History};
use crate::workbench::{Error, Leftover, Recipe, Source};
use std::path::Path;

impl Runner {
    pub(super) fn save(&mut self, path: &Path, watch: &Watch) -> Result<(), Error> {
        let (Some(board), Some(history)) = (&mut self.board, &mut self.history) else { return Ok(()) };
        if board.save(path, watch)? {
            history.set_saved(true);
        }
        self.pass_on_notices();
        self.report_progress();
        Ok(())
    }

    /// The new board is as unsaved as the old one.
    pub(super) fn regrid(&mut self, rule: Rule, grid: Grid, watch: &Watch) -> Result<(), Error> {
        let (Some(board), Some(history)) = (&mut self.board, &self.history) else { return Ok(()) };
        let (is_unsaved, recipe) = (history.unsaved().is_some(), board.recipe_on(rule, grid)?);
        self.load(recipe, watch)?;
        self.history.iter_mut().for_each(|history| history.set_saved(!is_unsaved));
        Ok(())
    }

    /// If this fails, the file stays for another start.
    pub(super) fn recover(&mut self, leftover: Leftover, watch: &Watch) -> Result<(), Error> {
        let source =
            Source { name: leftover.name.clone(), ..Source::open(&leftover.slot.file, None, watch)? };
        self.load(Recipe::of(source), watch)?;
        if let (Some(autosave), Some(board), Some(history)) =
            (&mut self.autosave, &self.board, &mut self.history)
        {
            // To undo the recovery would be to drop the only copy.
            *history = History::new(board, BUDGET);
            history.set_saved(false);
            autosave.adopt(leftover, history);
        }
        Ok(())
    }

    pub(super) fn autosave(&mut self, at_once: bool) {
        let (Some(autosave), Some(board), Some(history)) =
            (&mut self.autosave, &mut self.board, &mut self.history)
        else {
            return;
        };
        if let Err(error) = autosave.tend(board, history, at_once) {
            self.send(Event::Warning(format!("autosave has failed, and will keep trying: {error}")));
        }
    }

    /// Leaves an autosave behind, unless the user has chosen to close a board that was there to be saved.
    pub(super) fn close(&mut self, is_chosen: bool) {
        match &mut self.autosave {
            Some(autosave) if is_chosen && !self.rescue.is_stranded => autosave.discard(),
            _ => self.autosave(true),
        }
    }
}
