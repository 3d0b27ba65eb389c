//! The window's hold on an adapter, which it takes anew whenever a device is lost.
//!
//! It opens devices for the documents too, since they share the one that has the surface.

use super::screen::Screen;
use super::textures::Textures;
use crate::app::App;
use crate::document::Reopening;
use crate::engine::gpu::{Adapter, Gpu, shielded};
use crate::engine::{EngineError, Hardware};
use std::sync::Arc;
use std::time::Instant;
use winit::event_loop::OwnedDisplayHandle;
use winit::window::Window;

pub struct Graphics {
    /// The screen and the engines' device, unless there is no adapter at present.
    held: Option<(Screen, Gpu)>,
    reopening: Reopening,
    target: Target,
}

/// What a device is opened for.
struct Target {
    textures: Textures,
    window: Arc<Window>,
    display: OwnedDisplayHandle,
    /// Part of the name of the adapter that the user has asked for.
    adapter: Option<String>,
}

impl Target {
    fn take_hold(&self, adapter: Option<&str>) -> Result<(Screen, Gpu), EngineError> {
        let open = || {
            let screen = Screen::new(&self.window, self.display.clone(), adapter, &self.textures)?;
            let engines = screen.gpu().for_engines();
            Ok((screen, engines))
        };
        shielded(open).map_err(EngineError::Device)?
    }
}

impl Graphics {
    pub fn open(
        window: &Arc<Window>,
        display: OwnedDisplayHandle,
        adapter: Option<String>,
    ) -> Result<Self, EngineError> {
        let target = Target { textures: Textures::default(), window: Arc::clone(window), display, adapter };
        let held = Some(target.take_hold(target.adapter.as_deref())?);
        Ok(Self { held, reopening: Reopening::default(), target })
    }

    pub fn hardware(&self) -> Hardware {
        Hardware::with_gpu(self.held.as_ref().map(|(_, gpu)| gpu.clone()).ok_or(EngineError::NoAdapter))
            .compiling_in_background()
    }

    pub fn longest_side(&self) -> Option<usize> {
        self.held.as_ref().map(|(screen, _)| screen.longest_side() as usize)
    }

    /// When to call `renew` again, while the window cannot be drawn.
    pub fn next_try(&self) -> Option<Instant> {
        self.reopening.next_try()
    }

    pub fn destroy(&self) {
        self.held.iter().flat_map(|(screen, gpu)| [screen.gpu(), gpu]).for_each(|gpu| gpu.device().destroy());
    }

    /// Drops a lost device, or tries to open a new one. Returns whether that has changed `hardware`.
    pub fn renew(&mut self) -> bool {
        let returned = self.reopening.returned();
        let is_over =
            |(screen, gpu): &mut (Screen, Gpu)| returned.is_some() || screen.gpu().is_lost() || gpu.is_lost();
        if let Some(lost) = self.held.take_if(is_over) {
            self.reopening.wait_for(returned.as_ref().unwrap_or(lost.0.gpu().adapter()));
            // A window can have only one surface at a time.
            drop(shielded(|| drop(lost)));
            return true;
        }
        let target = &self.target;
        let open = |awaited: Option<&Adapter>| {
            let wanted = target.adapter.as_deref();
            let held = match awaited {
                Some(adapter) => target.take_hold(Some(&adapter.to_string())).ok(),
                // In the end any adapter is better than none.
                None => {
                    target.take_hold(wanted).ok().or_else(|| wanted.and_then(|_| target.take_hold(None).ok()))
                }
            }?;
            let adapter = held.0.gpu().adapter().clone();
            Some((held, adapter))
        };
        let Some(held) = self.reopening.try_opening(open) else { return false };
        self.held = Some(held);
        true
    }

    /// Returns whether the surface took the frame.
    pub fn present(&mut self, context: &egui::Context, mut output: egui::FullOutput, app: &mut App) -> bool {
        self.target.textures.follow(&output.textures_delta);
        let is_shown = self.held.as_mut().is_some_and(|(screen, _)| {
            screen.gpu().clone().shielded(|| screen.present(context, &mut output, app)) == Ok(true)
        });
        output.textures_delta.clear();
        is_shown
    }
}
