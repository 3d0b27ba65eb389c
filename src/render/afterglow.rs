//! What is remembered of earlier pictures, for ages, trails and damping. See `remember.wgsl`.
//!
//! It is one more texture, which follows the picture as the view is panned. So it costs the engines
//! nothing, and starts afresh at another zoom.

use super::scene::Shown;
use super::textures::{bind, new_texture, pipeline};
use bytemuck::{Pod, Zeroable};
use dashu_int::UBig;

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Step {
    offset: [i32; 2],
    blocks: [i32; 2],
    pace: [f32; 4],
}

pub struct Afterglow {
    pipeline: wgpu::RenderPipeline,
    step: wgpu::Buffer,
    /// The first is the latest.
    textures: [wgpu::Texture; 2],
    /// The picture that it goes with, and its generation.
    pub of: Option<(Shown, UBig)>,
}

impl Afterglow {
    pub fn new(device: &wgpu::Device) -> Self {
        let module = device.create_shader_module(wgpu::include_wgsl!("../../shaders/remember.wgsl"));
        let step = device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("step"),
            size: size_of::<Step>() as u64,
            usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let textures = [(); 2].map(|()| new_texture(device, [1, 1], FORMAT));
        Self { pipeline: pipeline(device, &module, "remember", FORMAT), step, textures, of: None }
    }

    pub fn texture(&self) -> &wgpu::Texture {
        &self.textures[0]
    }

    /// Takes in a new picture. One of another scale, or of an earlier generation, starts afresh.
    pub fn add(
        &mut self,
        (device, queue): (&wgpu::Device, &wgpu::Queue),
        encoder: &mut wgpu::CommandEncoder,
        shades: &wgpu::Texture,
        (shown, generation): (Shown, UBig),
    ) {
        let earlier = self
            .of
            .replace((shown.clone(), generation.clone()))
            .filter(|(before, then)| before.level == shown.level && *then <= generation);
        let (before, then) = earlier.unwrap_or_default();
        let blocks = |cells: f64| (cells / f64::from(shown.level).exp2()).floor().clamp(-1e6, 1e6) as i32;
        let step = Step {
            offset: shown.corner.distance_from(&before.corner).map(blocks),
            blocks: before.blocks.map(|side| side as i32),
            pace: [f32::from(generation > then), 0.0, 0.0, 0.0],
        };
        queue.write_buffer(&self.step, 0, bytemuck::bytes_of(&step));
        if self.textures[1].size() != shades.size() {
            self.textures[1] = new_texture(device, [shades.width(), shades.height()], FORMAT);
        }
        let target = wgpu::RenderPassColorAttachment {
            view: &self.textures[1].create_view(&Default::default()),
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations::default(),
        };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(target)],
            ..Default::default()
        });
        pass.set_scissor_rect(0, 0, shown.blocks[0], shown.blocks[1]);
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &bind(device, &self.pipeline, &self.step, &[shades, &self.textures[0]]), &[]);
        pass.draw(0..3, 0..1);
        self.textures.swap(0, 1);
    }
}
