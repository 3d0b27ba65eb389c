//! Our own format, `.cellarium`, for boards of any size. docs/formats.md has its layout.

mod chunks;
mod reader;
mod tiles;
mod writer;

pub use reader::{Snapshot, read_file, read_stream};
pub use writer::SnapshotWriter;

use super::Fault;
use serde_json::{Value, json};
use std::io::Read;

/// As in PNG, the first and the last bytes show that a transfer has taken the file for text.
pub const SIGNATURE: &[u8; 12] = b"\x89CELLARIUM\r\n";
const VERSION: u32 = 1;

/// The run that a checkpoint belongs to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RunMark {
    /// Tells the board that it started from.
    pub start: String,
    /// If the last command went on from the checkpoint itself: from which generation, and for how many.
    pub leg: Option<(u128, u64)>,
}

impl RunMark {
    fn to_json(&self) -> Value {
        json!({ "start": self.start, "leg": self.leg.map(|(from, length)| [from.to_string(), length.to_string()]) })
    }

    fn from_json(run: &Value) -> Option<Self> {
        let leg = || Some((run["leg"][0].as_str()?.parse().ok()?, run["leg"][1].as_str()?.parse().ok()?));
        Some(Self { start: run["start"].as_str()?.to_owned(), leg: leg() })
    }
}

/// Whether a file starts as a snapshot does.
pub fn is_snapshot(mut file: impl Read) -> bool {
    let mut start = [0; SIGNATURE.len()];
    file.read_exact(&mut start).is_ok() && start == *SIGNATURE
}

fn damaged(why: impl std::fmt::Display) -> Fault {
    Fault::Malformed(format!("the snapshot is damaged: {why}"))
}
