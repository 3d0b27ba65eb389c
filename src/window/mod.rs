//! The winit loop: one window, redrawn only when something has changed.

mod desktop;
mod dialogs;
mod graphics;
mod screen;
mod shell;
mod textures;

use crate::engine::gpu::shielded;
use crate::workbench::{Action, Error, Launch};
use shell::Shell;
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
    /// The system wants the program to end.
    #[cfg_attr(not(unix), expect(dead_code, reason = "only Unix has signals"))]
    Terminate,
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
    desktop::forward_signals(event_loop.create_proxy());
    let mut application =
        Application { proxy: event_loop.create_proxy(), launch: Some(launch), shell: None, ending: Ok(()) };
    event_loop
        .run_app(&mut application)
        .map_err(|error| Error::Machine(format!("the window was lost: {error}")))?;
    application.ending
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
            shell.keep_settings();
            (self.ending, self.shell) = (ending, None);
            event_loop.exit();
        }
    }

    /// macOS may end the process right after this, and dropping the shell writes the last autosave.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.shell = None;
    }
}
