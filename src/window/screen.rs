//! The window's surface, and the painters that draw on it.
//!
//! All of it belongs to one device, and is made anew when that is lost.

use super::textures::Textures;
use crate::app::{App, OpenDocument};
use crate::document::DocumentId;
use crate::engine::gpu::{Gpu, first_that_serves};
use crate::engine::{EngineError, Picture, Shades};
use crate::render::{BoardInfo, BoardPainter, cleared};
use std::sync::Arc;
use wgpu::CurrentSurfaceTexture as Frame;
use winit::event_loop::OwnedDisplayHandle;
use winit::window::Window;

pub struct Screen {
    /// One for each board in sight, with the document whose picture it has.
    boards: Vec<(Option<DocumentId>, BoardPainter)>,
    panels: egui_wgpu::Renderer,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    configured: bool,
    gpu: Gpu,
    instance: wgpu::Instance,
    window: Arc<Window>,
}

impl Screen {
    /// Opens the best adapter that can show this window.
    pub fn new(
        window: &Arc<Window>,
        display: OwnedDisplayHandle,
        adapter: Option<&str>,
        textures: &Textures,
    ) -> Result<Self, EngineError> {
        let describe = || wgpu::InstanceDescriptor::new_with_display_handle(Box::new(display.clone()));
        first_that_serves(adapter, describe, |candidate| {
            let Ok(surface) = candidate.instance.create_surface(Arc::clone(window)) else { return Ok(None) };
            let Some(config) = configuration(&surface, &candidate.handle) else { return Ok(None) };
            // An adapter may claim a surface and then fail to present to it, or to compile the shaders.
            let gpu = Gpu::on(candidate)?;
            let screen = gpu.guarded(|| {
                let mut screen = Self {
                    boards: vec![(None, BoardPainter::new(gpu.device(), gpu.queue(), config.format))],
                    panels: panel_painter(&gpu, config.format, textures),
                    surface,
                    config,
                    configured: false,
                    gpu: gpu.clone(),
                    instance: candidate.instance.clone(),
                    window: Arc::clone(window),
                };
                screen.configure();
                screen
            })?;
            Ok(Some(screen))
        })
    }

    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    pub fn longest_side(&self) -> u32 {
        self.gpu.device().limits().max_texture_dimension_2d
    }

    /// Draws the board and the panels over it. Returns whether the surface took the frame.
    pub fn present(&mut self, context: &egui::Context, output: &mut egui::FullOutput, app: &mut App) -> bool {
        for (id, deltas) in output.textures_delta.set.drain() {
            deltas
                .iter()
                .for_each(|delta| self.panels.update_texture(self.gpu.device(), self.gpu.queue(), id, delta));
        }
        let shapes = context.tessellate(std::mem::take(&mut output.shapes), output.pixels_per_point);
        let shown =
            self.acquire().map(|frame| self.paint(frame, &shapes, output.pixels_per_point, app)).is_some();
        output.textures_delta.free.drain().for_each(|id| self.panels.free_texture(&id));
        shown
    }

    /// Fits the surface to the window, if it does not fit yet.
    fn configure(&mut self) {
        let size = self.window.inner_size();
        let size = [size.width, size.height].map(|side| side.clamp(1, self.longest_side()));
        if !self.configured || size != [self.config.width, self.config.height] {
            [self.config.width, self.config.height] = size;
            self.gpu.exclusively(|| self.surface.configure(self.gpu.device(), &self.config));
            self.configured = true;
        }
    }

    fn acquire(&mut self) -> Option<wgpu::SurfaceTexture> {
        self.configure();
        let frame = self.surface.get_current_texture();
        self.configured = matches!(frame, Frame::Success(_) | Frame::Timeout | Frame::Occluded);
        match frame {
            Frame::Success(texture) | Frame::Suboptimal(texture) => return Some(texture),
            Frame::Lost => self.surface = self.instance.create_surface(Arc::clone(&self.window)).ok()?,
            Frame::Outdated | Frame::Validation | Frame::Timeout | Frame::Occluded => {}
        }
        None
    }

    /// The number of a document's painter. It takes one over that is not in use, or else gets a new one.
    fn painter_of(
        &mut self,
        id: DocumentId,
        in_sight: &[&OpenDocument],
        encoder: &mut wgpu::CommandEncoder,
    ) -> usize {
        if let Some(own) = self.boards.iter().position(|(owner, _)| *owner == Some(id)) {
            return own;
        }
        let free =
            self.boards.iter().position(|(owner, _)| in_sight.iter().all(|open| Some(open.id()) != *owner));
        let number = free.unwrap_or_else(|| {
            self.boards
                .push((None, BoardPainter::new(self.gpu.device(), self.gpu.queue(), self.config.format)));
            self.boards.len() - 1
        });
        self.boards[number].0 = Some(id);
        self.boards[number].1.show(None, encoder);
        number
    }

    fn paint(
        &mut self,
        frame: wgpu::SurfaceTexture,
        shapes: &[egui::ClippedPrimitive],
        pixels_per_point: f32,
        app: &mut App,
    ) {
        let gpu = self.gpu.clone();
        let device = gpu.device();
        let queue = gpu.queue();
        let screen = egui_wgpu::ScreenDescriptor {
            size_in_pixels: [self.config.width, self.config.height],
            pixels_per_point,
        };
        let mut encoder = device.create_command_encoder(&Default::default());
        let mut pictures = app.exchange_pictures();
        let look = app.look();
        let in_sight = app.tabs.in_sight();
        let facts: Vec<_> = in_sight.iter().map(|open| (open.rule(), open.generation())).collect();
        let mut drawn = Vec::new();
        for (open, (rule, generation)) in in_sight.iter().zip(&facts) {
            let number = self.painter_of(open.id(), &in_sight, &mut encoder);
            let (_, painter) = &mut self.boards[number];
            for (_, picture) in pictures.extract_if(.., |(id, _)| *id == open.id()) {
                // One that was made on a device before this one is soon followed by another.
                let is_foreign =
                    |picture: &Picture| matches!(&picture.shades, Shades::Gpu(shades) if !shades.is_on(&gpu));
                painter.show(picture.filter(|picture| !is_foreign(picture)).as_ref(), &mut encoder);
            }
            let is_playing = !app.document().playback.is_paused();
            let subject = BoardInfo { rule, generation, is_playing, contrast: open.viewport.seen.contrast };
            painter.remember(&look, subject, &mut encoder);
            drawn.extend(open.view.is_some().then_some((number, &open.viewport.camera, subject)));
        }
        let prepared = self.panels.update_buffers(device, queue, &mut encoder, shapes, &screen);
        let mut pass = cleared(&mut encoder, &frame.texture);
        for (number, camera, subject) in drawn {
            self.boards[number].1.paint(&mut pass, camera, &look, subject, screen.size_in_pixels);
        }
        self.panels.render(&mut pass, shapes, &screen);
        drop(pass);

        queue.submit(prepared.into_iter().chain([encoder.finish()]));
        self.window.pre_present_notify();
        queue.present(frame);
    }
}

fn configuration(surface: &wgpu::Surface<'_>, adapter: &wgpu::Adapter) -> Option<wgpu::SurfaceConfiguration> {
    Some(wgpu::SurfaceConfiguration {
        // egui and the board both write colours that are already in sRGB.
        format: egui_wgpu::preferred_framebuffer_format(&surface.get_capabilities(adapter).formats).ok()?,
        present_mode: wgpu::PresentMode::AutoVsync,
        ..surface.get_default_config(adapter, 1, 1)?
    })
}

fn panel_painter(gpu: &Gpu, format: wgpu::TextureFormat, textures: &Textures) -> egui_wgpu::Renderer {
    let options = egui_wgpu::RendererOptions { dithering: false, ..Default::default() };
    let mut painter = egui_wgpu::Renderer::new(gpu.device(), format, options);
    for (&id, whole) in &textures.0 {
        painter.update_texture(gpu.device(), gpu.queue(), id, whole);
    }
    painter
}
