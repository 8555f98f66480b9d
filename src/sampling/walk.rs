//! The path of a single draw.

use super::chain::Runner;
use super::{Chain, Sample};
use crate::error::at_most;
use crate::parallel::Watch;
use crate::sets::Distinct;
use crate::stepping::{Job, Line, Stepper, Steps, with_stepper};
use crate::{ConceptSet, Context, Element, Execution, Result, Side};

/// The most steps that a walk records.
const MAX_STEPS: u64 = 5_000_000;

/// The states that one draw of a [`Chain`] went through.
#[derive(Debug, Clone)]
pub struct Walk {
    /// The distinct concepts, in the order in which they were first visited.
    pub concepts: ConceptSet,
    /// Positions in `concepts`: the start, then the state after each step. A state of a chain
    /// that couples takes two entries, its lower concept first.
    pub states: Vec<u32>,
    /// The element of each step. A context with a single concept draws none.
    pub elements: Vec<Element>,
}

impl Context {
    /// Replays draw number `draw` of [`sample`](Self::sample), step by step.
    pub fn walk(
        &self,
        chain: &Chain,
        seed: u64,
        draw: u64,
        execution: &mut Execution,
    ) -> Result<Walk> {
        let simd = execution.simd;
        execution.alone(|watch| {
            with_stepper(self, simd, Walking { context: self, chain, seed, draw, watch })
        })
    }
}

struct Walking<'a, 'w> {
    context: &'a Context,
    chain: &'a Chain,
    seed: u64,
    draw: u64,
    watch: &'a mut Watch<'w>,
}

impl Job for Walking<'_, '_> {
    type Output = Result<Walk>;

    fn run<S: Stepper>(self, mut stepper: S) -> Result<Walk> {
        let Self { context, chain, seed, draw, watch } = self;
        let mut runner = Runner::new(context, chain, seed, &stepper)?;
        let mut states = runner.ends.clone();
        let (start, steps) = match *chain {
            Chain::Coupling { .. } | Chain::Stationary { .. } => (
                runner.ends.to_vec(),
                runner.draw(draw, runner.open(draw), &mut stepper, &mut states, watch)?,
            ),
            Chain::Monotonic { steps, .. } | Chain::NonMonotonic { steps, .. } => {
                (vec![runner.start.clone()], steps)
            }
        };
        at_most(MAX_STEPS, steps, "steps in a walk")?;

        let keys = Distinct::new(stepper.no_keys());
        let mut recorder = Recorder { stepper, keys, states: Vec::new(), lines: Vec::new() };
        start.iter().for_each(|state| recorder.visit(state));
        runner.shortcuts = false;
        if let Chain::Stationary { .. } = chain {
            runner.replay_the_past(draw, steps, &mut recorder, watch)?;
        } else {
            runner.draw(draw, runner.open(draw), &mut recorder, &mut states, watch)?;
        }

        let Recorder { stepper, keys, mut states, lines } = recorder;
        // On a single concept, a chain stays where it is without calling the stepper.
        states.resize((steps as usize + 1) * start.len(), 0);
        let concepts = ConceptSet::new(context, stepper.decode(keys.into_rows()));
        let narrow = context.layout().narrow;
        if narrow == Side::Objects {
            states.chunks_exact_mut(start.len()).for_each(<[u32]>::reverse); // The bottom first.
        }
        // This numbers the concepts as they now come, which is the same in every layout.
        let Sample { concepts, draws: states, .. } = Sample::of(&concepts, states, None);
        let elements =
            lines.into_iter().step_by(start.len()).map(|line| line.element(narrow)).collect();
        Ok(Walk { concepts, states, elements })
    }
}

/// Passes steps on to a stepper and notes where they lead.
struct Recorder<S: Stepper> {
    stepper: S,
    keys: Distinct<S::Keys>,
    states: Vec<u32>,
    lines: Vec<Line>,
}

impl<S: Stepper> Recorder<S> {
    fn visit(&mut self, state: &S::State) {
        self.states.push(self.keys.number(self.stepper.key(state)));
    }
}

impl<S: Stepper> Steps<S::State> for Recorder<S> {
    fn contains(&self, state: &S::State, line: Line) -> bool {
        self.stepper.contains(state, line)
    }

    fn same(&self, a: &S::State, b: &S::State) -> bool {
        self.stepper.same(a, b)
    }

    fn step(&mut self, state: &mut S::State, line: Line) {
        self.stepper.step(state, line);
        self.lines.push(line);
        self.visit(state);
    }
}
