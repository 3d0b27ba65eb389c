// Advances tiles of a shard by up to MARGIN generations, between one read and one write.
//
// A workgroup holds one strip's worth of 512 rows in registers, eight to a lane, and trades
// only each lane's outer rows through workgroup memory. Error creeps in from the top, the
// bottom and the rim at one cell a generation, and never reaches what is stored.
//
// With skipping, the rows are those that `deal.wgsl` has dealt to the workgroup.
//
// The host declares DEAD_EDGES and SKIPPING, and appends what depends on the rule: STROBES,
// `upper_rule`, `lower_rule`, and `Cells`, which is a row in all of its bit planes, with the functions on them.

struct Job { board: Area, generations: u32, turn: u32, is_odd: u32 }

const LANE_ROWS = 8;
const TILE_ROWS = i32(LANES) * LANE_ROWS - 2 * MARGIN;

// The first and last row of each lane, twice over so that one barrier a generation is enough.
const SLOTS = 4u * LANES;
var<workgroup> seam_cells: array<vec4u, SLOTS * QUADS>;
var<workgroup> seam_rims: array<u32, SLOTS>;

@group(0) @binding(4) var<storage, read> hands: array<vec4u>;

// Where each lane has changed the back buffer, `folded`.
var<workgroup> changes: array<u32, LANES>;

struct Pair { upper: Cells, lower: Cells }

// What is held is the difference from empty space. Under a rule that strobes, that is alive in odd
// generations, so the rule's input or its output is inverted.
fn next_pair(above: Row, upper: Cells, lower: Cells, below: Row, is_odd: bool) -> Pair {
    let space = filled(STROBES && is_odd);
    let next_space = filled(STROBES && !is_odd);
    let first = line_of(xor(upper.alive, space));
    let second = line_of(xor(lower.alive, space));
    return Pair(
        aged(upper, xor(upper_rule(line_of(xor(above, space)), first, second), next_space)),
        aged(lower, xor(lower_rule(first, second, line_of(xor(below, space))), next_space)),
    );
}

fn load(plane: u32, strip: i32, row: i32) -> Row {
    // The last tile overhangs the buffer. What it holds there is too far away to matter.
    let y = min(row, call.own.bottom + MARGIN - 1);
    return ring(
        load_in(plane_index(call.own, plane, strip - 1, y)),
        load_in(plane_index(call.own, plane, strip, y)),
        load_in(plane_index(call.own, plane, strip + 1, y)),
    );
}

// Stores a row, and returns where that changed one of `mine`, the shard's own columns.
fn store(plane: u32, strip: i32, y: i32, r: Row, mine: Words) -> u32 {
    if y >= call.own.bottom { return 0u; }
    let index = plane_index(call.own, plane, strip, y);
    if !SKIPPING {
        store_out(index, Words(r.low, r.high));
        return 0u;
    }
    // The margin has to stay as it is, for `margin.wgsl` to compare with.
    let old = load_out(index);
    let changed = both(differing(Words(r.low, r.high), old), mine);
    store_out(index, differing(old, changed));
    return folded(changed);
}

fn offer(slot: u32, r: Row) {
    seam_cells[slot] = r.low;
    if WIDE { seam_cells[SLOTS + slot] = r.high; }
    seam_rims[slot] = r.rim;
}

fn take(slot: u32) -> Row {
    if WIDE { return Row(seam_cells[slot], seam_cells[SLOTS + slot], seam_rims[slot]); }
    return Row(seam_cells[slot], vec4u(), seam_rims[slot]);
}

// Clears what is off the board in row y, given the columns that are on it.
fn on_board(cells: Cells, inside: Row, y: i32) -> Cells {
    var kept = cells;
    kept.alive = and(cells.alive, and(inside, filled(holds_row(call.job.board, y))));
    return kept;
}

@compute @workgroup_size(LANES)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    var tile = call.first_group + group.x;
    if SKIPPING { tile = hands[FIRST_HAND + 2u * group.x + 1u].x; }
    let strip = strip_of(call.own.left) + i32(tile / tiles_down());

    // This lane's block, and whether its rows are to be stored and are not just a halo.
    var block = tile % tiles_down() * TILE_BANDS + lane / BLOCK_LANES;
    var stores = lane >= BLOCK_LANES / 2u && lane < LANES - BLOCK_LANES / 2u;
    if SKIPPING {
        let bands = hands[FIRST_HAND + 2u * group.x];
        let rank = first_rank(tile) + lane / BLOCK_LANES;
        let place = place_of_bit(blocks_for(bands), rank);
        block += place - rank;
        stores &= has_bit(bands, place - u32(lane % BLOCK_LANES < BLOCK_LANES / 2u));
    }
    let y = call.own.top + i32(block) * BAND_ROWS - MARGIN + i32(lane % BLOCK_LANES) * LANE_ROWS;

    let board = call.job.board;
    let at_edge = DEAD_EDGES && (
        strip * STRIP - MARGIN < board.left || (strip + 1) * STRIP + MARGIN > board.right
        || y < board.top || y + LANE_ROWS > board.bottom
    );
    let inside = ring(
        columns(strip - 1, board.left, board.right),
        columns(strip, board.left, board.right),
        columns(strip + 1, board.left, board.right),
    );

    // Named variables stay in registers; an indexed array may not.
    var r0 = load_cells(strip, y);     var r1 = load_cells(strip, y + 1);
    var r2 = load_cells(strip, y + 2); var r3 = load_cells(strip, y + 3);
    var r4 = load_cells(strip, y + 4); var r5 = load_cells(strip, y + 5);
    var r6 = load_cells(strip, y + 6); var r7 = load_cells(strip, y + 7);

    let generations = call.job.generations;
    for (var generation = 0u; generation < generations; generation++) {
        if at_edge {
            r0 = on_board(r0, inside, y);     r1 = on_board(r1, inside, y + 1);
            r2 = on_board(r2, inside, y + 2); r3 = on_board(r3, inside, y + 3);
            r4 = on_board(r4, inside, y + 4); r5 = on_board(r5, inside, y + 5);
            r6 = on_board(r6, inside, y + 6); r7 = on_board(r7, inside, y + 7);
        }
        let firsts = (generation & 1u) * 2u * LANES;
        let lasts = firsts + LANES;
        offer(firsts + lane, r0.alive);
        offer(lasts + lane, r7.alive);
        workgroupBarrier();
        let above = take(lasts + (lane + LANES - 1u) % LANES);
        let below = take(firsts + (lane + 1u) % LANES);
        let odd = (generation + call.job.is_odd) % 2u == 1u;
        let a = next_pair(above, r0, r1, r2.alive, odd);
        let b = next_pair(r1.alive, r2, r3, r4.alive, odd);
        let c = next_pair(r3.alive, r4, r5, r6.alive, odd);
        let d = next_pair(r5.alive, r6, r7, below, odd);
        r0 = a.upper; r1 = a.lower; r2 = b.upper; r3 = b.lower;
        r4 = c.upper; r5 = c.lower; r6 = d.upper; r7 = d.lower;
    }

    var changed = 0u;
    if stores {
        let mine = columns(strip, call.own.left, call.own.right);
        changed = store_cells(strip, y, r0, mine) | store_cells(strip, y + 1, r1, mine)
            | store_cells(strip, y + 2, r2, mine) | store_cells(strip, y + 3, r3, mine)
            | store_cells(strip, y + 4, r4, mine) | store_cells(strip, y + 5, r5, mine)
            | store_cells(strip, y + 6, r6, mine) | store_cells(strip, y + 7, r7, mine);
    }
    if SKIPPING {
        changes[lane] = changed;
        workgroupBarrier();
        if lane % BLOCK_LANES == 0u {
            changed |= changes[lane + 1u] | changes[lane + 2u] | changes[lane + 3u];
            if changed != 0u { wake(reach_of(changed, strip, y, y + BAND_ROWS), call.job.turn + 1u); }
        }
    }
}
