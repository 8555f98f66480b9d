//! Steps on a dense context with at most a few hundred rows and columns.
//!
//! A state is the side of its concept that the last step cut. The other side is looked up in a
//! table, and only when the chain turns from rows to columns or back.

use fearless_simd::Simd;

use super::{COLUMNS, Job, Line, ROWS, Stepper, Steps};
use crate::closure::Table;
use crate::sets::Rows;
use crate::sets::vector::VectorSet;
use crate::{BitMatrix, Concept, Context, Matrix};

pub(super) fn run<J: Job>(
    job: J,
    simd: impl Simd,
    context: &Context,
    [rows, columns]: [&BitMatrix; 2],
) -> J::Output {
    let longest = rows.height().max(columns.height());
    let new_tables = || [rows, columns].map(|matrix| Table::new(matrix, longest));
    let tables = context.prepared().tables.get_or_init(new_tables);
    match tables[ROWS].matrix().stride() {
        2 => job.run(SmallStepper::<_, [u64; 2]>::new(simd, tables, rows)),
        4 => job.run(SmallStepper::<_, [u64; 4]>::new(simd, tables, rows)),
        _ => job.run(SmallStepper::<_, [u64; 8]>::new(simd, tables, rows)),
    }
}

#[derive(Clone)]
struct State<B> {
    side: usize,
    set: B,
}

#[derive(Clone)]
struct SmallStepper<'a, S, B> {
    simd: S,
    /// For the rows, and for the columns.
    tables: &'a [Table; 2],
    rows: &'a BitMatrix,
    key: B,
}

impl<'a, S: Simd, B: VectorSet> SmallStepper<'a, S, B> {
    fn new(simd: S, tables: &'a [Table; 2], rows: &'a BitMatrix) -> Self {
        Self { simd, tables, rows, key: B::empty(0) }
    }

    #[inline(always)]
    fn side_of(&self, state: &State<B>, side: usize) -> B {
        if state.side == side {
            state.set.clone()
        } else {
            self.tables[1 - side].common(self.simd, &state.set)
        }
    }

    #[inline(always)]
    fn related(&self, side: usize, index: u32) -> &'a [u64] {
        self.key.row_in(self.tables[side].matrix().words(), index as usize)
    }
}

impl<S: Simd, B: VectorSet> Steps<State<B>> for SmallStepper<'_, S, B> {
    #[inline(always)]
    fn contains(&self, state: &State<B>, line: Line) -> bool {
        let (side, index) = line.locate();
        if side == state.side {
            state.set.contains(self.simd, index)
        } else {
            state.set.is_subset(self.simd, self.related(side, index))
        }
    }

    #[inline(always)]
    fn step(&mut self, state: &mut State<B>, line: Line) {
        let (side, index) = line.locate();
        *state = State { side: 1 - side, set: self.side_of(state, 1 - side) };
        state.set.intersect(self.simd, self.related(side, index));
    }

    #[inline(always)]
    fn same(&self, a: &State<B>, b: &State<B>) -> bool {
        a.set.equals(self.simd, b.set.as_ref())
    }
}

impl<S: Simd, B: VectorSet> Stepper for SmallStepper<'_, S, B> {
    type State = State<B>;
    type Keys = BitMatrix;
    type Simd = S;

    fn simd(&self) -> S {
        self.simd
    }

    fn state_of(&self, concept: &Concept) -> State<B> {
        State { side: COLUMNS, set: B::from_members(0, concept.members.iter().copied()) }
    }

    #[inline(always)]
    fn key(&mut self, state: &State<B>) -> &[u64] {
        self.key = self.side_of(state, COLUMNS);
        &self.key.as_ref()[..self.rows.stride()]
    }

    fn no_keys(&self) -> BitMatrix {
        BitMatrix::zeros(0, self.rows.width())
    }

    fn decode(&self, keys: BitMatrix) -> Matrix {
        Matrix::Dense(keys)
    }
}
