//! What X11 needs beyond winit and egui: a clipboard that every program can use, pinches, and
//! time to write the board when the display goes.

mod offer;
mod pinch;
mod receive;

pub use offer::Offer;
pub use pinch::listen_for_pinches;
pub use receive::receive;

use crate::document::Group;
use std::error::Error;
use std::ffi::c_int;
use std::sync::OnceLock;
use x11_dl::xlib::{Display, Xlib};
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, CreateWindowAux, EventMask, Window, WindowClass};
use x11rb::rust_connection::RustConnection;

type Outcome<T> = Result<T, Box<dyn Error>>;

x11rb::atom_manager! {
    Atoms: AtomsCookie {
        CLIPBOARD,
        CLIPBOARD_MANAGER,
        SAVE_TARGETS,
        TARGETS,
        INCR,
        UTF8_STRING,
        STRING,
        TEXT,
        PLAIN: b"text/plain",
        PLAIN_UTF8: b"text/plain;charset=utf-8",
    }
}

/// A connection of its own, with a window that is never shown.
struct Client {
    connection: RustConnection,
    window: Window,
    atoms: Atoms,
}

impl Client {
    fn connect() -> Outcome<Self> {
        let (connection, screen) = RustConnection::connect(None)?;
        let window = connection.generate_id()?;
        let root = connection.setup().roots[screen].root;
        let events = CreateWindowAux::new().event_mask(EventMask::PROPERTY_CHANGE);
        connection.create_window(0, window, root, 0, 0, 1, 1, 0, WindowClass::INPUT_ONLY, 0, &events)?;
        let atoms = Atoms::new(&connection)?.reply()?;
        Ok(Self { connection, window, atoms })
    }

    /// Who holds a selection, if anybody does.
    fn owner(&self, selection: u32) -> Outcome<Option<Window>> {
        Ok(Some(self.connection.get_selection_owner(selection)?.reply()?.owner)
            .filter(|&owner| owner != x11rb::NONE))
    }
}

static CLOSER: OnceLock<Group> = OnceLock::new();

/// Left to itself, Xlib ends the process as soon as it loses the display.
pub fn outlast_display(documents: Group) {
    if let (Ok(xlib), Ok(())) = (Xlib::open(), CLOSER.set(documents)) {
        #[expect(unsafe_code, reason = "winit has no way to hear of this")]
        // SAFETY: the function has the signature that Xlib wants, uses nothing of Xlib, and never returns.
        // The library stays loaded, since winit holds it too.
        unsafe {
            (xlib.XSetIOErrorHandler)(Some(lose_display));
        }
    }
}

extern "C" fn lose_display(_: *mut Display) -> c_int {
    let outcome = CLOSER.get().map_or(Ok(()), |documents| documents.close(false));
    super::failure::tell_error(&super::failure::lost("the display has gone", outcome));
    std::process::exit(3)
}
