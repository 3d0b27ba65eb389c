//! The open window: events in, a frame out.

use super::clipboard::Clipboard;
use super::graphics::Graphics;
use super::{Message, desktop, dialogs, size};
use crate::ui::{Panels, install_style};
use crate::workbench::{
    Action, EditAction, Error, FilePurpose, FileRequest, Launch, Settings, Setup, Wish, Workbench,
    autosave_folder,
};
use egui::ViewportId;
use std::sync::Arc;
use std::time::{Duration, Instant};
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoopProxy};
use winit::window::{Fullscreen, Window};

/// How long to wait before trying again when the surface had no frame to give.
const RETRY: Duration = Duration::from_millis(100);

pub struct Shell {
    // Dropped first, since its threads use the device.
    workbench: Workbench,
    graphics: Graphics,
    panels: Panels,
    input: egui_winit::State,
    clipboard: Clipboard,
    window: Arc<Window>,
    proxy: EventLoopProxy<Message>,
    title: String,
    next_frame: Option<Instant>,
    hidden: bool,
    dialog_open: bool,
    /// Whether the window has to close with no chance to ask the user anything.
    is_forced_to_end: bool,
    /// The settings as they were last saved, apart from the window's size.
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
        let monitor = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
        let screen = monitor.map(|monitor| (monitor.size(), monitor.scale_factor()));
        let size = size::opening_size(kept.window, screen, desktop::is_wayland(event_loop));
        let attributes = desktop::attributes().with_inner_size(size).with_min_inner_size(size::SMALLEST);
        let window = Arc::new(
            event_loop
                .create_window(attributes)
                .map_err(|error| Error::Machine(format!("cannot open a window: {error}")))?,
        );
        let graphics =
            Graphics::open(&window, event_loop.owned_display_handle(), launch.adapter, launch.limit)?;

        let context = egui::Context::default();
        install_style(&context);
        let scale = Some(window.scale_factor() as f32);
        let mut input =
            egui_winit::State::new(context, ViewportId::ROOT, &window, scale, None, graphics.longest_side());

        let setup = Setup::for_play(graphics.hardware(), launch.engine);
        let waker = proxy.clone();
        let mut workbench = Workbench::new(
            setup,
            launch.recipe,
            kept.clone(),
            Arc::new(move || drop(waker.send_event(Message::Wake))),
        );
        autosave_folder().into_iter().for_each(|folder| workbench.autosave_in(folder));
        desktop::close_with_the_system(workbench.closer());
        desktop::listen_for_pinches(&window, proxy.clone());
        launch.request.into_iter().for_each(|request| workbench.make(FileRequest::Open(Box::new(request))));
        let mut shell = Self {
            clipboard: Clipboard::new(event_loop, &mut input),
            workbench,
            graphics,
            is_forced_to_end: false,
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
            WindowEvent::KeyboardInput { .. } => {
                let outcome = self.clipboard.translate_keys(&mut self.input);
                self.complain_of(outcome);
            }
            WindowEvent::RedrawRequested => return self.draw(),
            WindowEvent::CloseRequested if self.graphics.next_try().is_some() => self.is_forced_to_end = true,
            WindowEvent::CloseRequested => {
                self.workbench.apply(Action::Quit);
                // It may have a question, and have been closed from the task bar.
                self.window.set_minimized(false);
                self.next_frame = Some(Instant::now());
            }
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
        match message {
            Message::Wake => {}
            Message::DialogClosed(action) => {
                self.dialog_open = false;
                action.into_iter().for_each(|action| self.workbench.apply(action));
            }
            #[cfg(all(unix, not(target_os = "macos")))]
            Message::Pinch(factor) => self.input.egui_input_mut().events.push(egui::Event::Zoom(factor)),
        }
        self.workbench.poll();
        self.next_frame = Some(Instant::now());
    }

    /// Asks for a frame if one is due, and says how long the loop may sleep.
    pub fn schedule(&mut self) -> ControlFlow {
        if self.graphics.renew() {
            self.workbench.renew(self.graphics.hardware());
            self.graphics.longest_side().into_iter().for_each(|side| self.input.set_max_texture_side(side));
            self.next_frame = Some(Instant::now());
        }
        if let Some(due) = self.graphics.next_try() {
            self.set_title(format!("Waiting for a graphics adapter - {}", self.workbench.state().title()));
            return ControlFlow::WaitUntil(due);
        }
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
        self.workbench.take_ending().or(self.is_forced_to_end.then_some(Ok(())))
    }

    /// An error means that the board may be lost.
    pub fn close(&mut self) -> Result<(), Error> {
        self.workbench.abandon_trial();
        self.workbench.close()
    }

    fn complain_of(&mut self, outcome: Result<(), String>) {
        outcome.err().into_iter().for_each(|why| self.workbench.apply(Action::Complain(why)));
    }

    /// Does what the clipboard's text is wanted for.
    fn use_clipboard(&mut self, action: fn(String) -> Action) {
        self.workbench.apply(self.clipboard.text(&mut self.input).map_or_else(Action::Complain, action));
    }

    fn set_title(&mut self, title: String) {
        if title != self.title {
            self.window.set_title(&title);
            self.title = title;
        }
    }

    fn grant(&mut self, wish: Wish) {
        match wish {
            Wish::ChooseFile(_) if self.dialog_open => {}
            Wish::ChooseFile(purpose) => {
                self.dialog_open = true;
                dialogs::choose_file(purpose, self.workbench.state(), &self.window, self.proxy.clone());
            }
            Wish::OpenClipboard => self.use_clipboard(Action::OpenText),
            Wish::PasteClipboard => self.use_clipboard(|text| Action::Edit(EditAction::PasteText(text))),
            Wish::DestroyDevice => self.graphics.destroy(),
            Wish::ToggleFullScreen => self
                .window
                .set_fullscreen(self.window.fullscreen().is_none().then_some(Fullscreen::Borderless(None))),
        }
    }

    pub fn keep_settings(&mut self) {
        let before = std::mem::replace(&mut self.kept, self.workbench.state().settings.clone());
        let size = self.window.inner_size().to_logical::<u32>(self.window.scale_factor());
        let window = if self.window.fullscreen().is_some() {
            self.kept.window
        } else {
            Some([size.width, size.height])
        };
        self.trouble = Settings::usual_file()
            .and_then(|file| Settings { window, ..self.kept.clone() }.save_changes(&before, &file).err());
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
        let copied = self.clipboard.take_copies(&mut output.platform_output);
        self.complain_of(copied);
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
        self.set_title(self.workbench.state().title());
        if !self.graphics.present(&context, output, &mut self.workbench) {
            delay = RETRY;
        }
        self.next_frame = Instant::now().checked_add(delay);
    }
}
