//! Questions that are put to an engine: is it right, what is this pattern, how does its population go,
//! and how fast is this machine.
//!
//! Each takes an engine or the hardware and gives a plain result. None knows of documents or windows, and
//! each may advance the engine that it is given, so callers hand over a copy.

pub mod bench;
mod buffers;
pub mod doctor;
mod identify;
mod outlook;
mod series;
mod system;
mod verify;

pub use buffers::Buffers;
pub use identify::Identity;
pub use outlook::Outlook;
pub use series::{POPULATIONS_HEADER, Quantity, Sample, Schedule, Series, write_population};
pub use verify::{Verdict, check_in_passing, verify};
