//! `App`: all that the window shows, and the few things that only the window can do for it.
//!
//! Actions are for the current document. Every other piece of state here is shared by all documents.

use super::calculators::Calculators;
use super::diagnostics::Diagnostic;
use super::prompts::Prompts;
use super::{Editor, FilePurpose, Message, OpenDocument, Settings};
use crate::document::{DocumentId, DocumentView, Error, Orphan, Recipe, Shutdown, Unsaved, Waker};
use crate::engine::{Hardware, Picture, Setup};
use crate::render::Camera;
use std::collections::BTreeMap;
use std::path::PathBuf;

/// What only the window can do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WindowRequest {
    ChooseFile(FilePurpose),
    OpenClipboard,
    PasteClipboard,
    ToggleFullScreen,
    DestroyDevice,
}

pub(super) enum Ending {
    /// The user has chosen to, and has had the chance to save.
    Chosen,
    /// Why the first board could not be made.
    Fatal(Error),
}

pub struct App {
    pub(super) documents: BTreeMap<DocumentId, OpenDocument>,
    /// It is always among them.
    current: DocumentId,
    pub settings: Settings,
    pub hides_panels: bool,
    pub prompts: Prompts,
    /// The autosaves that earlier windows have left. The last is on offer.
    pub orphans: Vec<Orphan>,
    pub calculators: Calculators,
    pub diagnostic: Option<Diagnostic>,
    pub(super) requests: Vec<WindowRequest>,
    pub(super) hardware: Hardware,
    pub(super) wake: Waker,
    pub(super) ending: Option<Ending>,
}

impl App {
    pub fn new(setup: Setup, recipe: Recipe, settings: Settings, wake: Waker) -> Self {
        let hardware = setup.hardware.clone();
        let document = OpenDocument::new(setup, recipe, &settings, wake.clone());
        let current = document.handle.id();
        Self {
            documents: [(current, document)].into(),
            current,
            settings,
            hides_panels: false,
            prompts: Prompts::default(),
            orphans: Vec::new(),
            calculators: Calculators::default(),
            diagnostic: None,
            requests: Vec::new(),
            hardware,
            wake,
            ending: None,
        }
    }

    pub fn document(&self) -> &OpenDocument {
        &self.documents[&self.current]
    }

    pub(super) fn document_mut(&mut self) -> &mut OpenDocument {
        self.documents.get_mut(&self.current).expect("the current document is open")
    }

    pub fn camera(&self) -> &Camera {
        &self.document().viewport.camera
    }

    pub fn editor(&self) -> &Editor {
        &self.document().editor
    }

    /// `None` only until the first board is ready.
    pub fn view(&self) -> Option<&DocumentView> {
        self.document().view.as_deref()
    }

    pub fn title(&self) -> String {
        let star = if self.document().timeline().unsaved == Some(Unsaved::Edits) { "*" } else { "" };
        self.view().map_or_else(|| "Cellarium".to_owned(), |view| format!("{star}{} - Cellarium", view.name))
    }

    /// Whether a question has the keys and the pointer.
    pub fn is_prompting(&self) -> bool {
        self.prompts.dialog.is_some() || self.needs_answer()
    }

    /// Whether that is one about a file, which must not be left open for another.
    pub fn needs_answer(&self) -> bool {
        self.prompts.path.is_some() || self.prompts.query.is_some() || self.document().question().is_some()
    }

    pub(super) fn tell(&mut self, message: impl Into<Message>) {
        self.document_mut().messages.add(message);
    }

    /// Starts to autosave, and offers what earlier windows have left in the folder.
    pub fn autosave_in(&mut self, folder: PathBuf) {
        self.orphans = Orphan::all_in(&folder);
        self.document().handle.send(|document| document.autosave_in(folder));
    }

    /// Goes over to new hardware, after the old has been lost.
    pub fn renew(&mut self, hardware: Hardware) {
        for document in self.documents.values_mut() {
            document.forget_verification();
            // It would keep the old device alive.
            document.viewport.picture = None;
            document.handle.renew(hardware.clone());
        }
        self.hardware = hardware;
    }

    /// The new picture, if there is one. Calling this also asks for the next, so a window that
    /// does not draw costs no pictures.
    pub fn exchange_picture(&mut self) -> Option<Option<Picture>> {
        let OpenDocument { handle, viewport, .. } = self.document_mut();
        let view = viewport.camera.view();
        if viewport.asked.replace(view.clone()).as_ref() != Some(&view) {
            handle.send(|document| document.look(view));
        }
        viewport.picture.take()
    }

    pub fn take_requests(&mut self) -> Vec<WindowRequest> {
        std::mem::take(&mut self.requests)
    }

    pub fn shutdown(&self) -> Shutdown {
        self.document().handle.shutdown().clone()
    }

    /// Ends the documents' threads, and waits for them: one that is still inside the driver when the
    /// process ends can crash it. An error means that a board may be lost.
    pub fn close(&mut self) -> Result<(), Error> {
        self.diagnostic = None;
        let shutdowns = || self.documents.values().map(|document| document.handle.shutdown());
        shutdowns().for_each(|shutdown| shutdown.ask_as(matches!(self.ending, Some(Ending::Chosen))));
        shutdowns().map(Shutdown::wait).fold(Ok(()), Result::and)
    }
}

impl Drop for App {
    fn drop(&mut self) {
        drop(self.close());
    }
}
