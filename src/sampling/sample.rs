//! Many draws from a chain, on many threads.

use std::iter::zip;

use fearless_simd::Simd;

use super::Chain;
use super::chain::Runner;
use super::tally::Tally;
use crate::error::{at_most, zeroed};
use crate::parallel::{Watch, parts_of};
use crate::stepping::{Job, Stepper, with_stepper};
use crate::{ConceptSet, Context, Execution, Result};

/// The most draws in one sample. Each takes twelve bytes.
const MAX_DRAWS: u64 = 1_000_000_000;

/// Independent draws from a [`Chain`].
#[derive(Debug, Clone)]
pub struct Sample {
    /// The distinct concepts, in the order in which they were first drawn.
    pub concepts: ConceptSet,
    /// How often each of `concepts` was drawn.
    pub counts: Vec<u64>,
    /// For each draw, its position in `concepts`.
    pub draws: Vec<u32>,
    /// For each draw, the number of steps it took.
    pub steps: Vec<u64>,
}

impl Context {
    /// Runs `chain` `n` times.
    ///
    /// Draw `i` depends on the context, the chain, the seed and `i`, and on nothing else.
    pub fn sample(
        &self,
        chain: &Chain,
        n: usize,
        seed: u64,
        execution: &mut Execution,
    ) -> Result<Sample> {
        at_most(MAX_DRAWS, n as u64, "draws")?;
        with_stepper(self, execution.simd, Sampling { context: self, chain, n, seed, execution })
    }
}

struct Sampling<'a, 'm> {
    context: &'a Context,
    chain: &'a Chain,
    n: usize,
    seed: u64,
    execution: &'a mut Execution<'m>,
}

impl Job for Sampling<'_, '_> {
    type Output = Result<Sample>;

    fn run<S: Stepper>(self, stepper: S) -> Result<Sample> {
        let Self { context, chain, n, seed, execution } = self;
        let runner = Runner::new(context, chain, seed, &stepper)?;
        let (mut draws, mut steps) = (zeroed(n, "the draws")?, zeroed(n, "the draws")?);
        let (mut next_draws, mut next_steps) = (parts_of(&mut draws), parts_of(&mut steps));
        let workers = execution.run(
            n,
            move |len| (next_draws(len), next_steps(len)),
            || (stepper.clone(), Tally::new(stepper.no_keys())),
            |(stepper, tally), batch, (draws, steps), watch| {
                stepper.simd().vectorize(
                    #[inline(always)]
                    || draw_batch(&runner, stepper, tally, batch.start, draws, steps, watch),
                )?;
                tally.end_batch(batch.start, draws);
                Ok(())
            },
        )?;
        let tallies = workers.into_iter().map(|(_, tally)| tally).collect();
        let (keys, counts) = Tally::merge(tallies, stepper.no_keys(), execution)?;
        let concepts = ConceptSet::new(context, stepper.decode(keys));
        Ok(Sample { concepts, counts, draws, steps })
    }
}

#[inline(always)]
fn draw_batch<S: Stepper>(
    runner: &Runner<S>,
    stepper: &mut S,
    tally: &mut Tally<S::Keys>,
    first_draw: usize,
    draws: &mut [u32],
    steps: &mut [u64],
    watch: &mut Watch,
) -> Result<()> {
    let mut states = runner.ends.clone();
    for (draw, (number, steps)) in zip(first_draw as u64.., zip(draws, steps)) {
        runner.prefetch(draw + 4, stepper);
        *steps = runner.draw(draw, stepper, &mut states, watch)?;
        *number = tally.add(stepper.key(&states[0]), 1);
    }
    Ok(())
}
