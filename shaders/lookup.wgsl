// The next generation under a marked rule or a rule file, by its `Lookup`. The host declares LEVELS.
//
// The table starts with 256 classes for each level. Its nodes are indices into all of it, and the first comes after those.

// The cells at an offset from those of a word. Most are the same bits of the word beside it.
fn asked_at(level: u32, strip: i32, y: i32, word: u32) -> States {
    if level >= LEVELS { return States(); }
    let offset = call.job.asked[level / 3u] >> (4u * (level % 3u));
    let row = y + i32((offset >> 2u) & 3u) - 1;
    let beside = i32(word + (offset & 3u)) - 1;
    let cells = states_of(strip, row, u32(beside) % WORDS);
    if u32(beside) < WORDS { return cells; }

    let outer = states_of(strip + select(1, -1, beside < 0), row, u32(beside) % WORDS);
    if beside < 0 { return joined(outer, cells, 31u); }
    return joined(cells, outer, 1u);
}

// The bits of `left` from the one at `start` on, and then those of `right`.
fn joined(left: States, right: States, start: u32) -> States {
    let rest = 32u - start;
    return States(
        (left.occupied >> start) | (right.occupied << rest),
        (left.low >> vec4u(start)) | (right.low << vec4u(rest)),
        (left.high >> vec4u(start)) | (right.high << vec4u(rest)),
    );
}

fn after(level: u32, node: u32, cells: States, bit: u32) -> u32 {
    if level >= LEVELS { return node; }
    return table[node + table[256u * level + state_at(cells, bit)]];
}

fn next_word(strip: i32, y: i32, word: u32) -> States {
    let a = asked_at(0u, strip, y, word);
    let b = asked_at(1u, strip, y, word);
    let c = asked_at(2u, strip, y, word);
    let d = asked_at(3u, strip, y, word);
    let e = asked_at(4u, strip, y, word);
    let f = asked_at(5u, strip, y, word);
    let g = asked_at(6u, strip, y, word);
    let h = asked_at(7u, strip, y, word);
    let i = asked_at(8u, strip, y, word);
    var next: States;
    // Empty space stays empty.
    var left = a.occupied | b.occupied | c.occupied | d.occupied | e.occupied | f.occupied | g.occupied | h.occupied | i.occupied;
    while left != 0u {
        let bit = firstTrailingBit(left);
        left &= left - 1u;
        var node = after(2u, after(1u, after(0u, 256u * LEVELS, a, bit), b, bit), c, bit);
        node = after(5u, after(4u, after(3u, node, d, bit), e, bit), f, bit);
        next = with_state(next, bit, after(8u, after(7u, after(6u, node, g, bit), h, bit), i, bit));
    }
    return next;
}
