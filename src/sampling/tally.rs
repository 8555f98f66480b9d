//! Counts the concepts that each thread draws, and merges the counts as if one thread had.

use crate::parallel::parts_of;
use crate::sets::{Distinct, Rows};
use crate::{Execution, Result};

/// The distinct keys that one thread has drawn, numbered in the order it first drew them.
pub(super) struct Tally<'a, Keys> {
    keys: Distinct<Keys>,
    counts: Vec<u64>,
    batches: Vec<Batch<'a>>,
}

struct Batch<'a> {
    first_draw: usize,
    /// The number of each draw's key.
    draws: &'a mut [u32],
    /// How many distinct keys the thread had after this batch.
    distinct: usize,
}

impl<'a, Keys: Rows + Sync> Tally<'a, Keys> {
    pub(super) fn new(no_keys: Keys) -> Self {
        Self { keys: Distinct::new(no_keys), counts: Vec::new(), batches: Vec::new() }
    }

    /// Counts `key` `times` more, and returns its number.
    #[inline(always)]
    pub(super) fn add(&mut self, key: &[Keys::Word], times: u64) -> u32 {
        let number = self.keys.number(key);
        match self.counts.get_mut(number as usize) {
            Some(count) => *count += times,
            None => self.counts.push(times),
        }
        number
    }

    /// Takes note of the numbers of the latest draws, so that a merge can correct them.
    pub(super) fn end_batch(&mut self, first_draw: usize, draws: &'a mut [u32]) {
        self.batches.push(Batch { first_draw, draws, distinct: self.counts.len() });
    }

    /// The distinct keys of all `tallies` in the order of the draws, and their counts.
    pub(super) fn merge(
        mut tallies: Vec<Self>,
        no_keys: Keys,
        execution: &mut Execution,
    ) -> Result<(Keys, Vec<u64>)> {
        if tallies.len() == 1 {
            return Ok(tallies.swap_remove(0).into_parts());
        }
        let mut batches = Vec::new();
        for (thread, tally) in tallies.iter_mut().enumerate() {
            batches.extend(tally.batches.drain(..).map(|batch| (thread, batch)));
        }
        batches.sort_unstable_by_key(|(_, batch)| batch.first_draw);

        let mut merged = Self::new(no_keys);
        let mut new_numbers = vec![Vec::new(); tallies.len()];
        execution.alone(|watch| {
            batches.iter().try_for_each(|&(thread, ref batch)| {
                let (tally, new_numbers) = (&tallies[thread], &mut new_numbers[thread]);
                for old in new_numbers.len()..batch.distinct {
                    new_numbers.push(merged.add(tally.keys.rows().row(old), tally.counts[old]));
                }
                watch.check()
            })
        })?;
        renumber(&mut batches, &new_numbers, execution)?;
        Ok(merged.into_parts())
    }

    fn into_parts(self) -> (Keys, Vec<u64>) {
        (self.keys.into_rows(), self.counts)
    }
}

fn renumber(
    batches: &mut [(usize, Batch)],
    new_numbers: &[Vec<u32>],
    execution: &mut Execution,
) -> Result<()> {
    execution.for_each(batches.len(), parts_of(batches), |_, batches| {
        for (thread, batch) in batches {
            let new_numbers = &new_numbers[*thread];
            batch.draws.iter_mut().for_each(|number| *number = new_numbers[*number as usize]);
        }
    })
}
