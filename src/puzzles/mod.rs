//! The mathematics of the two calculators.

pub mod prison;
pub mod tiling;

use std::convert::Infallible;

/// Long work calls this with what is done and the total, and stops at an error.
pub type Pulse<'a, E> = &'a dyn Fn(u64, u64) -> Result<(), E>;

pub const UNWATCHED: Pulse<'static, Infallible> = &|_, _| Ok(());
