// How a section's due bands are shared out among workgroups, so that none works on a sleeping one.
//
// A block is the lower half of one band and the upper half of the next. So a band
// and its halo are two blocks in a row. The blocks that are needed are lined up without gaps, and
// each workgroup takes sixteen, the last of which is the next one's first. Where two neighbours
// in the line are not neighbours on the board, the error stays within their halos.

// The work list starts with two sets of arguments for an indirect dispatch, used in turn.
// An entry is a section's due bands, and then the number of the tile whose share it is. All of
// these are four words each.
const FIRST_ENTRY = 2u;

fn tiles_down() -> u32 {
    return u32(call.own.bottom - call.own.top - 1) / (TILE_BANDS * u32(BAND_ROWS)) + 1u;
}

// Where a tile's share starts in the line. Tiles are numbered down each strip in turn.
fn first_rank(tile: u32) -> u32 { return tile % tiles_down() % SECTION_TILES * TILE_BANDS; }

// Band n needs blocks n and n + 1.
fn blocks_for(bands: vec4u) -> vec4u {
    return bands | (bands << vec4u(1u)) | (vec4u(0u, bands.xyz) >> vec4u(31u));
}

fn bit_count(bits: vec4u) -> u32 { return dot(countOneBits(bits), vec4u(1u)); }

fn has_bit(bits: vec4u, place: u32) -> bool {
    let words = select(vec4u(), bits, vec4u(0u, 1u, 2u, 3u) == vec4u(place / 32u));
    return (((words.x | words.y | words.z | words.w) >> (place % 32u)) & 1u) != 0u;
}

// The place of the set bit that has `rank` others below it, or 127 if there is none.
fn place_of_bit(bits: vec4u, rank: u32) -> u32 {
    var place = 0u;
    for (var leap = 64u; leap > 0u; leap /= 2u) {
        let starts = vec4u(0u, 32u, 64u, 96u);
        let below = low_bits(max(vec4u(place + leap), starts) - starts);
        place += select(0u, leap, bit_count(bits & below) <= rank);
    }
    return place;
}
