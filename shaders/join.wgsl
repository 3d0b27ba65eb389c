// Fills a rectangle of a shard's margin from beyond a join that shifts, mirrors or turns the cells.

struct Job {
    goal: Area,
    source: Area,
    // The source of the goal's top left cell, and where a step across and a step down lead from it.
    start: vec2i,
    across: vec2i,
    down: vec2i,
    turn: u32,
}

@compute @workgroup_size(LANES)
fn main(@builtin(global_invocation_id) invocation: vec3u) {
    let job = call.job;
    let rows = u32(job.goal.bottom - job.goal.top);
    let strip = strip_of(job.goal.left) + i32(item_of(invocation) / rows);
    let y = job.goal.top + i32(item_of(invocation) % rows);
    if strip > strip_of(job.goal.right - 1) { return; }

    let old = load_out(row_index(call.own, strip, y));
    var row = without(old, columns(strip, job.goal.left, job.goal.right));
    for (var x = max(strip * STRIP, job.goal.left); x < min((strip + 1) * STRIP, job.goal.right); x++) {
        let at = job.start + (x - job.goal.left) * job.across + (y - job.goal.top) * job.down;
        if (fetch(at.x, at.y) & 1u) != 0u { row = either(row, columns(strip, x, x + 1)); }
    }
    replace(strip, y, old, row);
}
