//! Holds the source to the shape that docs/architecture.md describes: who may use whom, and how large
//! things get. Clippy holds the length of functions.

mod imports;
mod source;
mod style;
