//! How much of the host's memory a board may take.

use super::EngineError;
use crate::life::Size;

/// Boards under this size are not worth asking the system about.
const ALWAYS_ALLOWED_BYTES: u128 = 16 << 20;

/// Refuses a board that the host could not hold, before the system kills us for trying.
pub fn ensure_host_has(needed: u128, size: Size) -> Result<(), EngineError> {
    if needed <= ALWAYS_ALLOWED_BYTES {
        return Ok(());
    }
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    let in_container = system.cgroup_limits().map(|limits| limits.total_memory.saturating_sub(limits.rss));
    let available = system.available_memory().min(in_container.unwrap_or(u64::MAX));
    // Systems that cannot tell report nothing at all.
    if system.total_memory() > 0 && needed > available.into() {
        return Err(EngineError::Memory { size, needed, available: Some(available) });
    }
    Ok(())
}
