//! The Markov chains, each written once for every stepper.

use super::stream::{RowRun, Stream, Streams};
use crate::parallel::Watch;
use crate::stepping::{Stepper, Steps};
use crate::{Concept, Context, Error, Result, Side};

/// A Markov chain on the concepts of a context. Each step is a Close-by-One step.
///
/// `p_object` is the chance that a step picks an object. By default, all objects and attributes
/// are equally likely. `start` is the bottom concept by default.
#[derive(Debug, Clone)]
#[allow(missing_docs, reason = "the variants share their fields")]
pub enum Chain {
    /// Takes `steps` steps, each by a random element outside the current concept.
    NonMonotonic { steps: u64, start: Option<Concept> },
    /// Takes `steps` steps, each by a random element, which may be idle.
    Monotonic { steps: u64, p_object: Option<f64>, start: Option<Concept> },
    /// Steps the bottom and the top by the same random elements until they meet, and fails if
    /// that takes more than `max_steps`.
    Coupling { p_object: Option<f64>, max_steps: u64 },
    /// The monotonic chain after an endless past: an exact draw from its stationary law. It fails
    /// if the last `max_steps` steps do not settle that.
    Stationary { p_object: Option<f64>, max_steps: u64 },
}

/// A chain, made ready to run on one context with one seed.
pub(super) struct Runner<'a, S: Stepper> {
    chain: &'a Chain,
    streams: Streams,
    /// The greatest and the least set of columns: the bottom and the top, or the reverse.
    pub(super) ends: [S::State; 2],
    pub(super) start: S::State,
    /// Whether the context has a single concept, and so perhaps no element to draw.
    stuck: bool,
    /// How many elements to draw between two looks at the [`Watch`].
    check_every: u64,
    /// Whether steps that cannot change a draw may be left out.
    pub(super) shortcuts: bool,
}

impl<'a, S: Stepper> Runner<'a, S> {
    pub(super) fn new(context: &Context, chain: &'a Chain, seed: u64, stepper: &S) -> Result<Self> {
        let (p_object, start) = match chain {
            Chain::NonMonotonic { start, .. } => (None, start.as_ref()),
            Chain::Monotonic { p_object, start, .. } => (*p_object, start.as_ref()),
            Chain::Coupling { p_object, .. } | Chain::Stationary { p_object, .. } => {
                (*p_object, None)
            }
        };
        let streams = Streams::new(context, p_object, seed)?;
        let mut ends = [context.bottom(), context.top()].map(|end| stepper.state_of(&end));
        let start = start.map_or_else(|| ends[0].clone(), |start| stepper.state_of(start));
        if context.layout().narrow == Side::Objects {
            ends.reverse();
        }
        let check_every = check_interval(context, streams.column_share());
        let stuck = stepper.same(&ends[0], &ends[1]);
        Ok(Self { chain, streams, ends, start, stuck, check_every, shortcuts: true })
    }

    /// The most steps of a draw, if the chain is coupling and has steps to take.
    pub(super) fn coupling_limit(&self) -> Option<u64> {
        match *self.chain {
            Chain::Coupling { max_steps, .. } if !self.stuck => Some(max_steps),
            _ => None,
        }
    }

    #[inline(always)]
    pub(super) fn open(&self, draw: u64) -> Stream<'_> {
        self.streams.open(draw)
    }

    /// Leaves the concept of one draw in the first of `states`, and returns its number of steps.
    #[inline(always)]
    pub(super) fn draw(
        &self,
        draw: u64,
        stream: Stream,
        stepper: &mut impl Steps<S::State>,
        states: &mut [S::State; 2],
        watch: &mut Watch,
    ) -> Result<u64> {
        match *self.chain {
            Chain::Coupling { max_steps, .. } => {
                let met = self.couple(stream, max_steps, stepper, states, watch)?;
                met.ok_or_else(|| step_limit(draw, max_steps))
            }
            Chain::Stationary { max_steps, .. } => {
                let horizon = self.look_back(stream, max_steps, stepper, states, watch)?;
                horizon.ok_or_else(|| step_limit(draw, max_steps))
            }
            Chain::Monotonic { steps, .. } => {
                let limit = if self.shortcuts { steps / 4 } else { 0 };
                if self.look_back(stream.skip(steps), limit, stepper, states, watch)?.is_none() {
                    states[0].clone_from(&self.start);
                    self.advance(stream, steps, stepper, &mut states[0], watch)?;
                }
                Ok(steps)
            }
            Chain::NonMonotonic { steps, .. } => {
                self.non_monotonic(stream, steps, stepper, &mut states[0], watch).map(|()| steps)
            }
        }
    }

    /// The number of steps after which the bottom and the top meet, if they do within `limit`.
    #[inline(always)]
    fn couple(
        &self,
        mut stream: Stream,
        limit: u64,
        stepper: &mut impl Steps<S::State>,
        states: &mut [S::State; 2],
        watch: &mut Watch,
    ) -> Result<Option<u64>> {
        states[0].clone_from(&self.ends[0]);
        states[1].clone_from(&self.ends[1]);
        if self.stuck {
            return Ok(Some(0));
        }
        let mut allowed = 0;
        loop {
            let more = self.check_every.min(limit - allowed);
            let mut run = RowRun::new(stream, more);
            (stream, allowed) = (stream.skip(more), allowed + more);
            if meet(stepper, states, &mut run) {
                return Ok(Some(allowed - run.left()));
            } else if allowed == limit {
                return Ok(None);
            }
            watch.check()?;
        }
    }

    /// Takes `steps` steps, idle ones included.
    #[inline(always)]
    fn advance(
        &self,
        mut stream: Stream,
        steps: u64,
        stepper: &mut impl Steps<S::State>,
        state: &mut S::State,
        watch: &mut Watch,
    ) -> Result<()> {
        self.repeat_until(
            if self.stuck { 0 } else { steps },
            watch,
            #[inline(always)]
            || {
                stepper.step(state, stream.next());
                false
            },
        )?;
        Ok(())
    }

    /// Coupling from the past. Steps keep the order, so every chain stays between those from the
    /// bottom and the top. If these two meet before `end`, all that came earlier makes no difference.
    ///
    /// Returns how far back they had to start, up to `limit`, and leaves the state at `end`.
    #[inline(always)]
    fn look_back(
        &self,
        end: Stream,
        limit: u64,
        stepper: &mut impl Steps<S::State>,
        states: &mut [S::State; 2],
        watch: &mut Watch,
    ) -> Result<Option<u64>> {
        let mut horizon = 0;
        while horizon < limit {
            horizon = horizon.saturating_mul(3).max(4).min(limit);
            if let Some(taken) = self.couple(end.back(horizon), horizon, stepper, states, watch)? {
                let rest = horizon - taken;
                self.advance(end.back(rest), rest, stepper, &mut states[0], watch)?;
                return Ok(Some(if self.stuck { 0 } else { horizon }));
            }
        }
        Ok(None)
    }

    /// Steps the bottom and the top through the last `steps` elements of a stationary draw.
    pub(super) fn replay_the_past(
        &self,
        draw: u64,
        steps: u64,
        stepper: &mut impl Steps<S::State>,
        watch: &mut Watch,
    ) -> Result<()> {
        let (mut stream, mut states) = (self.streams.open(draw).back(steps), self.ends.clone());
        let step = || {
            let line = stream.next();
            states.iter_mut().for_each(|state| stepper.step(state, line));
            false
        };
        self.repeat_until(steps, watch, step).map(drop)
    }

    #[inline(always)]
    fn non_monotonic(
        &self,
        mut stream: Stream,
        mut steps: u64,
        stepper: &mut impl Steps<S::State>,
        state: &mut S::State,
        watch: &mut Watch,
    ) -> Result<()> {
        state.clone_from(&self.start);
        self.repeat_until(
            if self.stuck || steps == 0 { 0 } else { u64::MAX },
            watch,
            #[inline(always)]
            || {
                let line = stream.next();
                if stepper.contains(state, line) {
                    return false;
                }
                stepper.step(state, line);
                steps -= 1;
                steps == 0
            },
        )?;
        Ok(())
    }

    /// The number of calls after which `is_done` first says so, if it does within `limit` calls.
    #[inline(always)]
    fn repeat_until(
        &self,
        limit: u64,
        watch: &mut Watch,
        mut is_done: impl FnMut() -> bool,
    ) -> Result<Option<u64>> {
        let mut calls = 0;
        loop {
            let pause = limit.min(calls + self.check_every);
            while calls < pause {
                calls += 1;
                if is_done() {
                    return Ok(Some(calls));
                }
            }
            if calls == limit {
                return Ok(None);
            }
            watch.check()?;
        }
    }
}

/// Steps both states until they meet or no steps are left, and says which it was.
#[inline(always)]
fn meet<State>(stepper: &mut impl Steps<State>, states: &mut [State; 2], run: &mut RowRun) -> bool {
    while !stepper.couple_by_rows(states, run) {
        if run.is_over() {
            return false;
        }
        if stepper.couple(states, run.stream.next()) {
            break;
        }
    }
    true
}

#[cold]
pub(super) fn step_limit(draw: u64, max_steps: u64) -> Error {
    Error::StepLimit { draw, max_steps }
}

/// A number of steps that takes some 50 ms at worst, when each step by a column reads all cells.
fn check_interval(context: &Context, column_share: f64) -> u64 {
    let cells = context.len(Side::Objects) as f64 * context.len(Side::Attributes) as f64;
    let bits_stored = cells.min(128.0 * context.count_ones() as f64);
    ((4e9 / (bits_stored * column_share)) as u64).clamp(1, 1024)
}
