//! Steps through a lattice so small that each step from each concept can be worked out first.

use std::hint::select_unpredictable;

use fearless_simd::Simd;

use super::{Job, Line, ROWS, Stepper, Steps};
use crate::sets::{Distinct, Rows};
use crate::{Concept, Context, Matrix};

/// The most steps in the table. They take about a millisecond to work out.
const MAX_STEPS: usize = 1 << 16;
const MAX_LINES: usize = 256;

/// A state is the place in `steps` where those from its concept begin.
#[derive(Debug)]
pub(crate) struct Automaton {
    /// The narrow side of each concept.
    concepts: Matrix,
    /// From each concept: the state after each row, and then after each column.
    steps: Vec<u16>,
    rows: u32,
    lines: u32,
}

/// Builds an [`Automaton`] with another stepper, unless the lattice is too large.
pub(super) struct Exploration<'a>(pub(super) &'a Context);

impl Job for Exploration<'_> {
    type Output = Option<Automaton>;

    fn run<S: Stepper>(self, mut stepper: S) -> Option<Automaton> {
        let narrow = self.0.layout().narrow;
        let [rows, columns] = [narrow.other(), narrow].map(|side| self.0.len(side) as u32);
        let lines = Some((rows + columns) as usize).filter(|len| (1..=MAX_LINES).contains(len))?;
        let (mut keys, mut steps) = (Distinct::new(stepper.no_keys()), Vec::new());
        let mut states = vec![stepper.state_of(&self.0.top())];
        keys.number(stepper.key(&states[0]));
        while let Some(from) = states.get(steps.len() / lines).cloned() {
            for line in (0..rows).map(Line::Row).chain((0..columns).map(Line::Column)) {
                let mut state = from.clone();
                let number = stepper.simd().vectorize(
                    #[inline(always)]
                    || {
                        stepper.step(&mut state, line);
                        keys.number(stepper.key(&state)) as usize
                    },
                );
                states.extend((number == states.len()).then_some(state));
                steps.push((states.len() * lines <= MAX_STEPS).then_some((number * lines) as u16)?);
            }
        }
        let concepts = stepper.decode(keys.into_rows());
        Some(Automaton { concepts, steps, rows, lines: lines as u32 })
    }
}

/// Each is its own key.
pub(crate) struct States(Vec<u32>);

impl Rows for States {
    type Word = u32;

    fn height(&self) -> usize {
        self.0.len()
    }

    #[inline(always)]
    fn row(&self, row: usize) -> &[u32] {
        std::slice::from_ref(&self.0[row])
    }

    fn push(&mut self, row: &[u32]) {
        self.0.extend(row);
    }
}

#[derive(Clone)]
pub(super) struct AutomatonStepper<'a, S> {
    pub(super) simd: S,
    pub(super) automaton: &'a Automaton,
}

impl<S: Simd> Steps<u32> for AutomatonStepper<'_, S> {
    /// A step by any other line moves.
    #[inline(always)]
    fn contains(&self, state: &u32, line: Line) -> bool {
        self.automaton.after(*state, line) == *state
    }

    #[inline(always)]
    fn step(&mut self, state: &mut u32, line: Line) {
        *state = self.automaton.after(*state, line);
    }

    #[inline(always)]
    fn same(&self, a: &u32, b: &u32) -> bool {
        a == b
    }
}

impl Automaton {
    #[inline(always)]
    fn after(&self, state: u32, line: Line) -> u32 {
        let (side, index) = line.locate();
        self.steps[(state + index + select_unpredictable(side == ROWS, 0, self.rows)) as usize]
            .into()
    }
}

impl<S: Simd> Stepper for AutomatonStepper<'_, S> {
    type State = u32;
    type Keys = States;
    type Simd = S;

    fn simd(&self) -> S {
        self.simd
    }

    fn state_of(&self, concept: &Concept) -> u32 {
        let Automaton { concepts, lines, .. } = self.automaton;
        let is_ours = |&row: &usize| {
            concepts.row_len(row) == concept.members.len()
                && concepts.has_all(row, &concept.members)
        };
        lines * (0..concepts.height()).find(is_ours).expect("every concept is there") as u32
    }

    #[inline(always)]
    fn key<'s>(&'s mut self, state: &'s u32) -> &'s [u32] {
        std::slice::from_ref(state)
    }

    fn no_keys(&self) -> States {
        States(Vec::new())
    }

    fn decode(&self, keys: States) -> Matrix {
        let Automaton { concepts, lines, .. } = self.automaton;
        concepts.select(&Vec::from_iter(keys.0.iter().map(|state| state / lines)))
    }
}
