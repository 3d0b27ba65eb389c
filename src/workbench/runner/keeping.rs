//! The runner's part in saving, autosaving and recovering the board.

use super::{Event, Runner};
use crate::engine::{EngineChoice, Watch};
use crate::life::{Grid, Rule};
use crate::workbench::autosave::Autosave;
use crate::workbench::history::{BUDGET, History};
use crate::workbench::{Error, Home, Leftover, Recipe, Save, SaveRequest, Source};

impl Runner {
    pub(super) fn save(&mut self, request: &SaveRequest, watch: &Watch) -> Result<(), Error> {
        let (Some(board), Some(history)) = (&mut self.board, &mut self.history) else { return Ok(()) };
        let &SaveRequest { ref path, area, is_lossy, is_picked } = request;
        let is_whole = board.save(Save { path, area, is_lossy, home: history.home(), is_picked }, watch)?;
        let home = Home::at(path).filter(|_| area.is_none());
        let file = home.as_ref().map(|home| home.path.clone());
        match home {
            Some(home) => history.move_home(home, is_whole),
            // A selection has taken the place of the whole board.
            None if history.home().is_some_and(|home| home.is_at(path)) => history.set_saved(false),
            None => {}
        }
        let is_still_unsaved = file.is_some() && history.unsaved().is_some();
        file.into_iter().for_each(|file| self.send(Event::Saved(file)));
        self.pass_on_notices();
        if is_still_unsaved {
            self.send(Event::Notice(
                "the board counts as unsaved until a file has all of it, as .rle does".into(),
            ));
        }
        self.report_progress();
        Ok(())
    }

    /// The new board has the old one's file, and is as unsaved.
    pub(super) fn regrid(&mut self, rule: Rule, grid: Grid, watch: &Watch) -> Result<(), Error> {
        let (Some(board), Some(history)) = (&mut self.board, &self.history) else { return Ok(()) };
        let (is_unsaved, mut recipe) = (history.unsaved().is_some(), board.recipe_on(rule, grid)?);
        if let Some(source) = &mut recipe.source {
            source.name = history.name();
            source.home = history.home().cloned();
            source.file.unread = source.home.iter().flat_map(|home| home.unread.clone()).collect();
        }
        self.load(recipe, watch)?;
        self.history.iter_mut().for_each(|history| history.set_saved(!is_unsaved));
        Ok(())
    }

    /// If this fails, the file stays for another start.
    pub(super) fn recover(&mut self, leftover: Leftover, watch: &Watch) -> Result<(), Error> {
        let source = Source {
            name: leftover.name.clone(),
            home: None,
            ..Source::open(&leftover.slot.file, None, watch)?
        };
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

    pub(super) fn autosave(&mut self) {
        if let (Some(autosave), Some(board), Some(history)) =
            (&mut self.autosave, &mut self.board, &mut self.history)
            && let Err(error) = autosave.tend(board, history)
        {
            self.send(Event::Warning(format!("autosave has failed, and will keep trying: {error}")));
        }
    }

    /// Leaves an autosave behind, unless the user has chosen to close a board that was there to be saved.
    pub(super) fn close(&mut self, is_chosen: bool) -> Result<(), Error> {
        if is_chosen && !self.is_stranded() {
            self.autosave.iter_mut().for_each(Autosave::discard);
            return Ok(());
        }
        match self.write_last() {
            // The board's history is all here, whatever has become of the GPU.
            Err(_) if self.is_stranded() || self.has_lost_the_board() => {
                self.restore_on(EngineChoice::Cpu, &Watch::default())?;
                self.write_last()
            }
            outcome => outcome,
        }
    }

    fn write_last(&mut self) -> Result<(), Error> {
        match (&mut self.autosave, &mut self.board, &mut self.history) {
            (Some(autosave), Some(board), Some(history)) => autosave.write_last(board, history),
            _ => Ok(()),
        }
    }
}
