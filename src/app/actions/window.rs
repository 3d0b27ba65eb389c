//! Dialogs, messages and the window itself.
//!
//! What the app cannot do by itself becomes a request to the window.

use crate::app::{App, Dialog, Exhibit, Message, WindowRequest};
use crate::puzzles::Figure;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq)]
pub enum WindowAction {
    /// Shows a dialog, or hides it.
    Ask(Option<Dialog>),
    Enlarge(Arc<Figure>),
    /// Tells of something that has gone wrong in the window.
    Complain(String),
    Dismiss(Message),
    ToggleFullScreen,
    TogglePanels,
    /// Makes the interface so many notches larger, or with `None` gives it its usual size.
    Scale(Option<isize>),
    /// Loses the GPU on purpose, to show that the board survives it.
    DestroyDevice,
}

impl App {
    pub(super) fn use_window(&mut self, action: WindowAction) {
        match action {
            WindowAction::Ask(dialog) => self.prompts.dialog = dialog,
            WindowAction::Enlarge(figure) => {
                self.prompts.exhibit = Some(Exhibit::Figure(figure));
                self.prompts.dialog = Some(Dialog::Figure);
            }
            WindowAction::TogglePanels => {
                self.hides_panels ^= true;
                match self.hides_panels {
                    true => self.tell(Message::PanelsHidden),
                    false => self.apply(WindowAction::Dismiss(Message::PanelsHidden)),
                }
            }
            WindowAction::Scale(notches) => self.settings.rescale(notches),
            WindowAction::Complain(text) => self.tell(Message::Failed(text)),
            WindowAction::Dismiss(message) => {
                self.document_mut().messages.0.retain(|shown| *shown != message)
            }
            WindowAction::ToggleFullScreen => self.requests.push(WindowRequest::ToggleFullScreen),
            WindowAction::DestroyDevice => self.requests.push(WindowRequest::DestroyDevice),
        }
    }
}
