//! Keys that follow the one that opens a dialog, before its field is there to take them.
//!
//! They are held back and given to the field, so that a quick typist's letters do not run as shortcuts.

use egui::{Context, Event};

/// A field has the focus by the third frame. A dialog without one gets its keys after this many.
const MOST_FRAMES: u8 = 4;

#[derive(Default)]
pub struct TypeAhead {
    events: Vec<Event>,
    frames_left: u8,
}

impl TypeAhead {
    pub fn begin(&mut self) {
        self.frames_left = MOST_FRAMES;
    }

    pub fn is_holding(&self) -> bool {
        self.frames_left > 0
    }

    /// Keeps `event` if it has to wait.
    pub fn hold(&mut self, event: &Event) -> bool {
        let waits =
            self.is_holding() && matches!(event, Event::Key { .. } | Event::Text(_) | Event::Paste(_));
        self.events.extend(waits.then(|| event.clone()));
        waits
    }

    /// Starts a frame. Once the wait is over, what was held comes first in its input.
    pub fn release(&mut self, context: &Context) {
        self.frames_left = if context.text_edit_focused() { 0 } else { self.frames_left.saturating_sub(1) };
        if !self.is_holding() {
            context.input_mut(|input| drop(input.events.splice(..0, self.events.drain(..))));
        }
    }
}
