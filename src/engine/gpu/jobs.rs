//! The structs that the host shares with the kernels.
//!
//! Each dispatch gets a `Call` as its uniform, with one kernel's job inside. The shaders declare the same
//! structs again, and a test holds the two layouts equal.

use crate::life::Rect;
use bytemuck::{Pod, Zeroable};

/// Declares plain structs that can list their fields' offsets for that test.
macro_rules! shared {
    ($($name:ident { $($field:ident: $kind:ty),+ })+) => {$(
        #[repr(C)]
        #[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
        pub struct $name { $(pub $field: $kind),+ }

        #[cfg(test)]
        impl $name {
            pub const OFFSETS: &[(&str, usize)] = &[$((stringify!($field), std::mem::offset_of!($name, $field))),+];
        }
    )+};
}

shared! {
    Area { left: i32, top: i32, right: i32, bottom: i32 }
    Call { own: Area, first_group: u32, groups: u32, plane: [u32; 2], job: [Area; 14] }
    Step { board: Area, generations: u32, turn: u32, is_odd: u32 }
    Band { valid: Area, block: Area, asked: [u32; 4], turn: u32, last_state: u32 }
    Sums { valid: Area, block: Area, reach: i32, slab_rows: i32, along_rows: u32, pitch: i32 }
    Count { block: Area, reach: i32, slab_rows: i32, terms: [u32; 2], count: u32, start: u32, is_first: u32, verdicts: u32, turn: u32 }
    ListWork { turn: u32, counter: u32 }
    WakeArea { area: Area, turn: u32 }
    Receipt { number: u32 }
    Baseline { width: u32, height: u32 }
    Ghost { board: Area, reach: Area, source: Area, bands: [Area; 4], turn: u32 }
    Join { goal: Area, source: Area, start: [i32; 2], across: [i32; 2], down: [i32; 2], turn: u32 }
    Gather { goal: Area, source: Area, start: [i32; 2], across: [i32; 2], down: [i32; 2], operation: u32 }
    Soup { area: Area, origin: [u32; 2], keys: [u32; 2], level: u32 }
    Tally { area: Area, origin: [u32; 2], keys: [u32; 2] }
    Totals { population_low: u32, population_high: u32, not_left: u32, not_top: u32, right: u32, bottom: u32, sums: [u32; 2] }
    Transfer { first_slab: u32, slabs: u32, operation: u32 }
    Shade { part: Area, frame: Area, stride: u32, level: u32, planes: u32 }
    Reduce { frame: Area, stride: u32, finer_words: u32, finer_rows: u32, halve: u32 }
}

/// Coordinates counted from a layout's origin always fit, since a side is under 2^31 cells.
impl From<Rect> for Area {
    fn from(rect: Rect) -> Self {
        Self {
            left: rect.left as i32,
            top: rect.top as i32,
            right: rect.right as i32,
            bottom: rect.bottom as i32,
        }
    }
}
