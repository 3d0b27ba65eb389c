//! A document: a board with its history, its autosave and its play.
//!
//! `document` has the type, and each file beside it adds one side of its work. A document has one owner,
//! which calls its methods in turn and `tend` in between. Everyone else reads the `view` that it publishes.

mod checking;
mod clipboard;
mod document;
mod editing;
mod keeping;
mod measuring;
mod observer;
mod playing;
mod showing;
mod speed;
mod state;
mod step_size;
mod view;

pub use clipboard::PasteMode;
pub use document::Document;
pub use keeping::SaveRequest;
pub use measuring::{Measured, Measurement};
pub use speed::Speed;
pub use state::{Controls, Ink, Outbox, Waker};
pub use step_size::StepSize;
pub use view::{Count, DocumentId, DocumentView, EngineView, Opened, Opening, Seen, Update};
