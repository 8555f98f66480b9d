//! Steps on a dense context whose sides are about equally long.
//!
//! Both sides of a concept are kept. A step cuts one of them and leaves the other stale, to be
//! derived only when the chain turns from rows to columns or back.

use fearless_simd::Simd;

use super::{COLUMNS, Job, Line, ROWS, Stepper, Steps};
use crate::closure::take_group;
use crate::sets::Rows;
use crate::sets::vector::VectorSet;
use crate::{BitMatrix, Concept, Matrix};

pub(super) fn run<J: Job>(job: J, simd: impl Simd, [rows, columns]: [&BitMatrix; 2]) -> J::Output {
    // A `Vec` needs whole vectors.
    let padded = [rows, columns].map(|lines| (lines.stride() < 8).then(|| lines.padded(8 * 64)));
    let lines =
        [padded[ROWS].as_ref().unwrap_or(rows), padded[COLUMNS].as_ref().unwrap_or(columns)];
    match lines.map(BitMatrix::stride) {
        [16, 16] => job.run(SquareStepper::<_, [u64; 16]>::new(simd, lines)),
        _ => job.run(SquareStepper::<_, Vec<u64>>::new(simd, lines)),
    }
}

#[derive(Clone)]
struct State<B> {
    /// The rows and the columns of the concept.
    sets: [B; 2],
    /// The side that the last step cut, which is exact.
    cut: usize,
    /// Whether the other side may lack some members. It never has too many.
    stale: bool,
}

#[derive(Clone)]
struct SquareStepper<'a, S, B> {
    simd: S,
    /// What each row, and each column, is related to.
    lines: [&'a [u64]; 2],
    all: [B; 2],
    width: usize,
    key: B,
    key_len: usize,
}

impl<'a, S: Simd, B: VectorSet> SquareStepper<'a, S, B> {
    fn new(simd: S, lines: [&'a BitMatrix; 2]) -> Self {
        let all = [ROWS, COLUMNS]
            .map(|side| B::from_members(lines[1 - side].stride(), 0..lines[side].height() as u32));
        let width = lines[COLUMNS].height();
        Self {
            simd,
            lines: lines.map(BitMatrix::words),
            key: all[COLUMNS].clone(),
            key_len: BitMatrix::zeros(0, width).stride(),
            all,
            width,
        }
    }

    /// The elements that are related to all of `set`, on `side`. They include `known`.
    #[inline(always)]
    fn derive(&self, side: usize, set: &B, known: &B) -> B {
        let mut common = self.all[1 - side].clone();
        // Taking one member from each word at a time needs no loop whose length is a surprise.
        let mut rest = set.clone();
        for round in 0.. {
            let mut goes_on = false;
            for first in (0..set.as_ref().len()).step_by(64) {
                let mut occupied = rest.occupied_from(self.simd, first);
                goes_on |= occupied != 0;
                while occupied != 0 {
                    for word in take_group(&mut occupied, first as u32) {
                        let member = 64 * word + rest.as_ref()[word as usize].trailing_zeros();
                        common
                            .intersect(self.simd, common.row_in(self.lines[side], member as usize));
                    }
                    // What outlasts the first round is likely to go slowly.
                    if (round == 0 || occupied == 0) && common.equals(self.simd, known.as_ref()) {
                        return common;
                    }
                }
            }
            if !goes_on {
                break;
            }
            rest.remove_first_of_each_word(self.simd);
        }
        common
    }
}

impl<S: Simd, B: VectorSet> Steps<State<B>> for SquareStepper<'_, S, B> {
    #[inline(always)]
    fn contains(&self, state: &State<B>, line: Line) -> bool {
        let (side, index) = line.locate();
        let exact = &state.sets[state.cut & 1];
        if side == state.cut {
            exact.contains(self.simd, index)
        } else {
            exact.is_subset(self.simd, exact.row_in(self.lines[side], index as usize))
        }
    }

    #[inline(always)]
    fn step(&mut self, state: &mut State<B>, line: Line) {
        let (side, index) = line.locate();
        let other = 1 - side;
        let related = self.all[other].row_in(self.lines[side], index as usize);
        if state.stale & (state.cut == side) {
            state.sets[other] = self.derive(side, &state.sets[side], &state.sets[other]);
            state.stale = false;
        }
        state.stale |= !state.sets[other].is_subset(self.simd, related);
        state.sets[other].intersect(self.simd, related);
        state.sets[side].insert(self.simd, index);
        state.cut = other;
    }

    #[inline(always)]
    fn same(&self, a: &State<B>, b: &State<B>) -> bool {
        a.sets[a.cut & 1].equals(self.simd, b.sets[a.cut & 1].as_ref())
    }
}

impl<S: Simd, B: VectorSet> Stepper for SquareStepper<'_, S, B> {
    type State = State<B>;
    type Keys = BitMatrix;
    type Simd = S;

    fn simd(&self) -> S {
        self.simd
    }

    fn state_of(&self, concept: &Concept) -> State<B> {
        let stride = |side: usize| self.all[side].as_ref().len();
        let columns = B::from_members(stride(COLUMNS), concept.members.iter().copied());
        let mut rows = self.all[ROWS].clone();
        for &column in &concept.members {
            rows.intersect(self.simd, rows.row_in(self.lines[COLUMNS], column as usize));
        }
        State { sets: [rows, columns], cut: COLUMNS, stale: false }
    }

    #[inline(always)]
    fn key(&mut self, state: &State<B>) -> &[u64] {
        let [rows, columns] = &state.sets;
        if state.stale && state.cut == ROWS {
            self.key = self.derive(ROWS, rows, columns);
        } else {
            self.key.clone_from(columns);
        }
        &self.key.as_ref()[..self.key_len]
    }

    fn no_keys(&self) -> BitMatrix {
        BitMatrix::zeros(0, self.width)
    }

    fn decode(&self, keys: BitMatrix) -> Matrix {
        Matrix::Dense(keys)
    }
}
