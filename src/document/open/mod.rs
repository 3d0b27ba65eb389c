//! A document: a board with its history, its autosave and its play.
//!
//! `document` has the type, and each file beside it adds one side of its work. A document has one owner,
//! which calls its methods in turn and `tend` in between. Everyone else reads the `view` that it publishes.

mod carrying;
mod checking;
mod clipboard;
mod document;
mod editing;
mod inspecting;
mod keeping;
mod measuring;
mod observer;
mod pairing;
mod playing;
mod replacing;
mod showing;
mod speed;
mod state;
mod step_size;
mod view;

pub use clipboard::PasteMode;
pub use document::Document;
pub use inspecting::{Picked, Proposal};
pub use keeping::SaveRequest;
pub use measuring::{Measured, Measurement};
pub use replacing::{Copies, Replacement};
pub use speed::Speed;
pub use state::{Controls, Differences, Ink, Outbox, Partner, Waker};
pub use step_size::StepSize;
pub use view::{Count, DocumentId, DocumentView, EngineView, Opened, Opening, Seen, Update};
