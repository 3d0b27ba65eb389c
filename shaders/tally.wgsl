// Adds the population, bounds and checksum of an area of a shard to the totals. See `Tally` in `life`.
//
// A workgroup takes TALLY_ROWS rows of one strip.

// The area lies within the shard's own cells.
struct Job { area: Area, origin: vec2u, keys: vec2u }

// All zero to begin with. The left and top bounds are inverted so that each one is a maximum.
struct Totals {
    population_low: atomic<u32>,
    population_high: atomic<u32>,
    not_left: atomic<u32>,
    not_top: atomic<u32>,
    right: atomic<u32>,
    bottom: atomic<u32>,
    sums: array<atomic<u32>, 2>,
}

const TALLY_ROWS = 4096;

@group(0) @binding(3) var<storage, read_write> totals: Totals;

@compute @workgroup_size(LANES)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    let job = call.job;
    let area = job.area;
    let part = call.first_group + group.x;
    let parts_down = u32(area.bottom - area.top + TALLY_ROWS - 1) / u32(TALLY_ROWS);
    let strip = strip_of(area.left) + i32(part / parts_down);
    let top = area.top + i32(part % parts_down) * TALLY_ROWS;
    let mine = columns(strip, area.left, area.right);

    var population = 0u;
    var sums = vec2u();
    var rows = vec2u();
    var occupied: Words;
    for (var y = top + i32(lane); y < min(top + TALLY_ROWS, area.bottom); y += i32(LANES)) {
        let row = both(load_in(row_index(call.own, strip, y)), mine);
        let alive = live_cells(row);
        if alive == 0u { continue; }
        population += alive;
        rows = max(rows, vec2u(~u32(y), u32(y + 1)));
        occupied = either(occupied, row);
        for (var run = 0u; run < WORDS; run++) {
            let cells = run_of(row, run);
            let key = place_key(job.origin, strip, run, y, job.keys) ^ vec2u(mix_word(cells));
            sums += select(vec2u(), vec2u(mix_word(key.x), mix_word(key.y)), cells != 0u);
        }
    }
    if population == 0u { return; }

    var sides = vec2u();
    for (var run = 0u; run < WORDS; run++) {
        let cells = run_of(occupied, run);
        let x = u32(strip * STRIP) + 32u * run;
        if cells != 0u {
            sides = max(sides, vec2u(~(x + firstTrailingBit(cells)), x + firstLeadingBit(cells) + 1u));
        }
    }
    // Whoever wraps the low word carries into the high one.
    if atomicAdd(&totals.population_low, population) > ~population {
        atomicAdd(&totals.population_high, 1u);
    }
    atomicMax(&totals.not_left, sides.x);
    atomicMax(&totals.not_top, rows.x);
    atomicMax(&totals.right, sides.y);
    atomicMax(&totals.bottom, rows.y);
    atomicAdd(&totals.sums[0], sums.x);
    atomicAdd(&totals.sums[1], sums.y);
}
