//! Sets as slices of 64-bit words.

use std::iter::zip;
use std::ops::Range;

use fearless_simd::{Simd, prelude::*, u8x64, u64x8};

/// Fills `set` with exactly the members below `len`.
#[inline(always)]
pub(crate) fn fill(set: &mut [u64], len: usize) {
    for (position, word) in set.iter_mut().enumerate() {
        *word = first(len.saturating_sub(64 * position));
    }
}

/// A word with its first `count` bits set, or all if that is more than it has.
#[inline(always)]
pub(crate) fn first(count: usize) -> u64 {
    if count < 64 { (1 << count) - 1 } else { !0 }
}

#[inline(always)]
pub(crate) fn contains(set: &[u64], member: u32) -> bool {
    set[member as usize / 64] >> (member % 64) & 1 == 1
}

#[inline(always)]
pub(crate) fn insert(set: &mut [u64], member: u32) {
    set[member as usize / 64] |= 1 << (member % 64);
}

#[inline(always)]
pub(crate) fn remove(set: &mut [u64], member: u32) {
    set[member as usize / 64] &= !(1 << (member % 64));
}

/// Each word that `run` touches, and the part of it that `run` covers.
#[inline(always)]
fn covered_by(run: Range<u32>) -> impl Iterator<Item = (usize, u64)> {
    let (start, end) = (run.start as usize, run.end as usize);
    let part = move |word: usize| first(end - 64 * word) & !first(start.saturating_sub(64 * word));
    (start / 64..end.div_ceil(64)).map(move |word| (word, part(word)))
}

/// Makes the empty `set` the union of `runs`, which do not overlap.
///
/// Each end of a run flips one bit. A position is then inside just if an odd number of flips lie
/// at or before it, and that takes no branch to find out.
#[inline(always)]
pub(crate) fn fill_runs(set: &mut [u64], runs: &[Range<u32>]) {
    for end in runs.iter().flat_map(|run| [run.start, run.end]) {
        if let Some(word) = set.get_mut(end as usize / 64) {
            *word ^= 1 << (end % 64);
        }
    }
    let mut is_inside = 0;
    for word in set {
        *word = [1, 2, 4, 8, 16, 32].iter().fold(*word, |odd, by| odd ^ odd << by) ^ is_inside;
        is_inside = (*word >> 63).wrapping_neg();
    }
}

/// The number of members within `run`.
#[inline(always)]
pub(crate) fn count_run(set: &[u64], run: Range<u32>) -> usize {
    let mut count = 0;
    for (word, part) in covered_by(run) {
        count += (set[word] & part).count_ones() as usize;
    }
    count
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

pub(crate) fn is_subset(set: &[u64], other: &[u64]) -> bool {
    zip(set, other).all(|(word, other)| word & !other == 0)
}

/// The least member that is at least `from`.
#[inline(always)]
pub(crate) fn first_from(set: &[u64], from: u32) -> Option<u32> {
    let mut at = from as usize / 64;
    let mut word = set.get(at)? & !first(from as usize % 64);
    while word == 0 {
        at += 1;
        word = *set.get(at)?;
    }
    Some(64 * at as u32 + word.trailing_zeros())
}

/// The members within `run`, which has at most 64, counted from its start.
#[inline(always)]
pub(crate) fn window(set: &[u64], run: Range<u32>) -> u64 {
    let at = run.start as usize / 64;
    let both = u128::from(set[at]) | u128::from(*set.get(at + 1).unwrap_or(&0)) << 64;
    (both >> (run.start % 64)) as u64 & first(run.len())
}

/// The position of the one of `word` that has `n` others below it. There must be such a one.
#[inline(always)]
pub(crate) fn nth(word: u64, n: u32) -> u32 {
    let mut position = 0;
    for step in [32, 16, 8, 4, 2, 1] {
        position += step * u32::from((word & first((position + step) as usize)).count_ones() <= n);
    }
    position
}

/// The members of `set`, in rising order.
#[inline(always)]
pub(crate) fn members(set: &[u64]) -> impl Iterator<Item = u32> {
    zip((0..).step_by(64), set).flat_map(|(base, &word)| ones(word).map(move |bit| base + bit))
}

/// Collects [`members`] in half the time.
pub(crate) fn to_list(set: &[u64]) -> Vec<u32> {
    let mut list = Vec::with_capacity(count(set));
    for (base, &word) in zip((0..).step_by(64), set) {
        let mut rest = word;
        list.extend((0..word.count_ones()).map(|_| {
            let lowest = rest.trailing_zeros();
            rest &= rest - 1;
            base + lowest
        }));
    }
    list
}

/// Sets each of `cells` to 1 if its position is in `set`, and else to 0.
#[inline(always)]
pub(crate) fn unpack(simd: impl Simd, set: &[u64], cells: &mut [u8]) {
    let bytes = u8x64::from_fn(simd, |cell| cell as u8 / 8);
    let own_bits = u8x64::from_fn(simd, |cell| 1 << (cell % 8));
    for (cells, &word) in zip(cells.chunks_mut(64), set) {
        let copies: u8x64<_> = u64x8::splat(simd, word.to_le()).bitcast();
        let ones = (copies.swizzle_dyn_within_blocks(bytes) & own_bits).min(1);
        match cells.len() {
            64 => ones.store_slice(cells),
            len => cells.copy_from_slice(&ones.as_slice()[..len]),
        }
    }
}

/// The positions of the ones of `word`, in rising order.
#[inline(always)]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = u32> + Clone {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros());
        word &= word.wrapping_sub(1);
        lowest
    })
}
