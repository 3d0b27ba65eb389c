//! Boards to and from files.
//!
//! `source` reads one, and `save` writes one, or refuses if something would be lost. `own_file` is what a
//! board remembers of its file in between. `snapshot` is the save that is never refused, which
//! `checkpoint`, `salvage` and the autosave use. `seal` ties a file to its origin. `recording` makes pictures, with `framing`
//! and `filming`. A file is always replaced
//! whole or not at all.

mod checkpoint;
mod filming;
mod framing;
mod own_file;
mod recording;
mod salvage;
mod save;
mod seal;
mod snapshot;
mod source;

pub use checkpoint::{Beginning, Checkpoint};
pub use filming::Past;
pub use framing::{Framing, Sizing, with_labels};
pub use own_file::{Omission, OwnFile};
pub use recording::{Frame, Recorded, Recording};
pub use salvage::salvage;
pub use save::Save;
pub use seal::fits_seal;
pub use snapshot::{Subject, temporary_copy};
pub use source::Source;
