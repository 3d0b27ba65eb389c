// Advances tiles of a shard by up to MARGIN generations, between one read and one write.
//
// A workgroup holds one strip's worth of 512 rows in registers, eight to a lane, and trades
// only each lane's outer rows through workgroup memory. Error creeps in from the top, the
// bottom and the rim at one cell a generation, and never reaches what is stored.
//
// With skipping, the rows are those that `deal.wgsl` has dealt to the workgroup.
//
// The host appends `rule` and declares DEAD_EDGES and SKIPPING.

struct Job { board: Area, generations: u32, turn: u32 }

const LANE_ROWS = 8;
const TILE_ROWS = i32(LANES) * LANE_ROWS - 2 * MARGIN;

// `rim` holds the 16 cells right of the strip, then the 16 left of it, which closes the row
// into a ring. The false join in its middle takes over 16 generations to reach the strip.
struct Row { low: vec4u, high: vec4u, rim: u32 }

// A two-bit count for each cell of a row.
struct Count { ones: Row, twos: Row }

// The first and last row of each lane, twice over so that one barrier a generation is enough.
const SLOTS = 4u * LANES;
var<workgroup> seam_cells: array<vec4u, SLOTS * QUADS>;
var<workgroup> seam_rims: array<u32, SLOTS>;

@group(0) @binding(4) var<storage, read> hands: array<vec4u>;

// Where each lane has changed the back buffer, `folded`.
var<workgroup> changes: array<u32, LANES>;

fn and(a: Row, b: Row) -> Row { return Row(a.low & b.low, a.high & b.high, a.rim & b.rim); }
fn or(a: Row, b: Row) -> Row { return Row(a.low | b.low, a.high | b.high, a.rim | b.rim); }
fn xor(a: Row, b: Row) -> Row { return Row(a.low ^ b.low, a.high ^ b.high, a.rim ^ b.rim); }
fn not(a: Row) -> Row { return Row(~a.low, ~a.high, ~a.rim); }

// Left plus right neighbour.
fn sides(r: Row) -> Count {
    let first = r.low.x;
    let last = select(r.low.w, r.high.w, WIDE);
    let before = (last << 1u) | (r.rim >> 31u);
    let after = (first >> 1u) | (r.rim << 31u);
    let left = Row(
        vec4u(before, r.low.xyz),
        vec4u(r.low.w, r.high.xyz),
        (r.rim << 1u) | (last >> 31u),
    );
    let right = Row(
        vec4u(r.low.yzw, select(after, r.high.x, WIDE)),
        vec4u(r.high.yzw, after),
        (r.rim >> 1u) | (first << 31u),
    );
    return Count(xor(left, right), and(left, right));
}

// Left plus centre plus right. The compiler shares this between the rows above and below.
fn triple(r: Row) -> Count {
    let s = sides(r);
    return Count(xor(s.ones, r), or(s.twos, and(s.ones, r)));
}

fn next(above: Row, me: Row, below: Row) -> Row {
    return rule(me, triple(above), sides(me), triple(below));
}

fn ring(left: Words, middle: Words, right: Words) -> Row {
    let rim = (run_of(right, 0u) & 0xffffu) | (run_of(left, WORDS - 1u) & 0xffff0000u);
    return Row(middle.low, middle.high, rim);
}

fn load(strip: i32, row: i32) -> Row {
    // The last tile overhangs the buffer. What it holds there is too far away to matter.
    let y = min(row, call.own.bottom + MARGIN - 1);
    return ring(
        load_in(row_index(call.own, strip - 1, y)),
        load_in(row_index(call.own, strip, y)),
        load_in(row_index(call.own, strip + 1, y)),
    );
}

// Stores a row, and returns where that changed one of `mine`, the shard's own columns.
fn store(strip: i32, y: i32, r: Row, mine: Words) -> u32 {
    if y >= call.own.bottom { return 0u; }
    let index = row_index(call.own, strip, y);
    if !SKIPPING {
        store_out(index, Words(r.low, r.high));
        return 0u;
    }
    // The margin has to stay as it is, for `ghost.wgsl` to compare with.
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

// The cells of row y that are on the board, given its columns that are.
fn on_board(inside: Row, board: Area, y: i32) -> Row {
    let keep = select(0u, ~0u, holds_row(board, y));
    return and(inside, Row(vec4u(keep), vec4u(keep), keep));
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
    var r0 = load(strip, y);     var r1 = load(strip, y + 1);
    var r2 = load(strip, y + 2); var r3 = load(strip, y + 3);
    var r4 = load(strip, y + 4); var r5 = load(strip, y + 5);
    var r6 = load(strip, y + 6); var r7 = load(strip, y + 7);

    let generations = call.job.generations;
    for (var generation = 0u; generation < generations; generation++) {
        if at_edge {
            r0 = and(r0, on_board(inside, board, y));     r1 = and(r1, on_board(inside, board, y + 1));
            r2 = and(r2, on_board(inside, board, y + 2)); r3 = and(r3, on_board(inside, board, y + 3));
            r4 = and(r4, on_board(inside, board, y + 4)); r5 = and(r5, on_board(inside, board, y + 5));
            r6 = and(r6, on_board(inside, board, y + 6)); r7 = and(r7, on_board(inside, board, y + 7));
        }
        let firsts = (generation & 1u) * 2u * LANES;
        let lasts = firsts + LANES;
        offer(firsts + lane, r0);
        offer(lasts + lane, r7);
        workgroupBarrier();
        let above = take(lasts + (lane + LANES - 1u) % LANES);
        let below = take(firsts + (lane + 1u) % LANES);
        let n0 = next(above, r0, r1); let n1 = next(r0, r1, r2);
        let n2 = next(r1, r2, r3);    let n3 = next(r2, r3, r4);
        let n4 = next(r3, r4, r5);    let n5 = next(r4, r5, r6);
        let n6 = next(r5, r6, r7);    let n7 = next(r6, r7, below);
        r0 = n0; r1 = n1; r2 = n2; r3 = n3; r4 = n4; r5 = n5; r6 = n6; r7 = n7;
    }

    var changed = 0u;
    if stores {
        let mine = columns(strip, call.own.left, call.own.right);
        changed = store(strip, y, r0, mine) | store(strip, y + 1, r1, mine)
            | store(strip, y + 2, r2, mine) | store(strip, y + 3, r3, mine)
            | store(strip, y + 4, r4, mine) | store(strip, y + 5, r5, mine)
            | store(strip, y + 6, r6, mine) | store(strip, y + 7, r7, mine);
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
