//! One search from start to end: its orientation, its threads, and giving up when it is hopeless.

use std::ops::ControlFlow;

use super::explorer::{Explorer, Limits, Task};
use super::forecast::{Forecast, exceeds};
use super::harvest::Harvest;
use super::plan::Plan;
use super::thinning::Pilot;
use crate::parallel::Agenda;
use crate::{Constraints, Context, Execution, Result, Side, Simd};

/// Forecasts keep the other threads waiting, so they are few and short. The first comes after this
/// much work, and later ones each time that has grown eightfold.
const FIRST_FORECAST: usize = 100_000_000;
const FORECAST_ROUND: usize = 1_500_000;
const FORECAST_ROUNDS: usize = 64;
const PILOTS: usize = 8;
/// The least and the most work for choosing an orientation.
const CHOICE: (usize, usize) = (10_000, 20_000_000);

pub(super) struct Run {
    pub(super) plan: Plan,
    pub(super) root: Option<Task>,
    pub(super) first: Option<Harvest>,
    agenda: Agenda<Task, Harvest>,
    last: Option<Harvest>,
    /// The concepts that were handed over, and the work that they took.
    pub(super) found: usize,
    pub(super) work: usize,
}

impl Run {
    /// Adds elements of the side with fewer distinct ones, unless constraints make the other way
    /// look faster.
    pub(super) fn new(
        context: &Context,
        constraints: &Constraints,
        keep: bool,
        simd: Simd,
    ) -> Self {
        let adding = |side| Self::adding(side, context, constraints, keep, simd);
        let plan = Plan::new(context, constraints, context.layout().narrow, keep);
        let usual = if plan.has_fewer_distinct_rows() {
            adding(plan.columns.other())
        } else {
            Self::of(plan, simd)
        };
        let rows = usual.plan.columns.other();
        if !constraints.prune(rows) {
            return usual;
        }
        // The probes cost about as much as a first table, and a short search is not worth a second.
        let budget = (10 * context.count_ones()).clamp(CHOICE.0, CHOICE.1);
        let work = usual.expected_work(budget, simd);
        if work < 2.0 * budget as f64 {
            return usual;
        }
        let other = adding(rows);
        if other.expected_work(budget, simd) < work { other } else { usual }
    }

    pub(super) fn adding(
        side: Side,
        context: &Context,
        constraints: &Constraints,
        keep: bool,
        simd: Simd,
    ) -> Self {
        Self::of(Plan::new(context, constraints, side, keep), simd)
    }

    fn of(plan: Plan, simd: Simd) -> Self {
        let (first, root) = plan.first(simd);
        let (agenda, last) = (Agenda::new(root.clone()), Some(plan.last()));
        Self { plan, root, first: Some(first), agenda, last, found: 0, work: 0 }
    }

    /// The same search, but of nothing except `task`.
    pub(super) fn only(self, task: Task) -> Self {
        Self {
            first: None,
            agenda: Agenda::new([task]),
            last: Some(self.plan.no_harvest()),
            ..self
        }
    }

    /// Hands over concepts in order, until there are no more or `take` returns false.
    pub(super) fn proceed(
        &mut self,
        execution: &mut Execution,
        mut take: impl FnMut(Harvest) -> bool + Send,
    ) -> Result<()> {
        let Self { plan, first, agenda, last, found, work, .. } = self;
        let mut deliver = |harvest: Harvest| {
            (*found, *work) = (*found + harvest.count, *work + harvest.work);
            if take(harvest) { ControlFlow::Continue(*found) } else { ControlFlow::Break(()) }
        };
        if first.take().is_some_and(|first| deliver(first).is_break()) {
            return Ok(());
        }
        let simd = execution.simd;
        let explore = |explorer: &mut Explorer, task| explorer.run(task, Limits::TURN);
        execution.work_through(agenda, || Explorer::new(plan, simd), explore, &mut deliver)?;
        last.take_if(|_| agenda.is_finished()).map(deliver);
        Ok(())
    }

    pub(super) fn is_finished(&self) -> bool {
        self.last.is_none()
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
                appended = appended.clone().and_then(|()| all.append_all(&harvest));
                appended.is_ok() && all.work < pause && !is_too_many(&all)
            })?;
            appended?;
            if is_too_many(&all) {
                return Ok(None);
            } else if self.is_finished() {
                return Ok(Some(all));
            } else if self.looks_larger_than(most(&all), pause, execution)? {
                return Ok(None);
            }
            pause = pause.saturating_mul(8);
        }
    }

    /// Like [`collect`](Self::collect), for their number. Only a long count goes to a farm.
    pub(super) fn count(mut self, most: f64, execution: &mut Execution) -> Result<Option<usize>> {
        let Some(farm) = execution.farm else {
            return Ok(self.collect(|_| most, execution)?.map(|all| all.count));
        };
        let mut work = 0;
        self.proceed(execution, |harvest| {
            work += harvest.work;
            work < FIRST_FORECAST
        })?;
        if self.is_finished() {
            Ok(Some(self.found))
        } else if self.looks_larger_than(most, 2 * FIRST_FORECAST, execution)? {
            Ok(None)
        } else {
            self.count_on(farm, execution).map(Some)
        }
    }

    /// Paths are cheap and spot most hopeless cases. Pilots see more, and come once it is worth it.
    fn looks_larger_than(
        &self,
        limit: f64,
        work: usize,
        execution: &mut Execution,
    ) -> Result<bool> {
        let (Some(root), simd) = (&self.root, execution.simd) else { return Ok(false) };
        let mut forecast = Forecast::new(&self.plan, root, simd, work as u64);
        execution.alone(|watch| {
            let path = |_| watch.check().map(|()| forecast.estimate(FORECAST_ROUND).concepts);
            if exceeds(limit, (0..FORECAST_ROUNDS).map(path))? {
                return Ok(true);
            }
            let pilot = |round| Pilot::glance(&self.plan, root, (work + round) as u64, simd, watch);
            let pilots = (0..if work > FIRST_FORECAST { PILOTS } else { 0 }).map(pilot);
            exceeds(limit, pilots.map(|pilot| Ok(pilot?.expected_concepts().to_f64())))
        })
    }

    fn expected_work(&self, budget: usize, simd: Simd) -> f64 {
        self.root
            .as_ref()
            .map_or(0.0, |root| Forecast::new(&self.plan, root, simd, 0).estimate(budget).work)
    }
}
