//! The snapshot that a long run leaves when it cannot end as it was asked to.
//!
//! It never replaces a file.

use crate::document::autosave::{Slot, usual_folder};
use crate::document::{Board, Error};
use crate::formats::Format;
use dashu_int::UBig;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Leaves room in a name for the generation and the ending.
const STEM_BYTES: usize = 150;

/// Writes the board to a new file beside `output`, or else in the recovery folder, where the window
/// offers it too. Returns the file.
pub fn salvage(board: &mut Board, output: Option<&Path>) -> Result<PathBuf, Error> {
    let generation = board.generation().clone();
    let plan = Arc::clone(board.plan());
    let mut write = |path: PathBuf| board.write_snapshot(None, &path).map(|()| path);
    if let Some(Ok(path)) = output.and_then(|output| unused_name(output, &generation)).map(&mut write) {
        return Ok(path);
    }
    let folder =
        usual_folder().ok_or_else(|| Error::System("there is no home folder to keep the board in".into()))?;
    let failed = |cause| Error::writing(&folder, cause);
    let mut slot = Slot::new(&folder).map_err(failed)?;
    let written = slot.set_name(&plan.about.name).map_err(failed).and_then(|()| write(slot.file.clone()));
    written.inspect_err(|_| slot.discard())
}

/// `later.1000.cellarium` for `later.rle`, with a number more if that is taken.
fn unused_name(output: &Path, generation: &UBig) -> Option<PathBuf> {
    let stem = output.file_prefix()?.to_string_lossy();
    let stem = &stem[..stem.floor_char_boundary(STEM_BYTES)];
    let ending = Format::Snapshot.ending();
    let counts = std::iter::once(String::new()).chain((2..1000).map(|count| format!("-{count}")));
    let mut paths = counts.map(|count| output.with_file_name(format!("{stem}.{generation}{count}.{ending}")));
    paths.find(|path| path.symlink_metadata().is_err())
}
