//! Gathers dispatches into submissions of a few milliseconds, with at most two in flight.
//!
//! Each batch ends by counting itself on the device, and `finish` compares that count with the host's.

use super::jobs::{Call, Receipt};
use super::layout::groups_for;
use super::pacer::Pacer;
use super::readback::WORD_BYTES;
use super::submission::Submission;
use super::{Buffer, Gpu, Kernel};
use crate::engine::EngineError;
use crate::life::Rect;
use bytemuck::Pod;
use std::collections::{HashMap, VecDeque};
use std::mem::{Discriminant, discriminant};
use std::ops::Range;
use std::time::{Duration, Instant};

/// The storage bindings of a kernel.
const BUFFERS: usize = 4;

const MOST_IN_FLIGHT: usize = 2;
const MOST_DISPATCHES: usize = 256;

/// Also the largest alignment that a device may ask of a uniform's offset.
const CALL_BYTES: usize = size_of::<Call>();
const _: () = assert!(CALL_BYTES == 256);

/// A kernel with its arguments.
pub struct Launch<'a> {
    kernel: Kernel,
    call: Call,
    buffers: [Option<&'a Buffer>; BUFFERS],
    /// The work in one workgroup, in the pacer's unit.
    weight: u64,
    /// Whether that much is done for certain. Only such work can teach the pacer.
    is_certain: bool,
    /// A kernel that lists which of a slice's workgroups are needed, and where it counts them.
    lister: Option<(&'a Launch<'a>, u64)>,
}

impl<'a> Launch<'a> {
    pub fn new(kernel: Kernel, own: Rect, job: &impl Pod, weight: u64) -> Self {
        let mut call = Call { own: own.into(), ..Call::default() };
        let job = bytemuck::bytes_of(job);
        bytemuck::bytes_of_mut(&mut call.job)[..job.len()].copy_from_slice(job);
        Self { kernel, call, buffers: [None; BUFFERS], weight, is_certain: true, lister: None }
    }

    pub fn on_plane(mut self, plane: usize) -> Self {
        self.call.plane[0] = plane as u32;
        self
    }

    /// For work of which any part may turn out to be asleep.
    pub fn uncertain_if(self, may_sleep: bool) -> Self {
        Self { is_certain: !may_sleep, ..self }
    }

    /// Runs only the workgroups that `lister` lists in the buffer that it writes. It has one
    /// invocation for each, and leaves the arguments of the dispatch at `offset`.
    pub fn listed_by(mut self, lister: &'a Self, offset: u64) -> Self {
        self.buffers[3] = lister.buffers[1];
        self.lister = Some((lister, offset));
        self
    }

    pub fn reading(mut self, buffer: &'a Buffer) -> Self {
        self.buffers[0] = Some(buffer);
        self
    }

    pub fn writing(mut self, buffer: &'a Buffer) -> Self {
        self.buffers[1] = Some(buffer);
        self
    }

    pub fn with_table(mut self, buffer: &'a Buffer) -> Self {
        self.buffers[3] = Some(buffer);
        self
    }

    pub fn with_data(mut self, buffer: &'a Buffer) -> Self {
        self.buffers[2] = Some(buffer);
        self
    }
}

struct Dispatch {
    pipeline: wgpu::ComputePipeline,
    buffers: [Buffer; BUFFERS],
    groups: Groups,
}

enum Groups {
    Count(u32),
    /// At this offset in the last buffer.
    Listed(u64),
}

/// The work of each kernel in a batch: at most, and for certain.
type WorkByKernel = HashMap<Discriminant<Kernel>, (u64, u64)>;

struct Batch {
    calls: Vec<Call>,
    dispatches: Vec<Dispatch>,
    load: WorkByKernel,
}

pub struct Batcher {
    gpu: Gpu,
    uniforms: Buffer,
    /// Bound wherever a kernel has no use for a binding.
    spares: [Buffer; BUFFERS],
    pacers: HashMap<Discriminant<Kernel>, Pacer>,
    calls: Vec<Call>,
    dispatches: Vec<Dispatch>,
    load: WorkByKernel,
    in_flight: VecDeque<(Submission, WorkByKernel)>,
    /// The device's count of batches, and where the host reads it.
    counter: Buffer,
    staging: Buffer,
    /// The host's count, modulo 2^32.
    batches: u32,
}

impl Batcher {
    pub fn new(gpu: &Gpu) -> Result<Self, EngineError> {
        let usage = wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST;
        Ok(Self {
            gpu: gpu.clone(),
            uniforms: gpu.buffer((MOST_DISPATCHES * CALL_BYTES) as u64, usage)?,
            spares: [gpu.scratch(64)?, gpu.scratch(64)?, gpu.scratch(64)?, gpu.scratch(64)?],
            pacers: HashMap::new(),
            calls: Vec::new(),
            dispatches: Vec::new(),
            load: WorkByKernel::new(),
            in_flight: VecDeque::new(),
            counter: gpu.scratch(WORD_BYTES)?,
            staging: gpu.staging(WORD_BYTES)?,
            batches: 0,
        })
    }

    /// Learns afresh how fast the kernels are, as it must under another rule.
    pub fn forget_speeds(&mut self) {
        self.pacers.clear();
    }

    /// Starts from what another has learnt on the same device and under the same rule.
    pub fn take_speeds_of(&mut self, other: &Self) {
        self.pacers.clone_from(&other.pacers);
    }

    /// Queues all of a job's workgroups.
    pub fn queue(&mut self, launch: &Launch<'_>, groups: u32) -> Result<(), EngineError> {
        let mut groups = 0..groups;
        while !groups.is_empty() {
            self.queue_some(launch, &mut groups)?;
        }
        Ok(())
    }

    /// Takes as many workgroups from the start of `groups` as the batch has room for, at least
    /// one, and returns how many. A batch is full when any one kernel has had its allowance.
    pub fn queue_some(&mut self, launch: &Launch<'_>, groups: &mut Range<u32>) -> Result<u32, EngineError> {
        let kind = discriminant(&launch.kernel);
        let allowance = self.pacers.entry(kind).or_default().allowance(self.gpu.tuning().batch_time);
        let (load, certain) = self.load.entry(kind).or_default();
        let room = (allowance.saturating_sub(*load) / launch.weight)
            .clamp(1, self.gpu.tuning().max_groups_per_dispatch.into());
        let taken = (groups.end - groups.start).min(room as u32);
        *load += u64::from(taken) * launch.weight;
        *certain += u64::from(taken) * launch.weight * u64::from(launch.is_certain);
        let full = *load + launch.weight > allowance;

        let slice = groups.start..groups.start + taken;
        if let Some((lister, offset)) = launch.lister {
            self.push(lister, &slice, Groups::Count(groups_for(taken.into())))?;
            self.push(launch, &slice, Groups::Listed(offset))?;
        } else {
            self.push(launch, &slice, Groups::Count(taken))?;
        }
        groups.start = slice.end;
        if full || self.dispatches.len() + 3 > MOST_DISPATCHES {
            self.submit()?;
        }
        Ok(taken)
    }

    fn push(&mut self, launch: &Launch<'_>, slice: &Range<u32>, groups: Groups) -> Result<(), EngineError> {
        let pipeline = self.gpu.pipeline(launch.kernel)?;
        let buffers = std::array::from_fn(|slot| launch.buffers[slot].unwrap_or(&self.spares[slot]).clone());
        self.calls.push(Call { first_group: slice.start, groups: slice.end - slice.start, ..launch.call });
        self.dispatches.push(Dispatch { pipeline, buffers, groups });
        Ok(())
    }

    /// Submits what is queued, waits until all is done, and makes sure that it has been.
    pub fn finish(&mut self) -> Result<(), EngineError> {
        if self.dispatches.is_empty() && self.in_flight.is_empty() {
            return self.gpu.check();
        }
        let batch = self.close_batch()?;
        let start = Instant::now();
        let count = self.gpu.submit_and_read(&self.staging, |encoder| {
            self.record(&batch, encoder);
            encoder.copy_buffer_to_buffer(&self.counter, 0, &self.staging, 0, WORD_BYTES);
        })?;
        let took = start.elapsed();
        // On OpenGL the copy may overtake the kernel before it. A count that has really stopped stays so.
        self.gpu
            .believe_if(count == [self.batches] || self.gpu.download(&self.counter)? == [self.batches])?;
        self.drain_to(0)?;
        self.learn(batch.load, took);
        Ok(())
    }

    fn submit(&mut self) -> Result<(), EngineError> {
        let batch = self.close_batch()?;
        let submission = self.gpu.submit(|encoder| self.record(&batch, encoder))?;
        self.in_flight.push_back((submission, batch.load));
        Ok(())
    }

    /// Takes what is queued, with its receipt, once there is room for it in flight.
    fn close_batch(&mut self) -> Result<Batch, EngineError> {
        self.drain_to(MOST_IN_FLIGHT - 1)?;
        let counter = self.counter.clone();
        let number = self.batches.wrapping_add(1);
        let receipt = Launch::new(Kernel::Receipt, Rect::of_cell((0, 0)), &Receipt { number }, 1);
        self.push(&receipt.with_data(&counter), &(0..1), Groups::Count(1))?;
        self.batches = number;
        Ok(Batch {
            calls: std::mem::take(&mut self.calls),
            dispatches: std::mem::take(&mut self.dispatches),
            load: std::mem::take(&mut self.load),
        })
    }

    fn record(&self, batch: &Batch, encoder: &mut wgpu::CommandEncoder) {
        self.gpu.queue().write_buffer(&self.uniforms, 0, bytemuck::cast_slice(&batch.calls));
        let mut bound: Vec<(&[Buffer; BUFFERS], wgpu::BindGroup)> = Vec::new();
        let mut pass = encoder.begin_compute_pass(&Default::default());
        for (offset, dispatch) in (0..).step_by(CALL_BYTES).zip(&batch.dispatches) {
            let known =
                bound.iter().position(|(buffers, _)| **buffers == dispatch.buffers).unwrap_or_else(|| {
                    bound.push((&dispatch.buffers, self.bind(&dispatch.buffers)));
                    bound.len() - 1
                });
            pass.set_pipeline(&dispatch.pipeline);
            pass.set_bind_group(0, &bound[known].1, &[offset]);
            match dispatch.groups {
                Groups::Count(groups) => pass.dispatch_workgroups(groups, 1, 1),
                Groups::Listed(offset) => {
                    pass.dispatch_workgroups_indirect(&dispatch.buffers[BUFFERS - 1], offset)
                }
            }
        }
    }

    fn bind(&self, buffers: &[Buffer; BUFFERS]) -> wgpu::BindGroup {
        let call = wgpu::BufferBinding {
            buffer: &self.uniforms,
            offset: 0,
            size: wgpu::BufferSize::new(CALL_BYTES as u64),
        };
        let resources = [wgpu::BindingResource::Buffer(call)]
            .into_iter()
            .chain(buffers.iter().map(|buffer| buffer.as_entire_binding()));
        let entries: Vec<_> = (0..)
            .zip(resources)
            .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
            .collect();
        self.gpu.device().create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: self.gpu.bindings(),
            entries: &entries,
        })
    }

    fn drain_to(&mut self, most: usize) -> Result<(), EngineError> {
        while self.in_flight.len() > most
            && let Some((submission, load)) = self.in_flight.pop_front()
        {
            self.learn(load, submission.wait()?);
        }
        Ok(())
    }

    fn learn(&mut self, load: WorkByKernel, took: Duration) {
        for (kind, (_, work)) in load {
            self.pacers.entry(kind).or_default().record(work, took);
        }
    }
}
