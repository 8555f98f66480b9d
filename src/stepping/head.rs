//! The commonest columns of a large context, as one small word for each row.
//!
//! A long run of rows soon leaves no other columns, and then spends its time waiting for memory.
//! This table is a fraction of the context, so it stays in the cache.

use std::cmp::Reverse;

use fearless_simd::Simd;

use super::RowStream;
use crate::BitMatrix;
use crate::sets::{Rows, bits};

#[derive(Debug)]
pub(crate) struct Head {
    /// Which columns these are, as a set.
    pub(super) columns: Vec<u64>,
    /// For each column of the context, its bit in a word.
    bits: Vec<u16>,
    words: Vec<u16>,
}

impl Head {
    pub(super) fn new(rows: &BitMatrix, columns: &BitMatrix) -> Self {
        let mut commonest = Vec::from_iter(0..columns.height());
        commonest.sort_by_cached_key(|&column| Reverse(bits::count(columns.row(column))));
        commonest.truncate(u16::BITS as usize);
        let (mut set, mut bits) = (vec![0; rows.stride()], vec![0; columns.height()]);
        for (place, &column) in commonest.iter().enumerate() {
            bits::insert(&mut set, column as u32);
            bits[column] = 1 << place;
        }
        let narrow = columns.select(commonest.into_iter()).transpose();
        let words = (0..rows.height()).map(|row| narrow.row(row)[0] as u16).collect();
        Self { columns: set, bits, words }
    }

    /// Like [`Steps::couple_by_rows`](super::Steps::couple_by_rows), for sets of these columns.
    #[inline(never)]
    pub(super) fn couple(
        &self,
        simd: impl Simd,
        sets: [&mut [u64]; 2],
        rows: &mut impl RowStream,
    ) -> bool {
        simd.vectorize(
            #[inline(always)]
            move || {
                let differing = self.word_of(sets[0]) ^ self.word_of(sets[1]);
                let (words, mut run, mut common) = (self.words.as_slice(), *rows, !0);
                while common & differing != 0
                    && let Some(row) = run.next()
                {
                    common &= words[row as usize];
                }
                *rows = run;
                sets.into_iter().for_each(|set| self.keep(set, common));
                common & differing == 0
            },
        )
    }

    #[inline(always)]
    fn word_of(&self, set: &[u64]) -> u16 {
        bits::members(set).fold(0, |word, column| word | self.bits[column as usize])
    }

    #[inline(always)]
    fn keep(&self, set: &mut [u64], kept: u16) {
        for (word, bits) in set.iter_mut().zip(self.bits.chunks(64)) {
            let stays = |bit: u32| u64::from(bits[bit as usize] & kept != 0) << bit;
            *word = bits::ones(*word).map(stays).sum();
        }
    }
}
