//! Holds a text on the X11 clipboard, and hands it to whoever asks.
//!
//! egui's own clipboard offers only UTF8_STRING, where Golly asks for STRING, and sends all of a text
//! in one request, which the server limits to 16 MiB. This offers both, and sends a long text in pieces
//! (the ICCCM's INCR).

use super::{Client, Outcome};
use parking_lot::{Condvar, Mutex};
use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    Atom, AtomEnum, ChangeWindowAttributesAux, ConnectionExt, EventMask, PropMode, Property,
    SELECTION_NOTIFY_EVENT, SelectionNotifyEvent, SelectionRequestEvent, Window,
};
use x11rb::wrapper::ConnectionExt as _;
use x11rb::{CURRENT_TIME, NONE};

/// Within the longest request that every server takes.
const PIECE_BYTES: usize = 250_000;
/// A program that gives up half way says nothing, so older transfers are dropped.
const MOST_TRANSFERS: usize = 8;
/// How long a clipboard manager gets to take the text over when the program ends.
const HANDOVER: Duration = Duration::from_secs(1);

pub struct Offer(Arc<Shared>);

struct Shared {
    client: Client,
    text: Mutex<Arc<str>>,
    handed_over: Condvar,
}

/// A text that is on its way in pieces.
struct Transfer {
    to: (Window, Atom),
    kind: Atom,
    bytes: Arc<[u8]>,
    sent: usize,
}

impl Offer {
    pub fn new() -> Outcome<Self> {
        let shared = Arc::new(Shared {
            client: Client::connect()?,
            text: Mutex::default(),
            handed_over: Condvar::new(),
        });
        let server = Arc::clone(&shared);
        std::thread::Builder::new().spawn(move || server.serve())?;
        Ok(Self(shared))
    }

    pub fn set(&self, text: &str) -> Outcome<()> {
        let Client { connection, window, atoms } = &self.0.client;
        *self.0.text.lock() = text.into();
        Ok(connection.set_selection_owner(*window, atoms.CLIPBOARD, CURRENT_TIME)?.check()?)
    }

    /// The text, if the clipboard still holds it.
    pub fn text(&self) -> Option<String> {
        let client = &self.0.client;
        (client.owner(client.atoms.CLIPBOARD).ok()? == Some(client.window))
            .then(|| self.0.text.lock().to_string())
    }

    /// The text would go with the program, unless the desktop has a manager to keep it.
    fn hand_over(&self) -> Outcome<()> {
        let client @ Client { connection, window, atoms } = &self.0.client;
        if client.owner(atoms.CLIPBOARD)? == Some(*window) && client.owner(atoms.CLIPBOARD_MANAGER)?.is_some()
        {
            let mut text = self.0.text.lock();
            connection.convert_selection(
                *window,
                atoms.CLIPBOARD_MANAGER,
                atoms.SAVE_TARGETS,
                NONE,
                CURRENT_TIME,
            )?;
            connection.flush()?;
            self.0.handed_over.wait_for(&mut text, HANDOVER);
        }
        Ok(())
    }
}

impl Drop for Offer {
    fn drop(&mut self) {
        drop(self.hand_over());
    }
}

impl Shared {
    /// Until the display goes.
    fn serve(&self) {
        let mut transfers = VecDeque::new();
        while let Ok(event) = self.client.connection.wait_for_event() {
            let outcome = match event {
                Event::SelectionRequest(request) => self.answer(&request, &mut transfers),
                Event::PropertyNotify(change) if change.state == Property::DELETE => {
                    self.send_piece((change.window, change.atom), &mut transfers)
                }
                Event::SelectionNotify(_) => {
                    let _text = self.text.lock();
                    self.handed_over.notify_all();
                    Ok(())
                }
                _ => Ok(()),
            };
            if let Err(error) = outcome.and_then(|()| Ok(self.client.connection.flush()?)) {
                log::warn!("the clipboard could not be handed on: {error}");
            }
        }
    }

    fn answer(&self, request: &SelectionRequestEvent, transfers: &mut VecDeque<Transfer>) -> Outcome<()> {
        let Client { connection, atoms, .. } = &self.client;
        let &SelectionRequestEvent { time, requestor, selection, target, .. } = request;
        let mut property = if request.property == NONE { target } else { request.property };
        let targets =
            [atoms.UTF8_STRING, atoms.PLAIN_UTF8, atoms.STRING, atoms.TEXT, atoms.PLAIN, atoms.TARGETS];
        if target == atoms.TARGETS {
            connection.change_property32(PropMode::REPLACE, requestor, property, AtomEnum::ATOM, &targets)?;
        } else if targets.contains(&target) {
            let text = Arc::clone(&self.text.lock());
            let kind = if target == atoms.TEXT { atoms.STRING } else { target };
            let bytes: Arc<[u8]> = match targets[..2].contains(&target) || text.is_ascii() {
                true => text.into(),
                false => text.chars().map(|found| u8::try_from(found).unwrap_or(b'?')).collect(),
            };
            transfers.retain(|transfer| transfer.to != (requestor, property));
            if bytes.len() <= PIECE_BYTES {
                connection.change_property8(PropMode::REPLACE, requestor, property, kind, &bytes)?;
            } else {
                let events = ChangeWindowAttributesAux::new().event_mask(EventMask::PROPERTY_CHANGE);
                connection.change_window_attributes(requestor, &events)?;
                let length = u32::try_from(bytes.len()).unwrap_or(u32::MAX);
                connection.change_property32(
                    PropMode::REPLACE,
                    requestor,
                    property,
                    atoms.INCR,
                    &[length],
                )?;
                transfers.push_front(Transfer { to: (requestor, property), kind, bytes, sent: 0 });
                transfers.truncate(MOST_TRANSFERS);
            }
        } else {
            property = NONE;
        }
        let notice = SelectionNotifyEvent {
            response_type: SELECTION_NOTIFY_EVENT,
            sequence: 0,
            time,
            requestor,
            selection,
            target,
            property,
        };
        connection.send_event(false, requestor, EventMask::NO_EVENT, notice)?;
        Ok(())
    }

    /// The receiver asks for each piece by deleting the last. An empty one ends the text.
    fn send_piece(&self, to: (Window, Atom), transfers: &mut VecDeque<Transfer>) -> Outcome<()> {
        let Some(transfer) = transfers.iter_mut().find(|transfer| transfer.to == to) else { return Ok(()) };
        let piece = transfer.bytes[transfer.sent..].chunks(PIECE_BYTES).next().unwrap_or_default();
        self.client.connection.change_property8(PropMode::REPLACE, to.0, to.1, transfer.kind, piece)?;
        transfer.sent += piece.len();
        if piece.is_empty() {
            transfers.retain(|transfer| transfer.to != to);
        }
        Ok(())
    }
}
