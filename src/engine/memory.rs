//! How much memory a board may take.

use super::{EngineError, Shortage};

/// Boards under this size are not worth asking the system about.
const ALWAYS_ALLOWED_BYTES: u128 = 16 << 20;

/// What is left free, so that a board that has stopped growing can still be looked at and saved.
/// A small board leaves only as much again as it takes.
const HEADROOM_BYTES: u128 = 192 << 20;

/// The most that the user lets a board take, in bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MemoryLimit(pub Option<u64>);

impl MemoryLimit {
    pub(super) fn allow(self, needed: u128) -> Result<(), EngineError> {
        match self.0.filter(|&limit| needed > limit.into()) {
            Some(limit) => Err(EngineError::Memory { size: None, needed, shortage: Shortage::Limit(limit) }),
            None => Ok(()),
        }
    }
}

/// Refuses a board that the host could not hold, before the system kills us for trying. The board
/// has `held` of what it needs already.
pub fn ensure_host_has(needed: u128, held: u128) -> Result<(), EngineError> {
    if needed <= ALWAYS_ALLOWED_BYTES {
        return Ok(());
    }
    let refuse = |shortage| Err(EngineError::Memory { size: None, needed, shortage });
    let headroom = HEADROOM_BYTES.min(needed);
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    let in_container = system.cgroup_limits().map(|limits| limits.total_memory.saturating_sub(limits.rss));
    let free = u128::from(system.available_memory().min(in_container.unwrap_or(u64::MAX)));
    let available = held + free.saturating_sub(headroom);
    // Systems that cannot tell report nothing at all.
    if system.total_memory() > 0 && needed > available {
        return refuse(Shortage::Available(available));
    }
    // A limit on the address space shows only when it is met. These pages are never touched.
    let mut probe = Vec::<u8>::new();
    let granted =
        probe.try_reserve_exact((needed.saturating_sub(held) + headroom).try_into().unwrap_or(usize::MAX));
    std::hint::black_box(probe);
    granted.or_else(|_| refuse(Shortage::System))
}
