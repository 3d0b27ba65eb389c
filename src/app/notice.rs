//! What the window has to tell the user, over the board.
//!
//! A message stays until it is dismissed, another board is opened, or newer ones push it out. One that is
//! no error also goes when the board is started.

use crate::document::Notice;

/// The window shows no more than this many at once.
const MOST_MESSAGES: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Message {
    #[error("{0}")]
    Board(#[from] Notice),
    /// Why something that the user asked for did not happen.
    #[error("{0}")]
    Failed(String),
    #[error("saved {0}")]
    Saved(String),
    #[error("{0} was not saved, and any old file is unchanged")]
    SaveCancelled(String),
    #[error("{0} exists already; to replace it, choose it by its full name")]
    WouldReplace(String),
    #[error("the rule stays as it is: {0}")]
    RuleKept(String),
    #[error("the clipboard holds no text")]
    ClipboardEmpty,
    #[error("select some cells first")]
    NothingSelected,
    #[error("zoom in to draw")]
    TooFarToDraw,
}

impl Message {
    pub fn is_error(&self) -> bool {
        match self {
            Self::Board(notice) => notice.is_error(),
            Self::Failed(_) | Self::WouldReplace(_) | Self::ClipboardEmpty => true,
            _ => false,
        }
    }
}

/// The oldest first.
#[derive(Debug, Default)]
pub struct Messages(pub Vec<Message>);

impl Messages {
    pub fn add(&mut self, message: impl Into<Message>) {
        let message = message.into();
        // Only the latest save is news.
        let is_outdated =
            |earlier: &Message| matches!((earlier, &message), (Message::Saved(_), Message::Saved(_)));
        self.0.retain(|earlier| *earlier != message && !is_outdated(earlier));
        if self.0.len() == MOST_MESSAGES {
            self.0.remove(0);
        }
        self.0.push(message);
    }
}
