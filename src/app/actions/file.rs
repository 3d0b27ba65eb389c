//! New boards, files and quitting.
//!
//! Whatever would throw the board away is held back until it is saved or the user lets it go. A path
//! without an ending gets one, unless that would replace a file that nobody has been asked about.

use crate::app::model::Ending;
use crate::app::open_document::PendingClose;

use crate::app::{
    Answer, App, BrowseAction, Dialog, Exhibit, FilePurpose, FileRequest, Message, OpenDocument, TaskKind,
    WindowRequest,
};
use crate::base::{name_of, short_name_of};
use crate::document::{DocumentId, Error, Input, OpenRequest, Orphan, Recipe, SaveRequest};
use crate::formats::{AtomicFile, ImageKind, Target};
use std::path::{Path, PathBuf};

#[derive(Clone, Debug, PartialEq)]
pub enum FileAction {
    NewBoard(Box<Recipe>),
    /// Asks the system for the clipboard's text, which comes back as `OpenText`.
    OpenClipboard,
    OpenText(String),
    /// Saves the board to its own file, or asks for one if it has none.
    Save,
    /// Asks for the system's file dialog.
    Choose(FilePurpose),
    /// The same for something that a panel has made.
    Offer(Exhibit, FilePurpose),
    /// Shows or hides the plain prompt for a path, for systems without a file dialog.
    Prompt(Option<FilePurpose>),
    UseFile(FilePurpose, PathBuf),
    /// Makes a request with no more questions unless it is refused, or lets a refused one go.
    Retry(Option<FileRequest>),
    /// To the question whether to save before the board goes.
    Answer(Answer),
    /// Opens the autosaves that earlier windows have left, each in a tab.
    Recover,
    /// Stops offering those, for good or until the next start.
    PassOverOrphans {
        discards: bool,
    },
    Quit,
}

impl App {
    pub(super) fn use_files(&mut self, action: FileAction) {
        match action {
            // The window can be closed, or have a file dropped on it, while a page of notes is being typed.
            FileAction::Quit | FileAction::UseFile(FilePurpose::Open, _)
                if self.prompts.dialog == Some(Dialog::Notes) => {}
            FileAction::NewBoard(recipe) => self.close_for(PendingClose::NewBoard(recipe)),
            FileAction::OpenClipboard => self.requests.push(WindowRequest::OpenClipboard),
            FileAction::OpenText(text) if text.trim().is_empty() => self.tell(Message::ClipboardEmpty),
            FileAction::OpenText(text) => self.open(Input::Clipboard(text.into())),
            FileAction::Save => self.save(|_| true),
            FileAction::Choose(purpose) => {
                self.prompts.dialog = None;
                self.requests.push(WindowRequest::ChooseFile(purpose));
            }
            FileAction::Offer(exhibit, purpose) => {
                self.prompts.exhibit = Some(exhibit);
                self.use_files(FileAction::Choose(purpose));
            }
            FileAction::Prompt(purpose) => self.prompts.path = purpose,
            FileAction::UseFile(purpose @ (FilePurpose::Open | FilePurpose::Browse), path) => {
                match purpose == FilePurpose::Browse || path.is_dir() {
                    true => {
                        self.prompts.path = None;
                        self.browse(BrowseAction::Folder(path));
                    }
                    false => self.open(Input::File(path)),
                }
            }
            FileAction::UseFile(purpose, path) => self.write_file(purpose, &path),
            FileAction::Retry(request) => {
                self.prompts.query = None;
                request.into_iter().for_each(|request| self.make(request));
            }
            FileAction::Answer(Answer::Save) => self.save(|target| target.format.holds_everything()),
            FileAction::Answer(Answer::Discard) => self.leave(),
            FileAction::Answer(Answer::DiscardAll) if self.others_to_ask_about() > 0 => {
                // A save that is under way is still waited for.
                let is_let_go = |open: &&OpenDocument| !open.has_task(|kind| kind == TaskKind::Save);
                let let_go = self.tabs.all().filter(is_let_go).map(OpenDocument::id).collect();
                self.document_mut().pending_close = None;
                self.quit_without(let_go);
            }
            FileAction::Answer(Answer::DiscardAll) => self.leave(),
            FileAction::Answer(Answer::Cancel) => self.document_mut().pending_close = None,
            FileAction::Recover => self.recover(),
            FileAction::PassOverOrphans { discards } => {
                std::mem::take(&mut self.orphans).into_iter().filter(|_| discards).for_each(Orphan::discard)
            }
            FileAction::Quit => {
                self.prompts.close_all();
                self.quit_without(Vec::new());
            }
        }
    }

    /// A file that is open already is shown. If that is so too, it is read again.
    fn open(&mut self, input: Input) {
        self.prompts.close_all();
        let holder = self.tabs.all().find(|open| open.has_file(&input)).map(OpenDocument::id);
        self.tabs.preview.take_if(|preview| Some(*preview) == holder);
        match holder {
            Some(id) if id == self.tabs.current_id() => self.close_for(PendingClose::Open(input)),
            Some(id) => self.show_tab(id),
            None => {
                self.document_mut().pending_close = None;
                self.make(FileRequest::Open(Box::new(OpenRequest::of(input))));
            }
        }
    }

    fn recover(&mut self) {
        for orphan in std::mem::take(&mut self.orphans) {
            if !self.document().is_blank() {
                let id = self.add_empty_tab();
                self.show_tab(id);
            }
            let name = orphan.name.clone();
            self.document_mut()
                .run(TaskKind::Recover, |document, progress| document.recover(orphan, progress))
                .subject = name;
        }
    }

    /// How many more tabs will be asked about, if the user is quitting.
    pub fn others_to_ask_about(&self) -> usize {
        let Some(PendingClose::Quit(let_go)) = &self.document().pending_close else { return 0 };
        let is_left =
            |open: &&OpenDocument| open.id() != self.tabs.current_id() && !let_go.contains(&open.id());
        self.tabs.all().filter(is_left).filter(|open| open.unsaved().is_some()).count()
    }

    /// Asks about each tab in turn, but for those that the user has let go. None is closed before all are answered.
    fn quit_without(&mut self, let_go: Vec<DocumentId>) {
        let is_next = |open: &&OpenDocument| open.holds_up_closing() && !let_go.contains(&open.id());
        match Some(self.document()).filter(is_next).or(self.tabs.all().find(is_next)).map(OpenDocument::id) {
            Some(id) => {
                self.show_tab(id);
                self.document_mut().pending_close = Some(PendingClose::Quit(let_go));
            }
            None => {
                self.note_tabs(true);
                self.ending = Some(Ending::Chosen);
            }
        }
    }

    pub(super) fn close_for(&mut self, pending_close: PendingClose) {
        self.prompts.close_all();
        self.document_mut().pending_close = Some(pending_close);
        self.go_on_if_safe();
    }

    pub(in crate::app) fn go_on_if_safe(&mut self) {
        if !self.document().holds_up_closing() {
            self.leave();
        }
    }

    fn leave(&mut self) {
        match self.document_mut().pending_close.take() {
            None => {}
            Some(PendingClose::NewBoard(recipe)) => {
                self.document_mut()
                    .run(TaskKind::Create, |document, progress| document.load(*recipe, progress));
            }
            Some(PendingClose::Open(input)) => self.document_mut().read(OpenRequest::of(input), true),
            Some(PendingClose::Close) => self.close_tab(self.tabs.current_id()),
            Some(PendingClose::Quit(mut let_go)) => {
                let_go.push(self.tabs.current_id());
                self.quit_without(let_go);
            }
        }
    }

    pub(super) fn make(&mut self, request: FileRequest) {
        let open = self.document_mut();
        match request {
            FileRequest::Open(request) => {
                let replaces = open.is_blank() || (open.has_file(&request.input) && !open.holds_up_closing());
                open.read(*request, replaces);
            }
            FileRequest::Save(request) => open.save(request),
        }
    }

    /// Saves the board to its own file, if it has one in a format that is `suitable`. Otherwise it asks for one.
    fn save(&mut self, suitable: fn(Target) -> bool) {
        match self
            .view()
            .and_then(|view| view.file.clone())
            .filter(|path| Target::of(path).is_some_and(suitable))
        {
            Some(path) => self.document_mut().save(SaveRequest {
                path,
                area: None,
                notes: None,
                is_lossy: false,
                is_picked: false,
            }),
            None => self.use_files(FileAction::Choose(FilePurpose::Save)),
        }
    }

    fn write_file(&mut self, purpose: FilePurpose, chosen: &Path) {
        self.prompts.path = None;
        let path = with_ending(purpose, chosen);
        if path != chosen && path.exists() {
            return self.tell(Message::WouldReplace(name_of(&path)));
        }

        let open = self.document_mut();
        match purpose {
            FilePurpose::SaveSelection if open.editor.selection.is_none() => {
                self.tell(Message::NothingSelected)
            }
            FilePurpose::Open | FilePurpose::Browse | FilePurpose::Save | FilePurpose::SaveSelection => {
                let area = open.editor.selection.clone().filter(|_| purpose == FilePurpose::SaveSelection);
                open.save(SaveRequest { path, area, notes: None, is_lossy: false, is_picked: true });
            }
            FilePurpose::Record(export) => match self.recording(export) {
                None => self.tell(Message::NothingSelected),
                Some(recording) => {
                    let name = short_name_of(&path);
                    let open = self.document_mut();
                    open.close_difference();
                    open.run(TaskKind::Save, move |document, progress| {
                        document.record(&recording, &path, progress)
                    })
                    .subject = name;
                }
            },
            FilePurpose::Figure | FilePurpose::Svg | FilePurpose::Answer | FilePurpose::Table => {
                self.save_exhibit(&path, purpose == FilePurpose::Svg)
            }
        }
    }

    /// It is too small to need a job.
    fn save_exhibit(&mut self, path: &Path, is_svg: bool) {
        let Some(exhibit) = &self.prompts.exhibit else { return };
        let outcome = AtomicFile::create(path).and_then(|mut file| {
            exhibit.write(&mut file, &self.look().theme, is_svg).and_then(|()| file.commit())
        });
        self.tell(match outcome {
            Ok(()) => Message::Saved(short_name_of(path)),
            Err(cause) => Message::Failed(Error::writing(path, cause).to_string()),
        });
    }
}

impl OpenDocument {
    fn has_file(&self, input: &Input) -> bool {
        let own = self.view.as_ref().and_then(|view| view.file.as_ref());
        matches!((own, input), (Some(own), Input::File(path)) if same_file::is_same_file(own, path).unwrap_or(false))
    }

    fn save(&mut self, request: SaveRequest) {
        self.close_difference();
        let save = request.clone();
        let task = self.start(
            TaskKind::Save,
            move |document, progress| document.save(&save, progress),
            |open, notices| {
                // The user has to see what a format has lost before the board is gone.
                open.pending_close.take_if(|_| !notices.is_empty());
                notices.into_iter().for_each(|notice| open.messages.add(notice));
            },
        );
        task.subject = short_name_of(&request.path);
        task.request = Some(FileRequest::Save(request));
    }
}

fn with_ending(purpose: FilePurpose, path: &Path) -> PathBuf {
    let has_ending = match purpose {
        FilePurpose::Open | FilePurpose::Browse | FilePurpose::Save | FilePurpose::SaveSelection => {
            Target::of(path).is_some()
        }
        FilePurpose::Record(_) => ImageKind::of(path).is_some(),
        FilePurpose::Figure | FilePurpose::Svg | FilePurpose::Answer | FilePurpose::Table => {
            path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(purpose.endings()[0]))
        }
    };
    if has_ending { path.to_owned() } else { path.with_added_extension(purpose.endings()[0]) }
}
