// Draws a density picture, the grid lines and the board's outline over the canvas.
//
// Positions are in the pixels of the window, and the host has made them all small, so f32
// is enough on any board.

struct Scene {
    outside: vec4f,
    outline: vec4f,
    dead: vec4f,
    grid: vec4f,
    // Life, from a trace to a crowd.
    sparse: vec4f,
    live: vec4f,
    dense: vec4f,
    // Left, top, right and bottom.
    board: vec4f,
    // The picture's corner, and its size in blocks.
    picture: vec2f,
    blocks: vec2f,
    // A crossing of two bold grid lines.
    crossing: vec2f,
    block_pixels: f32,
    cell_pixels: f32,
    level: f32,
    grid_strength: f32,
    line_pixels: f32,
    bold_every: f32,
}

@group(0) @binding(0) var<uniform> scene: Scene;
@group(0) @binding(1) var shades: texture_2d<f32>;

@vertex
fn cover(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
    return vec4f(f32(corner & 1u) * 4.0 - 1.0, f32(corner >> 1u) * 4.0 - 1.0, 0.0, 1.0);
}

fn shade_at(block: vec2f) -> f32 {
    let inside = all(block >= vec2f(0.0)) && all(block < scene.blocks);
    let texel = vec2i(clamp(block, vec2f(0.0), max(scene.blocks - 1.0, vec2f(0.0))));
    return select(0.0, textureLoad(shades, texel, 0).r, inside);
}

fn life_at(pixel: vec2f) -> vec3f {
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
    if scene.level == 0.0 { return mix(scene.dead.rgb, scene.live.rgb, occupied); }

    // Any life at all gets the first colour, and the further out, the more of the pixel.
    let density = sqrt(dot(weights, four) / max(occupied, 0.001));
    let thin = mix(scene.sparse.rgb, scene.live.rgb, smoothstep(0.12, 0.7, density));
    let colour = mix(thin, scene.dense.rgb, smoothstep(0.65, 1.0, density));
    return mix(scene.dead.rgb, colour, min(occupied * max(scene.level - 2.0, 1.0), 1.0));
}

// 1 on a line of a lattice with this spacing, 0 elsewhere.
fn on_lines(pixel: vec2f, spacing: f32) -> f32 {
    let past = fract((pixel - scene.crossing) / spacing) * spacing;
    return f32(min(past.x, past.y) < scene.line_pixels);
}

@fragment
fn paint(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = position.xy;
    let beyond = max(scene.board.xy - pixel, pixel - scene.board.zw);
    let distance = max(beyond.x, beyond.y);
    if distance > 0.0 { return select(scene.outside, scene.outline, distance <= scene.line_pixels); }

    let lines = 0.55 * on_lines(pixel, scene.cell_pixels)
        + 0.45 * on_lines(pixel, scene.cell_pixels * scene.bold_every);
    return vec4f(mix(life_at(pixel), scene.grid.rgb, lines * scene.grid_strength), 1.0);
}
