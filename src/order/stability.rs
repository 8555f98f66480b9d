//! How much a concept depends on single objects.

use std::iter::zip;
use std::ops::ControlFlow;

use super::hitting::{Chance, chance_to_hit_all};
use super::neighbors::Neighborhood;
use crate::memory::reserve;
use crate::parallel::{Watch, parts_of};
use crate::random::Random;
use crate::sets::hash;
use crate::{ConceptSet, Execution, Result, Side};

/// Neighbours that lose more objects than this change no digit of a stability.
const NEGLIGIBLE_LOSS: usize = 84;

impl ConceptSet {
    /// For each concept, the fewest objects that it loses to a lower neighbour.
    ///
    /// The bottom has no such neighbour, and gets its support.
    pub fn deltas(&self, execution: &mut Execution) -> Result<Vec<u64>> {
        let last = self.context().size(&self.context().bottom(), Side::Objects);
        self.measure(execution, |around, _, _| {
            Ok(if around.is_last() { last } else { around.rows - around.most_rows() } as u64)
        })
    }

    /// For each concept, the share of the subsets of its extent whose derivation is its intent.
    ///
    /// Where that is costly, it is estimated from about `trials` random subsets.
    pub fn stabilities(
        &self,
        trials: usize,
        seed: u64,
        execution: &mut Execution,
    ) -> Result<Vec<Chance>> {
        self.measure(execution, |around, intent, watch| {
            // A subset has a larger derivation just if it lies within a lower neighbour.
            let mut random = Random::new(seed ^ hash(intent));
            match around.most_rows() {
                _ if around.is_last() => Ok(Chance::exactly(1.0)),
                0 => Ok(Chance::to_hit_one(around.rows)),
                _ => chance_to_hit_all(&losses(around, watch)?, trials, &mut random, watch),
            }
        })
    }

    /// Applies `measure` to the lower neighbourhood and the intent of each concept.
    fn measure<T: Clone + Default + Send>(
        &self,
        execution: &mut Execution,
        measure: impl Fn(&mut Neighborhood, &[u32], &mut Watch) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let (context, simd, mut values) = (self.context(), execution.simd, Vec::new());
        reserve(&mut values, self.len())?;
        values.resize(self.len(), T::default());
        let new_neighborhood = || Neighborhood::new(context, Side::Attributes, simd);
        execution.run(
            self.len(),
            parts_of(&mut values),
            new_neighborhood,
            |around, positions, values, watch| {
                zip(positions, values).try_for_each(|(position, value)| {
                    let concept = self.get(position);
                    let intent = context.members(&concept, Side::Attributes);
                    around.focus(&intent);
                    measure(around, &intent, watch).map(|measured| *value = measured)
                })
            },
        )?;
        Ok(values)
    }
}

/// The objects that each lower neighbour lacks, the fewest first.
fn losses(around: &mut Neighborhood, watch: &mut Watch) -> Result<Vec<Vec<u32>>> {
    let mut columns = Vec::new();
    let _all =
        around.try_for_each(around.rows.saturating_sub(NEGLIGIBLE_LOSS), watch, |neighbor| {
            columns.push(neighbor.column);
            ControlFlow::Continue(())
        })?;
    Ok(columns.into_iter().map(|column| around.lost_rows(column)).collect())
}
