//! Giving large buffers back to the system.

/// Once glibc has freed a large block, it puts blocks of that size in each thread's arena, and
/// keeps them there. Password hashes alone would then hold hundreds of megabytes. Setting the
/// thresholds stops them from rising.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[allow(unsafe_code)]
pub(crate) fn release_large_blocks() {
    const LARGE: libc::c_int = 1 << 20;
    // SAFETY: `mallopt` takes no pointers, and no other thread has started yet.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, LARGE);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 2 * LARGE);
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub(crate) fn release_large_blocks() {}
