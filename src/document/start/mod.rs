//! How a board comes to be.
//!
//! A `Recipe` is what the user asks for: a file, a size, a rule, a soup. It is worked out into a `Plan`,
//! which is the board at its start, apart from any engine. All that can be refused without an engine is
//! refused on that way.

mod plan;
mod recipe;
mod request;
mod scene;

pub use plan::{About, Plan};
pub use recipe::{Recipe, soup_under};
pub use request::{Input, OpenRequest};
