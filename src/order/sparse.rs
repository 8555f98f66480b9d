//! Neighbours in a context stored as lists. Each column is closed by intersecting its rows.

use std::cmp::Reverse;

use super::neighbors::{Counted, Survey};
use crate::closure::Signatures;
use crate::sets::{Rows, sorted};
use crate::{Context, ListMatrix, Side};

pub(super) struct SparseSurvey<'a> {
    rows: &'a ListMatrix,
    columns: &'a ListMatrix,
    signatures: &'a Signatures,
    /// The rows of the concept, and those of them that each column has.
    chosen: Vec<u32>,
    occurrences: Vec<Vec<u32>>,
    seen: Vec<u32>,
    /// For each column, whether an equal one has been closed already.
    is_settled: Vec<bool>,
    closure: Vec<u32>,
}

impl<'a> SparseSurvey<'a> {
    pub(super) fn new(
        context: &'a Context,
        side: Side,
        [rows, columns]: [&'a ListMatrix; 2],
    ) -> Self {
        let signatures =
            context.prepared().signatures[side as usize].get_or_init(|| Signatures::new(rows));
        let (chosen, seen, closure) = Default::default();
        Self {
            rows,
            columns,
            signatures,
            chosen,
            occurrences: vec![Vec::new(); columns.height()],
            seen,
            is_settled: vec![false; columns.height()],
            closure,
        }
    }

    fn choose_rows(&mut self, closed: &[u32]) {
        let rarest = closed
            .iter()
            .map(|&column| self.columns.row(column as usize))
            .min_by_key(|rows| rows.len());
        self.chosen.clear();
        match rarest {
            Some(suspects) => self.chosen.extend(self.signatures.sieve(suspects, closed)),
            None => self.chosen.extend(0..self.rows.height() as u32),
        }
        self.chosen.retain(|&row| sorted::is_subset(closed, self.rows.row(row as usize)));
    }

    fn count(&self, column: u32) -> u32 {
        self.occurrences[column as usize].len() as u32
    }
}

impl Survey for SparseSurvey<'_> {
    fn focus(&mut self, closed: &[u32], counted: &mut Vec<Counted>) -> usize {
        for column in self.seen.drain(..) {
            self.occurrences[column as usize].clear();
            self.is_settled[column as usize] = false;
        }
        self.choose_rows(closed);
        for &row in &self.chosen {
            for &column in self.rows.row(row as usize) {
                let occurrences = &mut self.occurrences[column as usize];
                self.seen.extend(occurrences.is_empty().then_some(column));
                occurrences.push(row);
            }
        }
        let counts = self.seen.iter().map(|&column| (Reverse(self.count(column)), column));
        counted.extend(counts.filter(|(Reverse(count), _)| (*count as usize) < self.chosen.len()));
        self.chosen.len()
    }

    fn extend(&mut self, (Reverse(count), column): Counted, closed: &mut Vec<u32>) {
        if self.is_settled[column as usize] {
            return;
        }
        let rows = self.occurrences[column as usize].iter().map(|&row| self.rows.row(row as usize));
        let shortest = rows.clone().min_by_key(|row| row.len()).unwrap_or_default();
        let mut closure = std::mem::take(&mut self.closure);
        // Only a column with as many rows can include this one.
        let rivals = count..self.chosen.len() as u32;
        closure.clear();
        closure.extend(shortest.iter().filter(|&&other| rivals.contains(&self.count(other))));
        for row in rows {
            if closure.len() == 1 {
                break;
            }
            sorted::intersect(&mut closure, row);
        }
        for &other in &closure {
            self.is_settled[other as usize] |= self.count(other) == count;
        }
        if closure.iter().all(|&other| self.count(other) == count) {
            closed.extend(&closure);
        }
        self.closure = closure;
    }

    fn lost_rows(&mut self, column: u32, lost: &mut Vec<u32>) {
        let mut kept = self.occurrences[column as usize].iter().peekable();
        lost.extend(self.chosen.iter().filter(|row| kept.next_if_eq(row).is_none()));
    }
}
