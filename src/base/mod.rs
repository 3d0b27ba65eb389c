//! What every room needs and none owns: background work, shares of time, and numbers as people
//! type and read them.
//!
//! Nothing here knows of boards or cells, and nothing else moves in.

mod budget;
mod job;
mod numbers;

pub use budget::Budget;
pub use job::{Cancelled, Forecast, Job, JobId, JobStatus, Poll, Progress, Reporter};
pub use numbers::read::{
    greatest_number, parse_bytes, parse_count, parse_density, parse_natural, parse_positive, parse_within,
};
pub use numbers::show::{
    brief, bytes, counted, grouped, is_steering, listed, name_of, rounded, short_name_of, shortened, table,
    time_span,
};
