//! Boards to and from files.
//!
//! `source` reads one, and `save` writes one, or refuses if something would be lost. `own_file` is what a
//! board remembers of its file in between. `snapshot` is the save that is never refused, which
//! `checkpoint`, `salvage` and the autosave use. `recording` makes pictures. A file is always replaced
//! whole or not at all.

mod checkpoint;
mod own_file;
mod recording;
mod salvage;
mod save;
mod snapshot;
mod source;

pub use checkpoint::{Beginning, Checkpoint};
pub use own_file::{Omission, OwnFile};
pub use recording::{Framing, Recording};
pub use salvage::salvage;
pub use save::Save;
pub use snapshot::{Subject, temporary_copy};
pub use source::Source;
