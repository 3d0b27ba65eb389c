// Advances bands of a shard by one generation, a cell at a time.
//
// A workgroup has one band of a block, and an invocation one word of it. What comes after this file
// has `next_word`. A workgroup whose band is asleep does nothing.

struct Job {
    valid: Area,
    // Whole bands of whole strips.
    block: Area,
    // The offsets of the cells that a lookup asks about: four bits each, and three to a number.
    asked: vec4u,
    turn: u32,
    last_state: u32,
}

@group(0) @binding(2) var<storage, read_write> words_out: array<u32>;
@group(0) @binding(4) var<storage, read> table: array<u32>;

var<workgroup> changed: atomic<u32>;

// Stores a word of one plane, and returns where that changed one of `mine`. The margin has to stay as it is.
fn store_word(plane: u32, strip: i32, y: i32, word: u32, cells: u32, mine: u32) -> u32 {
    if plane >= PLANES { return 0u; }
    let index = WORDS * plane_index(call.own, plane, strip, y) + word;
    let old = words_out[index];
    let differing = (old ^ cells) & mine;
    words_out[index] = old ^ differing;
    return differing;
}

@compute @workgroup_size(128)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    let block = call.job.block;
    let turn = call.job.turn;
    let number = i32(call.first_group + group.x);
    let bands = (block.bottom - block.top) / BAND_ROWS;
    let strip = strip_of(block.left) + number / bands;
    let top = block.top + number % bands * BAND_ROWS;
    let y = top + i32(lane / WORDS);
    let word = lane % WORDS;

    if lane == 0u { atomicStore(&changed, 0u); }
    workgroupBarrier();
    if y < call.own.bottom && is_due(strip, top, turn) {
        let next = next_word(strip, y, word);
        let mine = bits_in(call.own, strip, y, word);
        atomicOr(&changed, store_word(0u, strip, y, word, next.occupied, mine)
            | store_word(1u, strip, y, word, next.low.x, mine) | store_word(2u, strip, y, word, next.low.y, mine)
            | store_word(3u, strip, y, word, next.low.z, mine) | store_word(4u, strip, y, word, next.low.w, mine)
            | store_word(5u, strip, y, word, next.high.x, mine) | store_word(6u, strip, y, word, next.high.y, mine)
            | store_word(7u, strip, y, word, next.high.z, mine) | store_word(8u, strip, y, word, next.high.w, mine));
    }
    workgroupBarrier();
    if lane == 0u && turn < TURNS {
        let place = place_of_band(strip, top, turn + 2u);
        atomicAnd(&due[place.x], ~place.y);
        let columns = atomicLoad(&changed);
        if columns != 0u { wake(reach_of(columns, strip, top, top + BAND_ROWS), turn + 1u); }
    }
}
