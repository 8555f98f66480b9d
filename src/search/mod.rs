//! Lists and counts the concepts that meet some constraints.
//!
//! This is Close-by-One with the rarest columns first. On the way down, it copies what is left of
//! the context into ever smaller tables, each in the form that suits it.

mod batches;
mod census;
mod excerpt;
mod explorer;
mod forecast;
mod harvest;
mod lists;
mod masks;
mod panels;
mod pieces;
mod plan;
mod repeats;
mod run;
mod survey;
mod thinning;

use crate::memory::Allowance;
use crate::{ConceptSet, Constraints, Context, Error, Execution, Lattice, Result};
pub use batches::Batches;
use harvest::Harvest;
pub(crate) use pieces::Piece;
pub(crate) use repeats::Repeats;
use run::Run;
pub(crate) use survey::Goal;
pub use survey::Weigh;
pub(crate) use thinning::{Effort, Population, Recipe, Thinning};

/// Counting more concepts than this would take many hours.
const MAX_COUNT: u64 = 1_000_000_000_000;

impl Context {
    /// The number of concepts that meet `constraints`. It fails if they are too many to count.
    pub fn count(&self, constraints: &Constraints, execution: &mut Execution) -> Result<u64> {
        let too_many = Error::TooManyToCount { limit: MAX_COUNT };
        let run = Run::new(self, constraints, false, execution.simd);
        run.count(MAX_COUNT as f64, execution)?.map(|count| count as u64).ok_or(too_many)
    }

    /// The concepts that meet `constraints`. It fails if they would take more than `max_bytes`,
    /// or a third of the memory that is free.
    ///
    /// Their order depends on the context and the constraints alone.
    pub fn concepts(
        &self,
        constraints: &Constraints,
        max_bytes: usize,
        execution: &mut Execution,
    ) -> Result<ConceptSet> {
        self.list(constraints, usize::MAX, max_bytes, execution)?
            .ok_or(Error::TooManyToList { max_bytes })
    }

    /// Like [`concepts`](Self::concepts), but it fails early if they are too many for a [`Lattice`].
    pub fn concepts_to_order(
        &self,
        constraints: &Constraints,
        max_bytes: usize,
        execution: &mut Execution,
    ) -> Result<ConceptSet> {
        self.list(constraints, Lattice::MAX_CONCEPTS, max_bytes, execution)?
            .ok_or(Error::TooManyToOrder { max_bytes })
    }

    /// The concepts, unless they pass a limit.
    fn list(
        &self,
        constraints: &Constraints,
        max_count: usize,
        max_bytes: usize,
        execution: &mut Execution,
    ) -> Result<Option<ConceptSet>> {
        let allowance = Allowance::new(max_bytes);
        let most = |so_far: &Harvest| {
            let bytes_each = so_far.bytes().max(1) as f64 / so_far.count.max(1) as f64;
            (allowance.bytes(so_far.bytes()) as f64 / bytes_each).min(max_count as f64)
        };
        match Run::new(self, constraints, true, execution.simd).collect(most, execution) {
            Err(Error::OutOfMemory(_)) => Ok(None),
            all => Ok(all?.map(Harvest::into_concepts)),
        }
    }

    /// The same concepts as from [`concepts`](Self::concepts), however many, a few at a time.
    pub fn batches(
        &self,
        constraints: &Constraints,
        max_bytes: usize,
        execution: &Execution,
    ) -> Batches {
        Batches::new(Run::new(self, constraints, true, execution.simd), Allowance::new(max_bytes))
    }
}
