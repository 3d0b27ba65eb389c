//! How much memory a board may take.

use super::{EngineError, Shortage};
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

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

/// What the system says of its memory, in bytes. A figure that it cannot tell is 0.
#[derive(Clone, Copy)]
struct Report {
    total: u64,
    used: u64,
    available: u64,
    /// What is left under the limit of this process's control group, as in a container or a batch job.
    in_group: Option<u64>,
}

impl Report {
    fn now() -> Option<Self> {
        let (mut system, me) = (System::new().ok()?, sysinfo::get_current_pid().ok()?);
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

/// Refuses a board that the host could not hold, before the system kills us for trying. The board
/// has `held` of what it needs already.
pub fn ensure_host_has(needed: u128, held: u128) -> Result<(), EngineError> {
    if needed <= ALWAYS_ALLOWED_BYTES {
        return Ok(());
    }
    let refuse = |shortage| Err(EngineError::Memory { size: None, needed, shortage });
    let headroom = HEADROOM_BYTES.min(needed);
    if let Some(free) = Report::now().and_then(Report::free) {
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
        let free = |total, used, available, in_group| Report { total, used, available, in_group }.free();
        assert_eq!(free(16, 6, 9, None), Some(9));
        assert_eq!(free(16, 6, 0, None), Some(10));
        assert_eq!(free(16, 6, 9, Some(2)), Some(2));
        assert_eq!(free(0, 0, 0, None), None);
        assert!(Report::now().and_then(Report::free).is_some_and(|free| free > 0));
    }
}
