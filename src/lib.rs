//! x
#![allow(dead_code, unused_imports)]
mod engine;
mod formats;
mod life;
mod puzzles;
#[cfg(test)]
mod testing;
