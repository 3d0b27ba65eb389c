//! Holds the host's structs and constants equal to the shaders', and the shaders to what other back
//! ends take.

use super::gather::Operation;
use crate::engine::gpu::{Kernel, StripWidth, Variant, jobs, layout, sleep, tally, transfer};
use crate::life::rule::NearestRule;
use crate::life::{Paint, Rule, Soup};
use crate::testing::{constant, field_offsets, parse_shader};
use naga::back::{hlsl, msl};
use naga::valid::{Capabilities, ValidationFlags, Validator};

const STEP: Kernel =
    Kernel::Step { variant: Variant::Narrow, rule: NearestRule::LIFE, dead_edges: true, skip: true };

#[cfg(target_os = "linux")]
impl super::Gpu {
    /// A device on OpenGL, whichever back end the other tests are run on.
    pub fn on_opengl() -> Self {
        let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
        descriptor.backends = wgpu::Backends::GL;
        descriptor.flags = wgpu::InstanceFlags::empty();
        let instance = wgpu::Instance::new(descriptor);
        let handle = pollster::block_on(instance.request_adapter(&Default::default()));
        let handle = handle.expect("this test needs Mesa's OpenGL: run scripts/test");
        Self::on(&super::Candidate { instance, adapter: super::Adapter::of(&handle), handle }).unwrap()
    }
}

#[test]
fn structs_are_laid_out_alike() {
    for (kernel, name, offsets) in [
        (STEP, "Area", jobs::Area::OFFSETS),
        (STEP, "Call", jobs::Call::OFFSETS),
        (Kernel::Tally, "Call", jobs::Call::OFFSETS),
        (Kernel::Transfer, "Call", jobs::Call::OFFSETS),
        (STEP, "Job", jobs::Step::OFFSETS),
        (Kernel::Verdict { planes: 1 }, "Job", jobs::Band::OFFSETS),
        (Kernel::Sums { planes: 1 }, "Job", jobs::Sums::OFFSETS),
        (Kernel::Totals, "Job", jobs::Count::OFFSETS),
        (Kernel::Ghost, "Job", jobs::Ghost::OFFSETS),
        (Kernel::Join, "Job", jobs::Join::OFFSETS),
        (Kernel::ListWork, "Job", jobs::ListWork::OFFSETS),
        (Kernel::WakeArea, "Job", jobs::WakeArea::OFFSETS),
        (Kernel::Baseline, "Job", jobs::Baseline::OFFSETS),
        (Kernel::Receipt, "Job", jobs::Receipt::OFFSETS),
        (Kernel::Soup, "Job", jobs::Soup::OFFSETS),
        (Kernel::Tally, "Job", jobs::Tally::OFFSETS),
        (Kernel::Tally, "Totals", jobs::Totals::OFFSETS),
        (Kernel::Transfer, "Job", jobs::Transfer::OFFSETS),
        (Kernel::Gather, "Job", jobs::Gather::OFFSETS),
        (Kernel::Shade, "Job", jobs::Shade::OFFSETS),
        (Kernel::Reduce, "Job", jobs::Reduce::OFFSETS),
    ] {
        let wanted: Vec<_> = offsets.iter().map(|&(field, offset)| (field.to_owned(), offset)).collect();
        assert_eq!(
            field_offsets(&kernel.source(StripWidth::Narrow, layout::MARGIN), name),
            wanted,
            "{name} of {kernel:?}"
        );
    }
}

#[test]
fn constants_are_equal() {
    for (kernel, name, value) in [
        (STEP, "MARGIN", layout::MARGIN),
        (STEP, "LANES", layout::LANES as i64),
        (STEP, "TILE_ROWS", layout::TILE_ROWS),
        (STEP, "BAND_ROWS", sleep::BAND_ROWS),
        (STEP, "TILE_BANDS", layout::TILE_ROWS / sleep::BAND_ROWS),
        (STEP, "SECTION_TILES", sleep::SECTION_TILES.into()),
        (STEP, "TURNS", sleep::TURNS.into()),
        (Kernel::Soup, "DENSITY_BITS", Soup::DENSITY_BITS.into()),
        (Kernel::Tally, "TALLY_ROWS", tally::TALLY_ROWS as i64),
        (Kernel::Gather, "COPY", Operation::Copy as i64),
        (Kernel::Gather, "LAY", Operation::Lay as i64),
        (Kernel::Gather, "CLEAR", Operation::Clear as i64),
        (Kernel::Gather, "FLIP", Operation::Flip as i64),
        (Kernel::Transfer, "READ", transfer::READ.into()),
        (Kernel::Transfer, "SET", transfer::operation(Paint::Set).into()),
        (Kernel::Transfer, "CLEAR", transfer::operation(Paint::Clear).into()),
        (Kernel::Transfer, "FLIP", transfer::operation(Paint::Flip).into()),
    ] {
        assert_eq!(constant(&kernel.source(StripWidth::Wide, layout::MARGIN), name), value, "{name}");
    }
}

#[test]
fn every_shader_translates_to_metal_and_to_hlsl() {
    use Kernel::*;
    let helpers =
        [Ghost, Join, ListWork, WakeArea, Soup, Tally, Transfer, Gather, Shade, Reduce, Baseline, Receipt];
    let mut sources = vec![include_str!("../../../shaders/draw.wgsl").to_owned()];
    sources.push(include_str!("../../../shaders/remember.wgsl").to_owned());
    for variant in Variant::ALL {
        sources.extend(helpers.map(|kernel| kernel.source(variant.strip(), layout::MARGIN)));
    }
    for rule in
        ["B3/S23", "B03/S23", "B2-a/S12", "345/2/25", "LifeSuper", "JvN29", "Bosco", "R200,C256,S5,B7"]
    {
        let shaders = super::shaders_of(&Rule::resolve(rule).unwrap().rule, rule != "B03/S23");
        sources.extend(shaders.into_iter().map(|shader| shader.source));
    }
    for source in sources {
        let module = parse_shader(&source);
        let info = Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module).unwrap();
        let options = msl::Options { lang_version: (2, 0), ..Default::default() };
        let (_, metal) = msl::write_string(&module, &info, &options, &Default::default()).unwrap();
        let options = hlsl::Options::default();
        let pipeline = Default::default();
        let mut text = String::new();
        let direct_x = hlsl::Writer::new(&mut text, &options, &pipeline).write(&module, &info, None).unwrap();
        assert!(!metal.entry_point_names.is_empty() && metal.entry_point_names.iter().all(Result::is_ok));
        assert!(direct_x.entry_point_names.iter().all(Result::is_ok));
    }
}

#[test]
fn margins_are_read_and_written_only_as_atomics() {
    for kernel in [Kernel::Ghost, Kernel::Join] {
        let module = parse_shader(&kernel.source(StripWidth::Wide, layout::MARGIN));
        let is_written = |space| matches!(space, naga::AddressSpace::Storage { access } if access.contains(naga::StorageAccess::STORE));
        let written = module.global_variables.iter().filter(|(_, global)| is_written(global.space));
        let is_atomic = |kind| matches!(module.types[kind].inner, naga::TypeInner::Atomic(_));
        let is_atomics =
            |kind| matches!(module.types[kind].inner, naga::TypeInner::Array { base, .. } if is_atomic(base));
        assert_eq!(written.map(|(_, global)| is_atomics(global.ty)).collect::<Vec<_>>(), [true; 2]);
    }
}
