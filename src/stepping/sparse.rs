//! Steps on a context stored as sorted lists.

use fearless_simd::{Simd, prelude::*, u32x16};

use super::{Line, Stepper, Steps};
use crate::closure::{Signatures, SingleClosures, rare_member};
use crate::sets::{Rows, sorted};
use crate::simd::prefetch;
use crate::{Concept, Context, ListMatrix, Matrix};

/// Stands for the set of all columns, which chains visit often and which is long to spell out.
pub(super) const ALL: &[u32] = &[u32::MAX];

/// A column with this few rows is searched at once, without looking for a rarer one.
const RARE: usize = 32;

#[derive(Clone)]
pub(super) struct SparseStepper<'a, S> {
    simd: S,
    rows: &'a ListMatrix,
    columns: &'a ListMatrix,
    signatures: &'a Signatures,
    single_closures: &'a SingleClosures<Vec<u32>>,
    closure: Vec<u32>,
}

impl<'a, S: Simd> SparseStepper<'a, S> {
    pub(super) fn new(simd: S, context: &'a Context, [rows, columns]: [&'a ListMatrix; 2]) -> Self {
        let prepared = context.prepared();
        let signatures = prepared.signatures[context.layout().narrow as usize]
            .get_or_init(|| Signatures::new(rows));
        let single_closures =
            prepared.single_closures.get_or_init(|| SingleClosures::new(columns.height()));
        Self { simd, rows, columns, signatures, single_closures, closure: Vec::new() }
    }

    #[inline(always)]
    fn abbreviate<'s>(&self, set: &'s [u32]) -> &'s [u32] {
        if set.len() == self.rows.width() { ALL } else { set }
    }

    #[inline(always)]
    fn add_row(&self, state: &mut Vec<u32>, row: u32) {
        match state.as_slice() {
            [] => {}
            ALL => self.abbreviate(self.rows.row(row as usize)).clone_into(state),
            _ => self.intersect(state, row),
        }
    }

    /// Compares each member with the whole of a short row at once, which beats merging.
    #[inline(always)]
    fn intersect(&self, state: &mut Vec<u32>, row: u32) {
        let list = self.rows.row(row as usize);
        let window = self.rows.words_from(row as usize).get(..list.len().next_multiple_of(16));
        let Some(window) = window.filter(|_| list.len().max(state.len()) < 64) else {
            return sorted::intersect(state, list);
        };
        let mut shared = 0;
        for at in 0..window.len() / 16 {
            let lanes = u32x16::from_slice(self.simd, &window[16 * at..16 * at + 16]);
            let mut found = lanes.simd_eq(u32::MAX);
            for &member in state.iter() {
                found |= lanes.simd_eq(member);
            }
            shared |= found.to_bitmask() << (16 * at);
        }
        shared &= (1 << list.len()) - 1;
        state.clear();
        while shared != 0 {
            state.push(list[shared.trailing_zeros() as usize]);
            shared &= shared - 1;
        }
    }

    #[inline(never)]
    fn add_column(&mut self, state: &mut Vec<u32>, column: u32) {
        let was_empty = state.is_empty();
        state.insert(state.partition_point(|&member| member < column), column);
        let singles = self.single_closures;
        let mut close = |state: &mut Vec<u32>| {
            self.close(state, column).clone_into(state);
            state.len()
        };
        if was_empty {
            singles.assign(column, state, close);
        } else {
            close(state);
        }
    }

    /// Intersects the rows that include `set`, until nothing more can go. `column` is in the set.
    fn close(&mut self, set: &[u32], column: u32) -> &[u32] {
        let rows_with = |column: u32| self.columns.row(column as usize);
        let suspects = rows_with(rare_member(set, column, RARE, |column| rows_with(column).len()));
        let mut closure = std::mem::take(&mut self.closure);
        ALL.clone_into(&mut closure);
        self.simd.vectorize(
            #[inline(always)]
            || {
                for row in self.signatures.sieve(suspects, set) {
                    if sorted::is_subset(set, self.rows.row(row as usize)) {
                        self.add_row(&mut closure, row);
                        if closure == set {
                            break;
                        }
                    }
                }
            },
        );
        self.closure = closure;
        &self.closure
    }
}

impl<S: Simd> Steps<Vec<u32>> for SparseStepper<'_, S> {
    #[inline(always)]
    fn contains(&self, state: &Vec<u32>, line: Line) -> bool {
        match (line, state.as_slice()) {
            (Line::Column(_), ALL) | (Line::Row(_), []) => true,
            (Line::Column(column), _) => state.binary_search(&column).is_ok(),
            (Line::Row(row), ALL) => self.rows.row(row as usize).len() == self.rows.width(),
            (Line::Row(row), _) => sorted::is_subset(state, self.rows.row(row as usize)),
        }
    }

    #[inline(always)]
    fn same(&self, a: &Vec<u32>, b: &Vec<u32>) -> bool {
        a.len() == b.len() && a.iter().eq(b)
    }

    #[inline(always)]
    fn step(&mut self, state: &mut Vec<u32>, line: Line) {
        match line {
            Line::Row(row) => self.add_row(state, row),
            Line::Column(_) if self.contains(state, line) => {}
            Line::Column(column) => self.add_column(state, column),
        }
    }
}

impl<S: Simd> Stepper for SparseStepper<'_, S> {
    type State = Vec<u32>;
    type Keys = ListMatrix;

    type Simd = S;

    fn simd(&self) -> S {
        self.simd
    }

    fn state_of(&self, concept: &Concept) -> Vec<u32> {
        self.abbreviate(&concept.members).to_vec()
    }

    #[inline(always)]
    fn key<'s>(&'s mut self, state: &'s Vec<u32>) -> &'s [u32] {
        state
    }

    fn is_large(&self) -> bool {
        self.rows.count_ones() > 50_000
    }

    #[inline(always)]
    fn prefetch(&self, line: Line) {
        let list = match line {
            Line::Row(row) => self.rows.row(row as usize),
            Line::Column(column) => self.columns.row(column as usize),
        };
        prefetch(list);
    }

    fn no_keys(&self) -> ListMatrix {
        ListMatrix::new(self.rows.width())
    }

    fn decode(&self, keys: ListMatrix) -> Matrix {
        spell_out(&keys)
    }
}

/// The sets that `keys` stand for, with [`ALL`] in full.
pub(super) fn spell_out(keys: &ListMatrix) -> Matrix {
    let mut sets = ListMatrix::new(keys.width());
    for key in 0..keys.height() {
        match keys.row(key) {
            ALL => sets.push_members(0..keys.width() as u32),
            members => sets.push(members),
        }
    }
    Matrix::Sparse(sets)
}
