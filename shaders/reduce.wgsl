// Copies part of a density picture, as it is or at half the scale. One invocation, one word.

struct Job {
    // The words and rows to write, at the scale of the result.
    frame: Area,
    stride: u32,
    finer_words: u32,
    finer_rows: u32,
    halve: u32,
}

// The finer picture takes the place of `cells_in`.
@group(0) @binding(1) var<storage, read> finer: array<u32>;
@group(0) @binding(3) var<storage, read_write> shades: array<u32>;

fn finer_word(word: u32, line: u32) -> u32 {
    if word >= call.job.finer_words || line >= call.job.finer_rows { return 0u; }
    return finer[line * call.job.finer_words + word];
}

// The sums of the two squares of four shades that start in this word.
fn squares(word: u32, line: u32) -> vec2u {
    let bytes = vec4u(0u, 8u, 16u, 24u);
    let upper = (vec4u(finer_word(word, line)) >> bytes) & vec4u(255u);
    let lower = (vec4u(finer_word(word, line + 1u)) >> bytes) & vec4u(255u);
    return upper.xz + upper.yw + lower.xz + lower.yw;
}

@compute @workgroup_size(LANES)
fn main(@builtin(global_invocation_id) invocation: vec3u) {
    let job = call.job;
    let words = u32(job.frame.right - job.frame.left);
    let at = vec2u(item_of(invocation) % words, item_of(invocation) / words);
    if at.y >= u32(job.frame.bottom - job.frame.top) { return; }

    let word = u32(job.frame.left) + at.x;
    let line = u32(job.frame.top) + at.y;
    let place = at.y * job.stride + at.x;
    if job.halve == 0u {
        shades[place] = finer_word(word, line);
        return;
    }
    let sums = vec4u(squares(2u * word, 2u * line), squares(2u * word + 1u, 2u * line));
    let shade = max(sums / 4u, min(sums, vec4u(1u)));
    shades[place] = shade.x | (shade.y << 8u) | (shade.z << 16u) | (shade.w << 24u);
}
