//! What this processor offers: vector instructions, chosen at run time, and prefetching.

use std::sync::LazyLock;

use fearless_simd::Level;

/// A set of vector instructions that this processor has.
///
/// The default is the best one or, with `FCAMC_SIMD=off` in the environment, the portable one.
#[derive(Debug, Clone, Copy)]
pub struct Simd(pub(crate) Level);

impl Default for Simd {
    fn default() -> Self {
        static IS_OFF: LazyLock<bool> =
            LazyLock::new(|| std::env::var_os("FCAMC_SIMD").is_some_and(|value| value == "off"));
        Self(if *IS_OFF { Level::baseline() } else { Level::new() })
    }
}

impl Simd {
    /// Every level that this processor can run, from the portable one to the best.
    pub fn available() -> Vec<Self> {
        let best = Level::new();
        let levels = [
            Some(Level::baseline()),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            best.as_sse4_2().map(Level::Sse4_2),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            best.as_avx2().map(Level::Avx2),
            Some(best),
        ];
        let mut levels: Vec<_> = levels.into_iter().flatten().map(Self).collect();
        levels.dedup_by_key(|level| std::mem::discriminant(&level.0));
        levels
    }
}

/// Asks the processor to load the first two cache lines of `data` in the background.
#[inline(always)]
#[allow(unsafe_code, unused_variables, reason = "only some targets have the instruction")]
pub(crate) fn prefetch<T>(data: &[T]) {
    #[cfg(target_arch = "x86_64")]
    for offset in [0, 64].into_iter().take(if size_of_val(data) > 64 { 2 } else { 1 }) {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        // SAFETY: every x86-64 processor has SSE, and a prefetch never faults.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(data.as_ptr().cast::<i8>().wrapping_add(offset)) };
    }
}
