//! What the first call on a context works out for all later ones.

use std::sync::{Arc, OnceLock};

use crate::closure::{Partners, Signatures, SingleClosures, Table};
use crate::search::Repeats;
use crate::sets::{BitMatrix, Panel};
use crate::stepping::{Automaton, Baskets, Head};

#[derive(Debug, Default)]
pub(crate) struct Prepared {
    /// For the rows and for the columns of a small context.
    pub(crate) tables: OnceLock<[Table; 2]>,
    /// For the neighbours in a dense context, by the side that they add to.
    pub(crate) panels: [OnceLock<Panel>; 2],
    /// For a tall context.
    pub(crate) partners: OnceLock<Partners>,
    pub(crate) head: OnceLock<Head>,
    /// For a tiny lattice.
    pub(crate) automaton: OnceLock<Option<Automaton>>,
    /// For many draws from a context with short rows.
    pub(crate) baskets: OnceLock<Baskets>,
    /// For a tall context whose columns are better searched with more padding.
    pub(crate) padded_columns: OnceLock<Option<BitMatrix>>,
    /// For a sparse context, by the side that are the columns.
    pub(crate) signatures: [OnceLock<Signatures>; 2],
    /// For a sparse context.
    pub(crate) single_closures: OnceLock<SingleClosures<Vec<u32>>>,
    /// For a search, among the elements of the wide side.
    pub(crate) repeats: OnceLock<Arc<Repeats>>,
}
