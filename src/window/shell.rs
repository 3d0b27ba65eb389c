//! The open window: events in, a frame out.

use super::screen::Screen;
use super::{Message, dialogs};
use crate::engine::Hardware;
use crate::ui::{Panels, install_style};
use crate::workbench::{Action, EditAction, Error, FilePurpose, Launch, Settings, Setup, Wish, Workbench};
use egui::ViewportId;
use std::sync::Arc;
use std::time::{Duration, Instant};
use winit::dpi::LogicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoopProxy};
use winit::window::{Fullscreen, Window};

const FIRST_SIZE: LogicalSize<f64> = LogicalSize::new(1280.0, 800.0);
const SMALLEST_SIZE: LogicalSize<f64> = LogicalSize::new(760.0, 420.0);

/// How long to wait before trying again when the surface had no frame to give.
const RETRY: Duration = Duration::from_millis(100);

pub struct Shell {
    // Dropped first, since its threads use the device.
    workbench: Workbench,
    screen: Screen,
    panels: Panels,
    input: egui_winit::State,
    window: Arc<Window>,
    proxy: EventLoopProxy<Message>,
    title: String,
    next_frame: Option<Instant>,
    hidden: bool,
    dialog_open: bool,
    /// The settings as they are on disk, apart from the window's size.
    kept: Settings,
    /// What the user is to be told once there is a board.
    trouble: Option<Error>,
}

impl Shell {
    pub fn start(
        event_loop: &ActiveEventLoop,
        launch: Launch,
        proxy: EventLoopProxy<Message>,
    ) -> Result<Self, Error> {
        let loaded = Settings::usual_file().map_or(Ok(Settings::default()), |file| Settings::load(&file));
        let (kept, trouble) =
            loaded.map_or_else(|error| (Settings::default(), Some(error)), |settings| (settings, None));
        let first =
            kept.window.map_or(FIRST_SIZE, |[width, height]| LogicalSize::new(width.into(), height.into()));
        let monitor = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
        let room = monitor.map_or(FIRST_SIZE, |monitor| monitor.size().to_logical(monitor.scale_factor()));
        let side = |first: f64, room: f64, smallest: f64| first.min(0.92 * room).max(smallest);
        let size = LogicalSize::new(
            side(first.width, room.width, SMALLEST_SIZE.width),
            side(first.height, room.height, SMALLEST_SIZE.height),
        );
        let attributes = Window::default_attributes()
            .with_title("Cellarium")
            .with_inner_size(size)
            .with_min_inner_size(SMALLEST_SIZE);
        let window = Arc::new(
            event_loop
                .create_window(attributes)
                .map_err(|error| Error::Machine(format!("cannot open a window: {error}")))?,
        );
        let screen = Screen::new(&window, event_loop.owned_display_handle(), launch.adapter.as_deref())?;

        let context = egui::Context::default();
        install_style(&context);
        let scale = Some(window.scale_factor() as f32);
        let input = egui_winit::State::new(
            context,
            ViewportId::ROOT,
            &window,
            scale,
            None,
            Some(screen.longest_side() as usize),
        );

        let setup = Setup::new(Hardware::with_gpu(screen.gpu().for_engines(), launch.limit), launch.engine);
        let waker = proxy.clone();
        let workbench = Workbench::new(
            setup,
            launch.recipe,
            kept.clone(),
            Arc::new(move || drop(waker.send_event(Message::Wake))),
        );
        let mut shell = Self {
            workbench,
            screen,
            panels: Panels::default(),
            input,
            window,
            proxy,
            title: String::new(),
            next_frame: None,
            hidden: false,
            dialog_open: false,
            kept,
            trouble,
        };
        // The camera has to know the canvas before the first board is fitted to it.
        shell.draw();
        Ok(shell)
    }

    pub fn handle(&mut self, event: WindowEvent) {
        let repaint = self.input.on_window_event(&self.window, &event).repaint;
        match event {
            WindowEvent::RedrawRequested => return self.draw(),
            WindowEvent::CloseRequested => self.workbench.apply(Action::Quit),
            WindowEvent::DroppedFile(path) => self.workbench.apply(Action::UseFile(FilePurpose::Open, path)),
            WindowEvent::Occluded(hidden) => self.hidden = hidden,
            WindowEvent::Focused(true) => self.hidden = false,
            _ => {}
        }
        if repaint {
            self.next_frame = Some(Instant::now());
        }
    }

    pub fn receive(&mut self, message: Message) {
        if let Message::DialogClosed(action) = message {
            self.dialog_open = false;
            action.into_iter().for_each(|action| self.workbench.apply(action));
        }
        self.workbench.poll();
        self.next_frame = Some(Instant::now());
    }

    /// Asks for a frame if one is due, and says how long the loop may sleep.
    pub fn schedule(&mut self) -> ControlFlow {
        match self.next_frame.filter(|_| !self.hidden) {
            Some(due) if due > Instant::now() => return ControlFlow::WaitUntil(due),
            Some(_) => {
                self.next_frame = None;
                self.window.request_redraw();
            }
            None => {}
        }
        ControlFlow::Wait
    }

    pub fn take_ending(&mut self) -> Option<Result<(), Error>> {
        self.screen.gpu().check().err().map(|lost| Err(lost.into())).or_else(|| self.workbench.take_ending())
    }

    fn grant(&mut self, wish: Wish) {
        let mut clipboard = || self.input.clipboard_text().unwrap_or_default();
        match wish {
            Wish::ChooseFile(_) if self.dialog_open => {}
            Wish::ChooseFile(purpose) => {
                self.dialog_open = true;
                dialogs::choose_file(purpose, self.workbench.state(), &self.window, self.proxy.clone());
            }
            Wish::OpenClipboard => self.workbench.apply(Action::OpenText(clipboard())),
            Wish::PasteClipboard => self.workbench.apply(Action::Edit(EditAction::PasteText(clipboard()))),
            Wish::ToggleFullScreen => self
                .window
                .set_fullscreen(self.window.fullscreen().is_none().then_some(Fullscreen::Borderless(None))),
        }
    }

    pub fn keep_settings(&mut self) {
        self.kept = self.workbench.state().settings.clone();
        let size = self.window.inner_size().to_logical::<u32>(self.window.scale_factor());
        let window = if self.window.fullscreen().is_some() {
            self.kept.window
        } else {
            Some([size.width, size.height])
        };
        self.trouble = Settings::usual_file()
            .and_then(|file| Settings { window, ..self.kept.clone() }.save(&file).err());
    }

    fn draw(&mut self) {
        let size = self.window.inner_size();
        if size.width == 0 || size.height == 0 {
            return;
        }
        self.workbench.poll();
        let context = self.input.egui_ctx().clone();
        let mut outdated = false;
        let mut output = context.run_ui(self.input.take_egui_input(&self.window), |ui| {
            let actions = self.panels.show(ui, self.workbench.state());
            // The panels were laid out before their actions took effect. Laying them out again is
            // much quicker than waiting for another frame behind a busy adapter.
            outdated = !actions.is_empty();
            if actions.iter().any(|action| !action.is_continuous()) {
                ui.ctx().request_discard("an action changed the state");
            }
            actions.into_iter().for_each(|action| self.workbench.apply(action));
        });
        self.input.handle_platform_output(&self.window, std::mem::take(&mut output.platform_output));
        let viewport = output.viewport_output.get(&ViewportId::ROOT).filter(|_| !outdated);
        let mut delay = viewport.map_or(Duration::ZERO, |viewport| viewport.repaint_delay);

        for wish in self.workbench.take_wishes() {
            self.grant(wish);
            delay = Duration::ZERO;
        }
        if self.workbench.state().settings != self.kept {
            self.keep_settings();
        }
        if let Some(error) = self.trouble.take_if(|_| self.workbench.state().document.is_some()) {
            self.workbench.apply(Action::Complain(error.to_string()));
            delay = Duration::ZERO;
        }
        let title = self.workbench.state().title();
        if title != self.title {
            self.window.set_title(&title);
            self.title = title;
        }
        if !self.screen.present(&context, output, &mut self.workbench) {
            delay = RETRY;
        }
        self.next_frame = Instant::now().checked_add(delay);
    }
}
