//! Finding and choosing a graphics adapter.
//!
//! Adapters are tried from the most promising down until one serves, so a broken driver does not hide a
//! working one. OpenGL is started only if nothing better will do.

use super::shielded;
use crate::engine::{DeviceClass, EngineError};
use std::cmp::Reverse;
use std::fmt;
use wgpu::Backend;

/// What users are told about an adapter.
#[derive(Clone, Debug)]
pub struct Adapter {
    pub name: String,
    /// Its text, from `Display` or `to_str`, is in lower case: `vulkan`, `metal`, `dx12` or `gl`.
    pub backend: Backend,
    pub driver: String,
    pub power: DeviceClass,
    pub max_binding_bytes: u64,
    /// Whether it runs compute shaders. One that does not can still draw the window.
    pub computes: bool,
}

impl Adapter {
    pub(super) fn of(adapter: &wgpu::Adapter) -> Self {
        let info = adapter.get_info();
        let limits = adapter.limits();
        Self {
            backend: info.backend,
            driver: format!("{} {}", info.driver, info.driver_info).trim().to_owned(),
            power: match info.device_type {
                wgpu::DeviceType::DiscreteGpu => DeviceClass::Discrete,
                wgpu::DeviceType::Cpu => DeviceClass::Software,
                // OpenGL does not tell, and wgpu knows only some of Mesa's names.
                _ if info.name.contains("softpipe") => DeviceClass::Software,
                _ => DeviceClass::Integrated,
            },
            max_binding_bytes: limits.max_storage_buffer_binding_size.min(limits.max_buffer_size),
            computes: adapter
                .get_downlevel_capabilities()
                .flags
                .contains(wgpu::DownlevelFlags::COMPUTE_SHADERS),
            name: info.name,
        }
    }

    /// Whether it has memory of its own, and refuses a buffer that does not fit there. Metal pages
    /// such a buffer to the host's memory instead.
    pub fn minds_own_memory(&self) -> bool {
        self.power == DeviceClass::Discrete && matches!(self.backend, Backend::Vulkan | Backend::Dx12)
    }

    /// Whether `wanted` is part of its name or its back end.
    fn is_wanted(&self, wanted: Option<&str>) -> bool {
        wanted.is_none_or(|text| self.to_string().to_lowercase().contains(&text.to_lowercase()))
    }

    /// Whether a compilation holds up everything else on the device, as on OpenGL.
    pub(in crate::engine) fn compiles_under_lock(&self) -> bool {
        self.backend == Backend::Gl
    }

    pub fn is_software(&self) -> bool {
        self.power == DeviceClass::Software
    }
}

impl fmt::Display for Adapter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let software = if self.is_software() { ", software" } else { "" };
        write!(f, "{}, {}{software}", self.name, self.backend)
    }
}

/// An adapter that may be opened.
#[derive(Clone)]
pub struct Candidate {
    pub instance: wgpu::Instance,
    pub handle: wgpu::Adapter,
    pub adapter: Adapter,
}

fn candidates_on(backends: wgpu::Backends, mut descriptor: wgpu::InstanceDescriptor) -> Vec<Candidate> {
    descriptor.flags = wgpu::InstanceFlags::empty();
    descriptor = descriptor.with_env();
    descriptor.backends &= backends;
    // Without this a driver may page a board that is too large to host memory, or lose the device.
    descriptor.memory_budget_thresholds.for_resource_creation = Some(95);
    let instance = wgpu::Instance::new(descriptor);
    let handles = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all()));
    let candidate = |handle| Candidate { instance: instance.clone(), adapter: Adapter::of(&handle), handle };
    handles.into_iter().map(candidate).collect()
}

/// Every adapter, the most promising first.
fn candidates(describe: impl Fn() -> wgpu::InstanceDescriptor) -> impl Iterator<Item = Candidate> {
    let primary = candidates_on(wgpu::Backends::PRIMARY, describe());
    ranked(primary, move || candidates_on(wgpu::Backends::GL, describe()), |candidate| &candidate.adapter)
}

/// Real GPUs come before software, whatever their back end, if they compute. OpenGL is started only if none of the
/// `primary` real ones will do. DirectX 12 comes after Vulkan, since its compiler can take minutes.
fn ranked<T>(
    mut primary: Vec<T>,
    on_gl: impl FnOnce() -> Vec<T>,
    about: fn(&T) -> &Adapter,
) -> impl Iterator<Item = T> {
    let rank = move |found: &T| {
        let adapter = about(found);
        (!adapter.computes, Reverse(adapter.power as u8), adapter.backend == Backend::Dx12)
    };
    primary.sort_by_key(rank);
    let mut rest = primary
        .split_off(primary.partition_point(|found| about(found).computes && !about(found).is_software()));
    let rest = std::iter::once_with(move || {
        rest.extend(on_gl());
        rest.sort_by_key(rank);
        rest
    });
    primary.into_iter().chain(rest.flatten())
}

/// What `attach` makes of the best adapter for which it succeeds, among those that have `wanted` in
/// their name or back end. It returns `None` for an adapter that is not meant for the job.
pub fn first_that_serves<T>(
    wanted: Option<&str>,
    describe: impl Fn() -> wgpu::InstanceDescriptor,
    attach: impl Fn(&Candidate) -> Result<Option<T>, EngineError>,
) -> Result<T, EngineError> {
    let mut passed_over = Vec::new();
    let mut failures = Vec::new();
    for candidate in candidates(describe) {
        let name = candidate.adapter.to_string();
        if !candidate.adapter.is_wanted(wanted) {
            passed_over.push(name);
            continue;
        }
        // A driver that fails may take wgpu into a panic.
        match shielded(|| attach(&candidate)).map_err(EngineError::Device).flatten() {
            Ok(Some(attached)) => {
                failures.iter().for_each(|(name, error)| log::warn!("{name} cannot be used: {error}"));
                return Ok(attached);
            }
            Ok(None) => {}
            Err(error) => failures.push((name, error)),
        }
    }
    Err(failures.into_iter().next().map_or_else(|| absence(wanted, passed_over), |(_, error)| error))
}

/// Every adapter that the engine could use, among those that are `wanted`. It is an error if there is none.
pub fn computing_candidates(wanted: Option<&str>) -> Result<Vec<Candidate>, EngineError> {
    let all = candidates(wgpu::InstanceDescriptor::new_without_display_handle);
    let (found, passed_over): (Vec<_>, Vec<_>) =
        all.filter(|found| found.adapter.computes).partition(|found| found.adapter.is_wanted(wanted));
    let names = passed_over.iter().map(|other| other.adapter.to_string());
    if found.is_empty() { Err(absence(wanted, names.collect())) } else { Ok(found) }
}

fn absence(wanted: Option<&str>, present: Vec<String>) -> EngineError {
    match wanted {
        Some(wanted) if !present.is_empty() => {
            EngineError::NoSuchAdapter { wanted: wanted.to_owned(), present }
        }
        _ => EngineError::NoAdapter,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn adapter(backend: Backend, power: DeviceClass) -> Adapter {
        Adapter {
            name: format!("{power:?}"),
            backend,
            driver: String::new(),
            power,
            max_binding_bytes: 0,
            computes: true,
        }
    }

    #[test]
    fn a_real_gpu_on_opengl_comes_before_software_and_opengl_starts_only_then() {
        let primary = || {
            vec![
                adapter(Backend::Vulkan, DeviceClass::Software),
                adapter(Backend::Dx12, DeviceClass::Discrete),
                adapter(Backend::Vulkan, DeviceClass::Discrete),
            ]
        };
        let on_gl = || {
            vec![adapter(Backend::Gl, DeviceClass::Software), adapter(Backend::Gl, DeviceClass::Integrated)]
        };
        assert_eq!(
            ranked(primary(), on_gl, |adapter| adapter)
                .map(|adapter| adapter.to_string())
                .collect::<Vec<_>>(),
            [
                "Discrete, vulkan",
                "Discrete, dx12",
                "Integrated, gl",
                "Software, vulkan, software",
                "Software, gl, software"
            ]
        );
        assert_eq!(ranked(primary(), || panic!("OpenGL was started"), |adapter| adapter).take(2).count(), 2);
    }

    #[test]
    fn an_adapter_that_only_draws_comes_last() {
        let on_gl = || vec![Adapter { computes: false, ..adapter(Backend::Gl, DeviceClass::Integrated) }];
        let order = ranked(vec![adapter(Backend::Vulkan, DeviceClass::Software)], on_gl, |adapter| adapter);
        assert_eq!(order.map(|adapter| adapter.backend.to_str()).collect::<Vec<_>>(), ["vulkan", "gl"]);
    }

    #[test]
    fn only_a_discrete_gpu_with_a_budget_is_left_to_refuse_a_board() {
        let minds = |backend, power| adapter(backend, power).minds_own_memory();
        assert!(minds(Backend::Vulkan, DeviceClass::Discrete) && minds(Backend::Dx12, DeviceClass::Discrete));
        assert!(
            !minds(Backend::Metal, DeviceClass::Discrete) && !minds(Backend::Vulkan, DeviceClass::Integrated)
        );
    }
}
