//! Draws the board with `draw.wgsl`.
//!
//! It keeps the latest picture in a texture, and has no cells of its own. Whatever it hands to the shader
//! is in pixels, counted from the camera's origin.

use super::afterglow::Afterglow;
use super::textures::{Shown, bind, new_texture, pipeline};
use super::{Camera, Colour, Look};
use crate::engine::{Picture, Shades};
use crate::life::Point;
use bytemuck::{Pod, Zeroable};
use dashu_int::ops::RemEuclid;
use dashu_int::{IBig, UBig};

const SOURCE: &str = include_str!("../../shaders/draw.wgsl");

const SHADES: wgpu::TextureFormat = wgpu::TextureFormat::R8Unorm;
const ENTRY_POINTS: [&str; 4] = ["cells", "states", "hexagons", "densities"];

/// Below this many pixels, a hexagon is drawn as its rhombus.
const SMALLEST_HEXAGON: f64 = 3.0;

/// Every tenth grid line is bold, as in Golly.
const BOLD_EVERY: i64 = 10;

/// Grid lines fade in between these sizes of a cell, in points.
const GRID_FADE: [f64; 2] = [5.0, 12.0];

///
/// Many fields: a uniform is one flat block, and a test holds this one to the shader's.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Scene {
    outside: [f32; 4],
    outline: [f32; 4],
    dead: [f32; 4],
    grid: [f32; 4],
    sparse: [f32; 4],
    live: [f32; 4],
    dense: [f32; 4],
    old: [f32; 4],
    dying: [[f32; 4]; 3],
    board: [f32; 4],
    picture: [f32; 2],
    blocks: [f32; 2],
    crossing: [f32; 2],
    middle: [f32; 2],
    lean: [f32; 2],
    block_pixels: f32,
    cell_pixels: f32,
    level: f32,
    grid_strength: f32,
    line_pixels: f32,
    bold_every: f32,
    states: f32,
    ageing: f32,
    trailing: f32,
    damping: f32,
}

/// What there is to know of the board besides its picture.
#[derive(Clone, Copy)]
pub struct BoardInfo<'a> {
    pub states: u16,
    pub generation: &'a UBig,
    pub is_playing: bool,
}

/// Keeps the latest picture, and draws it under whatever the camera has become since.
pub struct BoardPainter {
    device: wgpu::Device,
    queue: wgpu::Queue,
    /// One for each of `ENTRY_POINTS`.
    pipelines: [wgpu::RenderPipeline; 4],
    scene: wgpu::Buffer,
    texture: wgpu::Texture,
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
        &self,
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
        self.queue.write_buffer(&self.scene, 0, bytemuck::bytes_of(&self.describe(camera, look, subject)));
        let [cells, in_colours, hexagons, densities] = &self.pipelines;
        let pipeline = match self.shown.level {
            1.. => densities,
            0 if camera.draws_hexagons && camera.cell_pixels() >= SMALLEST_HEXAGON => hexagons,
            0 if camera.draws_hexagons || subject.states > 2 || look.remembers() => in_colours,
            0 => cells,
        };
        let textures = [&self.texture, self.afterglow.texture()];
        let bindings =
            bind(&self.device, pipeline, &self.scene, &textures[..if pipeline == cells { 1 } else { 2 }]);
        pass.set_scissor_rect(left, top, right - left, bottom - top);
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &bindings, &[]);
        pass.draw(0..3, 0..1);
    }

    fn describe(&self, camera: &Camera, look: &Look, subject: BoardInfo<'_>) -> Scene {
        let theme = look.theme;
        let colour = |[red, green, blue]: Colour| [red, green, blue, 255].map(|part| f32::from(part) / 255.0);
        let pixel = |cell: &Point| camera.square_pixel_of(cell).map(|at| at as f32);
        let (board, Point { x, y }) = (camera.board(), camera.centre());
        let [left, top] = pixel(&board.corner());
        let [right, bottom] = pixel(&board.last().shifted((1, 1)));
        let bold_line = |at: &IBig| at - at.rem_euclid(IBig::from(BOLD_EVERY));
        Scene {
            outside: colour(theme.outside),
            outline: colour(theme.outline),
            dead: colour(theme.dead),
            grid: colour(theme.grid),
            sparse: colour(theme.sparse),
            live: colour(theme.live),
            dense: colour(theme.dense),
            dying: theme.dying.map(colour),
            middle: camera.middle().map(|at| at as f32),
            lean: camera.lean().map(|part| part as f32),
            old: colour(theme.old),
            states: subject.states.into(),
            ageing: look.colours_age.into(),
            trailing: look.shows_trails.into(),
            damping: (look.damps_flashing && subject.is_playing).into(),
            // A board thinner than a pixel still gets one.
            board: [left, top, right.max(left + 1.0), bottom.max(top + 1.0)],
            picture: pixel(&self.shown.corner),
            blocks: self.shown.blocks.map(|side| side as f32),
            crossing: pixel(&Point { x: bold_line(x), y: bold_line(y) }),
            // Zoomed far out of the plane, a whole picture may be smaller than a pixel. It still gets one.
            block_pixels: ((camera.cell_pixels() * f64::from(self.shown.level).exp2()) as f32)
                .max(1.0 / (self.shown.blocks[0] / 4).max(self.shown.blocks[1]).max(1) as f32),
            cell_pixels: camera.cell_pixels() as f32,
            level: self.shown.level as f32,
            grid_strength: ((camera.cell_points() - GRID_FADE[0]) / (GRID_FADE[1] - GRID_FADE[0]))
                .clamp(0.0, look.shows_grid.into()) as f32,
            line_pixels: camera.canvas().pixels_per_point.round().max(1.0) as f32,
            bold_every: BOLD_EVERY as f32,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_scene_is_laid_out_as_in_the_shader() {
        macro_rules! offsets {
            ($($field:ident)+) => { [$((stringify!($field).to_owned(), std::mem::offset_of!(Scene, $field))),+] };
        }
        let wanted = offsets!(outside outline dead grid sparse live dense old dying board picture blocks crossing
            middle lean block_pixels cell_pixels level grid_strength line_pixels bold_every states
            ageing trailing damping);
        assert_eq!(crate::testing::field_offsets(SOURCE, "Scene"), wanted);
    }
}
