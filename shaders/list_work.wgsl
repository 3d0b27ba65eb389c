// Lists the workgroups that a slice of a pass needs, one tile an invocation. `step.wgsl` is then
// dispatched for those alone.

// `counter` is the set of arguments to count the entries in.
struct Job { turn: u32, counter: u32 }

@group(0) @binding(2) var<storage, read_write> work_list: array<atomic<u32>>;

@compute @workgroup_size(LANES)
fn main(@builtin(global_invocation_id) invocation: vec3u) {
    let job = call.job;
    if invocation.x >= call.groups { return; }
    if invocation.x == 0u {
        atomicStore(&work_list[4u * job.counter + 1u], 1u);
        atomicStore(&work_list[4u * job.counter + 2u], 1u);
        atomicStore(&work_list[4u * (1u - job.counter)], 0u);
    }

    let tile = call.first_group + invocation.x;
    let strip = strip_of(call.own.left) + i32(tile / tiles_down());
    let section = i32(tile % tiles_down() / SECTION_TILES);
    var bands: vec4u;
    for (var word = 0u; word < 4u; word++) {
        bands[word] = atomicLoad(&due[due_index(strip, section, job.turn) + word]);
        if first_rank(tile) == 0u { atomicStore(&due[due_index(strip, section, job.turn + 2u) + word], 0u); }
    }
    if first_rank(tile) + 1u >= bit_count(blocks_for(bands)) { return; }

    let entry = 4u * (FIRST_ENTRY + 2u * atomicAdd(&work_list[4u * job.counter], 1u));
    for (var word = 0u; word < 4u; word++) { atomicStore(&work_list[entry + word], bands[word]); }
    atomicStore(&work_list[entry + 4u], tile);
}
