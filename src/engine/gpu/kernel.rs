//! Puts the files of `shaders/` together into kernels.
//!
//! Every kernel starts with `board.wgsl`, which alone knows the order of the bits, and all share one
//! set of bindings. Only the rule is generated. A `Kernel` names a shader exactly, so it is the key to
//! its pipeline.

use super::rule_text::rule_text;
use super::{StripWidth, Variant};
use crate::life::Rule;
use crate::life::rule::NearestRule;

const BOARD: &str = include_str!("../../../shaders/board.wgsl");
const OUTPUT: &str = include_str!("../../../shaders/output.wgsl");
const WAKE: &str = include_str!("../../../shaders/wake.wgsl");
const MARGIN: &str = include_str!("../../../shaders/margin.wgsl");
const BLOCKS: &str = include_str!("../../../shaders/blocks.wgsl");
const HASH: &str = include_str!("../../../shaders/hash.wgsl");

const STATES: &str = include_str!("../../../shaders/states.wgsl");
const BAND: &str = include_str!("../../../shaders/band.wgsl");

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kernel {
    Step { variant: Variant, rule: NearestRule, dead_edges: bool, skip: bool },
    Lookup { planes: u32, levels: u32 },
    Sums { planes: u32 },
    Totals,
    Verdict { planes: u32 },
    Ghost,
    Join,
    ListWork,
    WakeArea,
    Soup,
    Tally,
    Transfer,
    Gather,
    Shade,
    Reduce,
    Baseline,
    Receipt,
}

impl Kernel {
    pub fn source(self, strip: StripWidth, margin: i64) -> String {
        let mut constants = format!("const STRIP_WIDTH = {}u;\nconst MARGIN = {margin};\n", strip.cells());
        if let Self::Lookup { planes, .. } | Self::Sums { planes } | Self::Verdict { planes } = self {
            constants += &format!("const PLANES = {planes}u;\n");
        }
        let generated;
        let files: &[&str] = match self {
            Self::Step { variant, rule, dead_edges, skip } => {
                constants += &format!("const DEAD_EDGES = {dead_edges};\nconst SKIPPING = {skip};\n");
                generated = rule_text(rule, variant);
                &[OUTPUT, WAKE, BLOCKS, include_str!("../../../shaders/step.wgsl"), &generated]
            }
            Self::Lookup { levels, .. } => {
                constants += &format!("const LEVELS = {levels}u;\n");
                &[WAKE, STATES, BAND, include_str!("../../../shaders/lookup.wgsl")]
            }
            Self::Sums { .. } => &[STATES, include_str!("../../../shaders/sums.wgsl")],
            Self::Totals => &[WAKE, include_str!("../../../shaders/totals.wgsl")],
            Self::Verdict { .. } => &[WAKE, STATES, BAND, include_str!("../../../shaders/verdict.wgsl")],
            Self::Ghost => &[WAKE, MARGIN, include_str!("../../../shaders/ghost.wgsl")],
            Self::Join => &[WAKE, MARGIN, include_str!("../../../shaders/join.wgsl")],
            Self::ListWork => &[WAKE, BLOCKS, include_str!("../../../shaders/list_work.wgsl")],
            Self::WakeArea => &[WAKE, include_str!("../../../shaders/wake_area.wgsl")],
            Self::Baseline => &[include_str!("../../../shaders/baseline.wgsl")],
            Self::Receipt => &[include_str!("../../../shaders/receipt.wgsl")],
            Self::Soup => &[OUTPUT, HASH, include_str!("../../../shaders/soup.wgsl")],
            Self::Tally => &[HASH, include_str!("../../../shaders/tally.wgsl")],
            Self::Transfer => &[OUTPUT, include_str!("../../../shaders/transfer.wgsl")],
            Self::Gather => &[OUTPUT, include_str!("../../../shaders/gather.wgsl")],
            Self::Shade => &[include_str!("../../../shaders/shade.wgsl")],
            Self::Reduce => &[include_str!("../../../shaders/reduce.wgsl")],
        };
        [&[&constants, BOARD], files].concat().join("\n")
    }

    /// For logs and graphics debuggers.
    pub fn name(self) -> String {
        match self {
            Self::Step { variant, rule, .. } => format!("{} under {}", variant.name(), Rule::from(rule)),
            helper => format!("{helper:?}"),
        }
    }

    pub fn compile(
        self,
        (strip, margin): (StripWidth, i64),
        device: &wgpu::Device,
        bindings: &wgpu::BindGroupLayout,
        cache: Option<&wgpu::PipelineCache>,
    ) -> wgpu::ComputePipeline {
        let label = self.name();
        let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: Some(&label),
            source: wgpu::ShaderSource::Wgsl(self.source(strip, margin).into()),
        });
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: None,
            bind_group_layouts: &[Some(bindings)],
            immediate_size: 0,
        });
        device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some(&label),
            layout: Some(&layout),
            module: &module,
            entry_point: Some("main"),
            // Zeroing is slow, and every slot is written before it is read.
            compilation_options: wgpu::PipelineCompilationOptions {
                constants: &[],
                zero_initialize_workgroup_memory: false,
            },
            cache,
        })
    }
}

/// The bindings that all kernels share: the call, a buffer to read, one to write, their data, and
/// the list that says which workgroups to run, or a rule's table.
pub fn bindings(device: &wgpu::Device) -> wgpu::BindGroupLayout {
    use wgpu::BufferBindingType::{Storage, Uniform};
    let read = Storage { read_only: true };
    let write = Storage { read_only: false };
    let kinds = [Uniform, read, write, write, read];
    let entry = |(binding, ty): (u32, wgpu::BufferBindingType)| wgpu::BindGroupLayoutEntry {
        binding,
        visibility: wgpu::ShaderStages::COMPUTE,
        ty: wgpu::BindingType::Buffer { ty, has_dynamic_offset: ty == Uniform, min_binding_size: None },
        count: None,
    };
    let entries: Vec<_> = (0..).zip(kinds).map(entry).collect();
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
}
