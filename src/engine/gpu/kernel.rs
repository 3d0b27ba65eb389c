//! Puts the files of `shaders/` together into kernels.
//!
//! Every kernel starts with `board.wgsl`, which alone knows the order of the bits, and all share one
//! set of bindings. Only the rule is generated. A `Kernel` names a shader exactly, so it is the key to
//! its pipeline.

use super::layout::{MARGIN as HALO, TILE_ROWS};
use super::rule_text::{lane_rows, rule_text};
use super::{StripWidth, Variant};
use crate::life::Rule;
use crate::life::rule::{Family, NearestRule};

const BOARD: &str = include_str!("../../../shaders/board.wgsl");
const OUTPUT: &str = include_str!("../../../shaders/output.wgsl");
const WAKE: &str = include_str!("../../../shaders/wake.wgsl");
const MARGIN: &str = include_str!("../../../shaders/margin.wgsl");
const BLOCKS: &str = include_str!("../../../shaders/blocks.wgsl");
const HASH: &str = include_str!("../../../shaders/hash.wgsl");

impl Variant {
    /// The words that a lane advances in one generation, halos left out.
    pub fn useful_words_per_loop(self, rule: &Rule) -> u64 {
        let Family::Nearest(rule) = *rule.family();
        self.strip().words() * lane_rows(rule) as u64 * TILE_ROWS as u64 / (TILE_ROWS + 2 * HALO) as u64
    }

    /// The whole stepping shader, as it is compiled with skipping.
    pub fn source(self, rule: &Rule, dead_edges: bool) -> String {
        let Family::Nearest(rule) = *rule.family();
        Kernel::Step { variant: self, rule, dead_edges, skip: true }.source(self.strip())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kernel {
    Step { variant: Variant, rule: NearestRule, dead_edges: bool, skip: bool },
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
    pub fn source(self, strip: StripWidth) -> String {
        let mut constants = format!("const STRIP_WIDTH = {}u;\n", strip.cells());
        let generated;
        let files: &[&str] = match self {
            Self::Step { variant, rule, dead_edges, skip } => {
                constants += &format!("const DEAD_EDGES = {dead_edges};\nconst SKIPPING = {skip};\n");
                generated = rule_text(rule, variant);
                &[OUTPUT, WAKE, BLOCKS, include_str!("../../../shaders/step.wgsl"), &generated]
            }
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
        strip: StripWidth,
        device: &wgpu::Device,
        bindings: &wgpu::BindGroupLayout,
        cache: Option<&wgpu::PipelineCache>,
    ) -> wgpu::ComputePipeline {
        let label = self.name();
        let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: Some(&label),
            source: wgpu::ShaderSource::Wgsl(self.source(strip).into()),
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
/// the list that says which workgroups to run.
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
