//! Draws each concept with a chance in proportion to a weight.

use std::iter::zip;

use super::effective::{GROUPS, effective_size};
use super::pool::Pool;
use super::urn::Urn;
use super::{Request, Sample};
use crate::memory::check_room;
use crate::search::{Effort, Goal, Thinning, Weigh};
use crate::{ConceptSet, Context, Error, Execution, Magnitude, Result};

/// Thinned runs go on until their weights are as even as those of so many equal concepts for each
/// draw, so that few draws repeat, or until the budget is spent.
const CONCEPTS_PER_DRAW: f64 = 1.8;
/// They also go on while their totals vary so many times more than a mean of `n` draws would.
const DISAGREEMENT: f64 = 10.0;
/// A bound on the memory of those that are kept, beside a few for each draw.
const SPARE_CONCEPTS: usize = 4_000_000;
/// The least and the most mass of one run. In between, one round of them is about enough.
const RUN_MASS: (f64, f64) = (300.0, 50_000.0);
/// What a run costs beside its search.
const LEAST_RUN_WORK: usize = 30_000;
/// The search for distinct concepts gets twice the budget, and at least this much work.
const LEAST_PATIENCE: usize = 200_000_000;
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
            None => execution.alone(|watch| urn.finish(request.distinct, watch))?.0,
            Some(thinning) => source.draw_from(&thinning, budget, execution)?,
        };
        match sample.draws.len() {
            drawn if drawn == request.n => Ok(sample),
            0 if source.seen > 0 && sample.effective_size.is_none() => Err(Error::ZeroWeights),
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
        // Each draw has a position and a source, and the pool at least a weight for it.
        check_room(if distinct { 0 } else { 24 * n }, "the draws")?;
        let mass = (n as f64 / GROUPS as f64).clamp(RUN_MASS.0, RUN_MASS.1);
        let effort =
            thinning.fit(Effort { mass, work: budget as f64 / (2 * GROUPS) as f64 }, execution)?;
        let (mut pool, mut urn) = (Pool::default(), Urn::new(n, true, seed));
        let mut so_far = Totals::default();
        execution.repeat(|execution| {
            let numbers = so_far.runs..so_far.runs + GROUPS;
            for (group, run) in zip(0.., thinning.runs(effort, seed, numbers, execution)?) {
                let weights = self.weigh(&run.concepts, run.weights)?;
                so_far.add(&weights, run.work);
                if distinct {
                    urn.add(&run.concepts, &weights, group)?
                } else {
                    pool.add(run.concepts, &weights, group)?
                }
            }
            let is_rough = so_far.is_rough(n) && so_far.has_room_in(budget);
            let is_short = distinct
                && urn.sort() < n
                && so_far.has_room_in(budget.saturating_mul(2).max(LEAST_PATIENCE));
            Ok((so_far.weights > Magnitude::ZERO && (is_rough || is_short)).then_some(self.seen))
        })?;
        let (sample, groups) = execution.alone(|watch| {
            if distinct { urn.finish(true, watch) } else { pool.finish(n, seed, watch) }
        })?;
        Ok(Sample { effective_size: Some(effective_size(&sample, &groups, execution)?), ..sample })
    }
}

#[derive(Default)]
struct Totals {
    runs: usize,
    concepts: usize,
    work: usize,
    weights: Magnitude,
    /// The sums of the squared weights of single concepts, and of whole runs.
    squares: [Magnitude; 2],
}

impl Totals {
    fn add(&mut self, weights: &[Magnitude], work: usize) {
        let total: Magnitude = weights.iter().copied().sum();
        self.runs += 1;
        self.concepts += weights.len();
        self.work += work + LEAST_RUN_WORK;
        self.weights += total;
        self.squares[0] += weights.iter().map(|&weight| weight * weight).sum();
        self.squares[1] += total * total;
    }

    /// Whether `n` draws would often repeat, or the runs disagree much more than so many draws.
    fn is_rough(&self, n: usize) -> bool {
        let [concepts, runs] =
            self.squares.map(|sum| (sum / (self.weights * self.weights)).to_f64());
        let relative_variance = runs - 1.0 / self.runs as f64;
        let is_uneven = concepts * CONCEPTS_PER_DRAW * n as f64 > 1.0;
        let disagree = relative_variance * n as f64 > DISAGREEMENT;
        (is_uneven || disagree) && self.concepts < SPARE_CONCEPTS + 8 * n
    }

    fn has_room_in(&self, budget: usize) -> bool {
        self.work / self.runs * (self.runs + GROUPS) <= budget
    }
}
