// Ends every batch, and counts it. A batch that did not run, or ran with the arguments of an
// earlier one, stops the count for good.

struct Job { number: u32 }

@group(0) @binding(3) var<storage, read_write> batches: u32;

@compute @workgroup_size(1)
fn main() {
    if batches + 1u == call.job.number { batches = call.job.number; }
}
