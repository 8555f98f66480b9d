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

use std::sync::OnceLock;

use crate::sets::{BitMatrix, Panel};
pub(crate) use cache::Cache;
pub(crate) use members::take_group;
pub(crate) use partners::Partners;
pub(crate) use signatures::Signatures;
pub(crate) use table::Table;
pub(crate) use witnesses::Witnesses;

/// What the first call on a context prepares for all later ones.
#[derive(Debug, Default)]
pub(crate) struct Prepared {
    /// For the rows and for the columns of a small context.
    pub(crate) tables: OnceLock<[Table; 2]>,
    /// For the neighbours in a dense context, by the side that they add to.
    pub(crate) panels: [OnceLock<Panel>; 2],
    /// For a tall context.
    pub(crate) partners: OnceLock<Partners>,
    /// For a tall context whose columns are better searched with more padding.
    pub(crate) padded_columns: OnceLock<Option<BitMatrix>>,
    /// For a sparse context, by the side that are the columns.
    pub(crate) signatures: [OnceLock<Signatures>; 2],
    /// For a sparse context: the closure of each single column, once it has been needed.
    pub(crate) single_closures: OnceLock<Vec<OnceLock<Box<[u32]>>>>,
}
