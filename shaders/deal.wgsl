// Lists the workgroups that a slice of a pass needs, one tile an invocation. `step.wgsl` is then
// dispatched for those alone.

// `counter` is the set of arguments to count the hands in.
struct Job { turn: u32, counter: u32 }

@group(0) @binding(2) var<storage, read_write> hands: array<atomic<u32>>;

@compute @workgroup_size(LANES)
fn main(@builtin(global_invocation_id) invocation: vec3u) {
    let job = call.job;
    if invocation.x >= call.groups { return; }
    if invocation.x == 0u {
        atomicStore(&hands[4u * job.counter + 1u], 1u);
        atomicStore(&hands[4u * job.counter + 2u], 1u);
        atomicStore(&hands[4u * (1u - job.counter)], 0u);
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

    let hand = 4u * (FIRST_HAND + 2u * atomicAdd(&hands[4u * job.counter], 1u));
    for (var word = 0u; word < 4u; word++) { atomicStore(&hands[hand + word], bands[word]); }
    atomicStore(&hands[hand + 4u], tile);
}
