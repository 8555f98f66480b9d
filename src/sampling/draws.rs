//! A range of draws from a chain, on many threads.

use std::iter::{Sum, zip};
use std::ops::Range;

use fearless_simd::Simd;
use serde::{Deserialize, Serialize};

use super::chain::Runner;
use super::gate::Gate;
use super::tally::Tally;
use super::wave::{WAVE, Wave};
use super::{Chain, Request, Sample};
use crate::memory::zeroed;
use crate::parallel::{Watch, parts_of};
use crate::stepping::{Job, Stepper, with_stepper_for};
use crate::{ConceptSet, Context, Error, Execution, Result};

/// One draw is given up after this much work: 100,000 short attempts, or 400 long ones.
const PATIENCE: u64 = 20_000_000;
/// Draws with more steps than this gain nothing from a wave.
const SHORT: u64 = 8;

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
            _ => with_stepper_for(self.draws.len(), self.context, self.execution.simd, self),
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
                wave: None,
                are_short: false,
            },
            |worker, batch, (draws, steps), watch| {
                worker.stepper.simd().vectorize(
                    #[inline(always)]
                    || {
                        worker.draw(
                            &runner,
                            (range.start + batch.start) as u64,
                            draws,
                            steps,
                            watch,
                        )
                    },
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
    wave: Option<Box<Wave<'a, S>>>,
    /// Judged by the last batch.
    are_short: bool,
}

impl<'a, S: Stepper> Worker<'a, S> {
    #[inline(always)]
    fn draw(
        &mut self,
        runner: &'a Runner<S>,
        first: u64,
        numbers: &mut [u32],
        steps: &mut [u64],
        watch: &mut Watch,
    ) -> Result<()> {
        let suits_waves = self.are_short && self.stepper.is_large() && self.gate.is_none();
        match runner.coupling_limit().filter(|_| suits_waves) {
            Some(limit) => {
                let wave = self.wave.get_or_insert_with(|| Wave::new(runner, limit));
                let waves = zip(numbers.chunks_mut(WAVE), steps.chunks_mut(WAVE));
                for (first, (numbers, steps)) in zip((first..).step_by(WAVE), waves) {
                    wave.couple(first, steps.len(), &mut self.stepper, watch)?;
                    steps.copy_from_slice(&wave.steps[..steps.len()]);
                    for (number, [state, _]) in zip(numbers, &wave.states) {
                        *number = self.tally.add(self.stepper.key(state), 1);
                    }
                }
            }
            None => self.one_by_one(runner, first, numbers, steps, watch)?,
        }
        self.cost = steps.iter().copied().map(Cost::of).chain([self.cost]).sum();
        self.are_short = are_short(steps);
        Ok(())
    }

    #[inline(always)]
    fn one_by_one(
        &mut self,
        runner: &Runner<S>,
        first: u64,
        numbers: &mut [u32],
        steps: &mut [u64],
        watch: &mut Watch,
    ) -> Result<()> {
        let Self { stepper, gate, tally, cost, .. } = self;
        let (mut states, mut next) = (runner.ends.clone(), runner.open(first));
        for (draw, (number, steps)) in zip(first.., zip(numbers, steps)) {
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
        Ok(())
    }
}

/// Whether a batch has many draws, which shows that they are quick, and they take few steps.
fn are_short(steps: &[u64]) -> bool {
    let total = |some: &[u64]| some.iter().copied().fold(0, u64::saturating_add);
    steps.get(..64).is_some_and(|some| total(some) <= 64 * SHORT)
}
