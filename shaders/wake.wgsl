// Which bands of a shard the next passes have to compute.
//
// A pass overwrites the board of a pass ago. Where that changes nothing within MARGIN cells, the
// other buffer already holds the next result, so the band may sleep. Whatever changes a cell or
// a margin wakes the bands around it.
//
// A band is BAND_ROWS rows of one strip, and a section is the bands of SECTION_TILES tiles, one
// bit each. There are three sets of bits, used in turn: a pass reads one, sets the next and
// clears the third.

const BAND_ROWS = 32;
const TILE_BANDS = 15u;
const SECTION_TILES = 8u;
const SECTION_BANDS = i32(SECTION_TILES * TILE_BANDS);
const TURNS = 3u;

@group(0) @binding(3) var<storage, read_write> due: array<atomic<u32>>;

fn sections_down() -> i32 {
    return (call.own.bottom - call.own.top - 1) / (SECTION_BANDS * BAND_ROWS) + 1;
}

// The first of a section's four words.
fn due_index(strip: i32, section: i32, turn: u32) -> u32 {
    return (u32((strip - strip_of(call.own.left)) * sections_down() + section) * TURNS + turn % TURNS) * 4u;
}

// The index of the word that has the band of a row, and its bit there.
fn place_of_band(strip: i32, y: i32, turn: u32) -> vec2u {
    let band = (y - call.own.top) / BAND_ROWS;
    let bit = u32(band % SECTION_BANDS);
    return vec2u(due_index(strip, band / SECTION_BANDS, turn) + bit / 32u, 1u << (bit % 32u));
}

// In a pass that does not skip, whose turn is TURNS, every band is.
fn is_due(strip: i32, y: i32, turn: u32) -> bool {
    let place = place_of_band(strip, y, turn);
    return turn == TURNS || (atomicLoad(&due[place.x]) & place.y) != 0u;
}

// Wakes the bands that touch `area`.
fn wake(area: Area, turn: u32) {
    let own = call.own;
    let top = max(area.top, own.top) - own.top;
    let end = (min(area.bottom, own.bottom) - own.top + BAND_ROWS - 1) / BAND_ROWS;
    let last_strip = strip_of(min(area.right, own.right) - 1);
    for (var band = top / BAND_ROWS; band < end;) {
        // As many bands as lie in one word.
        let bit = band % SECTION_BANDS;
        let count = min(min(end - band, SECTION_BANDS - bit), 32 - bit % 32);
        let bits = (~0u >> u32(32 - count)) << u32(bit % 32);
        for (var strip = strip_of(max(area.left, own.left)); strip <= last_strip; strip++) {
            atomicOr(&due[due_index(strip, band / SECTION_BANDS, turn) + u32(bit / 32)], bits);
        }
        band += count;
    }
}

// What a pass can carry a change to, which lies in some rows of a strip and is `folded`.
fn reach_of(changed: u32, strip: i32, top: i32, bottom: i32) -> Area {
    let left = strip * STRIP + i32(firstTrailingBit(changed) * WORDS);
    let right = strip * STRIP + i32((firstLeadingBit(changed) + 1u) * WORDS);
    return Area(left - MARGIN, top - MARGIN, right + MARGIN, bottom + MARGIN);
}
