//! What differs from one system's desktop to the next.
//!
//! That is how the loop and the window are made, how a logout is heard of, and where an error goes without
//! a console.

use super::event::LoopEvent;
use crate::document::{Group, on_ending};
use crate::render::Theme;
use winit::error::EventLoopError;
use winit::event_loop::{ActiveEventLoop, EventLoop, EventLoopProxy};
use winit::window::{Icon, Window, WindowAttributes};

const ICON_SIDE: u32 = 64;
const GLIDER: [(u32, u32); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

pub fn event_loop() -> Result<EventLoop<LoopEvent>, EventLoopError> {
    let mut builder = EventLoop::with_user_event();
    // That menu's Quit would take Cmd+Q, and end the program without a question.
    #[cfg(target_os = "macos")]
    winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(&mut builder, false);
    builder.build()
}

pub fn attributes() -> WindowAttributes {
    let attributes = Window::default_attributes().with_title("Cellarium").with_window_icon(icon());
    // By this name X11 and Wayland find the desktop entry.
    #[cfg(all(unix, not(target_os = "macos")))]
    let attributes =
        winit::platform::wayland::WindowAttributesExtWayland::with_name(attributes, "cellarium", "cellarium");
    attributes
}

#[cfg(all(unix, not(target_os = "macos")))]
pub fn is_wayland(event_loop: &ActiveEventLoop) -> bool {
    winit::platform::wayland::ActiveEventLoopExtWayland::is_wayland(event_loop)
}

#[cfg(not(all(unix, not(target_os = "macos"))))]
pub fn is_wayland(_: &ActiveEventLoop) -> bool {
    false
}

/// Only X11 needs this. Elsewhere winit reports a pinch, or nothing can.
#[cfg(all(unix, not(target_os = "macos")))]
pub fn listen_for_pinches(window: &Window, proxy: EventLoopProxy<LoopEvent>) {
    use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
    let tell = move |factor| drop(proxy.send_event(LoopEvent::Pinch(factor)));
    if let Ok(RawWindowHandle::Xlib(handle)) = window.window_handle().map(|handle| handle.as_raw())
        && let Err(error) = super::x11::listen_for_pinches(handle.window as u32, tell)
    {
        log::info!("pinches will not zoom: {error}");
    }
}

#[cfg(not(all(unix, not(target_os = "macos"))))]
pub fn listen_for_pinches(_: &Window, _: EventLoopProxy<LoopEvent>) {}

/// `assets/cellarium.svg` with square corners.
fn icon() -> Option<Icon> {
    let cell_at =
        |pixel: u32| pixel.checked_sub(9).filter(|inside| inside % 16 < 14).map(|inside| inside / 16);
    let colour = |index: u32| {
        let is_live = cell_at(index % ICON_SIDE)
            .zip(cell_at(index / ICON_SIDE))
            .is_some_and(|cell| GLIDER.contains(&cell));
        let [red, green, blue] = if is_live { Theme::NIGHT.live } else { Theme::NIGHT.dead };
        [red, green, blue, u8::MAX]
    };
    Icon::from_rgba((0..ICON_SIDE * ICON_SIDE).flat_map(colour).collect(), ICON_SIDE, ICON_SIDE).ok()
}

/// Has a logout, a closed terminal or Ctrl+C in it end the window with an autosave.
pub fn close_with_the_system(documents: Group) {
    #[cfg(all(unix, not(target_os = "macos")))]
    super::x11::outlast_display(documents.clone());
    if let Err(error) = on_ending(move |_| documents.ask_and_insist()) {
        log::warn!("there will be no last autosave at a logout: {error}");
    }
}

/// Shows an error in a build that has no console to print it on.
pub fn tell_without_console(error: &impl ToString) {
    if cfg!(all(windows, feature = "no-console")) {
        let dialog = rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error).set_title("Cellarium");
        dialog.set_description(error.to_string()).show();
    }
}
