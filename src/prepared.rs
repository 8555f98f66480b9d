//! What the first call on a context works out for all later ones.

use std::sync::OnceLock;

use crate::closure::{Partners, Signatures, Table};
use crate::sets::{BitMatrix, Panel};
use crate::stepping::{Automaton, Head};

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
    /// For a tall context whose columns are better searched with more padding.
    pub(crate) padded_columns: OnceLock<Option<BitMatrix>>,
    /// For a sparse context, by the side that are the columns.
    pub(crate) signatures: [OnceLock<Signatures>; 2],
    /// For a sparse context: the closure of each single column, once it has been needed.
    pub(crate) single_closures: OnceLock<Vec<OnceLock<Box<[u32]>>>>,
}
