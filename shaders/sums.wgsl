// The running sums of a block under a rule with a range, for `totals.wgsl`.
//
// A block is cut into slabs of rows, so that there are many columns to sum at once. Each slab has sums of its own, for its
// cells and all that they reach, and for two more rows and one more column. They lie in the work buffer behind the block's verdicts.
// An invocation sums one column, or else one row of what the columns have given. With a pitch of 2, even and odd rows are summed apart.

struct Job { valid: Area, block: Area, reach: i32, slab_rows: i32, along_rows: u32, pitch: i32 }

@group(0) @binding(2) var<storage, read_write> work: array<u32>;
// It starts with the value of each state.
@group(0) @binding(4) var<storage, read> table: array<u32>;

@compute @workgroup_size(LANES)
fn main(@builtin(global_invocation_id) invocation: vec3u) {
    let job = call.job;
    let size = vec2i(job.block.right - job.block.left, job.block.bottom - job.block.top);
    let width = size.x + 2 * job.reach + 1;
    let height = job.slab_rows + 2 * job.reach + 2;
    let lines = select(width, height, job.along_rows != 0u);
    let slab = i32(item_of(invocation)) / lines;
    let line = i32(item_of(invocation)) % lines;
    if slab * job.slab_rows >= size.y { return; }

    let first = size.x * size.y + slab * width * height;
    var sum = 0u;
    if job.along_rows != 0u {
        for (var at = first + line * width; at < first + (line + 1) * width; at++) {
            sum += work[at];
            work[at] = sum;
        }
        return;
    }
    let x = clamp(job.block.left - job.reach - 1 + line, call.own.left - MARGIN, call.own.right + MARGIN - 1);
    let top = job.block.top + slab * job.slab_rows - job.reach;
    let rows = min(height, call.own.bottom + MARGIN - top + job.pitch);
    work[first + line] = 0u;
    work[first + width + line] = 0u;
    var other = 0u;
    for (var row = job.pitch; row < rows; row++) {
        let state = state_at(states_of(strip_of(x), top + row - job.pitch, u32(x) % WORDS), u32(x) % STRIP_WIDTH / WORDS);
        let above = select(sum, other, job.pitch == 2);
        other = sum;
        sum = above + table[state];
        work[first + row * width + line] = sum;
    }
}
