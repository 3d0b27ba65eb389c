//! The window's hold on an adapter, which it takes anew whenever a device is lost.

use super::screen::Screen;
use super::textures::Textures;
use crate::engine::gpu::{Gpu, RESET_TIME, shielded};
use crate::engine::{EngineError, Hardware, MemoryLimit};
use crate::workbench::Workbench;
use std::sync::Arc;
use std::time::{Duration, Instant};
use winit::event_loop::OwnedDisplayHandle;
use winit::window::Window;

/// The time from one opening to the next, so that a driver in trouble is not hammered.
const RETRY: Duration = Duration::from_secs(1);

pub struct Graphics {
    /// The screen and the engines' device, unless there is no adapter at present.
    held: Option<(Screen, Gpu)>,
    last_opening: Instant,
    real_one_lost: Option<Instant>,
    textures: Textures,
    window: Arc<Window>,
    display: OwnedDisplayHandle,
    adapter: Option<String>,
    limit: MemoryLimit,
}

impl Graphics {
    pub fn open(
        window: &Arc<Window>,
        display: OwnedDisplayHandle,
        adapter: Option<String>,
        limit: MemoryLimit,
    ) -> Result<Self, EngineError> {
        let mut graphics = Self {
            held: None,
            last_opening: Instant::now(),
            real_one_lost: None,
            textures: Textures::default(),
            window: Arc::clone(window),
            display,
            adapter,
            limit,
        };
        graphics.held = Some(graphics.take_hold(graphics.adapter.as_deref())?);
        Ok(graphics)
    }

    fn take_hold(&self, adapter: Option<&str>) -> Result<(Screen, Gpu), EngineError> {
        let open = || {
            let screen = Screen::new(&self.window, self.display.clone(), adapter, &self.textures)?;
            let engines = screen.gpu().for_engines();
            Ok((screen, engines))
        };
        shielded(open).map_err(EngineError::Device)?
    }

    pub fn hardware(&self) -> Hardware {
        Hardware::with_gpu(
            self.held.as_ref().map(|(_, gpu)| gpu.clone()).ok_or(EngineError::NoAdapter),
            self.limit,
        )
        .impatient()
    }

    pub fn longest_side(&self) -> Option<usize> {
        self.held.as_ref().map(|(screen, _)| screen.longest_side() as usize)
    }

    /// When to call `renew` again, while the window cannot be drawn.
    pub fn next_try(&self) -> Option<Instant> {
        self.held.is_none().then(|| self.last_opening + RETRY)
    }

    pub fn destroy(&self) {
        self.held.iter().flat_map(|(screen, gpu)| [screen.gpu(), gpu]).for_each(|gpu| gpu.device().destroy());
    }

    /// Replaces a lost device, and returns whether an opening has just been tried. In the end any
    /// adapter is better than none.
    pub fn renew(&mut self) -> bool {
        // A window can have only one surface at a time.
        let lost = self.held.take_if(|(screen, gpu)| screen.gpu().is_lost() || gpu.is_lost());
        if lost.as_ref().is_some_and(|(_, gpu)| !gpu.adapter().is_software()) {
            self.real_one_lost = Some(Instant::now());
        }
        drop(shielded(|| drop(lost)));
        if self.next_try().is_none_or(|due| due > Instant::now()) {
            return false;
        }
        let wanted = self.adapter.as_deref();
        self.held =
            self.take_hold(wanted).or_else(|error| wanted.map_or(Err(error), |_| self.take_hold(None))).ok();
        let is_resetting = self.real_one_lost.is_some_and(|lost| lost.elapsed() < RESET_TIME);
        self.held.take_if(|(_, gpu)| is_resetting && gpu.adapter().is_software());
        self.last_opening = Instant::now();
        true
    }

    /// Returns whether the surface took the frame.
    pub fn present(
        &mut self,
        context: &egui::Context,
        mut output: egui::FullOutput,
        workbench: &mut Workbench,
    ) -> bool {
        self.textures.follow(&output.textures_delta);
        let is_shown = self.held.as_mut().is_some_and(|(screen, _)| {
            screen.gpu().clone().shielded(|| screen.present(context, &mut output, workbench)) == Ok(true)
        });
        output.textures_delta.clear();
        is_shown
    }
}
