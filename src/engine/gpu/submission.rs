//! Hands commands to the device, and waits for them.
//!
//! A wait blocks in the driver, so that the next batch follows at once. It also holds a lock that the
//! window needs to present, but only for a batch that the frame has to queue behind in any case.

use super::Gpu;
use crate::engine::EngineError;
use std::time::{Duration, Instant};

/// A batch that takes this long will never end.
const HANG: Duration = Duration::from_secs(120);

/// Work that the device has been given.
pub(super) struct Submission {
    gpu: Gpu,
    start: Instant,
    index: wgpu::SubmissionIndex,
}

impl Gpu {
    pub(super) fn submit(
        &self,
        record: impl FnOnce(&mut wgpu::CommandEncoder),
    ) -> Result<Submission, EngineError> {
        self.submit_then(record, |_| {})
    }

    /// `follow` adds what the host is to do once the commands are done.
    pub(super) fn submit_then(
        &self,
        record: impl FnOnce(&mut wgpu::CommandEncoder),
        follow: impl FnOnce(&mut wgpu::CommandEncoder),
    ) -> Result<Submission, EngineError> {
        #[cfg(test)]
        let record = |encoder: &mut wgpu::CommandEncoder| {
            if self.faults().is_honest_now() {
                record(encoder);
            }
        };
        let start = Instant::now();
        let index = self.guarded(|| {
            let mut encoder = self.device().create_command_encoder(&Default::default());
            record(&mut encoder);
            follow(&mut encoder);
            let commands = encoder.finish();
            self.exclusively(|| self.queue().submit([commands]))
        })?;
        Ok(Submission { gpu: self.clone(), start, index })
    }
}

impl Submission {
    /// Waits for the work, and returns how long after its submission it was seen to be done.
    pub fn wait(&self) -> Result<Duration, EngineError> {
        // With a time limit, wgpu can fail an assertion if another thread polls just as that runs out.
        let until_done =
            || wgpu::PollType::Wait { submission_index: Some(self.index.clone()), timeout: None };
        let began = Instant::now();
        loop {
            match self.gpu.shielded(|| self.gpu.device().poll(until_done()))? {
                Ok(_) => return self.gpu.check().map(|()| self.start.elapsed()),
                // OpenGL has a limit of its own, and reports a wait that has failed in the same way.
                Err(wgpu::PollError::Timeout) if began.elapsed() < HANG => {
                    self.gpu.check()?;
                    std::thread::sleep(Duration::from_millis(1));
                }
                Err(wgpu::PollError::Timeout) => return Err(self.gpu.give_up("It does not answer".into())),
                // A device that is lost takes no work, and tells of the loss later.
                Err(wgpu::PollError::WrongSubmissionIndex(..)) => {
                    return Err(self.gpu.give_up(String::new()));
                }
            }
        }
    }
}
