//! Turns a context and constraints into the first task of a search.
//!
//! The search adds *columns* and so loses *rows*, whichever of the two are the objects. Adding
//! attributes lets `min_support` prune. Adding objects lets `min_intent` prune, and `avoiding` too:
//! a counter-example is then just a column that is excluded from the start.

use fearless_simd::dispatch;

use super::census::{Header, suits_lists};
use super::explorer::{Explorer, Task};
use super::harvest::Harvest;
use super::{lists, panels};
use crate::builder::Builder;
use crate::random::Random;
use crate::{Constraints, Context, Matrix, Side, Simd};

pub(super) struct Plan {
    pub(super) context: Context,
    pub(super) constraints: Constraints,
    pub(super) columns: Side,
    pub(super) min_rows: usize,
    pub(super) min_columns: usize,
    /// Whether `avoiding` has to be checked concept by concept.
    pub(super) checks_counter_examples: bool,
    /// Whether the concepts are kept, or only counted.
    pub(super) keeps: bool,
}

impl Plan {
    pub(super) fn new(
        context: &Context,
        constraints: &Constraints,
        columns: Side,
        keeps: bool,
    ) -> Self {
        Self {
            context: context.clone(),
            constraints: constraints.clone(),
            columns,
            min_rows: constraints.least_size(context, columns.other()).max(1),
            min_columns: constraints.least_size(context, columns),
            checks_counter_examples: columns == Side::Attributes && constraints.avoiding.is_some(),
            keeps,
        }
    }

    pub(super) fn no_harvest(&self) -> Harvest {
        Harvest::new(self.keeps.then(|| Builder::new(&self.context)))
    }

    /// The concept with the most rows, and the task of finding all others that have any.
    pub(super) fn first(&self, simd: Simd) -> (Harvest, Option<Task>) {
        let mut explorer = Explorer::new(self, simd);
        let (header, columns) = self.table();
        let (rows, ones) = (columns.width(), columns.count_ones());
        if rows >= self.min_rows {
            dispatch!(simd.0, simd => if suits_lists(rows, columns.height(), ones) {
                lists::start(header, &columns, simd, &mut explorer);
            } else {
                panels::start(header, &columns, simd, &mut explorer);
            });
        }
        let (harvest, mut tasks) = explorer.results();
        (harvest, tasks.pop())
    }

    /// The concept with no rows, if there is one and it is wanted.
    pub(super) fn last(&self) -> Harvest {
        let (context, mut harvest) = (&self.context, self.no_harvest());
        let concept = context.concept_with_all(self.columns);
        if context.size(&concept, self.columns.other()) == 0
            && self.constraints.admit(context, &concept)
        {
            harvest.push(self.columns, &context.members(&concept, self.columns), 0);
        }
        harvest
    }

    /// The rows of each column that can matter, followed by those of the excluded ones.
    fn table(&self) -> (Header, Matrix) {
        let (rows, ids) = (self.useful(self.columns.other()), self.useful(self.columns));
        let mut columns = self.context.matrix(self.columns).select(&ids);
        if let (Side::Objects, Some(others)) = (self.columns, &self.constraints.avoiding) {
            // Neighbours tend to be alike, so in a random order one that fits comes early.
            let mut order = Vec::from_iter(0..others.len(Side::Objects));
            Random::new(0).shuffle(&mut order);
            for other in order {
                columns.push_members(&others.matrix(Side::Objects).row(other));
            }
        }
        let columns = columns.select_columns(&rows);
        let counts = (0..columns.height()).map(|column| columns.row_len(column) as u32).collect();
        (Header { ids, counts, min_rows: self.min_rows }, columns)
    }

    /// The elements of `side` that can be in a wanted concept.
    fn useful(&self, side: Side) -> Vec<u32> {
        let given = if side == Side::Objects { &*self.constraints.containing } else { &[] };
        let least = if side == self.columns { self.min_rows } else { self.min_columns };
        let mut elements = self.context.derive(side.other(), given);
        elements.retain(|&element| self.context.matrix(side).row_len(element as usize) >= least);
        elements
    }
}
