// Where a cell is stored. Every kernel addresses the board through this file.
//
// The board is cut into strips STRIP_WIDTH cells wide (128 or 256; the host declares it), each
// stored top to bottom. Within a row of a strip, cell x is bit x / WORDS of word x % WORDS, so
// most of a cell's neighbours are the same bit of another word and need no shift.
//
// A shard is a rectangle of the board in one buffer. Around its own cells it stores MARGIN cells (16, or the
// reach of a rule if that is more; the host declares it), and at the sides whole strips. Whatever is not its own is valid only just
// after the margins are refreshed, so every other reader masks it out.
//
// With more than two states the buffer holds all that again for each bit plane. Plane 0 is the
// cells that are occupied, and the others are their ages in binary.
//
// Coordinates count from a corner that lies on Golly's lattice of 32 x 32 cells.

const WORDS = STRIP_WIDTH / 32u;
const WIDE = WORDS == 8u;
const QUADS = WORDS / 4u;
const STRIP = i32(STRIP_WIDTH);
const SIDE_STRIPS = (MARGIN + STRIP - 1) / STRIP;
const LANES = 64u;

// `right` and `bottom` lie just outside.
struct Area { left: i32, top: i32, right: i32, bottom: i32 }

// One dispatch. Long jobs come in slices, so a slice's `groups` are numbered from
// `first_group`. Each kernel declares its own `Job`.
struct Call { own: Area, first_group: u32, groups: u32, @size(8) plane: u32, job: Job }

// One row of a strip. `high` is unused, and compiled away, in narrow strips.
struct Words { low: vec4u, high: vec4u }

@group(0) @binding(0) var<uniform> call: Call;
@group(0) @binding(1) var<storage, read> cells_in: array<vec4u>;

// This invocation's number within the whole job.
fn item_of(invocation: vec3u) -> u32 { return call.first_group * LANES + invocation.x; }

fn strip_of(x: i32) -> i32 { return x >> countTrailingZeros(STRIP_WIDTH); }

fn holds_column(area: Area, x: i32) -> bool { return x >= area.left && x < area.right; }
fn holds_row(area: Area, y: i32) -> bool { return y >= area.top && y < area.bottom; }

// The place of a row in the buffer of the shard that owns `own`.
fn plane_index(own: Area, plane: u32, strip: i32, y: i32) -> u32 {
    let rows = own.bottom - own.top + 2 * MARGIN;
    let strips = strip_of(own.right - 1) - strip_of(own.left) + 1 + 2 * SIDE_STRIPS;
    return u32((i32(plane) * strips + strip - strip_of(own.left) + SIDE_STRIPS) * rows + (y - own.top + MARGIN)) * QUADS;
}

// The same in the plane that this call is for.
fn row_index(own: Area, strip: i32, y: i32) -> u32 { return plane_index(own, call.plane, strip, y); }

fn load_in(index: u32) -> Words {
    if WIDE { return Words(cells_in[index], cells_in[index + 1u]); }
    return Words(cells_in[index], vec4u());
}

fn both(a: Words, b: Words) -> Words { return Words(a.low & b.low, a.high & b.high); }
fn either(a: Words, b: Words) -> Words { return Words(a.low | b.low, a.high | b.high); }
fn without(a: Words, b: Words) -> Words { return Words(a.low & ~b.low, a.high & ~b.high); }
fn differing(a: Words, b: Words) -> Words { return Words(a.low ^ b.low, a.high ^ b.high); }

// A row's words ORed together. Bit n tells of the WORDS cells from n * WORDS on.
fn folded(row: Words) -> u32 {
    var v = row.low;
    if WIDE { v |= row.high; }
    return v.x | v.y | v.z | v.w;
}

fn live_cells(row: Words) -> u32 {
    var counts = countOneBits(row.low);
    if WIDE { counts += countOneBits(row.high); }
    return counts.x + counts.y + counts.z + counts.w;
}

fn low_bits(count: vec4u) -> vec4u {
    return select((vec4u(1u) << count) - 1u, vec4u(~0u), count >= vec4u(32u));
}

// The cells of a strip that lie left of column x of the board.
fn left_of(strip: i32, x: i32) -> Words {
    let last = u32(clamp(x - strip * STRIP, 0, STRIP)) + WORDS - 1u;
    return Words(
        low_bits((last - vec4u(0u, 1u, 2u, 3u)) / WORDS),
        low_bits((last - vec4u(4u, 5u, 6u, 7u)) / WORDS),
    );
}

// The cells of a strip in columns `left` up to, but not including, `right`.
fn columns(strip: i32, left: i32, right: i32) -> Words {
    return without(left_of(strip, right), left_of(strip, left));
}

// A run is 32 cells side by side, the leftmost in the lowest bit. A row holds WORDS of them,
// and each takes RUN_BITS bits of every word.
const RUN_BITS = 32u / WORDS;
const RUN_MASK = (1u << RUN_BITS) - 1u;

// Moves the low RUN_BITS bits to every WORDS-th place.
fn spread(packed: vec4u) -> vec4u {
    var v = packed & vec4u(RUN_MASK);
    if WIDE {
        v = (v | (v << vec4u(14u))) & vec4u(0x00030003u);
        return (v | (v << vec4u(7u))) & vec4u(0x01010101u);
    }
    v = (v | (v << vec4u(12u))) & vec4u(0x000f000fu);
    v = (v | (v << vec4u(6u))) & vec4u(0x03030303u);
    return (v | (v << vec4u(3u))) & vec4u(0x11111111u);
}

// Undoes `spread`, ignoring the bits in between.
fn squeeze(sparse: vec4u) -> vec4u {
    if WIDE {
        var v = sparse & vec4u(0x01010101u);
        v = (v | (v >> vec4u(7u))) & vec4u(0x00030003u);
        return (v | (v >> vec4u(14u))) & vec4u(RUN_MASK);
    }
    var v = sparse & vec4u(0x11111111u);
    v = (v | (v >> vec4u(3u))) & vec4u(0x03030303u);
    v = (v | (v >> vec4u(6u))) & vec4u(0x000f000fu);
    return (v | (v >> vec4u(12u))) & vec4u(RUN_MASK);
}

fn run_of(row: Words, run: u32) -> u32 {
    let shift = vec4u(run * RUN_BITS);
    var v = spread(row.low >> shift);
    if WIDE { v |= spread(row.high >> shift) << vec4u(4u); }
    return v.x | (v.y << 1u) | (v.z << 2u) | (v.w << 3u);
}

// A row that holds `cells` as run number `run`, and nothing else.
fn row_of(cells: u32, run: u32) -> Words {
    let shift = vec4u(run * RUN_BITS);
    return Words(
        squeeze(vec4u(cells) >> vec4u(0u, 1u, 2u, 3u)) << shift,
        squeeze(vec4u(cells) >> vec4u(4u, 5u, 6u, 7u)) << shift,
    );
}
