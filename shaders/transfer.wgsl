// Reads or edits slabs of a shard, one row of one slab an invocation.
//
// A slab is 32 rows of one strip. The host sees it as plain runs and so knows nothing of the
// order of bits within a row.

struct Job { first_slab: u32, slabs: u32, operation: u32 }

const READ = 0u;
const SET = 1u;
const CLEAR = 2u;
const FLIP = 3u;

const SLAB_ROWS = 32u;

// Each slab is its strip, its top row, and then its runs, one run column after another.
const SLAB_WORDS = 2u + WORDS * SLAB_ROWS;
@group(0) @binding(3) var<storage, read_write> slabs: array<u32>;

@compute @workgroup_size(LANES)
fn main(@builtin(global_invocation_id) invocation: vec3u) {
    let job = call.job;
    let slab = item_of(invocation) / SLAB_ROWS;
    let line = item_of(invocation) % SLAB_ROWS;
    if slab >= job.slabs { return; }
    let start = (job.first_slab + slab) * SLAB_WORDS;
    let y = i32(slabs[start + 1u] + line);
    if !holds_row(call.own, y) { return; }

    let index = row_index(call.own, i32(slabs[start]), y);
    let row = load_out(index);
    let runs = start + 2u + line;
    if job.operation == READ {
        for (var run = 0u; run < WORDS; run++) { slabs[runs + run * SLAB_ROWS] = run_of(row, run); }
        return;
    }

    var brush: Words;
    for (var run = 0u; run < WORDS; run++) {
        brush = either(brush, row_of(slabs[runs + run * SLAB_ROWS], run));
    }
    switch job.operation {
        case SET: { store_out(index, either(row, brush)); }
        case CLEAR: { store_out(index, without(row, brush)); }
        case FLIP, default: { store_out(index, differing(row, brush)); }
    }
}
