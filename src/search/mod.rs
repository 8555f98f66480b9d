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
mod plan;
mod run;

use crate::memory::Allowance;
use crate::{ConceptSet, Constraints, Context, Error, Execution, Result};
pub use batches::Batches;
use harvest::Harvest;
use run::Run;

/// Counting more concepts than this would take many hours.
const MAX_COUNT: u64 = 1_000_000_000_000;

impl Context {
    /// The number of concepts that meet `constraints`. It fails if they are too many to count.
    pub fn count(&self, constraints: &Constraints, execution: &mut Execution) -> Result<u64> {
        let too_many = Error::TooManyToCount { limit: MAX_COUNT };
        let run = Run::new(self, constraints, false, execution.simd);
        let all = run.collect(|_| MAX_COUNT as f64, execution)?;
        all.map(|all| all.count as u64).ok_or(too_many)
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
        let allowance = Allowance::new(max_bytes);
        let most = |so_far: &Harvest| {
            allowance.bytes(so_far.bytes()) as f64 * so_far.count as f64 / so_far.bytes() as f64
        };
        match Run::new(self, constraints, true, execution.simd).collect(most, execution) {
            Ok(Some(all)) => Ok(all.into_concepts()),
            Ok(None) | Err(Error::OutOfMemory(_)) => Err(Error::TooManyToList { max_bytes }),
            Err(error) => Err(error),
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
