// Fills a shard's margin with the cells that lie beyond it, as far as one source shard has them.
//
// It serves the seams between shards and the joins of a plain torus alike.

struct Job {
    board: Area,
    // The shard's own cells and the part of its margin that needs filling.
    reach: Area,
    source: Area,
    // The strips and rows to visit. A row may be in two bands; both write the same words.
    bands: array<Area, 4>,
    turn: u32,
}

// The coordinate from `low` up to `high` that `at` wraps to.
fn wrap(at: i32, low: i32, high: i32) -> i32 {
    let length = u32(high - low);
    if at < low { return high - 1 - i32(u32(low - 1 - at) % length); }
    if at >= high { return low + i32(u32(at - high) % length); }
    return at;
}

fn refresh(strip: i32, y: i32) {
    let own = call.own;
    let board = call.job.board;
    let source_y = wrap(y, board.top, board.bottom);
    if !holds_row(call.job.source, source_y) { return; }

    let old = load_out(row_index(own, strip, y));
    var row = old;
    var x = max(strip * STRIP, call.job.reach.left);
    let end = min((strip + 1) * STRIP, call.job.reach.right);
    while x < end {
        if holds_row(own, y) && holds_column(own, x) {
            x = own.right;
            continue;
        }
        // As many cells as lie in one run on both sides. Seams fall between runs.
        let source_x = wrap(x, board.left, board.right);
        let length = min(min(end - x, board.right - source_x), 32 - max(x & 31, source_x & 31));
        if holds_column(call.job.source, source_x) {
            let fresh = row_of(fetch(source_x, source_y) << u32(x & 31), u32(x >> 5u) % WORDS);
            let place = columns(strip, x, x + length);
            row = either(without(row, place), both(fresh, place));
        }
        x += length;
    }
    replace(strip, y, old, row);
}

@compute @workgroup_size(LANES)
fn main(@builtin(global_invocation_id) invocation: vec3u) {
    var item = item_of(invocation);
    var band: Area;
    var found = false;
    for (var number = 0u; number < 4u && !found; number++) {
        band = call.job.bands[number];
        let items = u32((band.right - band.left) * (band.bottom - band.top));
        found = item < items;
        item -= select(items, 0u, found);
    }
    if found {
        let rows = u32(band.bottom - band.top);
        refresh(band.left + i32(item / rows), band.top + i32(item % rows));
    }
}
