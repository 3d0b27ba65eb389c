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

/// What the other threads get to let go of a lost device, which DirectX 12 wants before it makes a new one.
const LETTING_GO: Duration = Duration::from_millis(200);

pub struct Graphics {
    /// The screen and the engines' device, unless there is no adapter at present.
    held: Option<(Screen, Gpu)>,
    next_opening: Instant,
    /// The adapter that was lost last, and when.
    lost: Option<(String, Instant)>,
    /// The adapter that the window opened on. While that is away: when it was last looked for, and how
    /// long it is until the next time.
    first: String,
    looks: (Instant, Duration),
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
            next_opening: Instant::now(),
            lost: None,
            first: String::new(),
            looks: (Instant::now(), RETRY),
            textures: Textures::default(),
            window: Arc::clone(window),
            display,
            adapter,
            limit,
        };
        let held = graphics.take_hold(graphics.adapter.as_deref())?;
        graphics.first = held.0.gpu().adapter().to_string();
        graphics.held = Some(held);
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
        self.held.is_none().then_some(self.next_opening)
    }

    pub fn destroy(&self) {
        self.held.iter().flat_map(|(screen, gpu)| [screen.gpu(), gpu]).for_each(|gpu| gpu.device().destroy());
    }

    /// The first adapter, if another stands in for it and it has come back. Each look costs a few
    /// frames, so they grow further apart.
    fn returned_adapter(&mut self) -> Option<String> {
        let now = Instant::now();
        if self.held.as_ref()?.0.gpu().adapter().to_string() == self.first {
            self.looks = (now, RETRY);
            return None;
        }
        let (last, interval) = self.looks;
        if now < last + interval {
            return None;
        }
        let is_back = Gpu::open(Some(&self.first)).is_ok();
        // One that opens and then cannot present is not tried again soon.
        self.looks = (now, if is_back { 60 * RESET_TIME } else { interval.mul_f64(1.5) });
        is_back.then(|| self.first.clone())
    }

    /// Drops a lost device, or tries to open a new one. Returns whether it has done either, so that
    /// `hardware` has to be handed on.
    pub fn renew(&mut self) -> bool {
        let returned = self.returned_adapter();
        let is_over =
            |(screen, gpu): &mut (Screen, Gpu)| returned.is_some() || screen.gpu().is_lost() || gpu.is_lost();
        if let Some(lost) = self.held.take_if(is_over) {
            let name = returned.unwrap_or_else(|| lost.0.gpu().adapter().to_string());
            self.lost = Some((name, Instant::now()));
            self.next_opening = self.next_opening.max(Instant::now() + LETTING_GO);
            // A window can have only one surface at a time.
            drop(shielded(|| drop(lost)));
            return true;
        }
        if self.next_try().is_none_or(|due| due > Instant::now()) {
            return false;
        }
        let wanted = self.adapter.as_deref();
        let opened = match self.lost.as_ref().filter(|(_, since)| since.elapsed() < RESET_TIME) {
            // During its reset a slower one may be listed first.
            Some((name, _)) => self.take_hold(Some(name)),
            // In the end any adapter is better than none.
            None => {
                self.take_hold(wanted).or_else(|error| wanted.map_or(Err(error), |_| self.take_hold(None)))
            }
        };
        self.held = opened.ok();
        self.next_opening = Instant::now() + RETRY;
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
