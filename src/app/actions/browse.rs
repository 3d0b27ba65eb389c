//! Going through a folder of patterns, and adding to the user's own.
//!
//! The files are shown one after the other in the same tab, until that is edited. One that is asked for gives way to the
//! next at once, so a held key never builds up a backlog.

use crate::app::places::new_file_in;
use crate::app::{App, FileRequest, Message, TaskKind};
use crate::base::short_name_of;
use crate::document::{Error, Input, OpenRequest, SaveRequest};
use crate::engine::EngineKind;
use crate::formats::Comments;
use std::ops::Range;
use std::path::PathBuf;

#[derive(Clone, Debug, PartialEq)]
pub enum BrowseAction {
    Folder(PathBuf),
    Search(String),
    /// These places in the list are in sight.
    See(Range<usize>),
    Show(usize),
    /// Shows the file so many places on.
    Flip(isize),
    /// Floats a file over the board that is being worked on.
    Stamp(usize),
    /// Saves the selection among the user's own patterns, under this name.
    Keep(String),
}

impl App {
    pub(super) fn browse(&mut self, action: BrowseAction) {
        match action {
            BrowseAction::Folder(folder) => {
                if self.places.own.as_ref() == Some(&folder) {
                    // If this fails, the list says why.
                    drop(std::fs::create_dir_all(&folder));
                } else if self.places.golly.as_ref() != Some(&folder) {
                    self.settings.folder = std::path::absolute(&folder).ok();
                }
                self.browser.open(folder, &self.wake);
            }
            BrowseAction::Search(search) => self.browser.search_for(search),
            BrowseAction::See(places) => self.browser.look_at(places, &self.wake),
            BrowseAction::Show(place) => self.preview(place),
            BrowseAction::Flip(by) => {
                let last = self.browser.counts().0.saturating_sub(1);
                let place = self.browser.chosen.map_or(0, |place| place.saturating_add_signed(by).min(last));
                if self.browser.chosen != Some(place) {
                    self.preview(place);
                }
            }
            BrowseAction::Stamp(place) => {
                let Some(path) = self.browser.file(place).map(|file| file.path.clone()) else { return };
                if self.tabs.is_preview(self.tabs.current_id()) {
                    let id = self.tabs.previous().unwrap_or_else(|| self.add_empty_tab());
                    self.show_tab(id);
                }
                self.document_mut().paste(Input::File(path));
            }
            BrowseAction::Keep(name) => self.keep_selection(&name),
        }
    }

    fn preview(&mut self, place: usize) {
        let Some(path) = self.browser.file(place).map(|file| file.path.clone()) else { return };
        self.browser.chosen = Some(place);
        let is_free = |id: &_| self.tabs.open.get(id).is_some_and(|open| !open.holds_up_closing());
        let is_scene =
            self.document().is_blank() && self.view().is_some_and(|view| view.opened.about.is_scene);
        let scene = is_scene.then(|| self.tabs.current_id());
        let id = self.tabs.preview.filter(is_free).or(scene).unwrap_or_else(|| self.add_empty_tab());
        self.tabs.preview = Some(id);
        self.show_tab(id);
        let open = self.document_mut();
        open.tasks.iter().filter(|task| task.kind == TaskKind::Open).for_each(|task| task.job.cancel());
        open.messages.0.clear();
        open.close_difference();
        let name = short_name_of(&path);
        let request = OpenRequest::of(Input::File(path));
        open.run(TaskKind::Open, |document, progress| document.load(request.read(progress)?, progress))
            .subject = name;
    }

    fn keep_selection(&mut self, name: &str) {
        self.prompts.dialog = None;
        let Some(area) = self.editor().selection.clone() else { return self.tell(Message::NothingSelected) };
        let is_tree = self.view().is_some_and(|view| view.engine.factory.kind() == EngineKind::HashLife);
        let ending = if is_tree && area.cell_count() > 1 << 32 { "mc" } else { "rle" };
        let request = || {
            let folder = self.places.own.as_ref().ok_or("there is no home folder to keep patterns in")?;
            std::fs::create_dir_all(folder).map_err(|cause| Error::writing(folder, cause).to_string())?;
            let notes = Some(Comments::default().rewritten(name, "", "")?);
            let path = new_file_in(folder, name, ending);
            Ok(SaveRequest { path, area: Some(area), notes, is_lossy: false, is_picked: true })
        };
        match request() {
            Ok(request) => self.make(FileRequest::Save(request)),
            Err(why) => self.tell(Message::Failed(why)),
        }
    }
}
