//! Foretells the size of a search from random paths through it (Knuth, 1975).
//!
//! Each path gives an unbiased estimate, but most fall short and a few overshoot. Paths learn from
//! earlier ones how deep to aim. That is good enough to compare two searches, and to prove that one
//! is hopeless.

use std::ops::Range;

use super::explorer::{Explorer, Limits, Task};
use super::plan::Plan;
use crate::random::Random;
use crate::{Result, Simd};

/// A search within its limit is called hopeless with a chance below one in this many.
const ODDS: f64 = 1e9;
/// A path ends at this weight, which is past any limit and far from overflow.
const HOPELESS: f64 = 1e30;

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Estimate {
    pub(super) concepts: f64,
    pub(super) work: f64,
}

pub(super) struct Forecast<'a> {
    explorer: Explorer<'a>,
    root: &'a Task,
    random: Random,
    /// The work that all paths so far foretell, and the same weighted by depth.
    work: f64,
    deep_work: f64,
}

impl<'a> Forecast<'a> {
    pub(super) fn new(plan: &'a Plan, root: &'a Task, simd: Simd, seed: u64) -> Self {
        Self {
            explorer: Explorer::new(plan, simd),
            root,
            random: Random::new(seed),
            work: 1.0,
            deep_work: 1.0,
        }
    }

    /// The mean over as many paths as take about `budget` units of work.
    pub(super) fn estimate(&mut self, budget: usize) -> Estimate {
        // Stopping by the work of the paths that count would bias their mean.
        let (mut paths, mut spent) = (0, 0);
        while spent < budget / 4 + 1 {
            (paths, spent) = (paths + 3, spent + self.follow_path(&mut Estimate::default()));
        }
        let mut sum = Estimate::default();
        for _ in 0..paths {
            self.follow_path(&mut sum);
        }
        Estimate { concepts: sum.concepts / paths as f64, work: sum.work / paths as f64 }
    }

    /// Adds the estimate of one path to `sum`, and returns the work that it took.
    fn follow_path(&mut self, sum: &mut Estimate) -> usize {
        let (mut next, mut weight, mut spent) = (Some(self.root.clone()), 1.0, 0);
        let (usual_depth, mut depth) = (self.deep_work / self.work, 0.0);
        while let Some(task) = next.filter(|_| weight < HOPELESS) {
            let (child, chance) = self.pick(task.children.clone(), usual_depth - depth);
            let (harvest, below) = self.explorer.step(&task, child);
            (weight, depth) = (weight / chance, depth + 1.0);
            let work = weight * harvest.work as f64;
            (sum.concepts, sum.work) =
                (sum.concepts + weight * harvest.count as f64, sum.work + work);
            (self.work, self.deep_work) = (self.work + work, self.deep_work + depth * work);
            (next, spent) = (below, spent + harvest.work + Limits::WORK_PER_STEP);
        }
        spent
    }

    /// A child and its chance. In uniform data, child `i` has about `i` to the power of `depth`
    /// concepts below it, if those add `depth` more columns. In skewed data the power is lower.
    fn pick(&mut self, children: Range<usize>, depth: f64) -> (usize, f64) {
        let (len, powers) =
            (children.len() as f64, [0.2, 0.4, 0.8].map(|share| 1.2 + share * depth.max(0.0)));
        let power = powers[(self.random.bits() % 3) as usize];
        let at = (len * self.random.fraction().powf(1.0 / power)).floor().min(len - 1.0);
        let chance = |power| ((at + 1.0) / len).powf(power) - (at / len).powf(power);
        (children.start + at as usize, powers.map(chance).iter().sum::<f64>() / 3.0)
    }
}

/// Whether independent and unbiased `estimates` give overwhelming evidence of more than `limit`.
///
/// If there are not that many, each estimate over the limit has a mean of at most 1. By Ville's
/// inequality, a running product of such numbers then seldom grows large.
pub(super) fn exceeds(limit: f64, estimates: impl Iterator<Item = Result<f64>>) -> Result<bool> {
    let mut evidence = 1.0;
    for estimate in estimates {
        evidence *= 0.1 + 0.9 * estimate? / limit;
        if !(0.02..ODDS).contains(&evidence) {
            break;
        }
    }
    Ok(evidence >= ODDS)
}
