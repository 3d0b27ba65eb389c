// Advances tiles of a shard by up to MARGIN generations, between one read and one write.
//
// A workgroup holds one strip's worth of 512 rows in registers, LANE_ROWS to a lane, and trades
// only each lane's outer rows through workgroup memory. Error creeps in from the top, the
// bottom and the rim at one cell a generation, and never reaches what is stored.
//
// With skipping, the rows are those that `list_work.wgsl` has listed for the workgroup.
//
// The host declares DEAD_EDGES and SKIPPING, and appends what depends on the rule (`rule_text.rs`):
// LANE_ROWS, the lane's rows, and the functions on them, from `load_rows` to `advance` and `store_rows`.

struct Job { board: Area, generations: u32, turn: u32, is_odd: u32 }

// A row of a strip as a lane holds it. `rim` has the 16 cells right of the strip, then the 16 left of
// it, which closes the row into a ring. The false join in its middle takes over 16 generations to reach the strip.
struct Row { low: vec4u, high: vec4u, rim: u32 }

// Where a lane's rows are in the buffers: the index of the first and of the strip's last, the index at
// which the shard's own rows end, and how far it is to the next strip and to the next plane.
struct Place { first: u32, last: u32, end: u32, strip_step: u32, plane_step: u32 }

const TILE_ROWS = i32(TILE_BANDS) * BAND_ROWS;
const STEP_LANES = u32((TILE_ROWS + 2 * MARGIN) / LANE_ROWS);
const BLOCK_LANES = u32(BAND_ROWS / LANE_ROWS);

// The first and last row of each lane, twice over so that one barrier a generation is enough.
const SLOTS = 4u * STEP_LANES;
var<workgroup> seam_cells: array<vec4u, SLOTS * QUADS>;
var<workgroup> seam_rims: array<u32, SLOTS>;

@group(0) @binding(4) var<storage, read> work_list: array<vec4u>;

// Where each lane has changed the back buffer, `folded`.
var<workgroup> changes: array<u32, STEP_LANES>;

fn place_of(strip: i32, y: i32) -> Place {
    let first = plane_index(call.own, 0u, strip, y);
    let end = plane_index(call.own, 0u, strip, call.own.bottom);
    return Place(
        first,
        end + u32(MARGIN - 1) * QUADS,
        end,
        plane_index(call.own, 0u, strip + 1, y) - first,
        plane_index(call.own, 1u, strip, y) - first,
    );
}

// The rim is one run: the first half of the right strip's first, and the second half of the left strip's last.
fn ring(left: Words, middle: Words, right: Words) -> Row {
    let half = vec4u(RUN_MASK >> (RUN_BITS / 2u));
    let shift = vec4u(32u - RUN_BITS);
    let low = (right.low & half) | ((left.low >> shift) & ~half);
    let high = (right.high & half) | ((left.high >> shift) & ~half);
    return Row(middle.low, middle.high, run_of(Words(low, high), 0u));
}

fn load(at: Place, plane: u32, row: u32) -> Row {
    // The last tile overhangs the buffer. What it holds there is too far away to matter.
    let index = min(at.first + row * QUADS, at.last) + plane * at.plane_step;
    return ring(load_in(index - at.strip_step), load_in(index), load_in(index + at.strip_step));
}

// Stores a row, and returns where that changed one of `mine`, the shard's own columns.
fn store(at: Place, plane: u32, row: u32, cells: Row, mine: Words) -> u32 {
    let next = Words(cells.low, cells.high);
    let index = at.first + row * QUADS + plane * at.plane_step;
    var places = 0u;
    if at.first + row * QUADS < at.end {
        if SKIPPING {
            // The margin has to stay as it is, for `margin.wgsl` to compare with.
            let old = load_out(index);
            let changed = both(differing(next, old), mine);
            store_out(index, differing(old, changed));
            places = folded(changed);
        } else {
            store_out(index, next);
        }
    }
    return places;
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

fn changes_of_four(lane: u32) -> u32 {
    return changes[lane] | changes[lane + 1u] | changes[lane + 2u] | changes[lane + 3u];
}

@compute @workgroup_size(STEP_LANES)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    var tile = call.first_group + group.x;
    if SKIPPING { tile = work_list[FIRST_ENTRY + 2u * group.x + 1u].x; }
    let strip = strip_of(call.own.left) + i32(tile / tiles_down());

    // This lane's block, and whether its rows are to be stored and are not just a halo.
    var block = tile % tiles_down() * TILE_BANDS + lane / BLOCK_LANES;
    var stores = lane >= BLOCK_LANES / 2u && lane < STEP_LANES - BLOCK_LANES / 2u;
    if SKIPPING {
        let bands = work_list[FIRST_ENTRY + 2u * group.x];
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

    let at = place_of(strip, y);
    load_rows(at);
    let generations = call.job.generations;
    for (var generation = 0u; generation < generations; generation++) {
        if at_edge { keep_on_board(inside, y); }
        let firsts = (generation & 1u) * 2u * STEP_LANES;
        let lasts = firsts + STEP_LANES;
        offer(firsts + lane, first_row());
        offer(lasts + lane, last_row());
        workgroupBarrier();
        let above = take(lasts + (lane + STEP_LANES - 1u) % STEP_LANES);
        let below = take(firsts + (lane + 1u) % STEP_LANES);
        advance(above, below, ((generation + call.job.is_odd) & 1u) == 1u);
    }

    var changed = 0u;
    if stores { changed = store_rows(at, columns(strip, call.own.left, call.own.right)); }
    if SKIPPING {
        changes[lane] = changed;
        workgroupBarrier();
        if lane % BLOCK_LANES == 0u {
            // A block has four lanes or eight.
            changed = changes_of_four(lane) | changes_of_four(lane + BLOCK_LANES - 4u);
            if changed != 0u { wake(reach_of(changed, strip, y, y + BAND_ROWS), call.job.turn + 1u); }
        }
    }
}
