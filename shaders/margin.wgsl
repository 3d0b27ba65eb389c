// What `ghost.wgsl` and `join.wgsl` share. Each invocation of theirs refreshes one row of one strip
// of a shard's margin, from one source shard.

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
