//! Our own format, `.cellarium`, for boards of any size.
//!
//! A snapshot is a signature, a version and a chain of checksummed chunks: a head, the cells, and an end.
//! Every version that was ever written is read, and the latest is written. Tiles never need the whole board in
//! memory, and a quadtree is never listed. docs/formats.md has the layout.

mod chunks;
mod head;
mod nodes;
mod reader;
mod stream;
mod tiles;
mod writer;

pub use reader::{read_file, read_stream};
pub use writer::SnapshotWriter;

use super::Fault;
use std::io::Read;

/// As in PNG, the first and the last bytes show that a transfer has taken the file for text.
pub const SIGNATURE: &[u8; 12] = b"\x89CELLARIUM\r\n";
const VERSION: u32 = 2;

/// Whether a file starts as a snapshot does.
pub fn is_snapshot(mut file: impl Read) -> bool {
    let mut start = [0; SIGNATURE.len()];
    file.read_exact(&mut start).is_ok() && start == *SIGNATURE
}

fn damaged(why: impl std::fmt::Display) -> Fault {
    Fault::Malformed(format!("the snapshot is damaged: {why}"))
}
