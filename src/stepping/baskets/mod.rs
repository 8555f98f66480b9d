//! Steps on a context whose rows are mostly short, like the baskets in a shop.
//!
//! Each closed set but the greatest is part of some row. So a state can be a row and a mask, and a
//! step by a short row compares two cache lines and copies nothing.

mod columns;
mod record;
mod tables;

use std::ops::Range;
use std::slice;

use fearless_simd::Simd;

use super::sparse::{ALL, spell_out};
use super::{Line, Stepper, Steps};
use crate::closure::rare_member;
use crate::sets::{bits, sorted};
use crate::simd::prefetch;
use crate::{Concept, ListMatrix, Matrix};
use columns::SIEVE;
use record::Record;
pub(crate) use tables::Baskets;

/// A column with this few rows is searched at once, without looking for a rarer one.
const RARE: usize = 256;
/// More records than this do not stay in the cache.
const LARGE: usize = 5_000;

/// A set of columns.
#[derive(Debug)]
#[repr(u32)]
pub(super) enum Basket {
    All,
    /// Some slots of a short row. With none it is the empty set, whatever the row.
    Few {
        row: u32,
        mask: u32,
    },
    Many(Vec<u32>),
}

impl Clone for Basket {
    #[inline(always)]
    fn clone(&self) -> Self {
        let mut copy = Self::All;
        copy.clone_from(self);
        copy
    }

    /// The derived one would move a whole value that it has only just written in parts, which
    /// stalls the processor.
    #[inline(always)]
    fn clone_from(&mut self, source: &Self) {
        match *source {
            Self::All => *self = Self::All,
            Self::Few { row, mask } => *self = Self::Few { row, mask },
            Self::Many(ref members) => *self = Self::Many(members.clone()),
        }
    }
}

#[derive(Clone)]
pub(super) struct BasketStepper<'a, S> {
    simd: S,
    tables: &'a Baskets,
    records: &'a [Record],
    width: usize,
    /// Those of the state that was last listed.
    members: Vec<u32>,
}

impl<'a, S: Simd> BasketStepper<'a, S> {
    pub(super) fn new(simd: S, tables: &'a Baskets) -> Self {
        let (records, width) = (&tables.records, tables.long_rows.width());
        Self { simd, tables, records, width, members: Vec::new() }
    }

    #[inline(always)]
    fn len(&self, state: &Basket) -> usize {
        match state {
            Basket::All => self.width,
            Basket::Few { mask, .. } => mask.count_ones() as usize,
            Basket::Many(members) => members.len(),
        }
    }

    #[inline(always)]
    fn list(&mut self, state: &Basket) {
        self.members.clear();
        match state {
            &Basket::Few { row, mask } => {
                for slot in bits::ones(mask.into()) {
                    self.members.push(self.records[row as usize].column(slot));
                }
            }
            Basket::Many(members) if members.len() < self.width => self.members.extend(members),
            _ => self.members.push(ALL[0]),
        }
    }

    #[inline(always)]
    fn add_row(&self, state: &mut Basket, row: u32) {
        let (simd, record) = (self.simd, &self.records[row as usize]);
        match (&mut *state, record.long(&self.tables.long_rows)) {
            (Basket::Few { mask: 0, .. }, _) => {}
            (Basket::Few { row: own, mask }, None) => {
                *mask = self.records[*own as usize].shared_with(simd, *mask, record);
            }
            (Basket::Few { row: own, mask }, Some(long)) => {
                *mask = self.records[*own as usize].find(simd, *mask, long);
            }
            (Basket::All, None) => *state = Basket::Few { row, mask: record.mask() },
            (Basket::All, Some(long)) => *state = Basket::Many(long.to_vec()),
            (Basket::Many(members), None) => {
                *state = Basket::Few { row, mask: record.find(simd, record.mask(), members) };
            }
            (Basket::Many(members), Some(long)) => sorted::intersect(members, long),
        }
    }

    #[inline(never)]
    fn add_column(&mut self, state: &mut Basket, column: u32) {
        let (singles, is_empty) = (&self.tables.single_closures, self.len(state) == 0);
        let mut close = |state: &mut Basket| {
            *state = self.close(state, column);
            if let Basket::Many(members) = state { members.len() } else { 0 }
        };
        if is_empty {
            singles.assign(column, state, close);
        } else {
            close(state);
        }
    }

    fn close(&mut self, set: &Basket, column: u32) -> Basket {
        self.simd.vectorize(
            #[inline(always)]
            || {
                self.list(set);
                self.members.push(column);
                let columns = &self.tables.columns;
                let rare =
                    rare_member(&self.members, column, RARE, |column| columns.span(column).len());
                self.close_members(columns.span(rare))
            },
        )
    }

    /// Intersects the rows in `cells` that have all members, until nothing more can go.
    #[inline(always)]
    fn close_members(&self, cells: Range<usize>) -> Basket {
        let columns = &self.tables.columns;
        let (wanted, mut closure) = (columns.signature(&self.members), Basket::All);
        for start in cells.clone().step_by(SIEVE) {
            let suspects = columns.sieve(self.simd, start..cells.end, wanted);
            for row in suspects.clone() {
                self.prefetch(Line::Row(row));
            }
            for row in suspects {
                if self.has_members(&self.records[row as usize]) {
                    self.add_row(&mut closure, row);
                    if self.len(&closure) == self.members.len() {
                        return closure;
                    }
                }
            }
        }
        closure
    }

    #[inline(always)]
    fn has_members(&self, record: &Record) -> bool {
        if let Some(long) = record.long(&self.tables.long_rows) {
            return self.members.iter().all(|member| long.binary_search(member).is_ok());
        }
        let found = record.find(self.simd, record.mask(), &self.members);
        found.count_ones() as usize == self.members.len()
    }
}

impl<S: Simd> Steps<Basket> for BasketStepper<'_, S> {
    #[inline(always)]
    fn contains(&self, state: &Basket, line: Line) -> bool {
        match (line, state) {
            (Line::Column(_), Basket::All) => true,
            (Line::Column(column), &Basket::Few { row, mask }) => {
                self.records[row as usize].find(self.simd, mask, &[column]) != 0
            }
            (Line::Column(column), Basket::Many(members)) => members.binary_search(&column).is_ok(),
            (Line::Row(row), _) => {
                let mut after = state.clone();
                self.add_row(&mut after, row);
                self.same(state, &after)
            }
        }
    }

    #[inline(always)]
    fn step(&mut self, state: &mut Basket, line: Line) {
        match line {
            Line::Row(row) => self.add_row(state, row),
            Line::Column(_) if self.contains(state, line) => {}
            Line::Column(column) => self.add_column(state, column),
        }
    }

    #[inline(always)]
    fn same(&self, greater: &Basket, lesser: &Basket) -> bool {
        self.len(greater) == self.len(lesser)
    }

    /// Most steps are by a row, and find the lesser set empty.
    #[inline(always)]
    fn couple(&mut self, [greater, lesser]: &mut [Basket; 2], line: Line) -> bool {
        self.step(greater, line);
        if let (Line::Row(_), Basket::Few { mask: 0, .. }) = (line, &*lesser) {
            return self.len(greater) == 0;
        }
        self.step(lesser, line);
        self.same(greater, lesser)
    }
}

impl<S: Simd> Stepper for BasketStepper<'_, S> {
    type State = Basket;
    type Keys = ListMatrix;
    type Simd = S;

    fn simd(&self) -> S {
        self.simd
    }

    fn state_of(&self, concept: &Concept) -> Basket {
        match concept.members.len() {
            0 => Basket::Few { row: 0, mask: 0 }, // Any row will do.
            len if len == self.width => Basket::All,
            _ => Basket::Many(concept.members.clone()),
        }
    }

    #[inline(always)]
    fn key<'s>(&'s mut self, state: &'s Basket) -> &'s [u32] {
        self.list(state);
        &self.members
    }

    fn is_large(&self) -> bool {
        self.records.len() > LARGE
    }

    #[inline(always)]
    fn prefetch(&self, line: Line) {
        match line {
            Line::Row(row) => prefetch(slice::from_ref(&self.records[row as usize])),
            Line::Column(column) => {
                self.tables.columns.prefetch(column);
                self.tables.single_closures.prefetch(column);
            }
        }
    }

    fn no_keys(&self) -> ListMatrix {
        ListMatrix::new(self.width)
    }

    fn decode(&self, keys: ListMatrix) -> Matrix {
        spell_out(&keys)
    }
}
