//! `App`: all that the window shows, and the few things that only the window can do for it.
//!
//! Actions are for the current document. Every other piece of state here is shared by all documents.

use super::calculators::Calculators;
use super::diagnostics::Diagnostic;
use super::prompts::Prompts;
use super::{Browser, Dialog, Editor, FilePurpose, Message, OpenDocument, Places, SLOW, Settings, Tabs};
use crate::document::{DocumentId, DocumentView, Error, Group, Orphan, Recipe, Unsaved, Waker};
use crate::engine::{Hardware, Picture, Setup};
use crate::render::{Camera, Look};
use std::path::PathBuf;
use std::sync::Arc;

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
    pub tabs: Tabs,
    pub settings: Settings,
    pub hides_panels: bool,
    pub prompts: Prompts,
    /// The autosaves that earlier windows have left, the latest last.
    pub orphans: Vec<Orphan>,
    pub browser: Browser,
    pub places: Places,
    pub calculators: Calculators,
    pub diagnostic: Option<Diagnostic>,
    pub(super) requests: Vec<WindowRequest>,
    pub(super) wake: Waker,
    pub(super) ending: Option<Ending>,
}

impl App {
    pub fn new(setup: Setup, recipe: Recipe, settings: Settings, wake: Waker) -> Self {
        Self {
            tabs: Tabs::new(setup, recipe, &settings, wake.clone()),
            settings,
            hides_panels: false,
            prompts: Prompts::default(),
            orphans: Vec::new(),
            browser: Browser::default(),
            places: Places::default(),
            calculators: Calculators::default(),
            diagnostic: None,
            requests: Vec::new(),
            wake,
            ending: None,
        }
    }

    pub fn document(&self) -> &OpenDocument {
        self.tabs.current()
    }

    pub(super) fn document_mut(&mut self) -> &mut OpenDocument {
        self.tabs.current_mut()
    }

    /// That of the settings, with any theme that the board's file asks for.
    pub fn look(&self) -> Look {
        Look { theme: self.document().aids.theme.unwrap_or(self.settings.look.theme), ..self.settings.look }
    }

    /// The last text for the clipboard from any tab, and its number.
    pub fn last_copy(&self) -> Option<&(u64, Arc<str>)> {
        self.tabs.all().map(|open| &open.editor.copied).max_by_key(|(number, _)| number)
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

    /// Whether the board beside the current one has been catching up for long enough to be told of.
    pub fn is_held_up(&self) -> bool {
        self.tabs.pair().and_then(|pair| pair.lags_since).is_some_and(|since| since.elapsed() >= SLOW)
    }

    /// Whether a question has the keys and the pointer.
    pub fn is_prompting(&self) -> bool {
        self.prompts.dialog.is_some() || self.needs_answer()
    }

    /// Whether that is one about a file or has typed text to lose, and so must not be left for another.
    pub fn needs_answer(&self) -> bool {
        matches!(self.prompts.dialog, Some(Dialog::Notes | Dialog::Label | Dialog::Keep))
            || self.prompts.path.is_some()
            || self.prompts.query.is_some()
            || self.document().question().is_some()
    }

    pub(super) fn tell(&mut self, message: impl Into<Message>) {
        self.document_mut().messages.add(message);
    }

    /// Starts to autosave, and offers what earlier windows have left in the folder.
    pub fn autosave_in(&mut self, folder: PathBuf) {
        self.orphans = Orphan::all_in(&folder);
        self.tabs.autosave_in(folder);
    }

    /// Goes over to new hardware, after the old has been lost.
    pub fn renew(&mut self, hardware: Hardware) {
        self.tabs.renew(hardware);
    }

    /// The new pictures of the boards in sight. Calling this also asks for the next, so a window that
    /// does not draw costs no pictures.
    pub fn exchange_pictures(&mut self) -> Vec<(DocumentId, Option<Picture>)> {
        let in_sight: Vec<DocumentId> = self.tabs.in_sight().into_iter().map(OpenDocument::id).collect();
        let exchange = |OpenDocument { handle, viewport, .. }: &mut OpenDocument| {
            let view = viewport.camera.view();
            if viewport.asked.replace(view.clone()).as_ref() != Some(&view) {
                handle.send(|document| document.look(view));
            }
            Some((handle.id(), viewport.picture.take()?))
        };
        self.tabs
            .open
            .values_mut()
            .filter(|open| in_sight.contains(&open.id()))
            .filter_map(exchange)
            .collect()
    }

    pub fn take_requests(&mut self) -> Vec<WindowRequest> {
        std::mem::take(&mut self.requests)
    }

    pub fn threads(&self) -> Group {
        self.tabs.group.clone()
    }

    /// Ends the documents' threads, and waits for them: one that is still inside the driver when the
    /// process ends can crash it. An error means that a board may be lost.
    pub fn close(&mut self) -> Result<(), Error> {
        self.diagnostic = None;
        self.tabs.group.close(matches!(self.ending, Some(Ending::Chosen)))
    }
}

impl Drop for App {
    fn drop(&mut self) {
        drop(self.close());
    }
}
