// Fills an area of a shard with a seeded soup and clears the rest, one row of one strip an
// invocation. See `Soup` in `life`.

struct Job { area: Area, origin: vec2u, keys: vec2u, level: u32 }

const DENSITY_BITS = 24u;
const GOLDEN = 0x9e3779b9u;

fn soup_run(key: vec2u, level: u32) -> u32 {
    var cells = select(0u, ~0u, level >> DENSITY_BITS != 0u);
    for (var digit = countTrailingZeros(level); digit < DENSITY_BITS; digit++) {
        let draw = mix_word(mix_word(key.x + digit * GOLDEN) ^ key.y);
        cells = select(cells & draw, cells | draw, ((level >> digit) & 1u) != 0u);
    }
    return cells;
}

@compute @workgroup_size(LANES)
fn main(@builtin(global_invocation_id) invocation: vec3u) {
    let own = call.own;
    let job = call.job;
    let rows = u32(own.bottom - own.top);
    let strip = strip_of(own.left) + i32(item_of(invocation) / rows);
    let y = own.top + i32(item_of(invocation) % rows);
    if strip > strip_of(own.right - 1) { return; }

    var row: Words;
    for (var run = 0u; run < WORDS; run++) {
        let key = place_key(job.origin, strip, run, y, job.keys);
        row = either(row, row_of(soup_run(key, job.level), run));
    }
    let right = select(job.area.left, job.area.right, holds_row(job.area, y));
    store_out(row_index(own, strip, y), both(row, columns(strip, job.area.left, right)));
}
