// The next generation under a rule with a range. The table is what `totals.wgsl` has left: a verdict for each cell of the block.

fn next_word(strip: i32, y: i32, word: u32) -> States {
    let block = call.job.block;
    let first = u32((y - block.top) * (block.right - block.left) + strip * STRIP - block.left) + word;
    let cells = states_of(strip, y, word);
    var next: States;
    for (var bit = 0u; bit < 32u; bit++) {
        let state = state_at(cells, bit);
        // Bit 0 of a verdict is for state 0, and bit 1 for state 1.
        let lives = state < 2u && ((table[first + WORDS * bit] >> state) & 1u) != 0u;
        let older = select(state + 1u, 0u, state == 0u || state == call.job.last_state);
        next = with_state(next, bit, select(older, 1u, lives));
    }
    return next;
}
