//! Derivations and closures, which are the costly half of a chain's steps.
//!
//! Here and in [`stepping`](crate::stepping), *columns* are the narrow side of the context and
//! *rows* the other one, whichever of them the user calls objects. The closure of a set of columns
//! is what all rows that include the set have in common.

mod cache;
mod members;
mod partners;
mod signatures;
mod singles;
mod table;
mod witnesses;

pub(crate) use cache::Cache;
pub(crate) use members::take_group;
pub(crate) use partners::Partners;
pub(crate) use signatures::Signatures;
pub(crate) use singles::SingleClosures;
pub(crate) use table::Table;
pub(crate) use witnesses::Witnesses;

/// The member of `set` whose rows to search: `latest` if it has `few`, and else the rarest.
#[inline(always)]
pub(crate) fn rare_member(
    set: &[u32],
    latest: u32,
    few: usize,
    rows_of: impl Fn(u32) -> usize,
) -> u32 {
    let compared = if rows_of(latest) > few { set } else { &[] };
    compared.iter().copied().min_by_key(|&column| rows_of(column)).unwrap_or(latest)
}
