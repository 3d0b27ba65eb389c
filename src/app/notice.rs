//! What the window has to tell the user, over the board.
//!
//! Only the latest is shown, and the others wait behind it. One stays until it is dismissed, another board is opened, or
//! newer ones push it out. One that is no error also goes when the board is started, and a passing one after a moment.

use crate::base::grouped;
use crate::document::Notice;

/// No more than this many wait to be read.
const MOST_MESSAGES: usize = 8;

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
    #[error("{0} has changed, and was loaded again")]
    RuleReloaded(String),
    #[error("the clipboard holds no text")]
    ClipboardEmpty,
    #[error("select some cells first")]
    NothingSelected,
    #[error("this rule lacks that symmetry, so the cells may now behave in another way")]
    NoSymmetry,
    #[error("zoom in to draw")]
    TooFarToDraw,
    #[error("press P to bring the panels back")]
    PanelsHidden,
    #[error("replaced {} {}", grouped(.0), if *.0 == 1 { "copy" } else { "copies" })]
    Replaced(usize),
    #[error("copied the command")]
    CommandCopied,
}

impl Message {
    /// Whether nothing is lost if it goes unread.
    pub fn is_passing(&self) -> bool {
        matches!(
            self,
            Self::Saved(_)
                | Self::RuleReloaded(_)
                | Self::NothingSelected
                | Self::NoSymmetry
                | Self::TooFarToDraw
                | Self::PanelsHidden
                | Self::CommandCopied
                | Self::Replaced(_)
        )
    }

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
        self.0.retain(|earlier| *earlier != message && !earlier.is_passing());
        if self.0.len() == MOST_MESSAGES {
            self.0.remove(0);
        }
        self.0.push(message);
    }
}
