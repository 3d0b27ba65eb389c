//! Numbers to and from text.
//!
//! `read` takes them as people type them, exactly. `show` writes them, and tables of them, for a person.

pub mod read;
pub mod show;
