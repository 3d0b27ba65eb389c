//! An open device, shared by the engines and the window.
//!
//! Engines run on their own threads. `exclusively` holds back their submissions while the window
//! configures its surface, and every call to wgpu goes through `shielded` or `guarded`, which
//! turn its panics into a lost device and keep to the `GlLock` that OpenGL needs.

use super::adapter::{self, Adapter, Candidate};
use super::gl_lock::{Buffer, GlLock};
use super::kernel::Kernel;
use super::layout::{MARGIN, margin_for};
use super::pipeline_cache::PipelineCache;
use super::{StripWidth, Tuning, Variant, shielded};
use crate::engine::EngineError;
use crate::life::Rule;
use crate::life::rule::Family;
use parking_lot::Mutex;
use std::collections::HashMap;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};
use wgpu::Backend;
use wgpu::util::DeviceExt;

/// How long a real GPU gets to come back from a reset.
pub const RESET_TIME: Duration = Duration::from_secs(10);

/// A batch is far below any driver's watchdog. Beside a window it is shorter still, since there is one
/// queue, and a frame waits behind the two batches that are in flight.
const BATCH_TIME: Duration = Duration::from_millis(10);
const BATCH_TIME_BESIDE_WINDOW: Duration = Duration::from_millis(3);

/// Larger shards would gain nothing, and this keeps every index well within 31 bits.
const MAX_SHARD_BYTES: u64 = 1 << 30;

/// How long a device gets to finish its work and own up to being lost.
const DOUBT: Duration = Duration::from_secs(3);

/// The word with which every copy ends, as evidence that it was made.
pub(super) const SEAL: u32 = 0x5ea1_ed01;

/// A handle to a device. Clones share it.
#[derive(Clone)]
pub struct Gpu {
    shared: Arc<Shared>,
    tuning: Tuning,
}

/// Whether a kernel has given the right cells under a rule, with dead edges or without.
type Verdicts = Mutex<HashMap<(Variant, Rule, bool), bool>>;

/// What has been compiled for a device.
#[derive(Default)]
struct Kernels {
    bindings: OnceLock<wgpu::BindGroupLayout>,
    cache: Option<PipelineCache>,
    pipelines: Mutex<HashMap<(Kernel, StripWidth, i64), wgpu::ComputePipeline>>,
    verdicts: Verdicts,
}

struct Shared {
    candidate: Candidate,
    /// Whether the window draws on another device, so that pictures have to go by way of the host.
    is_aside: bool,
    device: wgpu::Device,
    queue: wgpu::Queue,
    seal: OnceLock<wgpu::Buffer>,
    #[cfg(test)]
    faults: super::faults::Faults,
    gl_lock: GlLock,
    kernels: Kernels,
    gate: Mutex<()>,
    lost: Arc<OnceLock<String>>,
}

impl Gpu {
    /// Opens the best adapter that computes, or the best one that has `wanted` in its name.
    pub fn open(wanted: Option<&str>) -> Result<Self, EngineError> {
        let describe = wgpu::InstanceDescriptor::new_without_display_handle;
        adapter::first_that_serves(wanted, describe, |candidate| {
            let gpu = candidate.adapter.computes.then(|| Self::on(candidate)).transpose()?;
            // The compiler of DirectX 12 is a library apart from the driver, and may be unfit for any kernel.
            if let Some(gpu) = gpu.as_ref().filter(|gpu| gpu.adapter().backend == Backend::Dx12) {
                gpu.pipeline(Kernel::Receipt)?;
            }
            Ok(gpu)
        })
    }

    /// The device for the engines of a window that draws on this one.
    ///
    /// That is this one too, so that pictures stay where they are. But lavapipe compiles a kernel in
    /// its queue, where that would hold up the frames for seconds, so there they get their own.
    /// So they do on OpenGL, where a compilation holds a lock on the whole instance.
    pub fn for_engines(&self) -> Self {
        let adapter = self.adapter();
        let compiles_in_queue = adapter.is_software() && adapter.backend == Backend::Vulkan;
        let own = if adapter.backend == Backend::Gl && adapter.computes {
            let describe = wgpu::InstanceDescriptor::new_without_display_handle;
            let open = |twin: &Candidate| Self::device_of(twin, true).map(Some);
            adapter::first_that_serves(Some(&adapter.to_string()), describe, open).ok()
        } else if compiles_in_queue {
            Self::device_of(&self.shared.candidate, true).ok()
        } else {
            None
        };
        let gpu = own.unwrap_or_else(|| self.clone());
        gpu.tuned(Tuning { batch_time: BATCH_TIME_BESIDE_WINDOW, ..gpu.tuning })
    }

    /// Whether the two are handles to one device.
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.shared, &other.shared)
    }

    pub(super) fn is_aside(&self) -> bool {
        self.shared.is_aside
    }

    /// Opens a device on this very adapter.
    pub fn on(candidate: &Candidate) -> Result<Self, EngineError> {
        Self::device_of(candidate, false)
    }

    fn device_of(candidate: &Candidate, is_aside: bool) -> Result<Self, EngineError> {
        let limits = candidate.handle.limits();
        let tuning = Tuning {
            variant: Variant::default(),
            margin: MARGIN,
            max_shard_bytes: candidate.adapter.max_binding_bytes.min(MAX_SHARD_BYTES),
            max_groups_per_dispatch: limits.max_compute_workgroups_per_dimension.min(u16::MAX.into()),
            may_pause_skipping: true,
            batch_time: BATCH_TIME,
        };
        let cache_file = PipelineCache::file_for(&candidate.handle);
        let descriptor = wgpu::DeviceDescriptor {
            required_features: cache_file
                .as_ref()
                .map_or(wgpu::Features::empty(), |_| wgpu::Features::PIPELINE_CACHE),
            required_limits: limits,
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let (device, queue) =
            pollster::block_on(candidate.handle.request_device(&descriptor)).map_err(device_error)?;
        let lost = Arc::new(OnceLock::new());
        let note = Arc::clone(&lost);
        device.set_device_lost_callback(move |_, message| drop(note.set(message)));
        // Engines catch their own errors, so whatever arrives here has cost at most a frame.
        device.on_uncaptured_error(Arc::new(|error| log::error!("{error}")));
        let cache = cache_file.map(|file| PipelineCache::open(&device, file));

        let shared = Shared {
            candidate: candidate.clone(),
            is_aside,
            device,
            queue,

            seal: OnceLock::new(),

            #[cfg(test)]
            faults: Default::default(),
            gl_lock: GlLock::on(candidate.adapter.backend),
            kernels: Kernels { cache, ..Kernels::default() },
            gate: Mutex::default(),
            lost,
        };
        Ok(Self { shared: Arc::new(shared), tuning })
    }

    pub fn adapter(&self) -> &Adapter {
        &self.shared.candidate.adapter
    }

    pub fn device(&self) -> &wgpu::Device {
        &self.shared.device
    }

    pub fn queue(&self) -> &wgpu::Queue {
        &self.shared.queue
    }

    pub fn tuning(&self) -> Tuning {
        self.tuning
    }

    /// The same device, for boards tuned another way.
    pub fn tuned(&self, tuning: Tuning) -> Self {
        Self { shared: Arc::clone(&self.shared), tuning }
    }

    pub fn with_variant(&self, variant: Variant) -> Self {
        self.tuned(Tuning { variant, ..self.tuning })
    }

    /// With narrow strips if wide ones would leave too few registers for the rule, and with a margin for its reach. Few
    /// widths of margin are used, since each has all kernels compiled again.
    pub fn suited_to(&self, rule: &Rule) -> Self {
        let variant = match (rule.family(), self.tuning.variant) {
            (Family::Nearest(rule), Variant::Wide)
                if rule.planes() > 1 || rule.table().counts().is_none() =>
            {
                Variant::Narrow
            }
            (Family::Nearest(_), variant) => variant,
            _ => Variant::Narrow,
        };
        self.tuned(Tuning { variant, margin: margin_for(rule), ..self.tuning })
    }

    pub fn kernel_name(&self, rule: &Rule) -> &'static str {
        match rule.family() {
            Family::Nearest(_) => self.suited_to(rule).tuning.variant.name(),
            Family::Marked(_) | Family::File(_) => "lookup",
            Family::Range(_) => "sums",
        }
    }

    /// Runs `work` while no engine submits anything.
    pub fn exclusively<T>(&self, work: impl FnOnce() -> T) -> T {
        let _gate = self.shared.gate.lock();
        work()
    }

    pub(super) fn verdicts(&self) -> &Verdicts {
        &self.shared.kernels.verdicts
    }

    #[cfg(test)]
    pub fn faults(&self) -> &super::faults::Faults {
        &self.shared.faults
    }

    /// Takes the device for lost from now on.
    pub(super) fn give_up(&self, why: String) -> EngineError {
        loss(self.shared.lost.get_or_init(|| why))
    }

    /// Runs `work`, which calls wgpu. A panic in it counts as the loss of the device.
    pub fn shielded<T>(&self, work: impl FnOnce() -> T) -> Result<T, EngineError> {
        self.shared.gl_lock.take(|| shielded(work)).map_err(|why| self.give_up(why))
    }

    /// Runs the callbacks that are due, and returns whether the device has no work left.
    fn poll(&self) -> Result<bool, EngineError> {
        let status = self.shielded(|| self.device().poll(wgpu::PollType::Poll))?.map_err(device_error)?;
        self.check().map(|()| status.is_queue_empty())
    }

    /// wgpu keeps a buffer until it has seen the end of all work that was submitted before its drop.
    pub(super) fn free_dropped_buffers(&self) -> Result<(), EngineError> {
        self.shielded(|| self.device().poll(wgpu::PollType::wait_indefinitely())).map(drop)
    }

    /// Whether the device is known to be lost. It tells only once its queue is empty. This never waits.
    pub fn is_lost(&self) -> bool {
        self.shared.gl_lock.try_take(|| self.poll());
        self.check().is_err()
    }

    /// The same after something has failed, when it is worth waiting for the queue.
    pub fn proves_lost(&self) -> bool {
        let start = Instant::now();
        while self.poll() == Ok(false) && start.elapsed() < DOUBT {
            std::thread::sleep(Duration::from_millis(1));
        }
        self.is_lost()
    }

    /// Fails if the device is known to be lost.
    pub(super) fn check(&self) -> Result<(), EngineError> {
        self.shared.lost.get().map_or(Ok(()), |why| Err(loss(why)))
    }

    /// Runs `work`, and returns any error that it causes in wgpu.
    pub fn guarded<T>(&self, work: impl FnOnce() -> T) -> Result<T, EngineError> {
        use wgpu::ErrorFilter::{Internal, OutOfMemory, Validation};
        let scopes = [Internal, Validation, OutOfMemory].map(|filter| self.device().push_error_scope(filter));
        let result = self.shielded(work);
        let errors: Vec<_> =
            scopes.into_iter().rev().filter_map(|scope| pollster::block_on(scope.pop())).collect();
        self.check()?;
        errors.first().map_or(result, |error| Err(device_error(error)))
    }

    pub(super) fn buffer(&self, size: u64, usage: wgpu::BufferUsages) -> Result<Buffer, EngineError> {
        let descriptor = wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false };
        self.guarded(|| Buffer::new(self.device().create_buffer(&descriptor), self.shared.gl_lock.clone()))
    }

    /// A small zeroed buffer for kernels to work in.
    pub(super) fn scratch(&self, size: u64) -> Result<Buffer, EngineError> {
        use wgpu::BufferUsages as Usage;
        self.buffer(size, Usage::STORAGE | Usage::INDIRECT | Usage::COPY_SRC | Usage::COPY_DST)
    }

    /// A part of a board, if the adapter has the memory and can bind it. A device that is lost has not.
    pub(super) fn storage(&self, size: u64) -> Option<Buffer> {
        (size <= self.adapter().max_binding_bytes).then(|| self.scratch(size).ok())?
    }

    /// A buffer that holds `SEAL`.
    pub(super) fn seal(&self) -> &wgpu::Buffer {
        let contents = &SEAL.to_le_bytes();
        let descriptor =
            wgpu::util::BufferInitDescriptor { label: None, contents, usage: wgpu::BufferUsages::COPY_SRC };
        self.shared.seal.get_or_init(|| self.device().create_buffer_init(&descriptor))
    }

    pub(super) fn bindings(&self) -> &wgpu::BindGroupLayout {
        self.shared.kernels.bindings.get_or_init(|| super::kernel::bindings(self.device()))
    }

    pub(super) fn pipeline(&self, kernel: Kernel) -> Result<wgpu::ComputePipeline, EngineError> {
        let strip = self.tuning.variant.strip();
        let key = (kernel, strip, self.tuning.margin);
        if let Some(pipeline) = self.shared.kernels.pipelines.lock().get(&key) {
            return Ok(pipeline.clone());
        }
        #[cfg(test)]
        let kernel = self.faults().compiled(kernel);
        let start = Instant::now();
        let cache = self.shared.kernels.cache.as_ref();
        let pipeline = self.guarded(|| {
            kernel.compile(
                (strip, self.tuning.margin),
                self.device(),
                self.bindings(),
                cache.map(|cache| &cache.raw),
            )
        })?;
        log::debug!("{} was compiled in {:?}", kernel.name(), start.elapsed());
        self.shielded(|| cache.map(PipelineCache::save))?;
        // Another thread may have compiled it meanwhile, and to free a pipeline is a call to wgpu.
        self.shielded(|| self.shared.kernels.pipelines.lock().entry(key).or_insert(pipeline).clone())
    }
}

impl std::fmt::Debug for Gpu {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}", self.adapter())
    }
}

fn loss(why: &str) -> EngineError {
    device_error(format!("the device was lost. {why}").trim_end_matches([' ', '.']))
}

/// wgpu's messages come in several lines.
pub(super) fn device_error(error: impl ToString) -> EngineError {
    EngineError::Device(error.to_string().split_whitespace().collect::<Vec<_>>().join(" "))
}
