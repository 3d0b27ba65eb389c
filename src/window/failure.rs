//! What is said when the window has gone.
//!
//! The user has to learn whether the board was kept, even if no error can be returned any more.

use crate::document::Error;
use std::io::{self, Write};

/// The error for a window that has gone, with how the last `autosave` went.
pub fn lost(why: &str, autosave: Result<(), Error>) -> Error {
    let fate = autosave
        .map_or_else(|error| error.to_string(), |()| "any unsaved board is kept for the next start".into());
    Error::System(format!("the window was lost ({why}); {fate}"))
}

/// For an error that cannot be returned. If this fails, there is nobody left to tell.
pub fn tell_error(error: &Error) {
    drop(writeln!(io::stderr(), "error: {error}"));
}
