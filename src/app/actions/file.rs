//! New boards, files and quitting.
//!
//! Whatever would throw the board away is held back until it is saved or the user lets it go. A path
//! without an ending gets one, unless that would replace a file that nobody has been asked about.

use crate::app::model::Ending;
use crate::app::open_document::PendingClose;

use crate::app::{
    Answer, App, Exhibit, FilePurpose, FileRequest, Message, OpenDocument, TaskKind, WindowRequest,
};
use crate::base::{name_of, short_name_of};
use crate::document::{Error, Input, OpenRequest, Orphan, Recipe, SaveRequest};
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
    /// Opens the latest autosave that an earlier window has left.
    Recover,
    /// Stops offering that one, for good or until the next start.
    PassOverOrphan {
        discards: bool,
    },
    Quit,
}

impl App {
    pub(super) fn use_files(&mut self, action: FileAction) {
        match action {
            FileAction::NewBoard(recipe) => self.close_for(PendingClose::NewBoard(recipe)),
            FileAction::OpenClipboard => self.requests.push(WindowRequest::OpenClipboard),
            FileAction::OpenText(text) if text.trim().is_empty() => self.tell(Message::ClipboardEmpty),
            FileAction::OpenText(text) => self.close_for(PendingClose::Open(Input::Clipboard(text.into()))),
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
            FileAction::UseFile(FilePurpose::Open, path) => {
                self.close_for(PendingClose::Open(Input::File(path)))
            }
            FileAction::UseFile(purpose, path) => self.write_file(purpose, &path),
            FileAction::Retry(request) => {
                self.prompts.query = None;
                request.into_iter().for_each(|request| self.document_mut().make(request));
            }
            FileAction::Answer(Answer::Save) => self.save(|target| target.format.holds_everything()),
            FileAction::Answer(Answer::Discard) => self.leave(),
            FileAction::Answer(Answer::Cancel) => self.document_mut().pending_close = None,
            FileAction::Recover => self.close_for(PendingClose::Recover),
            FileAction::PassOverOrphan { discards } => {
                self.orphans.pop().filter(|_| discards).into_iter().for_each(Orphan::discard)
            }
            FileAction::Quit => self.close_for(PendingClose::Quit),
        }
    }

    fn close_for(&mut self, pending_close: PendingClose) {
        self.prompts.close_all();
        self.document_mut().pending_close = Some(pending_close);
        self.go_on_if_safe();
    }

    pub(in crate::app) fn go_on_if_safe(&mut self) {
        if self.document().unsaved().is_none() && !self.document().has_task(|kind| kind == TaskKind::Save) {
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
            Some(PendingClose::Open(input)) => {
                self.document_mut().make(FileRequest::Open(Box::new(OpenRequest::of(input))))
            }
            Some(PendingClose::Recover) => {
                let Some(orphan) = self.orphans.pop() else { return };
                let name = orphan.name.clone();
                self.document_mut()
                    .run(TaskKind::Recover, |document, progress| document.recover(orphan, progress))
                    .subject = name;
            }
            Some(PendingClose::Quit) => self.ending = Some(Ending::Chosen),
        }
    }

    /// Saves the board to its own file, if it has one in a format that is `suitable`. Otherwise it asks for one.
    fn save(&mut self, suitable: fn(Target) -> bool) {
        match self
            .view()
            .and_then(|view| view.file.clone())
            .filter(|path| Target::of(path).is_some_and(suitable))
        {
            Some(path) => self.document_mut().make(FileRequest::Save(SaveRequest {
                path,
                area: None,
                is_lossy: false,
                is_picked: false,
            })),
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
            FilePurpose::Open | FilePurpose::Save | FilePurpose::SaveSelection => {
                let area = open.editor.selection.clone().filter(|_| purpose == FilePurpose::SaveSelection);
                open.make(FileRequest::Save(SaveRequest { path, area, is_lossy: false, is_picked: true }));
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
            exhibit.write(&mut file, &self.settings.look.theme, is_svg).and_then(|()| file.commit())
        });
        self.tell(match outcome {
            Ok(()) => Message::Saved(short_name_of(path)),
            Err(cause) => Message::Failed(Error::writing(path, cause).to_string()),
        });
    }
}

impl OpenDocument {
    fn make(&mut self, request: FileRequest) {
        self.close_difference();
        let task = match request.clone() {
            FileRequest::Open(open) => {
                self.run(TaskKind::Open, |document, progress| document.load(open.read(progress)?, progress))
            }
            FileRequest::Save(save) => self.start(
                TaskKind::Save,
                move |document, progress| document.save(&save, progress),
                |open, notices| {
                    // The user has to see what a format has lost before the board is gone.
                    open.pending_close.take_if(|_| !notices.is_empty());
                    notices.into_iter().for_each(|notice| open.messages.add(notice));
                },
            ),
        };
        task.subject = match &request {
            FileRequest::Save(save) => short_name_of(&save.path),
            FileRequest::Open(_) => request.file().map_or("the clipboard".into(), short_name_of),
        };
        task.request = Some(request);
    }
}

fn with_ending(purpose: FilePurpose, path: &Path) -> PathBuf {
    let has_ending = match purpose {
        FilePurpose::Open | FilePurpose::Save | FilePurpose::SaveSelection => Target::of(path).is_some(),
        FilePurpose::Record(_) => ImageKind::of(path).is_some(),
        FilePurpose::Figure | FilePurpose::Svg | FilePurpose::Answer | FilePurpose::Table => {
            path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(purpose.endings()[0]))
        }
    };
    if has_ending { path.to_owned() } else { path.with_added_extension(purpose.endings()[0]) }
}
