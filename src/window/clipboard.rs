//! The system's clipboard. It is egui's, except on X11, where that fails Golly and long texts.
//!
//! Both have the same few methods, so the rest of the window does not know which it has.

#[cfg(all(unix, not(target_os = "macos")))]
pub use with_x11::Clipboard;

#[cfg(not(all(unix, not(target_os = "macos"))))]
pub use plain::Clipboard;

#[cfg(not(all(unix, not(target_os = "macos"))))]
mod plain {
    pub struct Clipboard;

    impl Clipboard {
        pub fn new(_: &winit::event_loop::ActiveEventLoop, _: &mut egui_winit::State) -> Self {
            Self
        }

        pub fn text(&self, input: &mut egui_winit::State) -> Result<String, String> {
            Ok(input.clipboard_text().unwrap_or_default())
        }

        pub fn translate_keys(&self, _: &mut egui_winit::State) -> Result<(), String> {
            Ok(())
        }

        pub fn take_copies(&self, _: &mut egui::PlatformOutput) -> Result<(), String> {
            Ok(())
        }
    }
}

#[cfg(all(unix, not(target_os = "macos")))]
mod with_x11 {
    use crate::window::x11::{Offer, receive};
    use egui::{Event, Key, OutputCommand, PlatformOutput};
    use winit::event_loop::ActiveEventLoop;
    use winit::platform::x11::ActiveEventLoopExtX11;

    /// Holds nothing under Wayland.
    pub struct Clipboard(Option<Offer>);

    impl Clipboard {
        pub fn new(event_loop: &ActiveEventLoop, input: &mut egui_winit::State) -> Self {
            let offer = event_loop.is_x11().then(Offer::new).and_then(Result::ok);
            input.set_clipboard_shortcuts(offer.is_none());
            Self(offer)
        }

        pub fn text(&self, input: &mut egui_winit::State) -> Result<String, String> {
            let Some(offer) = &self.0 else { return Ok(input.clipboard_text().unwrap_or_default()) };
            offer
                .text()
                .map_or_else(receive, Ok)
                .map_err(|error| format!("cannot read the clipboard: {error}"))
        }

        /// Turns a key that has just been pressed into the cut, the copy or the paste that it stands for.
        pub fn translate_keys(&self, input: &mut egui_winit::State) -> Result<(), String> {
            let (Some(_), Some(&Event::Key { key, pressed: true, modifiers, .. })) =
                (&self.0, input.egui_input().events.last())
            else {
                return Ok(());
            };
            let meaning = match (key, modifiers.command_only()) {
                (Key::Cut, _) | (Key::X, true) => Ok(Event::Cut),
                (Key::Copy, _) | (Key::C, true) => Ok(Event::Copy),
                (Key::Paste, _) | (Key::V, true) => {
                    self.text(input).map(|text| Event::Paste(text.replace("\r\n", "\n")))
                }
                _ => return Ok(()),
            };
            let events = &mut input.egui_input_mut().events;
            events.pop();
            meaning.map(|event| events.push(event))
        }

        /// Takes what a frame has copied out of its output, and puts it on the clipboard.
        pub fn take_copies(&self, output: &mut PlatformOutput) -> Result<(), String> {
            let Some(offer) = &self.0 else { return Ok(()) };
            match output
                .commands
                .extract_if(.., |command| matches!(command, OutputCommand::CopyText(_)))
                .last()
            {
                Some(OutputCommand::CopyText(text)) => {
                    offer.set(&text).map_err(|error| format!("cannot copy: {error}"))
                }
                _ => Ok(()),
            }
        }
    }
}
