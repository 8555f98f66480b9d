//! How many concepts there are, when they are too many to count.

use std::iter::zip;

use crate::search::{Effort, Goal, Population, Thinning};
use crate::{ConceptSet, Constraints, Context, Decoder, Execution, Magnitude, Result, Side};

/// Runs come so many at a time. One such round sets the number of the others, and does not count.
const ROUND: usize = 32;
/// The largest run. It takes no more than an eighth of a round's share of the budget either.
const RUN: Effort = Effort { mass: 1000.0, work: 1e9 };
/// Student's quantile for a 95% interval from one round, which is on the safe side for more.
const QUANTILE: f64 = 2.04;
/// So many times more runs are made than the first round asks for, because it may be lucky.
const CAUTION: f64 = 2.5;

/// What to estimate, and how well.
#[derive(Clone, Copy)]
pub struct Estimation<'a> {
    /// Which concepts count.
    pub constraints: &'a Constraints,
    /// Gives the support of a concept, if that is not its number of objects.
    pub support: Option<&'a dyn Decoder>,
    /// The relative half-width that the interval should have.
    pub tolerance: f64,
    /// About the most work, in units of a nanosecond or so that are the same on every machine.
    pub budget: usize,
    /// The same seed gives the same estimate on any number of threads.
    pub seed: u64,
}

/// An unbiased estimate of a number of concepts.
#[derive(Debug, Clone, PartialEq)]
pub struct Estimate {
    /// The estimate.
    pub value: Magnitude,
    /// The lower end of a 95% interval.
    pub low: Magnitude,
    /// Its upper end, unless the runs disagree too much to give one.
    pub high: Option<Magnitude>,
    /// Whether the concepts were counted.
    pub exact: bool,
    /// The part of `value` with each support, rounded down to a whole number.
    pub by_support: Vec<Magnitude>,
}

impl Context {
    /// Counts the concepts if that is within the budget, and else estimates their number.
    pub fn estimate_count(&self, task: &Estimation, execution: &mut Execution) -> Result<Estimate> {
        let mut counts = Histogram { support: task.support, sums: Vec::new() };
        let count = |batch: ConceptSet, execution: &mut Execution| {
            counts.add(&batch, std::iter::repeat(Magnitude::ONE), execution)
        };
        if let Some(thinning) =
            self.survey(task.constraints, task.budget, Goal::Supports, execution, count)?
        {
            return estimate(&thinning, task, execution);
        }
        let value = counts.sums.iter().copied().sum();
        Ok(Estimate { value, low: value, high: Some(value), exact: true, by_support: counts.sums })
    }
}

fn estimate(thinning: &Thinning, task: &Estimation, execution: &mut Execution) -> Result<Estimate> {
    let work = RUN.work.min(task.budget as f64 / (8 * ROUND) as f64);
    let effort = thinning.fit(Effort { work, ..RUN }, execution)?;
    let round = |number: usize, execution: &mut Execution| {
        thinning.runs(effort, task.seed, ROUND * number..ROUND * (number + 1), execution)
    };
    let trial = round(0, execution)?;
    let margin = Spread::of(&Vec::from_iter(trial.iter().map(total))).margin;
    let needed = CAUTION * (margin / task.tolerance).powi(2);
    let affordable =
        task.budget as f64 / trial.iter().map(|run| run.work as f64).sum::<f64>() - 1.0;
    let rounds = (needed.ceil().min(affordable) as usize).max(1);

    let mut histogram = Histogram { support: task.support, sums: Vec::new() };
    let (mut totals, mut seen, mut most_seen) = (Vec::new(), 0, 0);
    execution.in_stages(1..=rounds, |number, execution| {
        for run in round(number, execution)? {
            totals.push(total(&run));
            (seen, most_seen) = (seen + run.weights.len(), most_seen.max(run.weights.len()));
            histogram.add(&run.concepts, run.weights.iter().copied(), execution)?;
        }
        Ok(seen)
    })?;
    let Spread { mean, margin } = Spread::of(&totals);
    // Runs that happen to agree can still have missed a part that is this small.
    let margin = margin.max(3.0 / seen as f64);
    let unseen = thinning.blind_spot / (effort.mass * totals.len() as f64);
    Ok(Estimate {
        value: mean,
        low: (mean * (-margin).exp()).max((most_seen as f64).into()).min(mean),
        high: (margin < 1.0).then(|| (mean / (1.0 - margin)).max(mean + unseen)),
        exact: false,
        by_support: histogram.sums.into_iter().map(|sum| sum / totals.len() as f64).collect(),
    })
}

fn total(run: &Population) -> Magnitude {
    run.weights.iter().copied().sum()
}

struct Spread {
    mean: Magnitude,
    /// The half-width of the interval over the mean. It passes 1 if a few runs have all weight.
    margin: f64,
}

impl Spread {
    fn of(totals: &[Magnitude]) -> Self {
        let runs = totals.len() as f64;
        let mean = totals.iter().copied().sum::<Magnitude>() / runs;
        let squares: f64 = totals.iter().map(|&own| ((own / mean).to_f64() - 1.0).powi(2)).sum();
        let margin = QUANTILE * (squares / (runs * (runs - 1.0))).sqrt();
        Self { mean, margin: if mean == Magnitude::ZERO { f64::INFINITY } else { margin } }
    }
}

/// Sums of weights by support.
struct Histogram<'a> {
    support: Option<&'a dyn Decoder>,
    sums: Vec<Magnitude>,
}

impl Histogram<'_> {
    fn add(
        &mut self,
        concepts: &ConceptSet,
        weights: impl Iterator<Item = Magnitude>,
        execution: &mut Execution,
    ) -> Result<()> {
        let supports = match self.support {
            Some(decoder) => {
                let sizes = concepts.decode(decoder, usize::MAX, execution)?;
                sizes.into_iter().map(|size| size as u64).collect()
            }
            None => concepts.sizes(Side::Objects, execution)?,
        };
        for (support, weight) in zip(supports, weights) {
            if support as usize >= self.sums.len() {
                self.sums.resize(support as usize + 1, Magnitude::ZERO);
            }
            self.sums[support as usize] += weight;
        }
        Ok(())
    }
}
