//! Questions that are put to an engine: is it right, what is this pattern, how does its population go,
//! and how fast is this machine.
//!
//! Each takes an engine or the hardware and gives a plain result. None knows of documents or windows, and
//! each may advance the engine that it is given, so callers hand over a copy.

pub mod bench;
mod buffers;
mod copies;
pub mod doctor;
mod flight;
mod identify;
mod object;
mod outlook;
mod scratch;
mod series;
mod system;
mod verify;

pub use buffers::Buffers;
pub use copies::{Found, Needle};
pub use flight::Flight;
pub use identify::Identity;
pub use object::Object;
pub use outlook::Outlook;
pub use scratch::{Cycle, Scratch, least_step};
pub use series::{POPULATIONS_HEADER, Quantity, Sample, Schedule, Series, write_population};
pub use verify::{Verdict, check_in_passing, verify};
