// Changes a rectangle of a shard, one row of one strip an invocation: it gathers cells from a
// source shard, shifted, mirrored or turned, or else clears or inverts those that are there.

struct Job {
    // It lies within this shard's own cells, and what it is gathered from within the source's.
    goal: Area,
    source: Area,
    // The source of the goal's top left cell, and where a step across and a step down lead from it.
    start: vec2i,
    across: vec2i,
    down: vec2i,
    operation: u32,
}

// Every cell of the goal becomes as its source is.
const COPY = 0u;
// Only those do whose source is occupied.
const LAY = 1u;
// These two have no source.
const CLEAR = 2u;
const FLIP = 3u;

fn source_run(plane: u32, x: i32, y: i32) -> u32 {
    return run_of(load_in(plane_index(call.job.source, plane, strip_of(x), y)), u32(x >> 5u) % WORDS);
}

// The source's 32 cells from (x, y) to the right. Some may be in the strip beside the shard.
fn source_cells(plane: u32, x: i32, y: i32) -> u32 {
    let skipped = u32(x & 31);
    let first = source_run(plane, x, y);
    if skipped == 0u { return first; }
    return (first >> skipped) | (source_run(plane, x + 32, y) << (32u - skipped));
}

// What goes to the run that starts at (x, y). It is valid only within the goal.
fn gathered_run(plane: u32, x: i32, y: i32) -> u32 {
    let job = call.job;
    let at = job.start + (x - job.goal.left) * job.across + (y - job.goal.top) * job.down;
    if job.across.x > 0 { return source_cells(plane, at.x, at.y); }
    if job.across.x < 0 { return reverseBits(source_cells(plane, at.x - 31, at.y)); }

    // The run is a piece of one of the source's columns.
    var cells = 0u;
    for (var bit = max(job.goal.left - x, 0); bit < min(job.goal.right - x, 32); bit++) {
        let run = source_run(plane, at.x, at.y + bit * job.across.y);
        cells |= ((run >> u32(at.x & 31)) & 1u) << u32(bit);
    }
    return cells;
}

fn gathered_row(plane: u32, strip: i32, y: i32) -> Words {
    let goal = call.job.goal;
    var row: Words;
    for (var x = max(strip * STRIP, goal.left & ~31); x < min((strip + 1) * STRIP, goal.right); x += 32) {
        row = either(row, row_of(gathered_run(plane, x, y), u32(x >> 5u) % WORDS));
    }
    return row;
}

@compute @workgroup_size(LANES)
fn main(@builtin(global_invocation_id) invocation: vec3u) {
    let job = call.job;
    let rows = u32(job.goal.bottom - job.goal.top);
    let strip = strip_of(job.goal.left) + i32(item_of(invocation) / rows);
    let y = job.goal.top + i32(item_of(invocation) % rows);
    if strip > strip_of(job.goal.right - 1) { return; }

    let index = row_index(call.own, strip, y);
    var changed = columns(strip, job.goal.left, job.goal.right);
    var fresh: Words;
    if job.operation == LAY {
        fresh = gathered_row(0u, strip, y);
        changed = both(changed, fresh);
        if folded(changed) == 0u { return; }
    }
    if job.operation == COPY || (job.operation == LAY && call.plane > 0u) {
        fresh = gathered_row(call.plane, strip, y);
    }
    let old = load_out(index);
    if job.operation == FLIP && call.plane == 0u { fresh = differing(old, changed); }
    store_out(index, either(without(old, changed), both(fresh, changed)));
}
