//! The winit loop: one window, redrawn only when something has changed.

mod clipboard;
mod desktop;
mod dialogs;
mod graphics;
mod screen;
mod shell;
mod size;
mod textures;
#[cfg(all(unix, not(target_os = "macos")))]
mod x11;

use crate::engine::gpu::shielded;
use crate::workbench::{Action, Error, Launch};
use shell::Shell;
use std::io::{self, Write};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop, EventLoopProxy};
use winit::window::WindowId;

const NO_DISPLAY: &str = "cannot open a window. Start Cellarium from a desktop, where DISPLAY or WAYLAND_DISPLAY is set \
    (on Debian and Ubuntu, scripts/run installs the libraries that it needs), or use `cellarium run`, which needs no window";

/// What other threads send to the loop.
#[derive(Debug)]
enum Message {
    /// The workbench has news.
    Wake,
    /// A dialog has closed, perhaps with something to do.
    DialogClosed(Option<Action>),
    /// Two fingers have spread by this factor.
    #[cfg(all(unix, not(target_os = "macos")))]
    Pinch(f32),
}

struct Application {
    proxy: EventLoopProxy<Message>,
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

/// The error for a window that has gone, with how the last `autosave` went.
fn lost(why: &str, autosave: Result<(), Error>) -> Error {
    let fate = autosave
        .map_or_else(|error| error.to_string(), |()| "any unsaved board is kept for the next start".into());
    Error::Machine(format!("the window was lost ({why}); {fate}"))
}

/// For an error that cannot be returned. If this fails, there is nobody left to tell.
fn tell_error(error: &Error) {
    drop(writeln!(io::stderr(), "error: {error}"));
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
fn connect() -> Result<EventLoop<Message>, Error> {
    shielded(desktop::event_loop)
        .inspect_err(|why| log::error!("{why}"))
        .ok()
        .and_then(|built| built.inspect_err(|error| log::info!("{error}")).ok())
        .ok_or_else(|| Error::Machine(NO_DISPLAY.into()))
}

impl ApplicationHandler<Message> for Application {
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

    fn user_event(&mut self, _: &ActiveEventLoop, message: Message) {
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
