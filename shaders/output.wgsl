// The buffer that a kernel writes, for kernels in which no invocation reads what another writes.

@group(0) @binding(2) var<storage, read_write> cells_out: array<vec4u>;

fn load_out(index: u32) -> Words {
    if WIDE { return Words(cells_out[index], cells_out[index + 1u]); }
    return Words(cells_out[index], vec4u());
}

fn store_out(index: u32, row: Words) {
    cells_out[index] = row.low;
    if WIDE { cells_out[index + 1u] = row.high; }
}
