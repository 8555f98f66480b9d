//! A search that goes only as far as its concepts are asked for.

use std::collections::VecDeque;

use super::harvest::Harvest;
use super::run::Run;
use crate::memory::Allowance;
use crate::{ConceptSet, Execution, Result};

/// The concepts of [`Context::batches`](crate::Context::batches) that have not been handed out.
pub struct Batches {
    run: Run,
    allowance: Allowance,
    ready: VecDeque<Harvest>,
    /// How many concepts of the first harvest have been handed out.
    taken: usize,
}

impl Batches {
    pub(super) fn new(run: Run, allowance: Allowance) -> Self {
        Self { run, allowance, ready: VecDeque::new(), taken: 0 }
    }

    /// The next `size` concepts, or fewer at the end or if memory is short. An error loses none.
    pub fn next(&mut self, size: usize, execution: &mut Execution) -> Result<Option<ConceptSet>> {
        self.find(size, execution)?;
        let (mut batch, mut taken, mut used_up) = (self.run.plan.no_harvest(), self.taken, 0);
        for harvest in &self.ready {
            let end = harvest.count.min(taken.saturating_add(size - batch.count));
            batch.append(harvest, taken..end)?;
            if end < harvest.count {
                taken = end;
                break;
            }
            (taken, used_up) = (0, used_up + 1);
        }
        self.ready.drain(..used_up);
        self.taken = taken;
        Ok((batch.count > 0).then(|| batch.into_concepts()))
    }

    /// Searches on until `size` concepts are ready.
    fn find(&mut self, size: usize, execution: &mut Execution) -> Result<()> {
        let mut count = self.ready.iter().map(|harvest| harvest.count).sum::<usize>() - self.taken;
        let mut bytes = self.ready.iter().map(Harvest::bytes).sum();
        let wants_more = |count, bytes| count < size && bytes < self.allowance.bytes(bytes) / 2;
        if count > 0 && !wants_more(count, bytes) {
            return Ok(());
        }
        self.run.proceed(execution, |harvest| {
            (count, bytes) = (count + harvest.count, bytes + harvest.bytes());
            self.ready.extend((harvest.count > 0).then_some(harvest));
            count == 0 || wants_more(count, bytes)
        })
    }
}
