//! Holds the host's structs and constants equal to the shaders'.

use crate::engine::gpu::{Kernel, StripWidth, Variant, census, jobs, layout, transfer, wake};
use crate::life::{Paint, Rule, Soup};
use crate::testing::{constant, field_offsets};

const STEP: Kernel =
    Kernel::Step { variant: Variant::Narrow, rule: Rule::LIFE, dead_edges: true, skip: true };

#[test]
fn structs_are_laid_out_alike() {
    for (kernel, name, offsets) in [
        (STEP, "Area", jobs::Area::OFFSETS),
        (STEP, "Call", jobs::Call::OFFSETS),
        (Kernel::Census, "Call", jobs::Call::OFFSETS),
        (Kernel::Transfer, "Call", jobs::Call::OFFSETS),
        (STEP, "Job", jobs::Step::OFFSETS),
        (Kernel::Ghost, "Job", jobs::Ghost::OFFSETS),
        (Kernel::Join, "Job", jobs::Join::OFFSETS),
        (Kernel::Deal, "Job", jobs::Deal::OFFSETS),
        (Kernel::Rouse, "Job", jobs::Rouse::OFFSETS),
        (Kernel::Baseline, "Job", jobs::Baseline::OFFSETS),
        (Kernel::Soup, "Job", jobs::Soup::OFFSETS),
        (Kernel::Census, "Job", jobs::Census::OFFSETS),
        (Kernel::Census, "Totals", jobs::Totals::OFFSETS),
        (Kernel::Transfer, "Job", jobs::Transfer::OFFSETS),
        (Kernel::Shade, "Job", jobs::Shade::OFFSETS),
        (Kernel::Reduce, "Job", jobs::Reduce::OFFSETS),
    ] {
        let wanted: Vec<_> = offsets.iter().map(|&(field, offset)| (field.to_owned(), offset)).collect();
        assert_eq!(field_offsets(&kernel.source(StripWidth::Narrow), name), wanted, "{name} of {kernel:?}");
    }
}

#[test]
fn constants_are_equal() {
    for (kernel, name, value) in [
        (STEP, "MARGIN", layout::MARGIN),
        (STEP, "LANES", layout::LANES as i64),
        (STEP, "TILE_ROWS", layout::TILE_ROWS),
        (STEP, "BAND_ROWS", wake::BAND_ROWS),
        (STEP, "TILE_BANDS", layout::TILE_ROWS / wake::BAND_ROWS),
        (STEP, "SECTION_TILES", wake::SECTION_TILES.into()),
        (STEP, "TURNS", wake::TURNS.into()),
        (Kernel::Soup, "DENSITY_BITS", Soup::DENSITY_BITS.into()),
        (Kernel::Census, "CENSUS_ROWS", census::CENSUS_ROWS as i64),
        (Kernel::Transfer, "READ", transfer::READ.into()),
        (Kernel::Transfer, "SET", transfer::operation(Paint::Set).into()),
        (Kernel::Transfer, "CLEAR", transfer::operation(Paint::Clear).into()),
        (Kernel::Transfer, "FLIP", transfer::operation(Paint::Flip).into()),
    ] {
        assert_eq!(constant(&kernel.source(StripWidth::Wide), name), value, "{name}");
    }
}
