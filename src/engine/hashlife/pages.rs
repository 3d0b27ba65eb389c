//! Two hints to the hardware, since HashLife's cost is the wait for memory.
//!
//! Neither changes any result, and where a system has no such hint they do nothing.

/// Starts to bring an address into cache. It need not be a valid one.
#[inline(always)]
#[cfg(target_arch = "x86_64")]
pub fn prefetch<T>(address: *const T) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    fearless_simd::kernel!(
        #[inline(always)]
        fn fetch(_sse2: Sse2, address: *const i8) {
            _mm_prefetch::<_MM_HINT_T0>(address);
        }
    );
    if let Some(sse2) = fearless_simd::Level::baseline().as_sse2() {
        fetch(sse2, address.cast());
    }
}

#[cfg(not(target_arch = "x86_64"))]
pub fn prefetch<T>(_: *const T) {}

/// Asks for pages of 2 MiB under a large array. Most Linux systems give them only to those who ask.
#[cfg(target_os = "linux")]
#[expect(unsafe_code, reason = "madvise has no safe form; docs/performance.md has what it gains")]
pub fn prefer_huge_pages<T>(array: &Vec<T>) {
    const PAGE: usize = 4096;
    const LEAST_BYTES: usize = 4 << 20;
    let bytes = array.capacity() * size_of::<T>();
    let lead = array.as_ptr().addr() % PAGE;
    if bytes >= LEAST_BYTES {
        let start = array.as_ptr().cast::<libc::c_void>().cast_mut().wrapping_byte_sub(lead);
        // SAFETY: this advice changes neither the contents of any page nor the rights to it, and a range
        // that the system does not like is only an error.
        unsafe { libc::madvise(start, lead + bytes, libc::MADV_HUGEPAGE) };
    }
}

#[cfg(not(target_os = "linux"))]
#[expect(clippy::ptr_arg, reason = "on Linux the capacity counts")]
pub fn prefer_huge_pages<T>(_: &Vec<T>) {}
