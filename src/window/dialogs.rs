//! The system's file dialogs. Life keeps running while one is open.
//!
//! The path comes back as an action. Where no dialog can be shown, a plain prompt takes its place.

use super::event::LoopEvent;
use crate::app::{App, FileAction, FilePurpose};
use rfd::{AsyncFileDialog, FileHandle};
use std::path::Path;
use std::pin::Pin;
use std::time::{Duration, Instant};
use winit::event_loop::EventLoopProxy;
use winit::window::Window;

/// A dialog that could not be shown looks like one that was cancelled, except that it is over
/// sooner than anybody could have seen it.
const TOO_QUICK: Duration = Duration::from_millis(400);

pub fn choose_file(purpose: FilePurpose, app: &App, window: &Window, proxy: EventLoopProxy<LoopEvent>) {
    let start = Instant::now();
    let dialog = AsyncFileDialog::new().set_parent(window).set_title(purpose.title());
    let dialog = filters(purpose, cfg!(target_os = "macos"))
        .into_iter()
        .fold(dialog, |dialog, (name, endings)| dialog.add_filter(name, &endings));
    // macOS wants the dialog made on this thread, but any thread may wait for it.
    let choice: Pin<Box<dyn Future<Output = Option<FileHandle>> + Send>> = match purpose {
        FilePurpose::Open => Box::pin(dialog.pick_file()),
        FilePurpose::Browse => Box::pin(dialog.pick_folder()),
        _ => {
            let name = match purpose {
                FilePurpose::Figure | FilePurpose::Svg => "picture",
                FilePurpose::Table => "figures",
                FilePurpose::Answer => "answer",
                FilePurpose::SaveSelection => "selection",
                _ => app.view().map_or("board", |document| &document.name),
            };
            let own = app.view().and_then(|document| document.file.as_deref());
            let dialog = own.and_then(Path::parent).into_iter().fold(dialog, AsyncFileDialog::set_directory);
            // An apgcode's name may have its rule after a slash.
            let name = Path::new(&name.replace('/', "-")).with_extension(purpose.endings()[0]);
            Box::pin(dialog.set_file_name(name.to_string_lossy()).save_file())
        }
    };
    std::thread::spawn(move || {
        let action = match pollster::block_on(choice) {
            Some(file) => Some(FileAction::UseFile(purpose, file.path().to_owned())),
            None => (start.elapsed() < TOO_QUICK).then_some(FileAction::Prompt(Some(purpose))),
        };
        drop(proxy.send_event(LoopEvent::DialogClosed(action.map(Box::new))));
    });
}

/// The kinds of file that a dialog offers, each with its endings.
///
/// macOS has no menu of them. It allows only the endings of all kinds together, and takes `*` for one. So
/// it would lock out a pattern with any other ending, and add `.rle` to `a.mc.gz`.
fn filters(purpose: FilePurpose, is_mac: bool) -> Vec<(String, Vec<&'static str>)> {
    match purpose {
        _ if is_mac => Vec::new(),
        FilePurpose::Browse => Vec::new(),
        FilePurpose::Open => vec![("Patterns".into(), purpose.endings()), ("All files".into(), vec!["*"])],
        _ => purpose.endings().into_iter().map(|ending| (format!(".{ending}"), vec![ending])).collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_file_can_be_chosen_on_every_system() {
        assert_eq!(filters(FilePurpose::Open, false).pop().unwrap().1, ["*"]);
        assert_eq!(filters(FilePurpose::Save, false)[0].1, ["rle"]);
        assert!(filters(FilePurpose::Open, true).is_empty() && filters(FilePurpose::Save, true).is_empty());
    }
}
