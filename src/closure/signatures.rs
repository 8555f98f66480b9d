//! A one-word Bloom filter for each row of a sparse matrix.
//!
//! It rules out most rows that lack part of a set, without the cache misses of reading them.

use crate::ListMatrix;
use crate::sets::Rows;

#[derive(Debug)]
pub(crate) struct Signatures(Vec<u64>);

impl Signatures {
    pub(crate) fn new(rows: &ListMatrix) -> Self {
        Self((0..rows.height()).map(|row| signature(rows.row(row))).collect())
    }

    /// Those of `rows` that may include `set`.
    #[inline(always)]
    pub(crate) fn sieve(&self, rows: &[u32], set: &[u32]) -> impl Iterator<Item = u32> {
        let wanted = signature(set);
        rows.iter().copied().filter(move |&row| wanted & !self.0[row as usize] == 0)
    }
}

#[inline(always)]
fn signature(set: &[u32]) -> u64 {
    let mut bits = 0;
    for member in set {
        bits |= 1 << (member.wrapping_mul(0x9E37_79B9) >> 26);
    }
    bits
}
