//! Bytes to cells and rules, and back.
//!
//! `read` tells a file by its content and gives a `PatternFile`: start at `container`, then `detect` for text.
//! `Writer` takes a board in bands of rows, and `Heading::losses` says beforehand what a format cannot hold.
//! Both work as streams. What is damaged or ambiguous is refused with its place and cause, and what is passed
//! over is named. Nothing here knows of engines or documents.

mod apgcode;
mod archive;
mod atomic;
mod bitmap;
mod builder;
mod comments;
mod container;
mod context;
mod detect;
mod directives;
mod error;
mod file;
mod format;
mod gzip;
mod heading;
mod images;
mod life_1;
mod losses;
mod macrocell;
mod markup;
mod matrix;
mod mcell;
mod notes;
mod notices;
mod origin;
mod output;
mod own_rule;
mod pairs;
mod palette;
mod plaintext;
mod prose;
mod rle;
mod rule_folders;
mod rule_text;
mod run_mark;
mod runs;
mod scanner;
mod snapshot;
mod statements;
mod table;
#[cfg(test)]
mod tests;
mod trailer;
mod viewer;
mod writer;

pub use apgcode::{canonical_shape, is_apgcode, with_rule};
pub use atomic::{AtomicFile, destination_of};
pub use bitmap::image_label;
pub use builder::MOST_TILES;
pub use comments::Comments;
pub use container::{Whereabouts, read, read_from};
pub use error::{Fault, ReadError};
pub use file::PatternFile;
pub use format::{Format, Target};
pub use heading::Heading;
pub use images::{Film, ImageKind, Reel, write_bitmap};
pub use losses::{COMMENTS, Losses};
pub use notices::{FileNotice, FileWarning, LivePixels, Unread};
pub use origin::{Origin, Provenance, Seal, Stamp, made_by};
pub use rule_folders::{RuleFolders, load_rule, search_rules_in, stamp_of};
pub use run_mark::RunMark;
pub use snapshot::is_snapshot;
pub use viewer::{Label, Viewing};
pub use writer::Writer;

/// How far from the origin a file may put a cell, and how wide its body may be.
const REACH: i64 = 10i64.pow(18);
