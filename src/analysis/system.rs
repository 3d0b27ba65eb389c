//! What this computer is, for the head of a report.
//!
//! Reports are pasted into public places, so this names no user, host or path.

use crate::base::counted;
use crate::engine::Cpu;

/// The processor, its threads and the operating system.
pub(super) fn processor() -> String {
    let wanted = sysinfo::RefreshKind::nothing().with_cpu(sysinfo::CpuRefreshKind::nothing());
    let system = sysinfo::System::new_with_specifics(wanted).ok();
    let processor = system
        .as_ref()
        .and_then(|system| system.cpus().first())
        .map_or(std::env::consts::ARCH, |cpu| cpu.brand().trim());
    let version = sysinfo::System::long_os_version().unwrap_or_else(|_| std::env::consts::OS.into());
    format!("{processor}, {}, {version}, {}", counted(Cpu::threads(), "thread"), std::env::consts::ARCH)
}
