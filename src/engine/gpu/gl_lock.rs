//! Makes threads take turns on OpenGL.
//!
//! There wgpu holds one lock for every call, through a compilation too, and panics if a thread has
//! waited 6 s for it (1 s on Windows). So threads queue for a lock of ours first, which has no time
//! limit. Even freeing a buffer needs wgpu's lock, which is why engines keep theirs in a `Buffer`.

use super::shielded;
use parking_lot::ReentrantMutex;
use std::ops::Deref;
use std::sync::Arc;

/// Clones share the lock. Other back ends need none.
#[derive(Clone, Debug)]
pub struct GlLock(Option<Arc<ReentrantMutex<()>>>);

impl GlLock {
    pub fn on(backend: wgpu::Backend) -> Self {
        Self((backend == wgpu::Backend::Gl).then(Arc::default))
    }

    pub fn take<T>(&self, work: impl FnOnce() -> T) -> T {
        let _turn = self.0.as_ref().map(|lock| lock.lock());
        work()
    }

    /// `None` if it is another thread's turn.
    pub fn try_take<T>(&self, work: impl FnOnce() -> T) -> Option<T> {
        let turn = self.0.as_ref().map(|lock| lock.try_lock());
        (!matches!(turn, Some(None))).then(work)
    }
}

/// A buffer that waits for its turn to be freed. Clones share it.
#[derive(Clone, Debug)]
pub struct Buffer(Arc<Owned>);

#[derive(Debug)]
struct Owned {
    raw: Option<wgpu::Buffer>,
    gl_lock: GlLock,
}

impl Buffer {
    pub fn new(raw: wgpu::Buffer, gl_lock: GlLock) -> Self {
        Self(Arc::new(Owned { raw: Some(raw), gl_lock }))
    }
}

impl Deref for Buffer {
    type Target = wgpu::Buffer;

    fn deref(&self) -> &wgpu::Buffer {
        self.0.raw.as_ref().expect("it is taken only when the last handle goes")
    }
}

impl PartialEq for Buffer {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Drop for Owned {
    fn drop(&mut self) {
        drop(self.gl_lock.take(|| shielded(|| drop(self.raw.take()))));
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use crate::engine::dense::Stride;
    use crate::engine::gpu::Gpu;
    use crate::engine::{Factory, Memory};
    use crate::life::{Edges, Rule, Size, World};
    use std::sync::Barrier;
    use std::time::Duration;

    #[test]
    fn engines_on_opengl_outwait_a_long_compilation() {
        let gpu = Gpu::on_opengl();
        let world = World::bounded(Rule::LIFE, Size::square(64), Edges::Torus);
        let engine = || Factory::Gpu(gpu.clone()).create(world.clone(), None, &Memory::default()).unwrap();
        let mut stepped = engine();
        let dropped = engine();
        let is_held = Barrier::new(2);
        // This holds wgpu's lock as a compilation does, for longer than anybody else may wait for it.
        let compile = || {
            #[expect(unsafe_code, reason = "wgpu has no other way to its lock")]
            // SAFETY: nothing is destroyed through the handle.
            let device = unsafe { gpu.device().as_hal::<wgpu::hal::api::Gles>() }.unwrap();
            let _context = device.context().lock();
            is_held.wait();
            std::thread::sleep(Duration::from_secs(7));
        };
        std::thread::scope(|scope| {
            scope.spawn(|| gpu.guarded(compile).unwrap());
            is_held.wait();
            scope.spawn(|| drop(dropped));
            assert!(!gpu.is_lost());
            assert_eq!(stepped.advance(5, Stride::LONGEST, Duration::MAX), Ok(5));
        });
    }
}
