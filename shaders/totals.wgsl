// Adds up the total of each cell of a block from the sums of `sums.wgsl`, and turns it into a verdict.
//
// A term is a column and a row of the sums, counted from the cell's, and a weight. A rule with very many has them
// added in several dispatches. An invocation has one cell.

struct Job {
    block: Area,
    reach: i32,
    slab_rows: i32,
    // Where in the table the terms start, for cells whose x and y add up to an even number and to an odd one.
    terms: vec2u,
    count: u32,
    // The first of a cell's dispatches starts from this, and the last looks the total up from `verdicts` on.
    start: u32,
    is_first: u32,
    verdicts: u32,
    turn: u32,
}

@group(0) @binding(2) var<storage, read_write> work: array<u32>;
@group(0) @binding(4) var<storage, read> table: array<u32>;

@compute @workgroup_size(LANES)
fn main(@builtin(global_invocation_id) invocation: vec3u) {
    let job = call.job;
    let size = vec2i(job.block.right - job.block.left, job.block.bottom - job.block.top);
    let item = i32(item_of(invocation));
    let at = vec2i(item % size.x, item / size.x);
    let cell = vec2i(job.block.left, job.block.top) + at;
    if !holds_row(call.own, cell.y) || !holds_column(call.own, cell.x) || !is_due(strip_of(cell.x), cell.y, job.turn) { return; }

    let width = size.x + 2 * job.reach + 1;
    let row = at.y / job.slab_rows * (job.slab_rows + 2 * job.reach + 2) + at.y % job.slab_rows;
    let corner = u32(size.x * size.y + row * width + at.x);
    var total = select(work[item], job.start, job.is_first != 0u);
    let first = job.terms[(cell.x + cell.y) & 1];
    for (var term = first; term < first + 2u * job.count; term += 2u) {
        let place = table[term];
        total += table[term + 1u] * work[corner + (place >> 16u) * u32(width) + (place & 0xffffu)];
    }
    if job.verdicts != 0u { total = (table[job.verdicts + total / 16u] >> (2u * (total % 16u))) & 3u; }
    work[item] = total;
}
