//! The neighbours of one concept, without the rest of the lattice.
//!
//! Cut down to the concept's rows, some columns lie within no larger one. Each of those, with the
//! columns that equal it, leads to a neighbour.

use std::cmp::Reverse;
use std::ops::ControlFlow;

use super::dense::DenseSurvey;
use super::sparse::SparseSurvey;
use crate::builder::Builder;
use crate::parallel::Watch;
use crate::{Concept, ConceptSet, Context, Execution, Matrix, Result, Side, Simd};

/// A column, and how many rows of the concept it has. Those with the most sort first.
pub(super) type Counted = (Reverse<u32>, u32);

/// What depends on how a context is stored.
pub(super) trait Survey: Send {
    /// Turns to the concept with the `closed` columns, and returns its number of rows. Lists the
    /// columns that have some but not all of those.
    fn focus(&mut self, closed: &[u32], counted: &mut Vec<Counted>) -> usize;

    /// If `column` leads to a neighbour that has not been found yet, appends the columns that this
    /// adds to `closed`. Columns must come in their order.
    fn extend(&mut self, column: Counted, closed: &mut Vec<u32>);

    /// Appends the rows of the concept that `column` lacks.
    fn lost_rows(&mut self, column: u32, lost: &mut Vec<u32>);
}

/// Looks around one concept after another.
pub(super) struct Neighborhood<'a> {
    survey: Box<dyn Survey + 'a>,
    closed: Vec<u32>,
    counted: Vec<Counted>,
    pub(super) rows: usize,
    width: usize,
}

/// A neighbour that has rows.
pub(super) struct Neighbor<'a> {
    /// Its columns, in any order.
    pub(super) closed: &'a [u32],
    pub(super) rows: usize,
    /// One of the columns that it adds.
    pub(super) column: u32,
}

impl<'a> Neighborhood<'a> {
    pub(super) fn new(context: &'a Context, columns: Side, simd: Simd) -> Self {
        let survey: Box<dyn Survey> =
            match (context.matrix(columns.other()), context.matrix(columns)) {
                (Matrix::Sparse(rows), Matrix::Sparse(lists)) => {
                    Box::new(SparseSurvey::new(context, columns, [rows, lists]))
                }
                _ => Box::new(DenseSurvey::new(context, columns, simd)),
            };
        Self {
            survey,
            closed: Vec::new(),
            counted: Vec::new(),
            rows: 0,
            width: context.len(columns),
        }
    }

    /// Turns to the concept with the `closed` columns, which are in rising order.
    pub(super) fn focus(&mut self, closed: &[u32]) {
        closed.clone_into(&mut self.closed);
        self.counted.clear();
        self.rows = if self.is_last() { 0 } else { self.survey.focus(closed, &mut self.counted) };
    }

    /// Whether the concept has all columns, and so no neighbour.
    pub(super) fn is_last(&self) -> bool {
        self.closed.len() == self.width
    }

    /// The most rows that a neighbour has. At zero, the only one is the concept with all columns.
    pub(super) fn most_rows(&self) -> usize {
        self.counted.iter().map(|(Reverse(rows), _)| *rows).max().unwrap_or(0) as usize
    }

    /// Visits the neighbours with at least `min_rows` rows and at least one, the largest first.
    pub(super) fn try_for_each(
        &mut self,
        min_rows: usize,
        watch: &mut Watch,
        mut visit: impl FnMut(Neighbor) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>> {
        self.counted.retain(|(Reverse(rows), _)| *rows as usize >= min_rows);
        self.counted.sort_unstable();
        let len = self.closed.len();
        for (tried, &counted @ (Reverse(rows), column)) in self.counted.iter().enumerate() {
            self.survey.extend(counted, &mut self.closed);
            let neighbor = Neighbor { closed: &self.closed, rows: rows as usize, column };
            let stop = self.closed.len() > len && visit(neighbor).is_break();
            self.closed.truncate(len);
            if stop {
                return Ok(ControlFlow::Break(()));
            } else if tried % 64 == 63 {
                watch.check()?;
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    pub(super) fn lost_rows(&mut self, column: u32) -> Vec<u32> {
        let mut lost = Vec::new();
        self.survey.lost_rows(column, &mut lost);
        lost
    }
}

impl Context {
    /// The concepts next to `concept` that have more on `side`, those of largest support first.
    ///
    /// More objects give the upper neighbours, and more attributes the lower ones.
    pub fn neighbors(
        &self,
        concept: &Concept,
        side: Side,
        execution: &mut Execution,
    ) -> Result<ConceptSet> {
        let mut around = Neighborhood::new(self, side, execution.simd);
        around.focus(&self.members(concept, side));
        let mut found = Builder::new(self);
        let _all = execution.alone(|watch| {
            around.try_for_each(1, watch, |neighbor| {
                found.push(side, neighbor.closed, neighbor.rows);
                ControlFlow::Continue(())
            })
        })?;
        if !around.is_last() && around.most_rows() == 0 {
            found.push(side, &self.derive(side.other(), &[]), 0);
        }
        let found = found.finish();
        let supports = found.sizes(Side::Objects, execution)?;
        let mut order: Vec<u32> = (0..found.len() as u32).collect();
        order.sort_by_key(|&at| Reverse(supports[at as usize]));
        Ok(found.select(&order))
    }
}
