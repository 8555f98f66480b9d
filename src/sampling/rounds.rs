//! Samples from a chain. If draws can be rejected, it goes in rounds and may give up.

use std::ops::Range;

use super::draws::{Cost, Drawing};
use super::{Chain, Request, Sample};
use crate::{Context, Error, Execution, Result};

/// A request may take so many attempts for each concept, and this much work on top.
const ATTEMPTS_PER_CONCEPT: f64 = 1000.0;
const SPARE_WORK: f64 = 200_000_000.0;
/// The least and the most draws in a round.
const ROUND: (usize, usize) = (16, 1 << 22);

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
        self.draw(chain, &Request { n, seed, ..Request::default() }, execution)
    }

    /// Like [`sample`](Self::sample). A draw runs the chain anew until it meets the constraints.
    pub fn draw(
        &self,
        chain: &Chain,
        request: &Request,
        execution: &mut Execution,
    ) -> Result<Sample> {
        request.check()?;
        let draw = |draws, execution: &mut Execution| {
            Drawing { context: self, chain, request, draws, execution }.finish()
        };
        if !(request.distinct || request.constraints.exist()) {
            return Ok(draw(0..request.n, execution)?.0);
        }
        let (sample, cost) = draw(0..0, execution)?;
        if request.n > 0 && request.constraints.are_plainly_impossible(self) {
            return Err(Error::TooFewConcepts { wanted: request.n, drawn: sample.into() });
        }
        let mut rounds = Rounds { request, sample: Some(sample), done: 0, cost };
        execution.repeat(|execution| rounds.next(|draws| draw(draws, execution)))?;
        Ok(rounds.sample.expect("it is only taken out to grow"))
    }
}

struct Rounds<'a> {
    request: &'a Request,
    sample: Option<Sample>,
    /// The draws so far, with those that `distinct` has skipped.
    done: usize,
    cost: Cost,
}

impl Rounds<'_> {
    /// Makes one more round if one is needed, and returns how many draws there are then.
    fn next(
        &mut self,
        mut draw: impl FnMut(Range<usize>) -> Result<(Sample, Cost)>,
    ) -> Result<Option<usize>> {
        let &Request { n, distinct, .. } = self.request;
        let Some(before) = self.sample.take_if(|sample| sample.draws.len() < n) else {
            return Ok(None);
        };
        let had = before.draws.len();
        let most = if distinct { (n - had).max(self.done / 2) } else { n - had };
        let draws =
            self.done..self.done + (3 * self.done).min(most).clamp(ROUND.0.min(most), ROUND.1);
        // The draws before a failure still count, and may be enough.
        let ((round, cost), failure) = match draw(draws.clone()) {
            Err(error @ (Error::Rejected { draw: at, .. } | Error::StepLimit { draw: at, .. })) => {
                (draw(draws.start..at as usize)?, Some(error))
            }
            round => (round?, None),
        };
        let all = before.followed_by(round)?;
        let all = if distinct { all.without_repeats(n) } else { all };
        (self.done, self.cost) = (draws.end, [self.cost, cost].into_iter().sum());
        let (have, gained) = (all.draws.len(), (all.draws.len() - had) as f64);
        let wasted = match failure.filter(|_| have < n) {
            Some(Error::Rejected { attempts, .. }) => Some(attempts),
            Some(error) => return Err(error),
            None => self.is_hopeless(n - have, gained, cost).then_some(0),
        };
        if let Some(wasted) = wasted {
            let rate = have as f64 / (self.cost.attempts + wasted) as f64;
            return Err(Error::TooRare { wanted: n, rate, drawn: all.into() });
        }
        self.sample = Some(all);
        Ok(Some(have))
    }

    /// Whether what is `missing` would take too long even at a lucky rate. Rates never rise.
    fn is_hopeless(&self, missing: usize, gained: f64, round: Cost) -> bool {
        let lucky = (gained + 3.0 * gained.sqrt() + 3.0) / round.attempts as f64;
        let Cost { attempts, work } = self.cost;
        let spare = SPARE_WORK * attempts as f64 / work as f64;
        let allowed = ATTEMPTS_PER_CONCEPT * self.request.n as f64 + spare;
        missing > 0 && attempts as f64 + missing as f64 / lucky > allowed
    }
}
