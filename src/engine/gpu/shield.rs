//! wgpu and egui-wgpu panic in several places when a device is lost under them. Here such a panic
//! becomes the loss that it stands for.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};

thread_local! {
    static IS_SHIELDED: Cell<bool> = const { Cell::new(false) };
}

/// Runs `work`, and returns the message of any panic in it.
pub fn shielded<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    let was_shielded = IS_SHIELDED.replace(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    IS_SHIELDED.set(was_shielded);
    outcome.map_err(|payload| {
        let text = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref().copied());
        text.unwrap_or_default().to_owned()
    })
}

/// Keeps those panics off the terminal. This is for a program to ask for, and not for the library.
pub fn hush_shielded_panics() {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(
        move |panic| if IS_SHIELDED.get() { log::info!("{panic}") } else { usual(panic) },
    ));
}
