// Counts the live cells in square blocks of up to 32 x 32, to make a density picture.
//
// A shade is a byte: 0 for an empty block, 255 for a full one, and at least 1 if anything
// lives there. One invocation writes one word, which is four blocks side by side.

struct Job {
    // The words and rows to write, and those that the picture covers.
    part: Area,
    frame: Area,
    stride: u32,
    // A block is 2^level cells a side.
    level: u32,
    // With more than one, the blocks are single cells, and each one's age is taken off its shade.
    planes: u32,
}

@group(0) @binding(3) var<storage, read_write> shades: array<u32>;

@compute @workgroup_size(LANES)
fn main(@builtin(global_invocation_id) invocation: vec3u) {
    let own = call.own;
    let job = call.job;
    let rows = u32(job.part.bottom - job.part.top);
    let word = job.part.left + i32(item_of(invocation) / rows);
    let line = job.part.top + i32(item_of(invocation) % rows);
    if word >= job.part.right { return; }

    let side = 1 << job.level;
    let x = 4 * side * word;
    let strip = strip_of(x);
    let mine = columns(strip, own.left, own.right);
    let first = both(mine, columns(strip, x, x + side));
    let second = both(mine, columns(strip, x + side, x + 2 * side));
    let third = both(mine, columns(strip, x + 2 * side, x + 3 * side));
    let fourth = both(mine, columns(strip, x + 3 * side, x + 4 * side));

    var counts = vec4u();
    for (var y = max(line * side, own.top); y < min((line + 1) * side, own.bottom); y++) {
        let row = load_in(row_index(own, strip, y));
        counts += vec4u(
            live_cells(both(row, first)), live_cells(both(row, second)),
            live_cells(both(row, third)), live_cells(both(row, fourth)),
        );
    }
    var shade = max((counts * 255u) >> vec4u(2u * job.level), min(counts, vec4u(1u)));
    for (var plane = 1u; plane < job.planes; plane++) {
        let digits = run_of(load_in(plane_index(own, plane, strip, line)), u32(x >> 5u) % WORDS) >> u32(x & 31);
        shade -= ((vec4u(digits) >> vec4u(0u, 1u, 2u, 3u)) & counts) << vec4u(plane - 1u);
    }
    let place = u32(line - job.frame.top) * job.stride + u32(word - job.frame.left);
    shades[place] = shade.x | (shade.y << 8u) | (shade.z << 16u) | (shade.w << 24u);
}
