// A word of cells with all of its planes, for the kernels that go a cell at a time.
//
// These have narrow strips. The host declares PLANES, and the job has `valid`: beyond it all is empty, whatever
// the buffer holds there.

// The cells that are occupied, and the eight bits of their ages.
struct States { occupied: u32, low: vec4u, high: vec4u }

fn plane_word(plane: u32, strip: i32, y: i32, word: u32) -> u32 {
    if plane >= PLANES { return 0u; }
    return cells_in[plane_index(call.own, plane, strip, y)][word];
}

// The bits of a word that lie left of column x of the board.
fn bits_left_of(strip: i32, word: u32, x: i32) -> u32 {
    let count = (u32(clamp(x - strip * STRIP, 0, STRIP)) + WORDS - 1u - word) / WORDS;
    return select((1u << count) - 1u, ~0u, count >= 32u);
}

fn bits_in(area: Area, strip: i32, y: i32, word: u32) -> u32 {
    return select(0u, bits_left_of(strip, word, area.right) & ~bits_left_of(strip, word, area.left), holds_row(area, y));
}

fn states_of(strip: i32, y: i32, word: u32) -> States {
    let valid = bits_in(call.job.valid, strip, y, word);
    return States(
        plane_word(0u, strip, y, word) & valid,
        vec4u(plane_word(1u, strip, y, word), plane_word(2u, strip, y, word), plane_word(3u, strip, y, word), plane_word(4u, strip, y, word)) & vec4u(valid),
        vec4u(plane_word(5u, strip, y, word), plane_word(6u, strip, y, word), plane_word(7u, strip, y, word), plane_word(8u, strip, y, word)) & vec4u(valid),
    );
}

fn state_at(cells: States, bit: u32) -> u32 {
    let low = ((cells.low >> vec4u(bit)) & vec4u(1u)) << vec4u(0u, 1u, 2u, 3u);
    let high = ((cells.high >> vec4u(bit)) & vec4u(1u)) << vec4u(4u, 5u, 6u, 7u);
    let age = low | high;
    return ((cells.occupied >> bit) & 1u) + (age.x | age.y | age.z | age.w);
}

// With a state for a cell that has none.
fn with_state(cells: States, bit: u32, state: u32) -> States {
    let occupied = min(state, 1u);
    let age = vec4u(state - occupied);
    return States(
        cells.occupied | (occupied << bit),
        cells.low | (((age >> vec4u(0u, 1u, 2u, 3u)) & vec4u(1u)) << vec4u(bit)),
        cells.high | (((age >> vec4u(4u, 5u, 6u, 7u)) & vec4u(1u)) << vec4u(bit)),
    );
}
