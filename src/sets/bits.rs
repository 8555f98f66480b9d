//! Sets as slices of 64-bit words.

use std::iter::zip;

/// Fills `set` with exactly the members below `len`.
#[inline(always)]
pub(crate) fn fill(set: &mut [u64], len: usize) {
    for (position, word) in set.iter_mut().enumerate() {
        let ones = len.saturating_sub(64 * position);
        *word = if ones < 64 { (1 << ones) - 1 } else { !0 };
    }
}

#[inline(always)]
pub(crate) fn insert(set: &mut [u64], member: u32) {
    set[member as usize / 64] |= 1 << (member % 64);
}

#[inline(always)]
pub(crate) fn intersect(set: &mut [u64], other: &[u64]) {
    zip(set, other).for_each(|(word, other)| *word &= other);
}

#[inline(always)]
pub(crate) fn unite(set: &mut [u64], other: &[u64]) {
    zip(set, other).for_each(|(word, other)| *word |= other);
}

#[inline(always)]
pub(crate) fn count(set: &[u64]) -> usize {
    set.iter().map(|word| word.count_ones() as usize).sum()
}

/// The members of `set`, in rising order.
#[inline(always)]
pub(crate) fn members(set: &[u64]) -> impl Iterator<Item = u32> {
    zip((0..).step_by(64), set).flat_map(|(base, &word)| {
        let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
        rests.take_while(|&rest| rest != 0).map(move |rest| base + rest.trailing_zeros())
    })
}
