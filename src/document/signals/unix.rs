//! The signals that end a program on Linux and macOS.
//!
//! A hang-up that the program was started to ignore, as under `nohup`, stays ignored.

use signal_hook::consts::signal::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::iterator::Signals;
use std::ffi::c_int;
use std::io;
use std::mem::MaybeUninit;

pub struct Ending {
    signal: c_int,
    was_ignored: bool,
}

impl Ending {
    /// Whether the program was started to ignore it, as a script's background job is for Ctrl+C.
    pub fn was_ignored(&self) -> bool {
        self.was_ignored
    }

    /// Ends the program at once, as if nobody were listening.
    pub fn end_now(self) {
        drop(signal_hook::low_level::emulate_default_handler(self.signal));
    }
}

pub fn on_ending(handler: impl Fn(Ending) + Send + Sync + 'static) -> io::Result<()> {
    let ignored: Vec<c_int> = [SIGINT, SIGTERM].into_iter().filter(|&signal| is_ignored(signal)).collect();
    let ending = move |signal| Ending { signal, was_ignored: ignored.contains(&signal) };
    let hang_up = (!is_ignored(SIGHUP)).then_some(SIGHUP);
    let mut signals = Signals::new([SIGINT, SIGTERM].into_iter().chain(hang_up))?;
    std::thread::Builder::new().spawn(move || signals.forever().map(ending).for_each(handler)).map(drop)
}

/// `nohup` starts a program with the signal ignored, and to catch it would undo that.
#[expect(unsafe_code, reason = "neither the standard library nor signal-hook can ask this")]
fn is_ignored(signal: c_int) -> bool {
    let mut action = MaybeUninit::<libc::sigaction>::zeroed();
    // SAFETY: with no new action the call only fills in `action`, for which all zeros are valid too.
    unsafe {
        libc::sigaction(signal, std::ptr::null(), action.as_mut_ptr()) == 0
            && action.assume_init().sa_sigaction == libc::SIG_IGN
    }
}
