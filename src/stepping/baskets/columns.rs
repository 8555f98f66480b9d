//! The rows of each column, each with a Bloom filter of all its columns in the same word.
//!
//! So the rows that may have a set are found in the order of memory, without reading any of them.

use std::ops::Range;

use fearless_simd::{Simd, prelude::*, u64x8};

use crate::ListMatrix;
use crate::sets::{Rows, bits};
use crate::simd::prefetch;

/// The cells that are sieved at once.
pub(super) const SIEVE: usize = 8;

#[derive(Debug)]
pub(super) struct SignedColumns {
    starts: Vec<usize>,
    /// The lowest `row_bits` of each hold its row. After the last there is room to read a sieve.
    cells: Vec<u64>,
    row_bits: u32,
}

impl SignedColumns {
    pub(super) fn new(rows: &ListMatrix) -> Self {
        let mut starts = vec![0; rows.width() + 1];
        rows.words_from(0).iter().for_each(|&column| starts[column as usize + 1] += 1);
        (0..rows.width()).for_each(|column| starts[column + 1] += starts[column]);
        let (mut next, cells) = (starts.clone(), vec![0; rows.count_ones() + SIEVE]);
        let mut signed = Self { starts, cells, row_bits: rows.height().ilog2() + 1 };
        // Short rows come first: they cost least to read, and their filters err least.
        let mut order = Vec::from_iter(0..rows.height());
        order.sort_by_key(|&row| rows.row(row).len() / 16);
        for row in order {
            let cell = signed.signature(rows.row(row)) | row as u64;
            for &column in rows.row(row) {
                signed.cells[next[column as usize]] = cell;
                next[column as usize] += 1;
            }
        }
        signed
    }

    /// Where the cells of `column` are.
    #[inline(always)]
    pub(super) fn span(&self, column: u32) -> Range<usize> {
        self.starts[column as usize]..self.starts[column as usize + 1]
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, column: u32) {
        prefetch(&self.cells[self.span(column)]);
    }

    #[inline(always)]
    pub(super) fn signature(&self, set: &[u32]) -> u64 {
        let mut bits = 0;
        for member in set {
            let hash = u64::from(member.wrapping_mul(0x9E37_79B9));
            bits |= 1 << 63 >> ((hash * u64::from(64 - self.row_bits)) >> 32);
        }
        bits
    }

    /// The rows, among the first few `cells`, that may have a set with the `wanted` signature.
    #[inline(always)]
    pub(super) fn sieve(
        &self,
        simd: impl Simd,
        cells: Range<usize>,
        wanted: u64,
    ) -> impl Iterator<Item = u32> + Clone {
        let some = &self.cells[cells.start..cells.start + SIEVE];
        let passed = (u64x8::from_slice(simd, some) & wanted).simd_eq(wanted).to_bitmask();
        let row_mask = (1 << self.row_bits) - 1;
        bits::ones(passed & bits::first(cells.len().min(SIEVE)))
            .map(move |lane| (some[lane as usize] & row_mask) as u32)
    }
}
