// A row of a strip as the stepping kernel holds it, and the gates that work on such rows.

// `rim` holds the 16 cells right of the strip, then the 16 left of it, which closes the row
// into a ring. The false join in its middle takes over 16 generations to reach the strip.
struct Row { low: vec4u, high: vec4u, rim: u32 }

// A two-bit count for each cell of a row.
struct Count { ones: Row, twos: Row }

// All that a rule may ask of a row. The compiler drops what it does not, and shares the rest
// between the rows above and below.
struct Line { left: Row, middle: Row, right: Row, sides: Count, triple: Count }

fn and(a: Row, b: Row) -> Row { return Row(a.low & b.low, a.high & b.high, a.rim & b.rim); }
fn or(a: Row, b: Row) -> Row { return Row(a.low | b.low, a.high | b.high, a.rim | b.rim); }
fn xor(a: Row, b: Row) -> Row { return Row(a.low ^ b.low, a.high ^ b.high, a.rim ^ b.rim); }
fn not(a: Row) -> Row { return Row(~a.low, ~a.high, ~a.rim); }

// A row that is all alive, or all dead.
fn filled(is_alive: bool) -> Row {
    let word = select(0u, ~0u, is_alive);
    return Row(vec4u(word), vec4u(word), word);
}

fn ring(left: Words, middle: Words, right: Words) -> Row {
    let rim = (run_of(right, 0u) & 0xffffu) | (run_of(left, WORDS - 1u) & 0xffff0000u);
    return Row(middle.low, middle.high, rim);
}

fn line_of(r: Row) -> Line {
    let first = r.low.x;
    let last = select(r.low.w, r.high.w, WIDE);
    let before = (last << 1u) | (r.rim >> 31u);
    let after = (first >> 1u) | (r.rim << 31u);
    let left = Row(
        vec4u(before, r.low.xyz),
        vec4u(r.low.w, r.high.xyz),
        (r.rim << 1u) | (last >> 31u),
    );
    let right = Row(
        vec4u(r.low.yzw, select(after, r.high.x, WIDE)),
        vec4u(r.high.yzw, after),
        (r.rim >> 1u) | (first << 31u),
    );
    // Two columns side by side share the sum of the two, and each adds the column on its other side.
    let one = Row(r.low.xxzz, r.high.xxzz, left.rim);
    let other = Row(r.low.yyww, r.high.yyww, right.rim);
    let third = Row(
        vec4u(left.low.x, right.low.y, left.low.z, right.low.w),
        vec4u(left.high.x, right.high.y, left.high.z, right.high.w),
        r.rim,
    );
    let pair = xor(one, other);
    let triple = Count(xor(pair, third), or(and(one, other), and(pair, third)));
    return Line(left, r, right, Count(xor(left, right), and(left, right)), triple);
}
