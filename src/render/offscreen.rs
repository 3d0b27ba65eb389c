//! Draws a board as the window does, but into memory, so that the pixels can be checked.
//!
//! The doctor and the tests use it to see what a user would.

use super::{BoardInfo, BoardPainter, Camera, Colour, Look, Pixel};
use crate::engine::gpu::Gpu;
use crate::engine::{EngineError, Picture};

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

/// A square of pixels.
pub struct Offscreen {
    pixels: Vec<u32>,
}

impl Offscreen {
    /// Its rows are a whole number of the 256 bytes that a copy wants.
    pub const SIDE: u32 = 512;

    /// The last of some pictures that are shown a generation apart.
    pub fn of(
        gpu: &Gpu,
        pictures: &[Picture],
        camera: &Camera,
        look: &Look,
        subject: BoardInfo<'_>,
    ) -> Result<Self, EngineError> {
        let device = gpu.device();
        let side = Self::SIDE;
        let buffer = gpu.guarded(|| {
            let size = wgpu::Extent3d { width: side, height: side, depth_or_array_layers: 1 };
            let target = device.create_texture(&wgpu::TextureDescriptor {
                label: None,
                size,
                mip_level_count: 1,
                sample_count: 1,
                dimension: wgpu::TextureDimension::D2,
                format: FORMAT,
                usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
                view_formats: &[],
            });
            let buffer = device.create_buffer(&wgpu::BufferDescriptor {
                label: None,
                size: u64::from(4 * side * side),
                usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::COPY_SRC,
                mapped_at_creation: false,
            });
            let mut painter = BoardPainter::new(device, gpu.queue(), FORMAT);
            for (generation, picture) in pictures.iter().enumerate() {
                let mut encoder = device.create_command_encoder(&Default::default());
                painter.show(Some(picture), &mut encoder);
                painter.remember(look, BoardInfo { generation: &generation.into(), ..subject }, &mut encoder);
                gpu.exclusively(|| gpu.queue().submit([encoder.finish()]));
            }
            let mut encoder = device.create_command_encoder(&Default::default());
            painter.paint(&mut cleared(&mut encoder, &target), camera, look, subject, [side; 2]);
            let layout = wgpu::TexelCopyBufferLayout {
                offset: 0,
                bytes_per_row: Some(4 * side),
                rows_per_image: None,
            };
            encoder.copy_texture_to_buffer(
                target.as_image_copy(),
                wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
                size,
            );
            gpu.exclusively(|| gpu.queue().submit([encoder.finish()]));
            buffer
        })?;
        Ok(Self { pixels: gpu.download(&buffer)? })
    }

    pub fn colour_at(&self, [x, y]: Pixel) -> Colour {
        let [red, green, blue, _] = self.pixels[y as usize * Self::SIDE as usize + x as usize].to_le_bytes();
        [red, green, blue]
    }
}

/// A pass that draws on a texture, starting from black.
pub fn cleared(encoder: &mut wgpu::CommandEncoder, texture: &wgpu::Texture) -> wgpu::RenderPass<'static> {
    let target = wgpu::RenderPassColorAttachment {
        view: &texture.create_view(&Default::default()),
        depth_slice: None,
        resolve_target: None,
        ops: wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::BLACK), store: wgpu::StoreOp::Store },
    };
    let descriptor = wgpu::RenderPassDescriptor { color_attachments: &[Some(target)], ..Default::default() };
    encoder.begin_render_pass(&descriptor).forget_lifetime()
}
