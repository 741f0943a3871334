//! Gives freed memory back to the system. The allocator of glibc would keep it, in a heap for each
//! thread, and an idle server would stay as large as its largest solves. The others need no telling.

#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod glibc {
    use std::ffi::c_int;

    const M_MMAP_THRESHOLD: c_int = -3;

    // SAFETY: these are the signatures in malloc.h. Both take any value, and lock the heaps they touch.
    unsafe extern "C" {
        safe fn mallopt(parameter: c_int, value: c_int) -> c_int;
        safe fn malloc_trim(keep: usize) -> c_int;
    }

    /// Left alone, the threshold rises with each large block that is freed, and such blocks then stay.
    pub fn keep_large_blocks_apart() {
        mallopt(M_MMAP_THRESHOLD, 1 << 20);
    }

    pub fn give_back() {
        malloc_trim(0);
    }
}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
pub use glibc::{give_back, keep_large_blocks_apart};

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn keep_large_blocks_apart() {}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn give_back() {}
