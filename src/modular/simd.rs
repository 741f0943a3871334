//! Plain loops, compiled a second time for wider vectors and chosen at run time.

/// Runs `work` with the widest vectors that the processor has. Mark the closure, and what it calls
/// in its loops, `#[inline(always)]`: only inlined code is compiled for them.
#[inline(always)]
pub(super) fn vectorised<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt") {
        #[target_feature(enable = "avx2,popcnt")]
        fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: the processor was just found to have both features.
        return unsafe { with_avx2(work) };
    }
    work()
}
