//! Sets as strictly rising lists.

/// Searching beats merging once one list is this many times as long as the other.
const LOPSIDED: usize = 8;

/// The set of `members`, which may come in any order and more than once.
pub(crate) fn distinct(members: impl Iterator<Item = u32>) -> Vec<u32> {
    let mut set: Vec<u32> = members.collect();
    set.sort();
    set.dedup();
    set
}

/// Keeps the members of `set` that are also in `other`.
#[inline(always)]
pub(crate) fn intersect(set: &mut Vec<u32>, other: &[u32]) {
    if other.len() > LOPSIDED * set.len() {
        set.retain(|member| other.binary_search(member).is_ok());
    } else {
        intersect_by_merging(set, other);
    }
}

/// Comparisons only feed counters here, because a branch on them could not be predicted.
#[inline(always)]
fn intersect_by_merging(set: &mut Vec<u32>, other: &[u32]) {
    let (mut ours, mut theirs, mut kept) = (0, 0, 0);
    while let (Some(&a), Some(&b)) = (set.get(ours), other.get(theirs)) {
        set[kept] = a;
        kept += usize::from(a == b);
        ours += usize::from(a <= b);
        theirs += usize::from(b <= a);
    }
    set.truncate(kept);
}

#[inline(always)]
pub(crate) fn is_subset(set: &[u32], other: &[u32]) -> bool {
    set.len() <= other.len() && set.iter().all(|member| other.binary_search(member).is_ok())
}
