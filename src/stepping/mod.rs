//! Close-by-One steps in place and at full speed, for chains that take millions of them.
//!
//! A state is the narrow side of a concept: its *columns*. A step by a *row* is then one
//! intersection, and only a step by a column needs a closure.

mod automaton;
mod baskets;
mod head;
mod small;
mod sparse;
mod square;
mod tall;

use fearless_simd::dispatch;

use crate::closure::Table;
use crate::sets::Rows;
use crate::{Concept, Context, Element, Matrix, Side, Simd};
pub(crate) use automaton::Automaton;
use automaton::{AutomatonStepper, Exploration};
use baskets::BasketStepper;
pub(crate) use baskets::Baskets;
pub(crate) use head::Head;
use sparse::SparseStepper;

/// So many draws take over a millisecond.
const MANY: usize = 10_000;

const ROWS: usize = 0;
const COLUMNS: usize = 1;

/// An element, in the orientation of the steppers.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Line {
    Row(u32),
    Column(u32),
}

impl Line {
    /// Its side, and its position there.
    #[inline(always)]
    fn locate(self) -> (usize, u32) {
        match self {
            Self::Row(row) => (ROWS, row),
            Self::Column(column) => (COLUMNS, column),
        }
    }

    pub(crate) fn element(self, narrow: Side) -> Element {
        match self {
            Self::Row(index) => Element { side: narrow.other(), index },
            Self::Column(index) => Element { side: narrow, index },
        }
    }
}

/// Rows to step by. A copy lets a loop that is out of line keep them in registers.
pub(crate) trait RowStream: Iterator<Item = u32> + Copy {}

impl<Rows: Iterator<Item = u32> + Copy> RowStream for Rows {}

/// What a chain does to its states.
pub(crate) trait Steps<State> {
    /// Whether `line` is in the extent or the intent, so that a step by it would be idle.
    fn contains(&self, state: &State, line: Line) -> bool;

    fn step(&mut self, state: &mut State, line: Line);

    /// For two coupled states: the first has all columns of the second, and they are both new or
    /// took their last step by the same line.
    fn same(&self, greater: &State, lesser: &State) -> bool;

    /// Steps two coupled states, and says if they have met.
    #[inline(always)]
    fn couple(&mut self, states: &mut [State; 2], line: Line) -> bool {
        self.step(&mut states[0], line);
        self.step(&mut states[1], line);
        self.same(&states[0], &states[1])
    }

    /// May step two coupled states that differ by `rows`, until they meet, and says if they have.
    /// This is for steppers that are faster at that than at single steps.
    #[inline(always)]
    fn couple_by_rows(&mut self, _: &mut [State; 2], _rows: &mut impl RowStream) -> bool {
        false
    }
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

    /// Whether the context is too large for the cache, so that [`prefetch`](Self::prefetch) helps.
    fn is_large(&self) -> bool {
        false
    }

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
    dispatch!(simd.0, simd => match (context.matrix(narrow.other()), context.matrix(narrow)) {
        (Matrix::Dense(rows), Matrix::Dense(columns)) => {
            let (height, width) = (rows.height(), rows.width());
            if height > 128.max(2 * width) {
                tall::run(job, simd, context, [rows, columns])
            } else if height.max(width) <= Table::MAX_LEN {
                small::run(job, simd, context, [rows, columns])
            } else {
                square::run(job, simd, [rows, columns])
            }
        }
        (Matrix::Sparse(rows), Matrix::Sparse(columns)) => {
            job.run(SparseStepper::new(simd, context, [rows, columns]))
        }
        _ => unreachable!("both matrices of a context have the same storage"),
    })
}

/// Like [`with_stepper`], with the steppers whose tables only so many `draws` repay.
pub(crate) fn with_stepper_for<J: Job>(
    draws: usize,
    context: &Context,
    simd: Simd,
    job: J,
) -> J::Output {
    let prepared = context.prepared();
    let explore = || with_stepper(context, simd, Exploration(context));
    if draws < MANY {
        with_stepper(context, simd, job)
    } else if let Some(automaton) = prepared.automaton.get_or_init(explore) {
        dispatch!(simd.0, simd => job.run(AutomatonStepper { simd, automaton }))
    } else if prepared.baskets.get().is_some() || Baskets::suit(context, draws) {
        let baskets = prepared.baskets.get_or_init(|| Baskets::new(context));
        dispatch!(simd.0, simd => job.run(BasketStepper::new(simd, baskets)))
    } else {
        with_stepper(context, simd, job)
    }
}
