//! A picture's bytes, while they are still on the device.
//!
//! A window that draws on the same device copies them straight to a texture. Anybody else downloads them.

use super::{Buffer, Gpu};
use crate::engine::EngineError;

/// A picture's bytes, ready to be copied to a texture.
#[derive(Clone, Debug)]
pub struct GpuShades {
    pub buffer: Buffer,
    pub(super) gpu: Gpu,
}

impl GpuShades {
    pub fn is_on(&self, gpu: &Gpu) -> bool {
        self.gpu.is(gpu)
    }

    pub fn download(&self) -> Result<Vec<u8>, EngineError> {
        Ok(bytemuck::pod_collect_to_vec(&self.gpu.download(&self.buffer)?))
    }
}
