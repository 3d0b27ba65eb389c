//! Finding and choosing a graphics adapter.

use crate::engine::{EngineError, Power};
use std::fmt;

/// What users are told about an adapter.
#[derive(Clone, Debug)]
pub struct Adapter {
    pub name: String,
    pub backend: &'static str,
    pub driver: String,
    pub power: Power,
    pub max_binding_bytes: u64,
    /// Whether it runs compute shaders. One that does not can still draw the window.
    pub computes: bool,
}

impl Adapter {
    pub(super) fn of(adapter: &wgpu::Adapter) -> Self {
        let (info, limits) = (adapter.get_info(), adapter.limits());
        Self {
            backend: info.backend.to_str(),
            driver: format!("{} {}", info.driver, info.driver_info).trim().to_owned(),
            power: match info.device_type {
                wgpu::DeviceType::DiscreteGpu => Power::Discrete,
                wgpu::DeviceType::Cpu => Power::Software,
                _ => Power::Integrated,
            },
            max_binding_bytes: limits.max_storage_buffer_binding_size.min(limits.max_buffer_size),
            computes: adapter
                .get_downlevel_capabilities()
                .flags
                .contains(wgpu::DownlevelFlags::COMPUTE_SHADERS),
            name: info.name,
        }
    }

    pub fn is_software(&self) -> bool {
        self.power == Power::Software
    }
}

impl fmt::Display for Adapter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let software = if self.is_software() { ", software" } else { "" };
        write!(f, "{}, {}{software}", self.name, self.backend)
    }
}

/// The instances to search, in order. OpenGL is started only if nothing better will do.
pub(super) fn instances(
    describe: impl Fn() -> wgpu::InstanceDescriptor,
) -> impl Iterator<Item = wgpu::Instance> {
    [wgpu::Backends::PRIMARY, wgpu::Backends::GL].into_iter().map(move |backends| {
        let mut descriptor = describe();
        descriptor.flags = wgpu::InstanceFlags::empty();
        descriptor = descriptor.with_env();
        descriptor.backends &= backends;
        // Without this a driver may page a board that is too large to host memory, or lose the device.
        descriptor.memory_budget_thresholds.for_resource_creation = Some(95);
        wgpu::Instance::new(descriptor)
    })
}

/// An instance's adapters, the most promising first.
pub(super) fn candidates(instance: &wgpu::Instance) -> Vec<wgpu::Adapter> {
    let mut adapters = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all()));
    adapters.sort_by_key(|adapter| std::cmp::Reverse(Adapter::of(adapter).power as u8));
    adapters
}

/// Whether `wanted` is part of the adapter's name or backend.
pub(super) fn is_wanted(adapter: &Adapter, wanted: Option<&str>) -> bool {
    wanted.is_none_or(|text| adapter.to_string().to_lowercase().contains(&text.to_lowercase()))
}

/// Every adapter that the engine could use. It is an error if there is none.
pub fn list_adapters() -> Result<Vec<Adapter>, EngineError> {
    let found = instances(wgpu::InstanceDescriptor::new_without_display_handle)
        .flat_map(|instance| candidates(&instance));
    let adapters: Vec<Adapter> =
        found.map(|adapter| Adapter::of(&adapter)).filter(|adapter| adapter.computes).collect();
    if adapters.is_empty() { Err(EngineError::NoAdapter) } else { Ok(adapters) }
}
