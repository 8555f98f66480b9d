//! Draws from the concepts of thinned searches.
//!
//! Each of those stands for many that were not found, so repeating it tells nothing new. The draws
//! are therefore spread as evenly as the weights allow, and then shuffled.

use super::Sample;
use crate::parallel::Watch;
use crate::random::Random;
use crate::{ConceptSet, Magnitude, Result};

#[derive(Default)]
pub(super) struct Pool {
    concepts: Option<ConceptSet>,
    /// The weight and the source of each concept.
    entries: Vec<(Magnitude, u32)>,
}

impl Pool {
    pub(super) fn add(
        &mut self,
        concepts: ConceptSet,
        weights: &[Magnitude],
        source: u32,
    ) -> Result<()> {
        self.entries.extend(weights.iter().map(|&weight| (weight, source)));
        ConceptSet::gather(&mut self.concepts, concepts)
    }

    /// The draws and the source of each, after at least one batch. Without weight there are none.
    pub(super) fn finish(
        self,
        n: usize,
        seed: u64,
        watch: &mut Watch,
    ) -> Result<(Sample, Vec<u32>)> {
        let (mut random, mut draws) = (Random::new(seed), Vec::new());
        let share = self.entries.iter().map(|entry| entry.0).sum::<Magnitude>() / n as f64;
        let mut due = random.fraction();
        for (position, &(weight, _)) in (0..).zip(&self.entries) {
            due += (weight / share).to_f64();
            draws.resize(due as usize, position);
        }
        // Rounding can leave one draw too few or too many.
        if let Some(&last) = draws.last() {
            draws.resize(n, last);
        }
        random.shuffling(&mut draws).try_for_each(|left| watch.glance(left))?;
        let sources = draws.iter().map(|&at| self.entries[at as usize].1).collect();
        Ok((Sample::of(&self.concepts.expect("there was a batch"), draws, None), sources))
    }
}
