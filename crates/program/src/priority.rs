//! Lets a search give way to the threads that answer the user.

/// Adds `niceness` to the calling thread's, for good. Only on Linux does a thread have a priority of
/// its own, so elsewhere this does nothing.
pub fn lower_priority(niceness: i32) {
    // If this fails, the other threads only answer a little later.
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(niceness);
    #[cfg(not(target_os = "linux"))]
    let _ = niceness;
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn only_the_calling_thread_gives_way() {
        let niceness = || rustix::process::getpriority_process(None).unwrap();
        let before = niceness();
        let lowered = std::thread::spawn(move || {
            lower_priority(3);
            niceness()
        });
        assert_eq!(lowered.join().unwrap(), (before + 3).min(19));
        assert_eq!(niceness(), before);
    }
}
