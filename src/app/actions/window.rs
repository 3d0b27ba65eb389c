//! Dialogs, messages and the window itself.
//!
//! What the app cannot do by itself becomes a request to the window.

use crate::app::{App, Dialog, Message, WindowRequest};

#[derive(Clone, Debug, PartialEq)]
pub enum WindowAction {
    /// Shows a dialog, or hides it.
    Ask(Option<Dialog>),
    /// Tells of something that has gone wrong in the window.
    Complain(String),
    Dismiss(Message),
    ToggleFullScreen,
    /// Loses the GPU on purpose, to show that the board survives it.
    DestroyDevice,
}

impl App {
    pub(super) fn use_window(&mut self, action: WindowAction) {
        match action {
            WindowAction::Ask(dialog) => self.prompts.dialog = dialog,
            WindowAction::Complain(text) => self.tell(Message::Failed(text)),
            WindowAction::Dismiss(message) => {
                self.document_mut().messages.0.retain(|shown| *shown != message)
            }
            WindowAction::ToggleFullScreen => self.requests.push(WindowRequest::ToggleFullScreen),
            WindowAction::DestroyDevice => self.requests.push(WindowRequest::DestroyDevice),
        }
    }
}
