// Folds a new picture into what is remembered of the earlier ones, one block a pixel. So ages and
// trails cost what the view costs, whatever the size of the board.
//
// Red is how long a block has been occupied and green how lately. Blue and alpha are running means
// of its being occupied and of its shade.

// `offset` leads from a block to the same one in the earlier picture, which had `blocks` of them.
// `pace` is 0 if no generation has passed.
struct Step { offset: vec2i, blocks: vec2i, pace: f32 }

@group(0) @binding(0) var<uniform> step: Step;
@group(0) @binding(1) var shades: texture_2d<f32>;
@group(0) @binding(2) var earlier: texture_2d<f32>;

@vertex
fn cover(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
    return vec4f(f32(corner & 1u) * 4.0 - 1.0, f32(corner >> 1u) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn remember(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let shade = textureLoad(shades, vec2i(position.xy), 0).r;
    let occupied = ceil(shade);
    let place = vec2i(position.xy) + step.offset;
    if any(place < vec2i(0)) || any(place >= step.blocks) { return vec4f(0.0, occupied, occupied, shade); }

    let past = textureLoad(earlier, place, 0);
    let age = select(0.0, past.r + step.pace * 4.0 / 255.0, past.g == 1.0) * occupied;
    let trail = max(occupied, min(past.g, 0.99) - step.pace * (0.06 * past.g + 1.0 / 255.0));
    // Eight bits would stall short of empty without the last term.
    let means = mix(past.ba, vec2f(occupied, shade), 0.2) - (1.0 - occupied) / 255.0;
    return vec4f(age, trail, means);
}
