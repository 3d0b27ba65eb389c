//! Draws a board on the host, as `draw.wgsl` and `remember.wgsl` draw it on the screen.
//!
//! Exports use it, so they need no adapter and are the same on every machine. Each function follows the shader's of the
//! same name, but for damping, which only play has. A test holds the two to the same pixels.

use super::palette::texel_of;
use super::scene::{Drawing, Scene, Shown};
use super::{BoardInfo, Camera, Contrast, Look, Palette};
use crate::engine::{EngineError, Raster, pool};
use crate::life::rule::ICON_SIDE;
use crate::life::{Point, Rule};
use rayon::prelude::*;

type Rgb = [f32; 3];
type Pair = [f32; 2];

fn mix(from: &[f32], to: &[f32], share: f32) -> Rgb {
    [0, 1, 2].map(|part| from[part] + (to[part] - from[part]) * share.clamp(0.0, 1.0))
}

fn to_byte(value: f32) -> u8 {
    (value * 255.0 + 0.5) as u8
}

/// The pictures so far, of which the last is drawn.
pub struct SoftwarePainter {
    look: Look,
    rule: Rule,
    palette: Vec<[u8; 4]>,
    picture: Option<Raster>,
    /// For each of its blocks, how long it has been occupied and how lately. It is empty unless the look has a use for it.
    memory: Vec<[u8; 2]>,
}

impl SoftwarePainter {
    /// After this many pictures, no earlier one leaves a trace.
    pub const REMEMBERED: u64 = 64;

    pub fn new(look: Look, rule: &Rule) -> Self {
        let palette = Palette::new(&look.theme, rule).image();
        Self {
            look: Look { damps_flashing: false, ..look },
            rule: rule.clone(),
            palette,
            picture: None,
            memory: Vec::new(),
        }
    }

    pub fn remembers(&self) -> bool {
        self.look.remembers()
    }

    /// Takes a picture of a later generation.
    pub fn show(&mut self, picture: Raster) {
        if self.remembers() {
            let earlier = self.picture.as_ref();
            let cells = earlier
                .map(|earlier| picture.view.region.corner().distance_from(&earlier.view.region.corner()));
            let offset = cells
                .unwrap_or_default()
                .map(|cells| (cells / f64::from(picture.view.level).exp2()).floor() as f32);
            let remember = |(index, &shade): (usize, &u8)| {
                let place =
                    [(index % picture.width) as f32 + offset[0], (index / picture.width) as f32 + offset[1]];
                let [age, trail] = earlier
                    .and_then(|earlier| index_of(earlier, place))
                    .map_or([0; 2], |index| self.memory[index]);
                let faded = f32::from(trail) / 255.0;
                match shade {
                    0 => [0, to_byte(faded.min(0.99) - 0.06 * faded - 1.0 / 255.0)],
                    _ => [if trail == u8::MAX { age.saturating_add(4) } else { 0 }, u8::MAX],
                }
            };
            self.memory = picture.shades.iter().enumerate().map(remember).collect();
        }
        self.picture = Some(picture);
    }

    /// Takes the last picture to have been of the cells from this corner on.
    pub fn move_picture(&mut self, corner: &Point) {
        if let Some(region) = self.picture.as_mut().map(|picture| &mut picture.view.region) {
            *region = region.shifted(&Point { x: &corner.x - &region.left, y: &corner.y - &region.top });
        }
    }

    /// The red, green and blue of so many pixels from the corner of the camera's canvas. If the camera `is_moving`, no grid
    /// line is bold, since those would jump at the end of a loop.
    pub fn paint(
        &self,
        camera: &Camera,
        [width, height]: [u32; 2],
        is_moving: bool,
    ) -> Result<Vec<u8>, EngineError> {
        let mut bytes = vec![0; 3 * width as usize * height as usize];
        let Some(picture) = &self.picture else { return Ok(bytes) };
        let blocks = [picture.width as u32, picture.height() as u32];
        let shown = Shown { corner: picture.view.region.corner(), level: picture.view.level, blocks };
        let mut scene = Scene::new(
            &shown,
            camera,
            &self.look,
            BoardInfo::still(&self.rule, Contrast::of(&picture.histogram())),
        );
        let drawing = Drawing::of(&shown, camera, &self.look, &self.rule);
        if is_moving && !matches!(drawing, Drawing::Hexagons | Drawing::Triangles) {
            scene.bold_every = 1.0;
            scene.grid_strength *= 0.55;
        }
        let shader = Shader { scene, picture, memory: &self.memory, palette: &self.palette };
        let corner = camera.canvas().corner.map(|at| at.floor() as f32 + 0.5);
        let draw_row = |(y, row): (usize, &mut [u8])| {
            for (x, pixel) in row.as_chunks_mut().0.iter_mut().enumerate() {
                let at = shader.straightened([corner[0] + x as f32, corner[1] + y as f32]);
                let colour = match drawing {
                    Drawing::Cells | Drawing::States => shader.states(at),
                    Drawing::Hexagons => shader.hexagons(at),
                    Drawing::Triangles => shader.triangles(at),
                    Drawing::Icons => shader.icons(at),
                    Drawing::Densities => shader.densities(at),
                };
                *pixel = colour.map(to_byte);
            }
        };
        pool()?.install(|| bytes.par_chunks_mut(3 * width as usize).enumerate().for_each(draw_row));
        Ok(bytes)
    }
}

fn index_of(picture: &Raster, [x, y]: Pair) -> Option<usize> {
    let index = y as usize * picture.width + x as usize;
    (x >= 0.0 && y >= 0.0 && (x as usize) < picture.width && index < picture.shades.len()).then_some(index)
}

struct Shader<'a> {
    scene: Scene,
    picture: &'a Raster,
    memory: &'a [[u8; 2]],
    palette: &'a [[u8; 4]],
}

impl Shader<'_> {
    fn shade_at(&self, block: Pair) -> u8 {
        index_of(self.picture, block).map_or(0, |index| self.picture.shades[index])
    }

    fn memory_at(&self, block: Pair) -> Pair {
        let past = index_of(self.picture, block).and_then(|index| self.memory.get(index));
        past.map_or([0.0; 2], |past| past.map(|byte| f32::from(byte) / 255.0))
    }

    fn straightened(&self, [x, y]: Pair) -> Pair {
        let Scene { middle, lean, .. } = &self.scene;
        let down = (y - middle[1]) / lean[1];
        [x + lean[0] * down, middle[1] + down]
    }

    fn colour_at(&self, cell: Pair) -> Rgb {
        let scene = &self.scene;
        let [age, trail] = self.memory_at(cell);
        match self.shade_at(cell) {
            0 => mix(&scene.dead, &scene.sparse, 0.7 * scene.trailing * trail),
            u8::MAX => mix(&self.texel(1, [ICON_SIDE; 2]), &scene.old, scene.ageing * age.sqrt()),
            shade => self.texel(shade.wrapping_neg(), [ICON_SIDE; 2]),
        }
    }

    fn texel(&self, state: u8, [x, y]: [usize; 2]) -> Rgb {
        [0, 1, 2].map(|part| f32::from(self.palette[texel_of(state.into(), x, y)][part]) / 255.0)
    }

    /// The blocks that have a share of a pixel, with that share.
    fn under(&self, pixel: Pair) -> impl Iterator<Item = (Pair, f32)> {
        let side = self.scene.block_pixels;
        let [across, down] = [0, 1].map(|axis| {
            let start = (pixel[axis] - 0.5 - self.scene.picture[axis]) / side;
            let block = start.floor();
            let first = ((block + 1.0 - start) * side).min(1.0);
            [(block, first), (block + 1.0, 1.0 - first)]
        });
        let share =
            |(column, row): (usize, usize)| ([across[column].0, down[row].0], across[column].1 * down[row].1);
        [(0, 0), (1, 0), (0, 1), (1, 1)].map(share).into_iter().filter(|&(_, share)| share > 0.0)
    }

    fn on_lines(&self, pixel: Pair, spacing: f32) -> f32 {
        let is_on = |axis: usize| {
            let turns = (pixel[axis] - self.scene.crossing[axis]) / spacing;
            (turns - turns.floor()) * spacing < self.scene.line_pixels
        };
        (is_on(0) || is_on(1)).into()
    }

    fn framed(&self, [x, y]: Pair, colour: Rgb) -> Rgb {
        let Scene { board: [left, top, right, bottom], outline, outside, line_pixels, .. } = &self.scene;
        match (left - x).max(top - y).max(x - right).max(y - bottom) {
            ..=0.0 => colour,
            distance => mix(outside, outline, (distance <= *line_pixels).into()),
        }
    }

    fn states(&self, pixel: Pair) -> Rgb {
        let mut colour = [0.0; 3];
        for (block, share) in self.under(pixel) {
            colour.iter_mut().zip(self.colour_at(block)).for_each(|(sum, part)| *sum += share * part);
        }
        self.with_grid(pixel, colour)
    }

    fn icons(&self, pixel: Pair) -> Rgb {
        let scene = &self.scene;
        let mut colour = [0.0; 3];
        for sample in [[-0.25, -0.25], [0.25, 0.25], [0.25, -0.25], [-0.25, 0.25]] {
            let at =
                [0, 1].map(|axis| (pixel[axis] + sample[axis] - scene.picture[axis]) / scene.cell_pixels);
            let cell = at.map(f32::floor);
            let found = match self.shade_at(cell).wrapping_neg() {
                0 => self.colour_at(cell),
                state => self.texel(
                    state,
                    at.map(|at| (((at - at.floor()) * ICON_SIDE as f32) as usize).min(ICON_SIDE - 1)),
                ),
            };
            colour.iter_mut().zip(found).for_each(|(sum, part)| *sum += part / 4.0);
        }
        self.with_grid(pixel, colour)
    }

    fn with_grid(&self, pixel: Pair, mut colour: Rgb) -> Rgb {
        let scene = &self.scene;
        if scene.grid_strength > 0.0 {
            let lines = 0.55 * self.on_lines(pixel, scene.cell_pixels)
                + 0.45 * self.on_lines(pixel, scene.cell_pixels * scene.bold_every);
            colour = mix(&colour, &scene.grid, lines * scene.grid_strength);
        }
        self.framed(pixel, colour)
    }

    fn hexagons(&self, pixel: Pair) -> Rgb {
        let scene = &self.scene;
        let at = [0, 1].map(|axis| (pixel[axis] - scene.picture[axis]) / scene.cell_pixels - 0.5);
        let [x, y] = at.map(|at| at - at.floor());
        let shares = [1.0 - x.max(y), x.min(y), (x - y).abs()];
        let most = shares.into_iter().fold(0.0, f32::max);
        let least = shares.into_iter().fold(1.0, f32::min);
        let corner = match shares.map(|share| share == most) {
            [true, ..] => [0.0, 0.0],
            [_, true, _] => [1.0, 1.0],
            _ if x > y => [1.0, 0.0],
            _ => [0.0, 1.0],
        };
        let cell = [0, 1].map(|axis| at[axis].floor() + corner[axis]);
        self.outlined(cell, (2.0 * most + least - 1.0) * scene.cell_pixels / 2.0)
    }

    fn triangles(&self, pixel: Pair) -> Rgb {
        let scene = &self.scene;
        let at = [0, 1].map(|axis| (pixel[axis] - scene.picture[axis]) / scene.cell_pixels);
        let [column, row] = at.map(f32::floor);
        let [x, y] = [at[0] - column, at[1] - row];
        let beyond = (x - 0.5).abs() - if (column + row + scene.parity) % 2.0 == 0.0 { 1.0 - y } else { y };
        let cell = [if beyond > 0.0 { column + (x - 0.5).signum() } else { column }, row];
        self.outlined(cell, (beyond.abs() / 2.0).min(y).min(1.0 - y) * scene.lean[1] * scene.cell_pixels)
    }

    /// A cell's colour so many pixels from its nearest side.
    fn outlined(&self, cell: Pair, from_side: f32) -> Rgb {
        let scene = &self.scene;
        let line = (0.5 + 0.5 * scene.line_pixels - from_side).clamp(0.0, 1.0);
        let colour = mix(&self.colour_at(cell), &scene.grid, 0.8 * line * scene.grid_strength);
        self.framed([0, 1].map(|axis| scene.picture[axis] + (cell[axis] + 0.5) * scene.cell_pixels), colour)
    }

    fn densities(&self, pixel: Pair) -> Rgb {
        let scene = &self.scene;
        let [mut occupied, mut sum] = [0.0; 2];
        for (block, share) in self.under(pixel) {
            let shade = self.shade_at(block);
            occupied += share * f32::from(shade > 0);
            sum += share * f32::from(shade) / 255.0;
        }
        let [_, trail] = self
            .memory_at([0, 1].map(|axis| ((pixel[axis] - scene.picture[axis]) / scene.block_pixels).floor()));
        let empty = mix(&scene.dead, &scene.sparse, 0.5 * scene.trailing * trail);
        let place = scene.contrast[0] + scene.contrast[1] * (sum / occupied.max(0.001)).sqrt();
        let thick = mix(&mix(&scene.sparse, &scene.old, place / 0.4), &scene.live, place / 0.4 - 1.0);
        let colour = mix(&thick, &scene.dense, place / 0.2 - 4.0);
        self.framed(pixel, mix(&empty, &colour, occupied * (scene.level - 2.0).max(1.0)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Progress;
    use crate::engine::{Cpu, Factory, Memory, Pace, View, advance_exactly};
    use crate::life::{Cells, Edges, Rect, Rule, Size, Soup, World};
    use crate::render::{Canvas, Offscreen, Theme};

    #[test]
    fn the_host_draws_what_the_shaders_draw() {
        let cases = [
            ("Life", 40, 1.0),
            ("Life", 70, 0.83),
            ("345/2/6", 50, 1.0),
            ("B2/S34H", 24, 1.0),
            ("B2/S34H", 200, 1.0),
            ("Life", 700, 1.0),
            ("Life", 4000, 0.9),
            ("LifeHistory", 50, 1.0),
            ("WireWorld", 20, 1.0),
            ("R1,C0,S4-6,B4-5,NL", 25, 1.0),
        ];
        for (index, (rule, side, zoom)) in cases.into_iter().enumerate() {
            let world = World::bounded(Rule::resolve(rule).unwrap().rule, Size::square(side), Edges::Torus);
            let soup = Cells::soup(Soup::half_full(), Rect { right: 8, ..world.area });
            let mut engine = Factory::Cpu(Cpu::best())
                .start(&world, &[soup], &Memory::default(), &Progress::default())
                .unwrap();
            let look = Look {
                theme: Theme::ALL[index % 7],
                colours_age: index > 0,
                shows_trails: index > 0,
                ..Look::default()
            };
            let mut camera = Camera::default();
            camera.lattice = world.rule.lattice();
            camera.set_canvas(Canvas {
                corner: [0.0; 2],
                size: [Offscreen::SIDE.into(); 2],
                pixels_per_point: 1.0,
            });
            camera.set_board(world.grid.region(), &world.grid.region());
            camera.zoom(zoom, [100.0, 200.0]);
            let View { region, level } = camera.view();
            let view = View { region: region.aligned(level), level };
            let mut painter = SoftwarePainter::new(look, &world.rule);
            let mut pictures = Vec::new();
            for _ in 0..9 {
                advance_exactly(&mut *engine, 1u8, Pace::FREE, &Progress::default()).unwrap();
                pictures.extend(engine.picture(&view).unwrap());
                painter.show(Raster::of_board(&mut *engine, view.clone()).unwrap());
            }
            let board = BoardInfo::still(&world.rule, Contrast::of(&pictures[8].histogram().unwrap()));
            let screen = Offscreen::of(crate::testing::gpu(), &pictures, &camera, &look, board).unwrap();
            let drawn = painter.paint(&camera, [Offscreen::SIDE; 2], false).unwrap();
            let differs = |((x, y), colour): &((i64, i64), &[u8])| {
                screen
                    .colour_at([*x as f64, *y as f64])
                    .iter()
                    .zip(*colour)
                    .any(|(first, second)| first.abs_diff(*second) > 2)
            };
            let pixels =
                Rect::new(0, 0, Offscreen::SIDE.into(), Offscreen::SIDE.into()).cells().zip(drawn.chunks(3));
            // A pixel just on a border may fall to either side of it.
            let differing = pixels.filter(differs).count();
            assert!(differing < 200, "{rule} {side}: {differing}");
        }
    }
}
