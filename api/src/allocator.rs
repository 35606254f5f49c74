//! How the C libraries allocate memory. Both settings are made before any thread starts.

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

/// SQLite counts the bytes that it holds under one lock for all connections. sqlx copies each value
/// of each row, so readers of long lists would queue for that lock. Nothing here reads the count.
#[allow(unsafe_code)]
pub(crate) fn stop_counting_sqlite_memory() {
    const OFF: std::ffi::c_int = 0;
    // SAFETY: this option takes one `int`, and no other thread has started yet.
    unsafe {
        libsqlite3_sys::sqlite3_config(libsqlite3_sys::SQLITE_CONFIG_MEMSTATUS, OFF);
    }
}
