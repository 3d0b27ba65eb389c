// The scrambling behind soups and checksums: the twins of `mix` and `place_key` in `life`.

fn mix_word(word: u32) -> u32 {
    var v = (word ^ (word >> 16u)) * 0x7feb352du;
    v = (v ^ (v >> 15u)) * 0x846ca68bu;
    return v ^ (v >> 16u);
}

// `origin` is Golly's run column and row at the board's corner, modulo 2^32.
fn place_key(origin: vec2u, strip: i32, run: u32, y: i32, keys: vec2u) -> vec2u {
    let first = mix_word((origin.x + u32(strip) * WORDS + run) ^ keys.x);
    let second = mix_word(((origin.y + u32(y)) ^ keys.y) + first);
    return vec2u(mix_word(first ^ ((second << 16u) | (second >> 16u))), second);
}
