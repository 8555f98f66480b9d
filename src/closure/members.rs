//! Lists the members of a bit set, without a branch for each that could be mispredicted.

use fearless_simd::{Simd, mask8x64, prelude::*, u8x64};

/// Loops over members take this many between tests for an early exit.
const GROUP: usize = 4;

/// A reusable list of members, in rising order.
#[derive(Clone, Default)]
pub(crate) struct Members {
    buffer: Vec<u32>,
    len: usize,
}

impl Members {
    /// Lists the members of `set`.
    #[inline(always)]
    pub(crate) fn list<S: Simd>(&mut self, simd: S, set: &[u64]) {
        if self.buffer.len() < 64 * set.len() + GROUP {
            self.buffer = vec![0; 64 * set.len() + GROUP];
        }
        let (buffer, positions) =
            (self.buffer.as_mut_slice(), u8x64::from_fn(simd, |lane| lane as u8));
        let (mut len, mut base) = (0, 0);
        for &word in set {
            // The lanes past the last member hold junk, which the next word overwrites.
            let offsets = positions.compress(mask8x64::from_bitmask(simd, word));
            let (slots, count) = (&mut buffer[len..len + 64], word.count_ones() as usize);
            for lane in 0..16 {
                slots[lane] = base + u32::from(offsets[lane]);
            }
            if count > 16 {
                for lane in 16..64 {
                    slots[lane] = base + u32::from(offsets[lane]);
                }
            }
            (len, base) = (len + count, base + 64);
        }
        let first = buffer[0];
        buffer[len..len + GROUP].fill(first);
        self.len = len;
    }

    /// The members just listed. Repeats of the first one fill up the last group.
    #[inline(always)]
    pub(crate) fn groups(&self) -> &[[u32; GROUP]] {
        self.buffer[..self.len + GROUP - 1].as_chunks().0
    }
}
