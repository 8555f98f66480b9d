//! Neighbours in a context stored as lists. Each column is closed by intersecting its rows.

use std::cmp::Reverse;

use super::neighbors::{Counted, Survey};
use crate::ListMatrix;
use crate::sets::{Rows, sorted};

pub(super) struct SparseSurvey<'a> {
    rows: &'a ListMatrix,
    columns: &'a ListMatrix,
    /// The rows of the concept, and those of them that each column has.
    chosen: Vec<u32>,
    occurrences: Vec<Vec<u32>>,
    seen: Vec<u32>,
    closure: Vec<u32>,
}

impl<'a> SparseSurvey<'a> {
    pub(super) fn new(rows: &'a ListMatrix, columns: &'a ListMatrix) -> Self {
        let (chosen, seen, closure) = Default::default();
        Self {
            rows,
            columns,
            chosen,
            occurrences: vec![Vec::new(); columns.height()],
            seen,
            closure,
        }
    }

    fn count(&self, column: u32) -> u32 {
        self.occurrences[column as usize].len() as u32
    }
}

impl Survey for SparseSurvey<'_> {
    fn focus(&mut self, closed: &[u32], counted: &mut Vec<Counted>) -> usize {
        self.seen.drain(..).for_each(|column| self.occurrences[column as usize].clear());
        self.chosen = self.columns.common(closed);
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

    fn extend(&mut self, own @ (_, column): Counted, closed: &mut Vec<u32>) {
        let rows = self.occurrences[column as usize].iter().map(|&row| self.rows.row(row as usize));
        let shortest = rows.clone().min_by_key(|row| row.len()).unwrap_or_default();
        let mut closure = std::mem::take(&mut self.closure);
        // Only a column with as many rows can include this one.
        let rivals = self.count(column)..self.chosen.len() as u32;
        closure.clear();
        closure.extend(shortest.iter().filter(|&&other| rivals.contains(&self.count(other))));
        for row in rows {
            if closure.len() == 1 {
                break;
            }
            sorted::intersect(&mut closure, row);
        }
        if closure.iter().all(|&other| (Reverse(self.count(other)), other) >= own) {
            closed.extend(&closure);
        }
        self.closure = closure;
    }

    fn lost_rows(&mut self, column: u32, lost: &mut Vec<u32>) {
        let mut kept = self.occurrences[column as usize].iter().peekable();
        lost.extend(self.chosen.iter().filter(|row| kept.next_if_eq(row).is_none()));
    }
}
