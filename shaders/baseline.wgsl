// Life on a torus as the tutorials write it: one u32 a cell, one invocation a cell, and one
// dispatch a generation. Only the benchmark runs it.

struct Job { width: u32, height: u32 }

// The board takes the place of `cells_in`.
@group(0) @binding(1) var<storage, read> before: array<u32>;
@group(0) @binding(3) var<storage, read_write> after: array<u32>;

fn cell(x: u32, y: u32) -> u32 {
    return before[y % call.job.height * call.job.width + x % call.job.width];
}

@compute @workgroup_size(LANES)
fn main(@builtin(global_invocation_id) invocation: vec3u) {
    let job = call.job;
    let index = item_of(invocation);
    if index >= job.width * job.height { return; }

    let x = index % job.width + job.width;
    let y = index / job.width + job.height;
    let neighbours = cell(x - 1u, y - 1u) + cell(x, y - 1u) + cell(x + 1u, y - 1u)
        + cell(x - 1u, y) + cell(x + 1u, y)
        + cell(x - 1u, y + 1u) + cell(x, y + 1u) + cell(x + 1u, y + 1u);
    after[index] = u32(neighbours == 3u || (neighbours == 2u && before[index] == 1u));
}
