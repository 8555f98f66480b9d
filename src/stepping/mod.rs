//! Close-by-One steps in place and at full speed, for chains that take millions of them.
//!
//! A state is the narrow side of a concept: its *columns*. A step by a *row* is then one
//! intersection, and only a step by a column needs a closure.

mod sparse;
mod square;
mod tall;

use crate::sets::Rows;
use crate::{Concept, Context, Element, Matrix, Side, Simd};
use sparse::SparseStepper;

/// An element, in the orientation of the steppers.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Line {
    Row(u32),
    Column(u32),
}

impl Line {
    pub(crate) fn element(self, narrow: Side) -> Element {
        match self {
            Self::Row(index) => Element { side: narrow.other(), index },
            Self::Column(index) => Element { side: narrow, index },
        }
    }
}

/// What a chain does to its states.
pub(crate) trait Steps<State> {
    /// Whether `line` is in the extent or the intent, so that a step by it would be idle.
    fn contains(&self, state: &State, line: Line) -> bool;

    fn step(&mut self, state: &mut State, line: Line);

    fn same(&self, a: &State, b: &State) -> bool;
}

/// Steps through the concepts of one context. Each thread works with a clone of its own.
pub(crate) trait Stepper: Steps<Self::State> + Clone + Send + Sync {
    type State: Clone + Send + Sync;
    /// Storage for the keys of many states.
    type Keys: Rows + Sync;

    type Simd: fearless_simd::Simd;

    fn simd(&self) -> Self::Simd;

    fn state_of(&self, concept: &Concept) -> Self::State;

    /// A slice that only this state has.
    fn key<'s>(&'s mut self, state: &'s Self::State) -> &'s [<Self::Keys as Rows>::Word];

    /// Starts to fetch what a step by the line will read.
    #[inline(always)]
    fn prefetch(&self, _line: Line) {}

    fn no_keys(&self) -> Self::Keys;

    /// The narrow side of the concept that each key stands for.
    fn decode(&self, keys: Self::Keys) -> Matrix;
}

/// Work that can be done with any stepper: a closure that is generic over its argument.
pub(crate) trait Job {
    type Output;

    fn run<S: Stepper>(self, stepper: S) -> Self::Output;
}

/// Runs `job` with the fastest stepper for `context`.
pub(crate) fn with_stepper<J: Job>(context: &Context, simd: Simd, job: J) -> J::Output {
    let narrow = context.layout().narrow;
    match (context.matrix(narrow.other()), context.matrix(narrow)) {
        (Matrix::Dense(rows), Matrix::Dense(columns)) if square::suits(rows) => {
            fearless_simd::dispatch!(simd.0, simd => square::run(job, simd, context, [rows, columns]))
        }
        (Matrix::Dense(rows), Matrix::Dense(columns)) => {
            fearless_simd::dispatch!(simd.0, simd => tall::run(job, simd, context, [rows, columns]))
        }
        (Matrix::Sparse(rows), Matrix::Sparse(columns)) => {
            fearless_simd::dispatch!(simd.0, simd => job.run(SparseStepper::new(simd, context, [rows, columns])))
        }
        _ => unreachable!("both matrices of a context have the same storage"),
    }
}
