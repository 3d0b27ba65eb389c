//! What other threads send to the window's loop.
//!
//! The loop sleeps until there is input or one of these, so an idle window costs nothing.

use crate::app::FileAction;

#[derive(Debug)]
pub enum LoopEvent {
    /// The app has news.
    Wake,
    /// A dialog has closed, perhaps with something to do.
    DialogClosed(Option<Box<FileAction>>),
    /// Two fingers have spread by this factor.
    #[cfg(all(unix, not(target_os = "macos")))]
    Pinch(f32),
}
