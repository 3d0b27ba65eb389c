// Wakes an area for the next two passes, one section an invocation.

struct Job { area: Area, turn: u32 }

@compute @workgroup_size(LANES)
fn main(@builtin(global_invocation_id) invocation: vec3u) {
    let area = call.job.area;
    let item = i32(item_of(invocation));
    let strip = strip_of(call.own.left) + item / sections_down();
    let top = call.own.top + item % sections_down() * SECTION_BANDS * BAND_ROWS;
    if strip < strip_of(area.left) || strip > strip_of(area.right - 1) { return; }

    let bottom = min(top + SECTION_BANDS * BAND_ROWS, area.bottom);
    let part = Area(strip * STRIP, max(top, area.top), (strip + 1) * STRIP, bottom);
    if part.top < part.bottom {
        wake(part, call.job.turn);
        wake(part, call.job.turn + 1u);
    }
}
