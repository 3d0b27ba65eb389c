//! How much memory a board may take.
//!
//! Every engine holds a `Claim` for its cells, and so does every copy of them, all on one `Memory`. So
//! the user's limit bounds their sum. Apart from any limit, `ensure_host_has` asks the system before a
//! large allocation, so that running out is a message and not the end of the process.

use super::{EngineError, Shortage};
use parking_lot::Mutex;
use std::sync::Arc;
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

/// Boards under this size are not worth asking the system about.
const ALWAYS_ALLOWED_BYTES: u128 = 16 << 20;

/// What is left free, so that a board that has stopped growing can still be looked at and saved.
/// A small board leaves only as much again as it takes.
const HEADROOM_BYTES: u128 = 192 << 20;

/// What one board and all copies of it may take together. Clones share the count.
#[derive(Clone, Default)]
pub struct Memory {
    limit: Option<u64>,
    claimed: Arc<Mutex<u128>>,
    /// Has another board give up its part of the GPU's memory, and returns whether one did.
    relief: Option<Arc<dyn Fn() -> bool + Send + Sync>>,
}

impl std::fmt::Debug for Memory {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} of {:?} bytes", self.claimed.lock(), self.limit)
    }
}

/// Some bytes of a `Memory`, which are given back when this is dropped.
#[derive(Debug)]
pub struct Claim {
    memory: Memory,
    bytes: u128,
}

impl Memory {
    pub fn new(limit: Option<u64>) -> Self {
        Self { limit, ..Self::default() }
    }

    /// The same limit, for another board.
    pub fn afresh(&self) -> Self {
        Self { claimed: Arc::default(), ..self.clone() }
    }

    /// With a way to have other boards leave a GPU that is full, one at a time.
    pub fn relieved_by(self, relief: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { relief: Some(Arc::new(relief)), ..self }
    }

    /// Returns whether some other board has left the GPU.
    pub(super) fn make_room_on_gpu(&self) -> bool {
        self.relief.as_ref().is_some_and(|relief| relief())
    }

    /// Whether the two share one count.
    pub(super) fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.claimed, &other.claimed)
    }

    pub fn limit(&self) -> Option<u64> {
        self.limit
    }

    /// Whether a copy that is only a convenience may take this much more. It has to leave half of the
    /// limit free, for the board to grow into.
    pub fn can_spare(&self, bytes: u128) -> bool {
        self.limit.is_none_or(|limit| *self.claimed.lock() + bytes <= u128::from(limit / 2))
    }

    pub fn claim(&self, bytes: u128) -> Result<Claim, EngineError> {
        let mut claim = self.empty_claim();
        claim.resize(bytes).map(|()| claim)
    }

    pub(super) fn empty_claim(&self) -> Claim {
        Claim { memory: self.clone(), bytes: 0 }
    }
}

impl Claim {
    pub(super) fn memory(&self) -> &Memory {
        &self.memory
    }

    pub(super) fn bytes(&self) -> u128 {
        self.bytes
    }

    /// What it could grow to now.
    pub(super) fn most(&self) -> u64 {
        let others = *self.memory.claimed.lock() - self.bytes;
        self.memory.limit.map_or(u64::MAX, |limit| u128::from(limit).saturating_sub(others) as u64)
    }

    /// Gives back all that it holds beyond this.
    pub(super) fn shrink_to(&mut self, bytes: u128) {
        let spare = self.bytes.saturating_sub(bytes);
        *self.memory.claimed.lock() -= spare;
        self.bytes -= spare;
    }

    /// If this fails, the claim stays as it is.
    pub fn resize(&mut self, bytes: u128) -> Result<(), EngineError> {
        let mut claimed = self.memory.claimed.lock();
        let needed = *claimed - self.bytes + bytes;
        if let Some(limit) = self.memory.limit.filter(|&limit| bytes > self.bytes && needed > limit.into()) {
            let (needed, shortage) = match bytes > limit.into() {
                true => (bytes, Shortage::Limit(limit)),
                false => (needed, Shortage::Copies(limit)),
            };
            return Err(EngineError::Memory { size: None, needed, shortage });
        }
        *claimed = needed;
        self.bytes = bytes;
        Ok(())
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        self.shrink_to(0);
    }
}

/// What the system says of its memory, in bytes. A figure that it cannot tell is 0.
#[derive(Clone, Copy)]
struct SystemMemory {
    total: u64,
    used: u64,
    available: u64,
    /// What is left under the limit of this process's control group, as in a container or a batch job.
    in_group: Option<u64>,
}

impl SystemMemory {
    fn now() -> Option<Self> {
        let mut system = System::new().ok()?;
        let me = sysinfo::get_current_pid().ok()?;
        system.refresh_memory();
        if cfg!(target_os = "linux") {
            let nothing = ProcessRefreshKind::nothing().without_tasks();
            system.refresh_processes_specifics(ProcessesToUpdate::Some(&[me]), false, nothing);
        }
        let group = system.process(me).and_then(sysinfo::Process::cgroup_limits);
        Some(Self {
            total: system.total_memory(),
            used: system.used_memory(),
            available: system.available_memory(),
            in_group: group.map(|limits| limits.total_memory.saturating_sub(limits.rss)),
        })
    }

    /// `None` if nothing is known.
    fn free(self) -> Option<u64> {
        let on_host = if self.available > 0 { self.available } else { self.total.saturating_sub(self.used) };
        (self.total > 0).then_some(on_host).into_iter().chain(self.in_group).min()
    }
}

/// `None` if the system cannot tell.
pub fn free_memory() -> Option<u64> {
    SystemMemory::now()?.free()
}

/// Refuses a board that the host could not hold, before the system kills us for trying. The board
/// has `held` of what it needs already.
pub fn ensure_host_has(needed: u128, held: u128) -> Result<(), EngineError> {
    if needed <= ALWAYS_ALLOWED_BYTES {
        return Ok(());
    }
    let refuse = |shortage| Err(EngineError::Memory { size: None, needed, shortage });
    let headroom = HEADROOM_BYTES.min(needed);
    if let Some(free) = free_memory() {
        let available = held + u128::from(free).saturating_sub(headroom);
        if needed > available {
            return refuse(Shortage::Available(available));
        }
    }
    // A limit on the address space shows only when it is met. These pages are never touched.
    let mut probe = Vec::<u8>::new();
    let granted =
        probe.try_reserve_exact((needed.saturating_sub(held) + headroom).try_into().unwrap_or(usize::MAX));
    std::hint::black_box(probe);
    granted.or_else(|_| refuse(Shortage::System))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn free_memory_is_the_least_that_the_system_can_tell() {
        let free =
            |total, used, available, in_group| SystemMemory { total, used, available, in_group }.free();
        assert_eq!(free(16, 6, 9, None), Some(9));
        assert_eq!(free(16, 6, 0, None), Some(10));
        assert_eq!(free(16, 6, 9, Some(2)), Some(2));
        assert_eq!(free(0, 0, 0, None), None);
        assert!(free_memory().is_some_and(|free| free > 0));
    }
}
