//! The members of a bit set, a few at a time, so that loops over them mispredict few branches.

use std::hint::select_unpredictable;

use fearless_simd::{Simd, prelude::*, u32x8};

/// Loops over members take this many between tests for an early exit.
const GROUP: usize = 4;

/// Takes the lowest members out of `word`, which is not zero and whose lowest bit is `base`.
/// If they do not fill the group, the first one repeats.
#[inline(always)]
pub(crate) fn take_group(word: &mut u64, base: u32) -> [u32; GROUP] {
    let mut group = [base + word.trailing_zeros(); GROUP];
    *word &= *word - 1;
    for member in &mut group[1..] {
        *member = select_unpredictable(*word == 0, *member, base + word.trailing_zeros());
        *word &= word.wrapping_sub(1);
    }
    group
}

/// For each byte, the positions of its ones, followed by zeros.
static POSITIONS: [[u32; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut byte = 0;
    while byte < 256 {
        let (mut rest, mut len) = (byte as u32, 0);
        while rest != 0 {
            table[byte][len] = rest.trailing_zeros();
            (rest, len) = (rest & (rest - 1), len + 1);
        }
        byte += 1;
    }
    table
};

/// A reusable list of members, for loops that go over them many times.
#[derive(Clone, Default)]
pub(super) struct Members {
    buffer: Vec<u32>,
    len: usize,
}

impl Members {
    /// Lists the members of `set`.
    #[inline(always)]
    pub(super) fn list(&mut self, simd: impl Simd, set: &[u64]) {
        if self.buffer.len() < 64 * set.len() + 8 {
            self.buffer = vec![0; 64 * set.len() + 8];
        }
        let (buffer, mut len, mut base) = (self.buffer.as_mut_slice(), 0, 0);
        for &word in set {
            // In a short set, a mispredicted test would cost more than an empty word does.
            if set.len() <= 2 || word != 0 {
                for byte in 0..8 {
                    let bits = (word >> (8 * byte)) as u8;
                    let positions = u32x8::load_array(simd, POSITIONS[usize::from(bits)]);
                    // The lanes past the last member hold junk, which the next byte overwrites.
                    (positions + (base + 8 * byte)).store_slice(&mut buffer[len..len + 8]);
                    len += bits.count_ones() as usize;
                }
            }
            base += 64;
        }
        let first = buffer[0];
        buffer[len..len + GROUP].fill(first);
        self.len = len;
    }

    /// Repeats of the first member fill up the last group.
    #[inline(always)]
    pub(super) fn groups(&self) -> &[[u32; GROUP]] {
        self.buffer[..self.len + GROUP - 1].as_chunks().0
    }
}
