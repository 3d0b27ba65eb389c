//! Fetches the text that another program holds on the X11 clipboard.
//!
//! egui's own clipboard gives up if a piece of a long text takes over 10 ms to come.

use super::{Client, Outcome};
use std::time::{Duration, Instant};
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{Atom, AtomEnum, ConnectionExt, GetPropertyReply, Property};
use x11rb::{CURRENT_TIME, NONE};

/// How long the other program gets for its answer, and for each piece.
const PATIENCE: Duration = Duration::from_secs(5);
const MOST_BYTES: usize = 1 << 30;

/// The clipboard's text, which is empty if it holds none.
pub fn receive() -> Outcome<String> {
    let client = Client::connect()?;
    Ok(match client.fetch(client.atoms.UTF8_STRING)? {
        Some(bytes) => String::from_utf8_lossy(&bytes).into_owned(),
        None => encoding_rs::mem::decode_latin1(&client.fetch(client.atoms.STRING)?.unwrap_or_default())
            .into_owned(),
    })
}

impl Client {
    /// `None` if the clipboard is not to be had in this form.
    fn fetch(&self, target: Atom) -> Outcome<Option<Vec<u8>>> {
        let place = self.atoms.CLIPBOARD;
        self.connection.convert_selection(self.window, self.atoms.CLIPBOARD, target, place, CURRENT_TIME)?;
        let answer = self
            .wait_for(|event| if let Event::SelectionNotify(answer) = event { Some(answer) } else { None })?;
        if answer.property == NONE {
            return Ok(None);
        }
        let first = self.take(place)?;
        if first.type_ != self.atoms.INCR {
            return Ok(Some(first.value));
        }
        let mut bytes = Vec::new();
        while bytes.len() <= MOST_BYTES {
            let is_piece =
                |event| matches!(event, Event::PropertyNotify(change) if change.state == Property::NEW_VALUE);
            self.wait_for(|event| is_piece(event).then_some(()))?;
            match self.take(place)?.value {
                piece if piece.is_empty() => return Ok(Some(bytes)),
                piece => bytes.extend(piece),
            }
        }
        Err("its text is past the limit of 1 GiB".into())
    }

    /// Reads a property and deletes it, which asks for the next piece.
    fn take(&self, place: Atom) -> Outcome<GetPropertyReply> {
        Ok(self.connection.get_property(true, self.window, place, AtomEnum::ANY, 0, u32::MAX / 4)?.reply()?)
    }

    fn wait_for<T>(&self, wanted: impl Fn(Event) -> Option<T>) -> Outcome<T> {
        self.connection.flush()?;
        let start = Instant::now();
        while start.elapsed() < PATIENCE {
            match self.connection.poll_for_event()?.map(&wanted) {
                Some(Some(found)) => return Ok(found),
                Some(None) => {}
                None => std::thread::sleep(Duration::from_millis(1)),
            }
        }
        Err("the program that holds it does not answer".into())
    }
}
