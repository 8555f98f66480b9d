//! Derivations and closures, which are the costly half of a chain's steps.
//!
//! Here and in [`stepping`](crate::stepping), *columns* are the narrow side of the context and
//! *rows* the other one, whichever of them the user calls objects. The closure of a set of columns
//! is what all rows that include the set have in common.

mod cache;
mod members;
mod partners;
mod signatures;
mod table;
mod witnesses;

pub(crate) use cache::Cache;
pub(crate) use members::take_group;
pub(crate) use partners::Partners;
pub(crate) use signatures::Signatures;
pub(crate) use table::Table;
pub(crate) use witnesses::Witnesses;
