//! Foretells the size of a search from random paths through it (Knuth, 1975).
//!
//! Each path gives an unbiased estimate, but most fall short and a few overshoot wildly. That is
//! good enough to compare two searches, and to prove that one is hopeless.

use super::explorer::{Explorer, Limits, Task};
use super::plan::Plan;
use crate::Simd;
use crate::random::Random;

/// A search within its limit is called hopeless with a chance below one in this many.
const ODDS: f64 = 1e9;
const ROUNDS: usize = 16;

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Estimate {
    pub(super) concepts: f64,
    pub(super) work: f64,
}

pub(super) struct Forecast<'a> {
    explorer: Explorer<'a>,
    root: &'a Task,
    random: Random,
}

impl<'a> Forecast<'a> {
    pub(super) fn new(plan: &'a Plan, root: &'a Task, simd: Simd, seed: u64) -> Self {
        Self { explorer: Explorer::new(plan, simd), root, random: Random::new(seed) }
    }

    /// The mean over as many paths as take about `budget` units of work.
    pub(super) fn estimate(&mut self, budget: usize) -> Estimate {
        let paths = budget.div_ceil(self.follow_path(&mut Estimate::default()));
        let mut sum = Estimate::default();
        for _ in 0..paths {
            self.follow_path(&mut sum);
        }
        Estimate { concepts: sum.concepts / paths as f64, work: sum.work / paths as f64 }
    }

    /// Whether there is overwhelming evidence of more than `limit` concepts.
    ///
    /// If there are not, each estimate over the limit has a mean of at most 1, and by Markov's
    /// inequality a product of such numbers is seldom large.
    pub(super) fn exceeds(&mut self, limit: f64, budget: usize) -> bool {
        let evidence = |_| 0.1 + 0.9 * self.estimate(budget / ROUNDS).concepts / limit;
        (0..ROUNDS).map(evidence).product::<f64>() > ODDS
    }

    /// Adds the estimate of one path to `sum`, and returns the work that it took.
    fn follow_path(&mut self, sum: &mut Estimate) -> usize {
        let (mut next, mut weight, mut work) = (Some(self.root.clone()), 1.0, 0);
        let squarings = self.random.bits() % 5;
        while let Some(mut task) = next {
            let (child, chance) = self.pick(task.children.len(), squarings);
            task.children = child..child + 1;
            let (harvest, mut below) =
                self.explorer.run(task, Limits { depth: 1, work: usize::MAX });
            weight /= chance;
            sum.concepts += weight * harvest.count as f64;
            sum.work += weight * harvest.work as f64;
            (next, work) = (below.pop(), work + harvest.work + 1000);
        }
        work
    }

    /// A child and its chance. Later ones have more below them, and each squaring favours them more.
    fn pick(&mut self, children: usize, squarings: u64) -> (usize, f64) {
        let fraction = (0..squarings).fold(self.random.fraction(), |x, _| x * x);
        let from_end = (fraction * children as f64) as usize;
        let chance_below = |at| (0..squarings).fold(at as f64 / children as f64, |x, _| x.sqrt());
        (children - 1 - from_end, chance_below(from_end + 1) - chance_below(from_end))
    }
}
