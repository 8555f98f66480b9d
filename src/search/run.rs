//! One search from start to end: its orientation, its threads, and giving up when it is hopeless.

use std::ops::ControlFlow;

use super::explorer::{Explorer, Limits, Task};
use super::forecast::Forecast;
use super::harvest::Harvest;
use super::plan::Plan;
use crate::parallel::Agenda;
use crate::{Constraints, Context, Execution, Result, Side, Simd};

/// A thread looks at the agenda about once a millisecond.
const TURN: Limits = Limits { depth: 48, work: 1_000_000 };
/// Forecasts keep the other threads waiting, so they are few and short. The first comes after this
/// much work, and later ones each time that has grown eightfold.
const FIRST_FORECAST: usize = 100_000_000;
const FORECAST_ROUND: usize = 1_500_000;
/// The least and the most work for choosing an orientation.
const CHOICE: (usize, usize) = (10_000, 20_000_000);

pub(super) struct Run {
    pub(super) plan: Plan,
    root: Option<Task>,
    first: Option<Harvest>,
    agenda: Agenda<Task, Harvest>,
    last: Option<Harvest>,
    found: usize,
}

impl Run {
    /// Adds elements of the narrow side, unless constraints make the other way look faster.
    pub(super) fn new(
        context: &Context,
        constraints: &Constraints,
        keep: bool,
        simd: Simd,
    ) -> Self {
        let adding = |side| Self::adding(side, context, constraints, keep, simd);
        let narrow = context.layout().narrow;
        let usual = adding(narrow);
        if !constraints.prune(narrow.other()) {
            return usual;
        }
        // The probes cost about as much as a first table, and a short search is not worth a second.
        let budget = (10 * context.count_ones()).clamp(CHOICE.0, CHOICE.1);
        let work = usual.expected_work(budget, simd);
        if work < 20.0 * budget as f64 {
            return usual;
        }
        let other = adding(narrow.other());
        if other.expected_work(budget, simd) < work { other } else { usual }
    }

    fn adding(
        side: Side,
        context: &Context,
        constraints: &Constraints,
        keep: bool,
        simd: Simd,
    ) -> Self {
        let plan = Plan::new(context, constraints, side, keep);
        let (first, root) = plan.first(simd);
        let (agenda, last) = (Agenda::new(root.clone()), Some(plan.last()));
        Self { plan, root, first: Some(first), agenda, last, found: 0 }
    }

    /// Hands over concepts in order, until there are no more or `take` returns false.
    pub(super) fn proceed(
        &mut self,
        execution: &mut Execution,
        mut take: impl FnMut(Harvest) -> bool + Send,
    ) -> Result<()> {
        let Self { plan, first, agenda, last, found, .. } = self;
        let mut deliver = |harvest: Harvest| {
            *found += harvest.count;
            if take(harvest) { ControlFlow::Continue(*found) } else { ControlFlow::Break(()) }
        };
        if first.take().is_some_and(|first| deliver(first).is_break()) {
            return Ok(());
        }
        let simd = execution.simd;
        let work = |explorer: &mut Explorer, task| explorer.run(task, TURN);
        execution.work_through(agenda, || Explorer::new(plan, simd), work, &mut deliver)?;
        last.take_if(|_| agenda.is_finished()).map(deliver);
        Ok(())
    }

    /// All concepts, or none if there are more than `most` allows after a look at those so far.
    pub(super) fn collect(
        mut self,
        most: impl Fn(&Harvest) -> f64 + Sync,
        execution: &mut Execution,
    ) -> Result<Option<Harvest>> {
        let (mut all, mut pause) = (self.plan.no_harvest(), FIRST_FORECAST);
        let is_too_many = |all: &Harvest| all.count as f64 > most(all);
        loop {
            let mut appended = Ok(());
            self.proceed(execution, |harvest| {
                all.work += harvest.work;
                appended = appended.clone().and_then(|()| all.append(&harvest, 0..harvest.count));
                appended.is_ok() && all.work < pause && !is_too_many(&all)
            })?;
            appended?;
            if is_too_many(&all) {
                return Ok(None);
            } else if self.last.is_none() {
                return Ok(Some(all));
            } else if self.looks_larger_than(most(&all), pause as u64, execution)? {
                return Ok(None);
            }
            pause = pause.saturating_mul(8);
        }
    }

    fn looks_larger_than(&self, limit: f64, seed: u64, execution: &mut Execution) -> Result<bool> {
        let Some(root) = &self.root else { return Ok(false) };
        let mut forecast = Forecast::new(&self.plan, root, execution.simd, seed);
        execution.alone(|watch| forecast.exceeds(limit, FORECAST_ROUND, watch))
    }

    fn expected_work(&self, budget: usize, simd: Simd) -> f64 {
        self.root
            .as_ref()
            .map_or(0.0, |root| Forecast::new(&self.plan, root, simd, 0).estimate(budget).work)
    }
}
