// What `ghost.wgsl` and `join.wgsl` share. Each invocation of theirs refreshes one row of one strip
// of a shard's margin, from one source shard.

// At a shard's edge a word has both cells of its own, which other invocations fetch, and margin.
// They see the same cells whether or not that has been refreshed yet, but WGSL allows it only of atomics.
@group(0) @binding(2) var<storage, read_write> shard: array<atomic<u32>>;

fn load_quad(index: u32) -> vec4u {
    let at = 4u * index;
    return vec4u(
        atomicLoad(&shard[at]), atomicLoad(&shard[at + 1u]),
        atomicLoad(&shard[at + 2u]), atomicLoad(&shard[at + 3u]),
    );
}

fn store_quad(index: u32, words: vec4u) {
    let at = 4u * index;
    atomicStore(&shard[at], words.x);
    atomicStore(&shard[at + 1u], words.y);
    atomicStore(&shard[at + 2u], words.z);
    atomicStore(&shard[at + 3u], words.w);
}

fn load_out(index: u32) -> Words {
    if WIDE { return Words(load_quad(index), load_quad(index + 1u)); }
    return Words(load_quad(index), vec4u());
}

fn store_out(index: u32, row: Words) {
    store_quad(index, row.low);
    if WIDE { store_quad(index + 1u, row.high); }
}

// The source's cells from (x, y) to the end of their run, in the low bits.
fn fetch(x: i32, y: i32) -> u32 {
    let source = call.job.source;
    let index = row_index(source, strip_of(x), y);
    var row: Words;
    // A buffer cannot be bound for reading and for writing at once.
    if source.left == call.own.left && source.top == call.own.top {
        row = load_out(index);
    } else {
        row = load_in(index);
    }
    return run_of(row, u32(x >> 5u) % WORDS) >> u32(x & 31);
}

// The `old` row is what lay there two passes ago, so if it changes, the bands beside it are woken
// for this pass. The job's turn is TURNS if the pass does not skip.
fn replace(strip: i32, y: i32, old: Words, row: Words) {
    let changed = folded(differing(row, old));
    if changed == 0u { return; }
    store_out(row_index(call.own, strip, y), row);
    if call.job.turn < TURNS { wake(reach_of(changed, strip, y, y + 1), call.job.turn); }
}
