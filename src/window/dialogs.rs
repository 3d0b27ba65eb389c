//! The system's file dialogs. Life keeps running while one is open.

use super::Message;
use crate::workbench::{Action, FilePurpose, Format, State};
use rfd::{AsyncFileDialog, FileHandle};
use std::path::Path;
use std::pin::Pin;
use std::time::{Duration, Instant};
use winit::event_loop::EventLoopProxy;
use winit::window::Window;

/// A dialog that could not be shown looks like one that was cancelled, except that it is over
/// sooner than anybody could have seen it.
const TOO_QUICK: Duration = Duration::from_millis(400);

/// A file is told by its content, so these only keep other files out of the list.
const USUAL_ENDINGS: [&str; 11] =
    ["rle", "RLE", "mc", "cells", "lif", "LIF", "life", "json", "gz", "png", "txt"];

pub fn choose_file(purpose: FilePurpose, state: &State, window: &Window, proxy: EventLoopProxy<Message>) {
    let start = Instant::now();
    let dialog = AsyncFileDialog::new().set_parent(window);
    // macOS wants the dialog made on this thread, but any thread may wait for it.
    let choice: Pin<Box<dyn Future<Output = Option<FileHandle>> + Send>> = match purpose {
        FilePurpose::Open => {
            let dialog = dialog.add_filter("Patterns", &USUAL_ENDINGS).add_filter("All files", &["*"]);
            Box::pin(dialog.set_title("Open a pattern").pick_file())
        }
        FilePurpose::Save => {
            let name = Path::new(state.document.as_ref().map_or("board", |document| &document.name))
                .with_extension("rle");
            let dialog = Format::ALL
                .into_iter()
                .fold(dialog, |dialog, format| dialog.add_filter(format.name(), &[format.ending()]));
            Box::pin(dialog.set_title("Save the board").set_file_name(name.to_string_lossy()).save_file())
        }
    };
    std::thread::spawn(move || {
        let action = match pollster::block_on(choice) {
            Some(file) => Some(Action::UseFile(purpose, file.path().to_owned())),
            None => (start.elapsed() < TOO_QUICK).then_some(Action::Prompt(Some(purpose))),
        };
        drop(proxy.send_event(Message::DialogClosed(action)));
    });
}
