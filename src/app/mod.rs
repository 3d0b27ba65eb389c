//! The window's model: the open documents by id, the settings, the library and the calculators.
//!
//! The panels read an `App` and return `Action`s, and the window applies those and polls for news. Nothing
//! here draws, and nothing waits for an engine. Start with `model`, which has the `App`, then `tabs`, and `open_document`,
//! which is what it keeps of each document. Every action is in `actions`, beside its handler.

mod actions;
mod aids;
mod browser;
pub mod calculators;
mod checks;
mod diagnostics;
mod editor;
mod export;
mod floating;
pub mod library;
mod model;
mod notice;
mod open_document;
mod places;
mod polling;
mod prompts;
mod rule_scenes;
mod rule_watch;
mod rules;
mod settings;
mod studies;
mod tabs;
mod tasks;
#[cfg(test)]
pub mod tests;
mod tree_scenes;
mod viewport;

pub use actions::{
    Action, BrowseAction, BuildAction, CheckAction, EditAction, EngineAction, FileAction, NotesAction,
    PlayAction, PointerAction, StudyAction, TabAction, ViewAction, WindowAction,
};
pub use aids::Ghost;
pub use browser::Browser;
pub use checks::Verification;
pub use diagnostics::DiagnosticKind;
pub use editor::{Editor, Tool, Turn};
pub use export::{Exhibit, Export, Scope};
pub use model::{App, WindowRequest};
pub use notice::Message;
pub use open_document::OpenDocument;
pub use places::Places;
pub use prompts::{Answer, Dialog, FilePurpose, FileRequest, Query, typed_path};
pub use rules::RuleOffer;
pub use settings::{Settings, Switch};
pub use studies::{Run, Studies};
pub use tabs::{Pair, Tabs};
pub use tasks::{SLOW, TaskKind};
pub use viewport::Viewport;
