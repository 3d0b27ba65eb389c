//! One open board: how it is made, stepped, edited, undone, saved and kept safe. It knows no window.
//!
//! From the bottom up: `start` turns what a user asks for into a `Plan`, and `board` makes a plan into a
//! `Board` that steps. That and `files` are all that the library and most of the command line need.
//! `open` has the `Document`, which is a board with a `history`, an `autosave` and play, and `thread` gives
//! a document the one thread that owns it. `recovery` brings a board back from a lost device, for a
//! document and for a `long_run` alike.

mod autosave;
mod board;
mod error;
mod files;
mod history;
mod long_run;
mod notice;
mod open;
mod recovery;
mod signals;
mod start;
#[cfg(test)]
pub mod tests;
mod thread;

pub use autosave::{Orphan, usual_folder as autosave_folder};
pub use board::{Board, Course, Rerun, Settled};
pub use error::Error;
pub use files::{
    Beginning, Checkpoint, Frame, Framing, OwnFile, Past, Recorded, Recording, Save, Sizing, Source, salvage,
    with_labels,
};
pub use history::{Destination, RuleChanges, Timeline, Unsaved};
pub use long_run::LongRun;
pub use notice::Notice;
pub use open::{
    Controls, Copies, Count, Differences, Document, DocumentId, DocumentView, Ink, Measured, Measurement,
    Opened, Opening, PasteMode, Picked, Proposal, Replacement, SaveRequest, Seen, Speed, StepSize, Update,
    Waker,
};
pub use recovery::Reopening;
pub use signals::on_ending;
pub use start::{About, Input, OpenRequest, Plan, Recipe};
pub use thread::{DocumentHandle, Group};
