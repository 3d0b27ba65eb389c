//! HashLife: a board as a quadtree in which equal squares are one node, and each node remembers its future.
//!
//! So a pattern that repeats itself in space or time is stepped in time that follows what is new in it. Read
//! `graph` for the nodes, `worker` for the recursion, `store` for memory, and `engine` for the board on top.

mod audit;
mod checksum;
mod collector;
mod counts;
mod edits;
mod engine;
mod graph;
mod pacing;
mod pages;
mod picture;
mod store;
mod table;
#[cfg(test)]
mod tests;
mod worker;

pub use engine::HashLife;
