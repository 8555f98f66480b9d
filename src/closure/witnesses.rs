//! Closures on tall contexts, without building the set of rows.
//!
//! Every column outside the set is a candidate until a *witness* refutes it: a row that has the
//! whole set but not the candidate. The rows are searched a block at a time, and the search ends
//! with the last candidate.

use fearless_simd::{Simd, prelude::*};

use super::members::Members;
use crate::sets::BitMatrix;
use crate::sets::vector::VectorSet;

const EVERY_FOURTH: u64 = 0x1111_1111_1111_1111;

/// Searches a matrix whose columns take at least one block of 16 words.
#[derive(Clone)]
pub(crate) struct Witnesses<'a, S> {
    simd: S,
    rows: &'a [u64],
    columns: Columns<'a>,
    members: Members,
}

#[derive(Clone, Copy)]
struct Columns<'a> {
    words: &'a [u64],
    stride: usize,
}

impl<'a> Columns<'a> {
    /// The part of `column` that begins at word `start`.
    #[inline(always)]
    fn block<const WORDS: usize>(self, column: u32, start: usize) -> &'a [u64] {
        let at = column as usize * self.stride + start;
        &self.words[at..at + WORDS]
    }
}

impl<'a, S: Simd> Witnesses<'a, S> {
    /// Whether the registers have room for so long a block.
    const HOLDS_64_WORDS: bool = S::u64s::LEN >= 8;

    pub(crate) fn new(simd: S, rows: &'a BitMatrix, columns: &'a BitMatrix) -> Self {
        let columns = Columns { words: columns.words(), stride: columns.stride() };
        Self { simd, rows: rows.words(), columns, members: Members::default() }
    }

    /// A longer copy of `columns`, if they then fill just one block.
    pub(crate) fn padded(columns: &BitMatrix) -> Option<BitMatrix> {
        let block = columns.stride().next_power_of_two().max(16);
        let fits = block <= 32 || (block == 64 && Self::HOLDS_64_WORDS);
        (fits && block > columns.stride()).then(|| columns.padded(64 * block))
    }

    /// The closure of `set`, which is not empty. `all` holds every column.
    #[inline(always)]
    pub(crate) fn close<B: VectorSet>(&mut self, set: &B, all: &B) -> B {
        self.members.list(self.simd, set.as_ref());
        let mut candidates = all.clone();
        candidates.subtract(self.simd, set.as_ref());
        // Each block costs a few mispredicted branches, so they are as long as registers allow.
        let mut closure = match self.columns.stride {
            ..32 => self.survivors::<B, 16>(candidates),
            64 if Self::HOLDS_64_WORDS => self.survivors::<B, 64>(candidates),
            _ => self.survivors::<B, 32>(candidates),
        };
        closure.unite(self.simd, set.as_ref());
        closure
    }

    /// The candidates that no row refutes.
    #[inline(always)]
    fn survivors<B: VectorSet, const WORDS: usize>(&self, mut candidates: B) -> B
    where
        [u64; WORDS]: VectorSet,
    {
        let (simd, mut start, mut first) = (self.simd, 0, true);
        loop {
            let mut rows: [u64; WORDS] = self.rows_with_members(start);
            if !rows.is_empty(simd) {
                if std::mem::take(&mut first) {
                    self.refute_by_rows(start, &mut rows, &mut candidates);
                }
                if !rows.is_empty(simd) {
                    self.refute_by_columns(start, &rows, &mut candidates);
                }
                if candidates.is_empty(simd) {
                    return candidates;
                }
            }
            // The last block overlaps the one before it.
            let last = self.columns.stride - WORDS;
            if start == last {
                return candidates;
            }
            start = last.min(start + WORDS);
        }
    }

    /// Takes a few rows out of `rows` and keeps the candidates that they all have, which refutes
    /// most. It takes at most one from each word, because neighbours are often alike.
    #[inline(always)]
    fn refute_by_rows<B: VectorSet>(
        &self,
        start: usize,
        rows: &mut impl VectorSet,
        candidates: &mut B,
    ) {
        let occupied = rows.occupied_from(self.simd, 0);
        let mut words = occupied & if occupied.count_ones() > 32 { EVERY_FOURTH } else { !0 };
        let takes_all = words == occupied;
        while words != 0 {
            let word = words.trailing_zeros() as usize;
            let row = 64 * (start + word) + rows.as_ref()[word].trailing_zeros() as usize;
            candidates.intersect(self.simd, candidates.row_in(self.rows, row));
            words &= words - 1;
        }
        if takes_all {
            rows.remove_first_of_each_word(self.simd);
        }
    }

    /// Tests each candidate against all of `rows` at once.
    #[inline(always)]
    fn refute_by_columns<const WORDS: usize>(
        &self,
        start: usize,
        rows: &[u64; WORDS],
        candidates: &mut impl VectorSet,
    ) where
        [u64; WORDS]: VectorSet,
    {
        let mut base = 0;
        for word in candidates.as_mut() {
            let (mut untested, mut survivors) = (*word, 0);
            while untested != 0 {
                let bit = untested.trailing_zeros();
                let survives =
                    rows.is_subset(self.simd, self.columns.block::<WORDS>(base + bit, start));
                survivors |= u64::from(survives) << bit;
                untested &= untested - 1;
            }
            (*word, base) = (survivors, base + 64);
        }
    }

    /// The rows of the block at word `start` that have all members of the set.
    #[inline(always)]
    fn rows_with_members<const WORDS: usize>(&self, start: usize) -> [u64; WORDS]
    where
        [u64; WORDS]: VectorSet,
    {
        let mut rows = [!0; WORDS];
        for group in self.members.groups() {
            for &member in group {
                rows.intersect(self.simd, self.columns.block::<WORDS>(member, start));
            }
            if rows.is_empty(self.simd) {
                break;
            }
        }
        rows
    }
}
