//! Puts the files of `shaders/` together into kernels. Only the rule is generated.

use super::layout::{MARGIN as HALO, TILE_ROWS};
use super::rule_text::{lane_rows, rule_text};
use crate::life::Rule;

const BOARD: &str = include_str!("../../../shaders/board.wgsl");
const OUTPUT: &str = include_str!("../../../shaders/output.wgsl");
const WAKE: &str = include_str!("../../../shaders/wake.wgsl");
const MARGIN: &str = include_str!("../../../shaders/margin.wgsl");
const BLOCKS: &str = include_str!("../../../shaders/blocks.wgsl");
const HASH: &str = include_str!("../../../shaders/hash.wgsl");

/// How many cells wide the strips of a board are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum StripWidth {
    Narrow = 128,
    Wide = 256,
}

impl StripWidth {
    pub const fn cells(self) -> i64 {
        self as i64
    }

    /// The 32-cell words in one row of a strip.
    pub const fn words(self) -> u64 {
        self as u64 / 32
    }
}

/// A stepping kernel. Which is fastest depends on the GPU, so `tune` times them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Variant {
    /// Needs the fewest registers.
    #[default]
    Narrow,
    /// Needs the fewest instructions, since it spends half as much on rims.
    Wide,
    /// Needs the fewest where a gate of three inputs is one instruction, as on NVIDIA's GPUs.
    ThreeInput,
}

impl Variant {
    pub const ALL: [Self; 3] = [Self::Narrow, Self::Wide, Self::ThreeInput];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Narrow => "ring-128",
            Self::Wide => "ring-256",
            Self::ThreeInput => "ring-128-lut3",
        }
    }

    pub const fn strip(self) -> StripWidth {
        match self {
            Self::Narrow | Self::ThreeInput => StripWidth::Narrow,
            Self::Wide => StripWidth::Wide,
        }
    }

    /// The words that a lane advances in one generation, halos left out.
    pub fn useful_words_per_loop(self, rule: Rule) -> u64 {
        self.strip().words() * lane_rows(rule) as u64 * TILE_ROWS as u64 / (TILE_ROWS + 2 * HALO) as u64
    }

    /// The whole stepping shader, as it is compiled with skipping.
    pub fn source(self, rule: Rule, dead_edges: bool) -> String {
        Kernel::Step { variant: self, rule, dead_edges, skip: true }.source(self.strip())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kernel {
    Step { variant: Variant, rule: Rule, dead_edges: bool, skip: bool },
    Ghost,
    Join,
    Deal,
    Rouse,
    Soup,
    Census,
    Transfer,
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
            Self::Deal => &[WAKE, BLOCKS, include_str!("../../../shaders/deal.wgsl")],
            Self::Rouse => &[WAKE, include_str!("../../../shaders/rouse.wgsl")],
            Self::Baseline => &[include_str!("../../../shaders/baseline.wgsl")],
            Self::Receipt => &[include_str!("../../../shaders/receipt.wgsl")],
            Self::Soup => &[OUTPUT, HASH, include_str!("../../../shaders/soup.wgsl")],
            Self::Census => &[HASH, include_str!("../../../shaders/census.wgsl")],
            Self::Transfer => &[OUTPUT, include_str!("../../../shaders/transfer.wgsl")],
            Self::Shade => &[include_str!("../../../shaders/shade.wgsl")],
            Self::Reduce => &[include_str!("../../../shaders/reduce.wgsl")],
        };
        [&[&constants, BOARD], files].concat().join("\n")
    }

    /// For logs and graphics debuggers.
    pub fn name(self) -> String {
        match self {
            Self::Step { variant, rule, .. } => format!("{} under {rule}", variant.name()),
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
    let (read, write) = (Storage { read_only: true }, Storage { read_only: false });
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
