//! Reads buffers back, and believes a device only on evidence that it wrote.
//!
//! Metal reports a command buffer that has failed as completed. So whatever is submitted ends by
//! writing a word that the host knows in advance, and a wrong word counts as the loss of the device.
//! Copies end with `SEAL`; batches of kernels count themselves (`receipt.wgsl`).

use super::context::{SEAL, device_error};
use super::{Buffer, Gpu};
use crate::engine::EngineError;
use std::sync::mpsc::{TryRecvError, channel};
use wgpu::BufferUsages as Usage;

pub const WORD_BYTES: u64 = 4;

impl Gpu {
    /// A buffer for `submit_and_read`.
    pub(super) fn staging(&self, size: u64) -> Result<Buffer, EngineError> {
        self.buffer(size, Usage::MAP_READ | Usage::COPY_DST)
    }

    /// The contents of a buffer, once all that was submitted before is done.
    pub fn download(&self, source: &wgpu::Buffer) -> Result<Vec<u32>, EngineError> {
        let staging = self.staging(source.size() + WORD_BYTES)?;
        self.read_sealed(&staging, |encoder| {
            encoder.copy_buffer_to_buffer(source, 0, &staging, 0, source.size());
            encoder.copy_buffer_to_buffer(self.seal(), 0, &staging, source.size(), WORD_BYTES);
        })
    }

    /// Copies some bytes to the same place in another buffer, and waits for that.
    pub(super) fn copy(
        &self,
        from: &wgpu::Buffer,
        to: &wgpu::Buffer,
        start: u64,
        length: u64,
    ) -> Result<(), EngineError> {
        let staging = self.staging(WORD_BYTES)?;
        let copy = |encoder: &mut wgpu::CommandEncoder| {
            encoder.copy_buffer_to_buffer(from, start, to, start, length);
            encoder.copy_buffer_to_buffer(self.seal(), 0, &staging, 0, WORD_BYTES);
        };
        self.read_sealed(&staging, copy).map(drop)
    }

    /// Runs commands that fill `staging` and end it with the seal. Returns the words before that.
    fn read_sealed(
        &self,
        staging: &wgpu::Buffer,
        record: impl FnOnce(&mut wgpu::CommandEncoder),
    ) -> Result<Vec<u32>, EngineError> {
        let mut words = self.submit_and_read(staging, record)?;
        self.believe_if(words.pop() == Some(SEAL)).map(|()| words)
    }

    pub(super) fn believe_if(&self, has_evidence: bool) -> Result<(), EngineError> {
        if has_evidence {
            Ok(())
        } else {
            Err(self.give_up("It reported work as done that it had not done".into()))
        }
    }

    /// Runs commands that fill `staging`, and returns what it then holds.
    pub(super) fn submit_and_read(
        &self,
        staging: &wgpu::Buffer,
        record: impl FnOnce(&mut wgpu::CommandEncoder),
    ) -> Result<Vec<u32>, EngineError> {
        let (tell, mapped) = channel();
        let submission = self.submit_then(record, |encoder| {
            encoder
                .map_buffer_on_submit(staging, wgpu::MapMode::Read, .., move |result| _ = tell.send(result));
        })?;
        loop {
            submission.wait()?;
            match mapped.try_recv() {
                Ok(result) => break result.map_err(device_error)?,
                // Another thread has polled first, and is about to run the callback.
                Err(TryRecvError::Empty) => std::thread::yield_now(),
                Err(TryRecvError::Disconnected) => return Err(self.give_up(String::new())),
            }
        }
        let words: Vec<u32> =
            bytemuck::pod_collect_to_vec(&staging.get_mapped_range(..).map_err(device_error)?);
        self.guarded(|| staging.unmap())?;
        Ok(words)
    }
}
