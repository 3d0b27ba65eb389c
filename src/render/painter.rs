//! Draws the board with `draw.wgsl`.
//!
//! It keeps the latest picture in a texture, and has no cells of its own.

use super::afterglow::Afterglow;
use super::palette::IMAGE_SIDE;
use super::scene::{Drawing, Scene, Shown};
use super::textures::{bind, new_texture, pipeline};
use super::{BoardInfo, Camera, Look, Palette};
use crate::engine::{Picture, Shades};

const SOURCE: &str = include_str!("../../shaders/draw.wgsl");

const SHADES: wgpu::TextureFormat = wgpu::TextureFormat::R8Unorm;
const ENTRY_POINTS: [&str; 6] = ["cells", "states", "hexagons", "triangles", "icons", "densities"];

/// Keeps the latest picture, and draws it under whatever the camera has become since.
pub struct BoardPainter {
    device: wgpu::Device,
    queue: wgpu::Queue,
    /// One for each of `ENTRY_POINTS`.
    pipelines: [wgpu::RenderPipeline; 6],
    scene: wgpu::Buffer,
    texture: wgpu::Texture,
    /// The image of a palette, and the one that it has.
    palette: (wgpu::Texture, Option<Palette>),
    shown: Shown,
    afterglow: Afterglow,
    is_remembered: bool,
}

impl BoardPainter {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, format: wgpu::TextureFormat) -> Self {
        let source = wgpu::ShaderSource::Wgsl(SOURCE.into());
        let module =
            device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some("draw"), source });
        let pipelines = ENTRY_POINTS.map(|entry| pipeline(device, &module, entry, format));
        let scene = device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("scene"),
            size: size_of::<Scene>() as u64,
            usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let texture = new_texture(device, [1, 1], SHADES);
        Self {
            device: device.clone(),
            queue: queue.clone(),
            pipelines,
            scene,
            texture,
            palette: (new_texture(device, [IMAGE_SIDE as u32; 2], wgpu::TextureFormat::Rgba8Unorm), None),
            shown: Shown::default(),
            afterglow: Afterglow::new(device),
            is_remembered: false,
        }
    }

    /// Replaces the picture. `None` shows a board without life.
    pub fn show(&mut self, picture: Option<&Picture>, encoder: &mut wgpu::CommandEncoder) {
        let Some(picture) = picture else {
            self.shown = Shown::default();
            self.afterglow.of = None;
            return;
        };
        let longest = self.device.limits().max_texture_dimension_2d;
        let [width, height] = [picture.columns, picture.rows].map(|side| side.min(longest));
        if width > self.texture.width() || height > self.texture.height() {
            let roomy = |wanted: u32, had: u32| wanted.max(had).next_multiple_of(256).min(longest);
            self.texture = new_texture(
                &self.device,
                [roomy(width, self.texture.width()), roomy(height, self.texture.height())],
                SHADES,
            );
        }
        let layout = wgpu::TexelCopyBufferLayout {
            offset: 0,
            bytes_per_row: Some(picture.stride),
            rows_per_image: None,
        };
        let target = self.texture.as_image_copy();
        let size = wgpu::Extent3d { width, height, depth_or_array_layers: 1 };
        match &picture.shades {
            Shades::Gpu(shades) => encoder.copy_buffer_to_texture(
                wgpu::TexelCopyBufferInfo { buffer: &shades.buffer, layout },
                target,
                size,
            ),
            Shades::Host(bytes) => self.queue.write_texture(target, bytes, layout, size),
        }
        self.shown = Shown { corner: picture.corner.clone(), level: picture.level, blocks: [width, height] };
        self.is_remembered = false;
    }

    /// Brings ages and trails up to the latest picture, if the look has any use for them.
    pub fn remember(&mut self, look: &Look, subject: BoardInfo<'_>, encoder: &mut wgpu::CommandEncoder) {
        if !look.remembers() || self.shown.blocks[0] == 0 {
            self.afterglow.of = None;
        } else if !std::mem::replace(&mut self.is_remembered, true) || self.afterglow.of.is_none() {
            self.afterglow.add(
                (&self.device, &self.queue),
                encoder,
                &self.texture,
                (self.shown.clone(), subject.generation.clone()),
            );
        }
    }

    /// Draws over the camera's canvas, in a target of this many pixels.
    pub fn paint(
        &mut self,
        pass: &mut wgpu::RenderPass<'_>,
        camera: &Camera,
        look: &Look,
        subject: BoardInfo<'_>,
        target: [u32; 2],
    ) {
        let canvas = camera.canvas();
        let [left, top] = [0, 1].map(|axis| (canvas.corner[axis] as u32).min(target[axis]));
        let [right, bottom] =
            [0, 1].map(|axis| ((canvas.corner[axis] + canvas.size[axis]).ceil() as u32).min(target[axis]));
        self.queue.write_buffer(
            &self.scene,
            0,
            bytemuck::bytes_of(&Scene::new(&self.shown, camera, look, subject)),
        );
        let drawing = Drawing::of(&self.shown, camera, look, subject.rule);
        let (image, loaded) = &mut self.palette;
        let palette = Palette::new(&look.theme, subject.rule);
        if loaded.as_ref() != Some(&palette) {
            let layout = wgpu::TexelCopyBufferLayout {
                bytes_per_row: Some(4 * IMAGE_SIDE as u32),
                ..Default::default()
            };
            self.queue.write_texture(
                image.as_image_copy(),
                palette.image().as_flattened(),
                layout,
                image.size(),
            );
            *loaded = Some(palette);
        }
        let pipeline = &self.pipelines[drawing as usize];
        let textures = [&self.texture, self.afterglow.texture(), image];
        let used = match drawing {
            Drawing::Cells => 1,
            Drawing::Densities => 2,
            _ => 3,
        };
        let bindings = bind(&self.device, pipeline, &self.scene, &textures[..used]);
        pass.set_scissor_rect(left, top, right - left, bottom - top);
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &bindings, &[]);
        pass.draw(0..3, 0..1);
    }
}
