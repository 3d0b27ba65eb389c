//! The open window: events in, a frame out.
//!
//! A frame polls the app, lays out the panels, applies their actions and draws. None is drawn while the
//! window is hidden or nothing has changed.

use super::clipboard::Clipboard;
use super::event::LoopEvent;
use super::graphics::Graphics;
use super::{desktop, dialogs, size};
use crate::app::{
    Action, App, BrowseAction, EditAction, Exhibit, FileAction, FilePurpose, FileRequest, Places, Settings,
    WindowAction, WindowRequest,
};
use crate::cli::Launch;
use crate::document::{DocumentId, Error, Recipe, autosave_folder};
use crate::engine::Setup;
use crate::ui::{Panels, install_style};
use egui::ViewportId;
use std::sync::Arc;
use std::time::{Duration, Instant};
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoopProxy};
use winit::window::{Fullscreen, Window};

/// How long to wait before trying again when the surface had no frame to give.
const RETRY: Duration = Duration::from_millis(100);

#[derive(Default)]
struct Status {
    title: String,
    next_frame: Option<Instant>,
    hidden: bool,
    /// The document that a file dialog is open for.
    dialog: Option<DocumentId>,
    /// What that dialog is for. The panels may hand over something else meanwhile.
    exhibit: Option<Exhibit>,
    /// Whether the window has to close with no chance to ask the user anything.
    is_forced_to_end: bool,
}

pub struct Shell {
    // Dropped first, since its threads use the device.
    app: App,
    graphics: Graphics,
    panels: Panels,
    input: egui_winit::State,
    clipboard: Clipboard,
    window: Arc<Window>,
    proxy: EventLoopProxy<LoopEvent>,
    status: Status,
    /// The settings as they were last saved, apart from the window's size.
    kept: Settings,
    /// What the user is to be told once there is a board.
    trouble: Option<Error>,
}

impl Shell {
    pub fn start(
        event_loop: &ActiveEventLoop,
        launch: Launch,
        proxy: EventLoopProxy<LoopEvent>,
    ) -> Result<Self, Error> {
        let loaded = Settings::usual_file().map_or(Ok(Settings::default()), |file| Settings::load(&file));
        let (kept, trouble) =
            loaded.map_or_else(|error| (Settings::default(), Some(error)), |settings| (settings, None));
        let monitor = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
        let screen = monitor.map(|monitor| (monitor.size(), monitor.scale_factor()));
        let size = size::opening_size(kept.window, screen, desktop::is_wayland(event_loop));
        let attributes = desktop::attributes()
            .with_inner_size(size)
            .with_min_inner_size(size::SMALLEST)
            .with_fullscreen(kept.is_full_screen.then_some(Fullscreen::Borderless(None)));
        let window = Arc::new(
            event_loop
                .create_window(attributes)
                .map_err(|error| Error::System(format!("cannot open a window: {error}")))?,
        );
        let graphics = Graphics::open(&window, event_loop.owned_display_handle(), launch.adapter)?;

        let context = egui::Context::default();
        install_style(&context);
        let scale = Some(window.scale_factor() as f32);
        let mut input =
            egui_winit::State::new(context, ViewportId::ROOT, &window, scale, None, graphics.longest_side());

        let setup = Setup { memory: launch.memory, ..Setup::for_play(graphics.hardware(), launch.engine) };
        let waker = proxy.clone();
        let is_plain = launch.recipe == Recipe::default() && launch.request.is_none();
        let mut app = App::new(
            setup,
            if is_plain { kept.first_board() } else { launch.recipe },
            kept.clone(),
            Arc::new(move || drop(waker.send_event(LoopEvent::Wake))),
        );
        autosave_folder().into_iter().for_each(|folder| app.autosave_in(folder));
        app.places = Places::usual();
        if is_plain {
            app.reopen_last_tabs();
        }
        desktop::close_with_the_system(app.threads());
        desktop::listen_for_pinches(&window, proxy.clone());
        launch
            .request
            .into_iter()
            .for_each(|request| app.apply(FileAction::Retry(Some(FileRequest::Open(Box::new(request))))));
        launch.folder.into_iter().for_each(|folder| app.apply(BrowseAction::Folder(folder)));
        let mut shell = Self {
            clipboard: Clipboard::new(event_loop, &mut input),
            app,
            graphics,

            panels: Panels::default(),
            input,
            window,
            proxy,
            status: Status::default(),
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
            WindowEvent::CloseRequested if self.graphics.next_try().is_some() => {
                self.status.is_forced_to_end = true
            }
            WindowEvent::CloseRequested => {
                self.app.apply(FileAction::Quit);
                // It may have a question, and have been closed from the task bar.
                self.window.set_minimized(false);
                self.status.next_frame = Some(Instant::now());
            }
            WindowEvent::DroppedFile(path) => self.app.apply(FileAction::UseFile(FilePurpose::Open, path)),
            WindowEvent::Occluded(hidden) => self.status.hidden = hidden,
            WindowEvent::Focused(true) => self.status.hidden = false,
            _ => {}
        }
        if repaint {
            self.status.next_frame = Some(Instant::now());
        }
    }

    pub fn receive(&mut self, message: LoopEvent) {
        match message {
            LoopEvent::Wake => {}
            LoopEvent::DialogClosed(action) => {
                let id = self.status.dialog.take();
                self.app.prompts.exhibit = self.status.exhibit.take();
                if let Some((id, action)) = id.zip(action) {
                    self.app.answer_dialog(id, *action);
                }
            }
            #[cfg(all(unix, not(target_os = "macos")))]
            LoopEvent::Pinch(factor) => self.input.egui_input_mut().events.push(egui::Event::Zoom(factor)),
        }
        self.app.poll();
        self.status.next_frame = Some(Instant::now());
    }

    /// Asks for a frame if one is due, and says how long the loop may sleep.
    pub fn schedule(&mut self) -> ControlFlow {
        if self.graphics.renew() {
            self.app.renew(self.graphics.hardware());
            self.graphics.longest_side().into_iter().for_each(|side| self.input.set_max_texture_side(side));
            self.status.next_frame = Some(Instant::now());
        }
        if let Some(due) = self.graphics.next_try() {
            self.set_title(format!("Waiting for a graphics adapter - {}", self.app.title()));
            return ControlFlow::WaitUntil(due);
        }
        match self.status.next_frame.filter(|_| !self.status.hidden) {
            Some(due) if due > Instant::now() => return ControlFlow::WaitUntil(due),
            Some(_) => {
                self.status.next_frame = None;
                self.window.request_redraw();
            }
            None => {}
        }
        ControlFlow::Wait
    }

    pub fn take_ending(&mut self) -> Option<Result<(), Error>> {
        self.app.take_ending().or(self.status.is_forced_to_end.then_some(Ok(())))
    }

    /// An error means that the board may be lost.
    pub fn close(&mut self) -> Result<(), Error> {
        self.app.close()
    }

    fn complain_of(&mut self, outcome: Result<(), String>) {
        outcome.err().into_iter().for_each(|why| self.app.apply(WindowAction::Complain(why)));
    }

    /// Does what the clipboard's text is wanted for.
    fn use_clipboard(&mut self, action: fn(String) -> Action) {
        self.app.apply(
            self.clipboard
                .text(&mut self.input)
                .map_or_else(|value| Action::Window(WindowAction::Complain(value)), action),
        );
    }

    fn set_title(&mut self, title: String) {
        if title != self.status.title {
            self.window.set_title(&title);
            self.status.title = title;
        }
    }

    fn grant(&mut self, request: WindowRequest) {
        match request {
            WindowRequest::ChooseFile(_) if self.status.dialog.is_some() => {}
            WindowRequest::ChooseFile(purpose) => {
                self.status.dialog = Some(self.app.tabs.current_id());
                self.status.exhibit = self.app.prompts.exhibit.clone();
                dialogs::choose_file(purpose, &self.app, &self.window, self.proxy.clone());
            }
            WindowRequest::OpenClipboard => {
                self.use_clipboard(|value| Action::File(FileAction::OpenText(value)))
            }
            WindowRequest::PasteClipboard => {
                self.use_clipboard(|text| Action::Edit(EditAction::PasteText(text)))
            }
            WindowRequest::DestroyDevice => self.graphics.destroy(),
            WindowRequest::ToggleFullScreen => self
                .window
                .set_fullscreen(self.window.fullscreen().is_none().then_some(Fullscreen::Borderless(None))),
        }
    }

    pub fn keep_settings(&mut self) {
        let before = std::mem::replace(&mut self.kept, self.app.settings.clone());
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
        self.app.poll();
        let context = self.input.egui_ctx().clone();
        let mut outdated = false;
        let mut output = context.run_ui(self.input.take_egui_input(&self.window), |ui| {
            let actions = self.panels.show(ui, &self.app);
            // The panels were laid out before their actions took effect. Laying them out again is
            // much quicker than waiting for another frame behind a busy adapter.
            outdated = !actions.is_empty();
            if actions.iter().any(|action| !action.is_continuous()) {
                ui.ctx().request_discard("an action changed the state");
            }
            actions.into_iter().for_each(|action| self.app.apply(action));
        });
        let copied = self.clipboard.take_copies(&mut output.platform_output);
        self.complain_of(copied);
        self.input.handle_platform_output(&self.window, std::mem::take(&mut output.platform_output));
        let viewport = output.viewport_output.get(&ViewportId::ROOT).filter(|_| !outdated);
        let mut delay = viewport.map_or(Duration::ZERO, |viewport| viewport.repaint_delay);

        for request in self.app.take_requests() {
            self.grant(request);
            delay = Duration::ZERO;
        }
        // The desktop has its own ways in and out of full screen.
        self.app.settings.is_full_screen = self.window.fullscreen().is_some();
        if self.app.settings != self.kept {
            self.keep_settings();
        }
        if let Some(error) = self.trouble.take_if(|_| self.app.view().is_some()) {
            self.app.apply(WindowAction::Complain(error.to_string()));
            delay = Duration::ZERO;
        }
        self.set_title(self.app.title());
        if !self.graphics.present(&context, output, &mut self.app) {
            delay = RETRY;
        }
        self.status.next_frame = Instant::now().checked_add(delay);
    }
}
