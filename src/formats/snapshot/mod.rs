//! Our own format, `.cellarium`, for boards of any size. docs/formats.md has its layout.

mod chunks;
mod reader;
mod tiles;
mod writer;

pub use reader::{Snapshot, read_file, read_stream};
pub use writer::SnapshotWriter;

use super::Fault;

/// As in PNG, the first and the last bytes show that a transfer has taken the file for text.
pub const SIGNATURE: &[u8; 12] = b"\x89CELLARIUM\r\n";
const VERSION: u32 = 1;

fn damaged(why: impl std::fmt::Display) -> Fault {
    Fault::Malformed(format!("the snapshot is damaged: {why}"))
}
