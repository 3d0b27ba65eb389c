// Draws a density picture, the grid lines and the board's outline over the canvas.
//
// `software.rs` draws the same on the host, and a test holds the two together.
//
// Positions are in the pixels of the window, and the host has made them all small, so f32
// is enough on any board. They are as if the cells were squares; see `straightened`.

struct Scene {
    outside: vec4f,
    outline: vec4f,
    dead: vec4f,
    grid: vec4f,
    // Life, from a trace to a crowd.
    sparse: vec4f,
    live: vec4f,
    dense: vec4f,
    old: vec4f,
    // Left, top, right and bottom.
    board: vec4f,
    // The offset and the gain that give a density its place on the scale. See `Contrast`.
    contrast: vec4f,
    // The picture's corner, and its size in blocks.
    picture: vec2f,
    blocks: vec2f,
    // A crossing of two bold grid lines.
    crossing: vec2f,
    // The pixel about which the rows lean, and how far left and down each starts from the last.
    middle: vec2f,
    lean: vec2f,
    block_pixels: f32,
    cell_pixels: f32,
    level: f32,
    grid_strength: f32,
    line_pixels: f32,
    bold_every: f32,
    // Each of these is 1 or 0. The first tells whether the picture starts with a triangle that points up.
    parity: f32,
    ageing: f32,
    trailing: f32,
    damping: f32,
}

@group(0) @binding(0) var<uniform> scene: Scene;
@group(0) @binding(1) var shades: texture_2d<f32>;
// See `remember.wgsl`.
@group(0) @binding(2) var memory: texture_2d<f32>;
// See `palette.rs`.
@group(0) @binding(3) var palette: texture_2d<f32>;

const ICON_SIDE = 31.0;

@vertex
fn cover(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
    return vec4f(f32(corner & 1u) * 4.0 - 1.0, f32(corner >> 1u) * 4.0 - 1.0, 0.0, 1.0);
}

fn nearest_shade(block: vec2f) -> f32 {
    return textureLoad(shades, vec2i(clamp(block, vec2f(0.0), max(scene.blocks - 1.0, vec2f(0.0)))), 0).r;
}

fn shade_at(block: vec2f) -> f32 {
    return select(0.0, nearest_shade(block), all(block >= vec2f(0.0)) && all(block < scene.blocks));
}

// Where a pixel would be if the cells were squares.
fn straightened(pixel: vec2f) -> vec2f {
    let down = (pixel.y - scene.middle.y) / scene.lean.y;
    return vec2f(pixel.x + scene.lean.x * down, scene.middle.y + down);
}

fn memory_at(block: vec2f) -> vec4f {
    if any(block < vec2f(0.0)) || any(block >= scene.blocks) { return vec4f(0.0); }
    return textureLoad(memory, vec2i(block), 0);
}

// A texel of a state's square. The last has its plain colour.
fn texel(state: u32, at: vec2f) -> vec4f {
    return textureLoad(palette, 32u * vec2u(state % 16u, state / 16u) + vec2u(at), 0);
}

// The shade of a single cell is 256 less its state.
fn state_at(cell: vec2f) -> u32 { return u32(round(256.0 - 255.0 * shade_at(cell))) % 256u; }

fn colour_at(cell: vec2f) -> vec3f {
    let state = state_at(cell);
    let past = memory_at(cell);
    let live = mix(texel(1u, vec2f(ICON_SIDE)), scene.old, scene.ageing * sqrt(past.r));
    let empty = mix(scene.dead, scene.sparse, 0.7 * scene.trailing * past.g);
    let colour = select(select(texel(state, vec2f(ICON_SIDE)), live, state == 1u), empty, state == 0u);
    return mix(colour, mix(empty, live, past.b), scene.damping).rgb;
}

// What lies under one pixel: four blocks, and their shares of it.
struct Under { block: vec2f, weights: vec4f, occupied: f32, density: f32 }

fn under(pixel: vec2f) -> Under {
    // A block is at least a pixel wide, so a pixel overlaps at most two each way.
    let start = (pixel - 0.5 - scene.picture) / scene.block_pixels;
    let block = floor(start);
    let first = min((block + 1.0 - start) * scene.block_pixels, vec2f(1.0));
    let weights = vec4f(first.x, 1.0 - first.x, first.x, 1.0 - first.x)
        * vec4f(first.y, first.y, 1.0 - first.y, 1.0 - first.y);
    let four = vec4f(
        shade_at(block), shade_at(block + vec2f(1.0, 0.0)),
        shade_at(block + vec2f(0.0, 1.0)), shade_at(block + 1.0),
    );
    let occupied = dot(weights, ceil(four));
    return Under(block, weights, occupied, dot(weights, four) / max(occupied, 0.001));
}

// 1 on a line of a lattice with this spacing, 0 elsewhere.
fn on_lines(pixel: vec2f, spacing: f32) -> f32 {
    let past = fract((pixel - scene.crossing) / spacing) * spacing;
    return f32(min(past.x, past.y) < scene.line_pixels);
}

// `colour` on the board, and the outline or the background off it.
fn framed(pixel: vec2f, colour: vec3f) -> vec4f {
    let beyond = max(scene.board.xy - pixel, pixel - scene.board.zw);
    let distance = max(beyond.x, beyond.y);
    let off = select(scene.outside, scene.outline, distance <= scene.line_pixels);
    return select(vec4f(colour, 1.0), off, distance > 0.0);
}

fn with_grid(pixel: vec2f, colour: vec3f) -> vec4f {
    let lines = 0.55 * on_lines(pixel, scene.cell_pixels) + 0.45 * on_lines(pixel, scene.cell_pixels * scene.bold_every);
    return framed(pixel, mix(colour, scene.grid.rgb, lines * scene.grid_strength));
}

// Each view is an entry point, because a software adapter pays for both sides of a branch.
@fragment
fn cells(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return with_grid(position.xy, mix(scene.dead.rgb, scene.live.rgb, under(position.xy).occupied));
}

@fragment
fn states(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = straightened(position.xy);
    let here = under(pixel);
    let colours = mat4x3f(
        colour_at(here.block),
        colour_at(here.block + vec2f(1.0, 0.0)),
        colour_at(here.block + vec2f(0.0, 1.0)),
        colour_at(here.block + 1.0),
    );
    return with_grid(pixel, colours * here.weights);
}

@fragment
fn hexagons(@builtin(position) position: vec4f) -> @location(0) vec4f {
    // The middles of the cells make triangles. The pixel is in the cell of its nearest corner, and
    // the second nearest is the cell across the nearest side.
    let at = (straightened(position.xy) - scene.picture) / scene.cell_pixels - 0.5;
    let within = fract(at);
    let third = select(vec2f(0.0, 1.0), vec2f(1.0, 0.0), within.x > within.y);
    let shares = vec3f(1.0 - max(within.x, within.y), min(within.x, within.y), abs(within.x - within.y));
    let most = max(shares.x, max(shares.y, shares.z));
    let least = min(shares.x, min(shares.y, shares.z));
    let cell = floor(at) + select(select(third, vec2f(1.0), shares.y == most), vec2f(0.0), shares.x == most);

    let from_side = (2.0 * most + least - 1.0) * scene.cell_pixels / 2.0;
    let line = saturate(0.5 + 0.5 * scene.line_pixels - from_side);
    let colour = mix(colour_at(cell), scene.grid.rgb, 0.8 * line * scene.grid_strength);
    return framed(scene.picture + (cell + 0.5) * scene.cell_pixels, colour);
}

@fragment
fn triangles(@builtin(position) position: vec4f) -> @location(0) vec4f {
    // A triangle is a column wide halfway down, and reaches into the columns beside it where theirs are narrow.
    let at = (straightened(position.xy) - scene.picture) / scene.cell_pixels;
    let own = floor(at);
    let within = at - own;
    let half_width = select(1.0 - within.y, within.y, (own.x + own.y + scene.parity) % 2.0 != 0.0);
    let beyond = abs(within.x - 0.5) - half_width;
    let cell = own + vec2f(select(0.0, sign(within.x - 0.5), beyond > 0.0), 0.0);

    let from_side = min(abs(beyond) / 2.0, min(within.y, 1.0 - within.y)) * scene.lean.y * scene.cell_pixels;
    let line = saturate(0.5 + 0.5 * scene.line_pixels - from_side);
    let colour = mix(colour_at(cell), scene.grid.rgb, 0.8 * line * scene.grid_strength);
    return framed(scene.picture + (cell + 0.5) * scene.cell_pixels, colour);
}

fn icon_at(pixel: vec2f) -> vec3f {
    let at = (pixel - scene.picture) / scene.cell_pixels;
    let state = state_at(floor(at));
    let icon = texel(state, min(fract(at) * ICON_SIDE, vec2f(ICON_SIDE - 1.0)));
    return select(icon.rgb, colour_at(floor(at)), state == 0u);
}

@fragment
fn icons(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = position.xy;
    let sum = icon_at(pixel - 0.25) + icon_at(pixel + 0.25) + icon_at(pixel + vec2f(0.25, -0.25)) + icon_at(pixel + vec2f(-0.25, 0.25));
    return with_grid(pixel, sum / 4.0);
}

@fragment
fn densities(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = straightened(position.xy);
    var here = under(pixel);
    let past = memory_at(floor((pixel - scene.picture) / scene.block_pixels));
    here.density = mix(here.density, past.a / max(past.b, 0.01), scene.damping);
    here.occupied = mix(here.occupied, past.b, scene.damping);
    let empty = mix(scene.dead, scene.sparse, 0.5 * scene.trailing * past.g).rgb;
    let place = scene.contrast.x + scene.contrast.y * sqrt(here.density);
    let thin = mix(scene.sparse.rgb, scene.old.rgb, saturate(place / 0.4));
    let thick = mix(thin, scene.live.rgb, saturate(place / 0.4 - 1.0));
    let colour = mix(thick, scene.dense.rgb, saturate(place / 0.2 - 4.0));
    // Any life at all gets the first colour, and the further out, the more of the pixel.
    let share = min(here.occupied * max(scene.level - 2.0, 1.0), 1.0);
    return framed(pixel, mix(empty, colour, share));
}
