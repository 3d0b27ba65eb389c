//! The system's file dialogs. Life keeps running while one is open.

use super::Message;
use crate::workbench::{Action, FilePurpose, State};
use rfd::{AsyncFileDialog, FileHandle};
use std::path::Path;
use std::pin::Pin;
use std::time::{Duration, Instant};
use winit::event_loop::EventLoopProxy;
use winit::window::Window;

/// A dialog that could not be shown looks like one that was cancelled, except that it is over
/// sooner than anybody could have seen it.
const TOO_QUICK: Duration = Duration::from_millis(400);

pub fn choose_file(purpose: FilePurpose, state: &State, window: &Window, proxy: EventLoopProxy<Message>) {
    let start = Instant::now();
    let dialog = AsyncFileDialog::new().set_parent(window).set_title(purpose.title());
    // macOS wants the dialog made on this thread, but any thread may wait for it.
    let choice: Pin<Box<dyn Future<Output = Option<FileHandle>> + Send>> = match purpose {
        FilePurpose::Open => Box::pin(
            dialog.add_filter("Patterns", &purpose.endings()).add_filter("All files", &["*"]).pick_file(),
        ),
        _ => {
            let endings = purpose.endings();
            let name = match purpose {
                FilePurpose::Figure => "picture",
                FilePurpose::Answer => "answer",
                FilePurpose::SaveSelection => "selection",
                _ => state.document.as_ref().map_or("board", |document| &document.name),
            };
            let own = state.document.as_ref().and_then(|document| document.file.as_deref());
            let dialog = own.and_then(Path::parent).into_iter().fold(dialog, AsyncFileDialog::set_directory);
            let dialog = endings
                .iter()
                .fold(dialog, |dialog, ending| dialog.add_filter(format!(".{ending}"), &[ending]));
            // An apgcode's name may have its rule after a slash.
            let name = Path::new(&name.replace('/', "-")).with_extension(endings[0]);
            Box::pin(dialog.set_file_name(name.to_string_lossy()).save_file())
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
