//! The winit loop: one window, redrawn only when something has changed.
//!
//! `shell` has the open window, and `graphics` its device. However the loop ends, the documents are closed
//! first, so that any unsaved board is kept.

mod clipboard;
mod desktop;
mod dialogs;
mod event;
mod failure;
mod graphics;
mod screen;
mod shell;
mod size;
mod textures;
#[cfg(all(unix, not(target_os = "macos")))]
mod x11;

use crate::cli::Launch;
use crate::document::Error;
use crate::engine::gpu::shielded;
use event::LoopEvent;
use failure::{lost, tell_error};
use shell::Shell;

use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop, EventLoopProxy};
use winit::window::WindowId;

const NO_DISPLAY: &str = "cannot open a window. Start Cellarium from a desktop, where DISPLAY or WAYLAND_DISPLAY is set \
    (on Debian and Ubuntu, scripts/run installs the libraries that it needs), or use `cellarium run`, which needs no window";

struct Application {
    proxy: EventLoopProxy<LoopEvent>,
    launch: Option<Launch>,
    shell: Option<Shell>,
    ending: Result<(), Error>,
}

/// Opens the window, unless its board could not be read, and returns when it has closed.
pub fn open(launch: Result<Launch, Error>) -> Result<(), Error> {
    launch.and_then(run).inspect_err(desktop::tell_without_console)
}

fn run(launch: Launch) -> Result<(), Error> {
    let event_loop = connect()?;
    let mut application =
        Application { proxy: event_loop.create_proxy(), launch: Some(launch), shell: None, ending: Ok(()) };
    // winit panics in places if the display goes.
    let outcome = shielded(|| event_loop.run_app(&mut application).map_err(|error| error.to_string()));
    application.close();
    match outcome.flatten() {
        Ok(()) => application.ending,
        Err(why) => Err(lost(&why, application.ending)),
    }
}

impl Application {
    /// Writes any last autosave, and lets the window go.
    fn close(&mut self) {
        if let Some(mut shell) = self.shell.take() {
            let closed = shell.close();
            self.ending = std::mem::replace(&mut self.ending, Ok(())).and(closed);
            drop(shielded(|| drop(shell)));
        }
    }
}

/// winit panics if a system library for the keyboard is missing, which is no bug of ours.
fn connect() -> Result<EventLoop<LoopEvent>, Error> {
    shielded(desktop::event_loop)
        .inspect_err(|why| log::error!("{why}"))
        .ok()
        .and_then(|built| built.inspect_err(|error| log::info!("{error}")).ok())
        .ok_or_else(|| Error::System(NO_DISPLAY.into()))
}

impl ApplicationHandler<LoopEvent> for Application {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        match self.launch.take().map(|launch| Shell::start(event_loop, launch, self.proxy.clone())) {
            Some(Ok(shell)) => self.shell = Some(shell),
            Some(Err(error)) => {
                self.ending = Err(error);
                event_loop.exit();
            }
            None => {}
        }
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if let Some(shell) = &mut self.shell {
            shell.handle(event);
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, message: LoopEvent) {
        if let Some(shell) = &mut self.shell {
            shell.receive(message);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let Some(shell) = &mut self.shell else { return };
        event_loop.set_control_flow(shell.schedule());
        if let Some(ending) = shell.take_ending() {
            drop(shielded(|| shell.keep_settings()));
            self.ending = ending;
            self.close();
            event_loop.exit();
        }
    }

    /// At a logout macOS ends the process right after this, so that no error can be returned.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        let was_open = self.shell.is_some();
        self.close();
        if cfg!(target_os = "macos")
            && was_open
            && let Err(error) = &self.ending
        {
            tell_error(error);
        }
    }
}
