//! Draws each concept with a chance in proportion to a weight.

use std::iter::zip;

use super::effective::{GROUPS, effective_size};
use super::pool::Pool;
use super::urn::Urn;
use super::{Request, Sample};
use crate::search::{Effort, Goal, Thinning, Weigh};
use crate::{ConceptSet, Context, Error, Execution, Magnitude, Result};

/// Thinned runs go on until their weights are as even as those of so many equal concepts for each
/// draw, so that few draws repeat, or until the budget is spent.
const CONCEPTS_PER_DRAW: f64 = 1.8;
/// The least and the most mass of one run. In between, one round of them is about enough.
const RUN_MASS: (f64, f64) = (300.0, 50_000.0);
/// What a round costs beside its runs.
const ROUND_WORK: usize = 1_000_000;
/// The budget holds for each so many draws.
const DRAWS_PER_BUDGET: f64 = 50_000.0;

impl Context {
    /// Draws by the weights that `weigh` gives, or else uniformly.
    ///
    /// The draws are exact if going through all concepts looks like no more work than `budget`, in
    /// units of about a nanosecond for each 50,000 draws. Otherwise they come from thinned searches.
    pub fn draw_by_weight(
        &self,
        weigh: Option<Weigh>,
        budget: usize,
        request: &Request,
        execution: &mut Execution,
    ) -> Result<Sample> {
        request.check()?;
        let budget = (budget as f64 * (request.n as f64 / DRAWS_PER_BUDGET).max(1.0)) as usize;
        let goal = weigh.map_or(Goal::Uniform, Goal::Weights);
        let mut source = Source { weigh, request, seen: 0 };
        let mut urn = Urn::new(request.n, false, request.seed);
        let add = |batch: ConceptSet, _: &mut Execution| {
            urn.add(&batch, &source.weigh(&batch, vec![Magnitude::ONE; batch.len()])?, 0)
        };
        let sample = match self.survey(&request.constraints, budget, goal, execution, add)? {
            None => urn.finish(request.distinct).0,
            Some(thinning) => source.draw_from(&thinning, budget, execution)?,
        };
        match sample.draws.len() {
            drawn if drawn == request.n => Ok(sample),
            0 if source.seen > 0 => Err(Error::ZeroWeights),
            _ => Err(Error::TooFewConcepts { wanted: request.n, drawn: sample.into() }),
        }
    }
}

struct Source<'a> {
    weigh: Option<Weigh<'a>>,
    request: &'a Request,
    /// The number of concepts that were weighed.
    seen: usize,
}

impl Source<'_> {
    /// Multiplies the number of concepts that each one stands for by its own weight.
    fn weigh(&mut self, concepts: &ConceptSet, counts: Vec<Magnitude>) -> Result<Vec<Magnitude>> {
        self.seen += concepts.len();
        let Some(weigh) = self.weigh else { return Ok(counts) };
        Ok(zip(counts, weigh(concepts)?).map(|(count, own)| count * own).collect())
    }

    fn draw_from(
        &mut self,
        thinning: &Thinning,
        budget: usize,
        execution: &mut Execution,
    ) -> Result<Sample> {
        let &Request { n, seed, distinct, .. } = self.request;
        let mass = (n as f64 / GROUPS as f64).clamp(RUN_MASS.0, RUN_MASS.1);
        let effort =
            thinning.fit(Effort { mass, work: budget as f64 / (2 * GROUPS) as f64 }, execution)?;
        let (mut pool, mut urn) = (Pool::default(), Urn::new(n, true, seed));
        let (mut so_far, mut kept) = (Totals::default(), 0);
        execution.repeat(|execution| {
            let numbers = GROUPS * so_far.rounds..GROUPS * (so_far.rounds + 1);
            for (group, run) in zip(0.., thinning.runs(effort, seed, numbers, execution)?) {
                let weights = self.weigh(&run.concepts, run.weights)?;
                so_far.add(&weights, run.work);
                if distinct {
                    urn.add(&run.concepts, &weights, group)?
                } else {
                    pool.add(run.concepts, &weights, group)?
                }
            }
            so_far.rounds += 1;
            let mut lacks_some = || {
                // The work has doubled since the last look. If that gained little, there are no more.
                let before = std::mem::replace(&mut kept, urn.sort());
                kept < n && kept > before + before / 100
            };
            let goes_on = so_far.call_for_more(n, budget)
                || distinct && (!so_far.rounds.is_power_of_two() || lacks_some());
            Ok(goes_on.then_some(self.seen))
        })?;
        let (sample, groups) = if distinct { urn.finish(true) } else { pool.finish(n, seed) };
        Ok(Sample { effective_size: Some(effective_size(&sample, &groups, execution)?), ..sample })
    }
}

#[derive(Default)]
struct Totals {
    rounds: usize,
    work: usize,
    weights: Magnitude,
    squares: Magnitude,
}

impl Totals {
    fn add(&mut self, weights: &[Magnitude], work: usize) {
        self.work += work;
        self.weights += weights.iter().copied().sum();
        self.squares += weights.iter().map(|&weight| weight * weight).sum();
    }

    fn call_for_more(&self, n: usize, budget: usize) -> bool {
        let equal_concepts = (self.weights * self.weights / self.squares).to_f64();
        let next = self.work / self.rounds + ROUND_WORK;
        equal_concepts < CONCEPTS_PER_DRAW * n as f64 && next * (self.rounds + 1) <= budget
    }
}
