//! A range of draws from a chain, on many threads.

use std::iter::{Sum, zip};
use std::ops::Range;

use fearless_simd::Simd;
use serde::{Deserialize, Serialize};

use super::chain::Runner;
use super::gate::Gate;
use super::tally::Tally;
use super::{Chain, Request, Sample};
use crate::memory::zeroed;
use crate::parallel::{Watch, parts_of};
use crate::stepping::{Job, Stepper, with_stepper, with_stepper_for_long};
use crate::{ConceptSet, Context, Error, Execution, Result};

/// One draw is given up after this much work: 100,000 short attempts, or 400 long ones.
const PATIENCE: u64 = 20_000_000;
/// So many draws take over a millisecond.
const MANY: usize = 10_000;
/// Lines are fetched so many draws ahead, and at most so many for each.
const AHEAD: u64 = 4;

/// What some draws took, with those that the constraints rejected.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Cost {
    pub(super) attempts: u64,
    /// Counted in steps, within limits for each attempt.
    pub(super) work: u64,
}

impl Cost {
    #[inline(always)]
    fn of(steps: u64) -> Self {
        Self { attempts: 1, work: steps.clamp(200, 50_000) }
    }

    /// Adds an attempt of `draw` that was in vain, and fails if that is one too many.
    #[inline(never)]
    fn reject(&mut self, draw: u64, steps: u64, watch: &mut Watch) -> Result<()> {
        *self = [*self, Self::of(steps)].into_iter().sum();
        if self.work >= PATIENCE {
            return Err(Error::Rejected { draw, attempts: self.attempts });
        }
        if self.attempts.is_multiple_of(64) || steps > 200 { watch.check() } else { Ok(()) }
    }
}

impl Sum for Cost {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        let add =
            |a: Self, b: Self| Self { attempts: a.attempts + b.attempts, work: a.work + b.work };
        parts.fold(Self::default(), add)
    }
}

pub(super) struct Drawing<'a, 'm> {
    pub(super) context: &'a Context,
    pub(super) chain: &'a Chain,
    pub(super) request: &'a Request,
    pub(super) draws: Range<usize>,
    pub(super) execution: &'a mut Execution<'m>,
}

impl Drawing<'_, '_> {
    pub(super) fn finish(self) -> Result<(Sample, Cost)> {
        match self.execution.farm {
            Some(farm) if !self.draws.is_empty() => self.farm_out(farm),
            _ if self.draws.len() >= MANY => {
                with_stepper_for_long(self.context, self.execution.simd, self)
            }
            _ => with_stepper(self.context, self.execution.simd, self),
        }
    }
}

impl Job for Drawing<'_, '_> {
    type Output = Result<(Sample, Cost)>;

    fn run<S: Stepper>(self, stepper: S) -> Self::Output {
        let Self { context, chain, request, draws: range, execution } = self;
        let (runner, n) = (Runner::new(context, chain, request.seed, &stepper)?, range.len());
        let (mut draws, mut steps) = (zeroed(n, "the draws")?, zeroed(n, "the draws")?);
        let (mut next_draws, mut next_steps) = (parts_of(&mut draws), parts_of(&mut steps));
        let workers = execution.run(
            n,
            move |len| (next_draws(len), next_steps(len)),
            || Worker {
                stepper: stepper.clone(),
                gate: Gate::new(context, &request.constraints, &stepper),
                tally: Tally::new(stepper.no_keys()),
                cost: Cost::default(),
                prefetches: 0,
            },
            |worker, batch, (draws, steps), watch| {
                worker.stepper.simd().vectorize(
                    #[inline(always)]
                    || worker.draw(&runner, range.start + batch.start, draws, steps, watch),
                )?;
                worker.tally.end_batch(batch.start, draws);
                Ok(())
            },
        )?;
        let cost = workers.iter().map(|worker| worker.cost).sum();
        let tallies = workers.into_iter().map(|worker| worker.tally).collect();
        let (keys, counts) = Tally::merge(tallies, stepper.no_keys(), execution)?;
        let concepts = ConceptSet::new(context, stepper.decode(keys));
        Ok((Sample { concepts, counts, draws, steps: Some(steps), effective_size: None }, cost))
    }
}

struct Worker<'a, S: Stepper> {
    stepper: S,
    gate: Option<Gate<'a, S>>,
    tally: Tally<'a, S::Keys>,
    cost: Cost,
    /// About the steps of a draw in the last batch, as fetching more lines would only be in the way.
    prefetches: u64,
}

impl<S: Stepper> Worker<'_, S> {
    #[inline(always)]
    fn draw(
        &mut self,
        runner: &Runner<S>,
        first: usize,
        numbers: &mut [u32],
        steps: &mut [u64],
        watch: &mut Watch,
    ) -> Result<()> {
        let Self { stepper, gate, tally, cost, prefetches } = self;
        let (mut states, mut next) = (runner.ends.clone(), runner.open(first as u64));
        for (draw, (number, steps)) in zip(first as u64.., zip(numbers, &mut *steps)) {
            runner.prefetch(draw + AHEAD, *prefetches, stepper);
            // Opened a draw ahead, a stream is ready when the mispredicted end of this one is over.
            let stream = std::mem::replace(&mut next, runner.open(draw + 1));
            let mut wasted = Cost::default();
            loop {
                *steps =
                    runner.draw(draw, stream.fork(wasted.attempts), stepper, &mut states, watch)?;
                let Some(gate) = gate else { break };
                if gate.admits(stepper, &states[0]) {
                    *cost = [*cost, wasted].into_iter().sum();
                    break;
                }
                wasted.reject(draw, *steps, watch)?;
            }
            *number = tally.add(stepper.key(&states[0]), 1);
        }
        *cost = steps.iter().copied().map(Cost::of).chain([*cost]).sum();
        if stepper.is_large() {
            let some = &steps[..steps.len().min(64)];
            let mean = some.iter().map(|&steps| steps as f64).sum::<f64>() / some.len() as f64;
            *prefetches = AHEAD.min(mean.round() as u64);
        }
        Ok(())
    }
}
