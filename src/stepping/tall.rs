//! Steps on a dense context with many more rows than columns.
//!
//! A state is the set of columns alone, in registers if it fits. A step by a row, which is the
//! usual kind, is then one load and one AND.

use std::sync::OnceLock;

use fearless_simd::Simd;

use super::{Head, Job, Line, RowStream, Stepper, Steps};
use crate::closure::{Cache, Partners, Witnesses};
use crate::prepared::Prepared;
use crate::sets::vector::VectorSet;
use crate::simd::prefetch;
use crate::{BitMatrix, Concept, Context, Matrix};

/// More words than this do not stay in the cache.
const LARGE: usize = 40_000;
/// A run of so many rows is likely to go on, with nothing but the commonest columns left.
const LONG_RUN: usize = 32;

pub(super) fn run<J: Job, S: Simd>(
    job: J,
    simd: S,
    context: &Context,
    [rows, columns]: [&BitMatrix; 2],
) -> J::Output {
    let prepared = context.prepared();
    let padded = prepared.padded_columns.get_or_init(|| Witnesses::<S>::padded(columns));
    let lines = [rows, padded.as_ref().unwrap_or(columns)];
    match rows.stride() {
        2 => job.run(TallStepper::<_, [u64; 2]>::new(simd, lines, prepared)),
        4 => job.run(TallStepper::<_, [u64; 4]>::new(simd, lines, prepared)),
        8 => job.run(TallStepper::<_, [u64; 8]>::new(simd, lines, prepared)),
        16 => job.run(TallStepper::<_, [u64; 16]>::new(simd, lines, prepared)),
        _ => job.run(TallStepper::<_, Vec<u64>>::new(simd, lines, prepared)),
    }
}

#[derive(Clone)]
struct TallStepper<'a, S, B> {
    simd: S,
    rows: &'a BitMatrix,
    columns: &'a BitMatrix,
    row_words: &'a [u64],
    all: B,
    partners: &'a Partners,
    head: &'a OnceLock<Head>,
    cache: Cache,
    witnesses: Witnesses<'a, S>,
    key: B,
}

impl<'a, S: Simd, B: VectorSet> TallStepper<'a, S, B> {
    fn new(simd: S, [rows, columns]: [&'a BitMatrix; 2], prepared: &'a Prepared) -> Self {
        let all = B::from_members(rows.stride(), 0..rows.width() as u32);
        Self {
            simd,
            rows,
            columns,
            row_words: rows.words(),
            key: all.clone(),
            all,
            partners: prepared.partners.get_or_init(|| Partners::new(columns)),
            head: &prepared.head,
            cache: Cache::new(rows.words().len()),
            witnesses: Witnesses::new(simd, rows, columns),
        }
    }

    #[inline(always)]
    fn row(&self, row: u32) -> &'a [u64] {
        self.all.row_in(self.row_words, row as usize)
    }

    /// Whether the two meet before the rows run out, unless `goes_on` ends it first.
    #[inline(always)]
    fn take_rows(
        &self,
        [greater, lesser]: &mut [B; 2],
        rows: &mut impl RowStream,
        mut goes_on: impl FnMut() -> bool,
    ) -> Option<bool> {
        let words = self.row_words;
        while goes_on() {
            let Some(row) = rows.next() else { return Some(false) };
            let row = greater.row_in(words, row as usize);
            greater.intersect(self.simd, row);
            lesser.intersect(self.simd, row);
            if greater.is_subset(self.simd, lesser.as_ref()) {
                return Some(true);
            }
        }
        None
    }

    /// Stays out of line and takes a copy, which leaves the registers to the caller's loop.
    #[inline(never)]
    fn add_column(&mut self, mut set: B, column: u32) -> B {
        let simd = self.simd;
        simd.vectorize(
            #[inline(always)]
            move || {
                if !set.is_subset(simd, self.partners.of(column, self.rows, self.columns)) {
                    return self.all.clone();
                }
                set.insert(simd, column);
                self.cache.close(
                    simd,
                    &mut set,
                    #[inline(always)]
                    |set| self.witnesses.close(set, &self.all),
                );
                set
            },
        )
    }
}

impl<S: Simd, B: VectorSet> Steps<B> for TallStepper<'_, S, B> {
    #[inline(always)]
    fn contains(&self, state: &B, line: Line) -> bool {
        match line {
            Line::Row(row) => state.is_subset(self.simd, self.row(row)),
            Line::Column(column) => state.contains(self.simd, column),
        }
    }

    #[inline(always)]
    fn step(&mut self, state: &mut B, line: Line) {
        match line {
            Line::Row(row) => state.intersect(self.simd, self.row(row)),
            Line::Column(_) if self.contains(state, line) => {}
            Line::Column(column) => *state = self.add_column(state.clone(), column),
        }
    }

    #[inline(always)]
    fn same(&self, a: &B, b: &B) -> bool {
        a.equals(self.simd, b.as_ref())
    }

    #[inline(always)]
    fn couple_by_rows(&mut self, states: &mut [B; 2], rows: &mut impl RowStream) -> bool {
        if !self.is_large() {
            return self.take_rows(states, rows, || true) == Some(true);
        }
        loop {
            let mut turns = 0..LONG_RUN;
            if let Some(have_met) = self.take_rows(states, rows, || turns.next().is_some()) {
                return have_met;
            }
            let head = self.head.get_or_init(|| Head::new(self.rows, self.columns));
            if states[0].is_subset(self.simd, &head.columns)
                && states[1].is_subset(self.simd, &head.columns)
            {
                // What has its address taken cannot stay in registers, so this works on copies.
                let (mut sets, mut run) = (states.clone(), *rows);
                let have_met = head.couple(self.simd, sets.each_mut().map(B::as_mut), &mut run);
                (*states, *rows) = (sets, run);
                return have_met;
            }
        }
    }
}

impl<S: Simd, B: VectorSet> Stepper for TallStepper<'_, S, B> {
    type State = B;
    type Keys = BitMatrix;
    type Simd = S;

    fn simd(&self) -> S {
        self.simd
    }

    fn state_of(&self, concept: &Concept) -> B {
        B::from_members(self.rows.stride(), concept.members.iter().copied())
    }

    /// Lends a copy, because a state whose address is taken cannot stay in registers.
    #[inline(always)]
    fn key(&mut self, state: &B) -> &[u64] {
        self.key.clone_from(state);
        self.key.as_ref()
    }

    #[inline(always)]
    fn is_large(&self) -> bool {
        self.row_words.len() > LARGE
    }

    #[inline(always)]
    fn prefetch(&self, line: Line) {
        if let Line::Row(row) = line {
            prefetch(self.row(row));
        }
    }

    fn no_keys(&self) -> BitMatrix {
        BitMatrix::zeros(0, self.rows.width())
    }

    fn decode(&self, keys: BitMatrix) -> Matrix {
        Matrix::Dense(keys)
    }
}
