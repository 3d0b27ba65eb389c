//! Opening, showing, pairing and closing tabs.
//!
//! A pattern is read by the document that is current, and gets its tab only then. So a file that is refused leaves
//! nothing behind but its message.

use crate::app::open_document::{NewTab, PendingClose};
use crate::app::settings::KeptTabs;
use crate::app::{App, FileAction, FilePurpose, FileRequest, Message, OpenDocument, Settings, TaskKind};
use crate::base::{name_of, short_name_of};
use crate::document::{Document, DocumentId, Input, OpenRequest, Recipe, Source};
use crate::formats::PatternFile;
use crate::life::Rule;

#[derive(Clone, Debug, PartialEq)]
pub enum TabAction {
    /// An empty plane under the current rule.
    New,
    /// A board of the library. It takes the place of one that is in no file and has nothing to lose.
    Open(Box<Recipe>),
    Show(DocumentId),
    /// The next to the right, or else to the left.
    Cycle {
        is_forward: bool,
    },
    /// This one, or else the current one.
    Close(Option<DocumentId>),
    Duplicate,
    /// Puts this one beside the current one.
    Compare(DocumentId),
    CompareWithCopy,
    /// The same with the one that was shown last, or else with a copy. If there is a pair, it ends that.
    ToggleCompare,
}

fn empty_plane(rule: Rule) -> Recipe {
    let file = PatternFile { rule: Some(rule), ..PatternFile::default() };
    Recipe::of(Source { name: "Untitled".into(), file, own_file: None })
}

impl Settings {
    /// The opening scene, unless there are files to take its place.
    pub fn first_board(&self) -> Recipe {
        if self.tabs.files.is_empty() { Recipe::default() } else { empty_plane(Rule::LIFE) }
    }
}

impl App {
    pub(super) fn use_tabs(&mut self, action: TabAction) {
        if self.needs_answer() {
            return;
        }
        match action {
            TabAction::New => {
                let id = self.add_empty_tab();
                self.show_tab(id);
            }
            TabAction::Open(recipe)
                if self.document().holds_up_closing()
                    || self.view().is_some_and(|view| view.file.is_some()) =>
            {
                self.add_tab(self.tabs.current_id(), NewTab::of(*recipe))
            }
            TabAction::Open(recipe) => self.close_for(PendingClose::NewBoard(recipe)),
            TabAction::Show(id) => self.show_tab(id),
            TabAction::Cycle { is_forward } => {
                let all: Vec<DocumentId> = self.tabs.all().map(OpenDocument::id).collect();
                let place = all.partition_point(|&id| id < self.tabs.current_id());
                self.show_tab(all[(place + if is_forward { 1 } else { all.len() - 1 }) % all.len()]);
            }
            TabAction::Close(id) => {
                let id = id.unwrap_or(self.tabs.current_id());
                if self.tabs.open.get(&id).is_some_and(OpenDocument::holds_up_closing) {
                    self.show_tab(id);
                    self.close_for(PendingClose::Close);
                } else {
                    self.close_tab(id);
                }
            }
            TabAction::Duplicate => self.duplicate(false),
            TabAction::Compare(other) => self.tabs.pair_with(other),
            TabAction::ToggleCompare if self.tabs.pair.is_some() => self.tabs.pair = None,
            TabAction::ToggleCompare => match self.tabs.previous() {
                Some(other) => self.tabs.pair_with(other),
                None => self.duplicate(true),
            },
            TabAction::CompareWithCopy => self.duplicate(true),
        }
    }

    /// The board is paused, so that its copy is of the same generation.
    fn duplicate(&mut self, is_compared: bool) {
        let name = self.name_for_copy();
        let open = self.document_mut();
        open.play(false);
        open.start(
            TaskKind::Create,
            |document, progress| document.duplicate(name, progress),
            move |open, (recipe, is_saved)| {
                let view = Some(open.viewport.camera.clone());
                open.new_tabs.push(NewTab { is_saved, is_compared, view, ..NewTab::of(recipe) })
            },
        );
    }

    /// The first of "Copy of Soup", "Copy 2 of Soup" and so on that no tab has. A narrow tab shows only its start.
    fn name_for_copy(&self) -> String {
        let prefix = |number| if number == 1 { "Copy of ".to_owned() } else { format!("Copy {number} of ") };
        let names: Vec<&str> = self.tabs.all().filter_map(|open| Some(&*open.view.as_ref()?.name)).collect();
        let numbers = 1..=names.len() + 1;
        let own = self.view().map_or("Untitled", |view| &view.name);
        let original = numbers.clone().find_map(|number| own.strip_prefix(&prefix(number))).unwrap_or(own);
        numbers
            .map(|number| prefix(number) + original)
            .find(|name| !names.contains(&&**name))
            .unwrap_or_default()
    }

    pub(in crate::app) fn add_empty_tab(&mut self) -> DocumentId {
        self.tabs.add(empty_plane(self.document().rule()), &self.wake).id()
    }

    pub(in crate::app) fn show_tab(&mut self, id: DocumentId) {
        if id != self.tabs.current_id() {
            self.prompts.dialog = None;
            self.tabs.show(id);
        }
    }

    /// Does what has come of a file dialog for a document. The user may have turned to another meanwhile.
    pub fn answer_dialog(&mut self, id: DocumentId, action: FileAction) {
        if !matches!(action, FileAction::UseFile(FilePurpose::Open | FilePurpose::Browse, _)) {
            self.show_tab(id);
            if id != self.tabs.current_id() {
                return self
                    .tell(Message::Failed("nothing was saved, since that tab has been closed".into()));
            }
        }
        self.apply(action);
    }

    /// An empty one takes the place of the last.
    pub(super) fn close_tab(&mut self, id: DocumentId) {
        if self.tabs.all().len() == 1 && id == self.tabs.current_id() {
            self.add_empty_tab();
        }
        self.prompts.dialog = None;
        self.tabs.close(id);
    }

    /// Gives a board that a document has read or copied its tab.
    pub(in crate::app) fn add_tab(&mut self, from: DocumentId, tab: NewTab) {
        let NewTab { recipe, is_saved, is_shown, is_compared, view } = tab;
        let new = self.tabs.add(recipe, &self.wake);
        new.viewport.wanted = view;
        if !is_saved {
            new.handle.send(Document::set_unsaved);
        }
        let id = new.id();
        if is_shown && from == self.tabs.current_id() && !self.is_prompting() {
            self.show_tab(id);
            if is_compared {
                self.tabs.pair_with(from);
            }
        }
    }

    /// Opens the files that the last window had open, and keeps this one's for the next.
    pub fn reopen_last_tabs(&mut self) {
        self.tabs.are_kept = true;
        let KeptTabs { files, shown } = self.settings.tabs.clone();
        for (number, path) in files.into_iter().enumerate() {
            let request = OpenRequest::of(Input::File(path.clone()));
            let open = self.document_mut();
            let is_shown = shown.as_ref() == Some(&path);
            let task = open.start(
                TaskKind::Open,
                move |document, progress| match request.read(progress) {
                    Ok(recipe) if number == 0 => document.load(recipe, progress).map(|()| Ok(None)),
                    outcome => Ok(outcome.map(Some)),
                },
                move |open, outcome| match outcome {
                    Ok(recipe) => {
                        open.new_tabs.extend(recipe.map(|recipe| NewTab { is_shown, ..NewTab::of(recipe) }))
                    }
                    Err(error) => {
                        open.messages.add(Message::Failed(format!("a tab was not opened again. {error}")))
                    }
                },
            );
            task.subject = short_name_of(&path);
        }
    }

    /// A tab with unsaved work comes back by its autosave, unless the user has chosen to quit.
    pub(in crate::app) fn note_tabs(&mut self, is_quitting: bool) {
        self.tabs.are_kept |= self.tabs.all().len() > 1;
        let is_opening =
            |open: &OpenDocument| open.view.is_none() || open.has_task(|kind| kind == TaskKind::Open);
        if !self.tabs.are_kept || self.ending.is_some() || self.tabs.all().any(is_opening) {
            return;
        }
        let file_of = |open: &OpenDocument| {
            let is_kept =
                !self.tabs.is_preview(open.id()) && (is_quitting || open.timeline().unsaved.is_none());
            std::path::absolute(open.view.as_ref()?.file.as_ref().filter(|_| is_kept)?).ok()
        };
        self.settings.tabs = KeptTabs {
            files: self.tabs.all().filter_map(file_of).collect(),
            shown: file_of(self.document()),
        };
    }
}

impl OpenDocument {
    /// Reads a pattern, to take the place of this board or else for a tab of its own.
    pub(super) fn read(&mut self, request: OpenRequest, replaces: bool) {
        let again = FileRequest::Open(Box::new(request.clone()));
        self.close_difference();
        let task = self.start(
            TaskKind::Open,
            move |document, progress| match request.read(progress)? {
                recipe if replaces => document.load(recipe, progress).map(|()| None),
                recipe => Ok(Some(recipe)),
            },
            |open, recipe| open.new_tabs.extend(recipe.map(NewTab::of)),
        );
        task.subject = again.file().map_or(name_of("the clipboard"), short_name_of);
        task.request = Some(again);
    }
}
