//! Turns a context and constraints into the first task of a search.
//!
//! The search adds *columns* and so loses *rows*, whichever of the two are the objects. Adding
//! attributes lets `min_support` prune. Adding objects lets `min_intent` prune, and `avoiding` too:
//! a counter-example is then just a column that is excluded from the start.
//!
//! Equal elements of the wide side may be merged, as rows or as columns. Those of the narrow side
//! may not, as a concept is kept by them.

use std::sync::Arc;

use fearless_simd::dispatch;

use super::census::{Header, suits_lists};
use super::explorer::{Explorer, Task};
use super::harvest::Harvest;
use super::repeats::Repeats;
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
    /// The fewest distinct columns that may stand for `min_columns`.
    pub(super) min_distinct_columns: usize,
    row_repeats: Arc<Repeats>,
    pub(super) column_repeats: Arc<Repeats>,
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
        let repeats = |side| {
            // Counter-examples may tell equal attributes apart, and floors read every column.
            let must_stay_apart = side == context.layout().narrow
                || (side == Side::Attributes && constraints.avoiding.is_some())
                || (side == columns && !constraints.floors.is_empty());
            if must_stay_apart {
                return Arc::default();
            }
            context
                .prepared()
                .repeats
                .get_or_init(|| Repeats::among(context.matrix(side)).into())
                .clone()
        };
        let min_columns = constraints.least_size(context, columns);
        let mut plan = Self {
            context: context.clone(),
            constraints: constraints.clone(),
            columns,
            min_rows: constraints.least_size(context, columns.other()).max(1),
            min_columns,
            min_distinct_columns: min_columns,
            row_repeats: repeats(columns.other()),
            column_repeats: repeats(columns),
            checks_counter_examples: columns == Side::Attributes && constraints.avoiding.is_some(),
            keeps,
        };
        if plan.column_repeats.sizes().is_some() {
            plan.min_distinct_columns = plan.column_repeats.fewest_for(min_columns, &plan.ids());
        }
        plan
    }

    /// Whether the rows merge into fewer than the columns, and could merge as columns too.
    pub(super) fn has_fewer_distinct_rows(&self) -> bool {
        let Some(sizes) = self.row_repeats.sizes() else { return false };
        let distinct = self.row_repeats.distinct(0..sizes.len() as u32);
        distinct.len() < self.context.len(self.columns) && self.constraints.floors.is_empty()
    }

    pub(super) fn no_harvest(&self) -> Harvest {
        Harvest::new(self.keeps.then(|| Builder::new(&self.context)))
    }

    /// The concept with the most rows, and the task of finding all others that have any.
    pub(super) fn first(&self, simd: Simd) -> (Harvest, Option<Task>) {
        let mut explorer = Explorer::new(self, simd);
        let rows = self.useful(self.columns.other());
        if rows.len() >= self.min_rows {
            let (header, columns) = self.table(&rows);
            let (merged, repeats) = self.merged_table(&rows, &header.ids).unzip();
            let kept = merged.as_ref().unwrap_or(&columns);
            let ones = header.counts.iter().map(|&count| count as usize).sum();
            let are_lists = suits_lists(rows.len(), columns.height(), ones, kept.count_ones());
            dispatch!(simd.0, simd => if are_lists {
                lists::start(header, kept, repeats.unwrap_or_default(), simd, &mut explorer);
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
            let members = context.members(&concept, self.columns);
            harvest.push(self.columns, &members, members.len(), 0);
        }
        harvest
    }

    /// The `rows` of each column that can matter, followed by those of the excluded ones.
    fn table(&self, rows: &[u32]) -> (Header, Matrix) {
        let ids = self.ids();
        let mut columns = self.context.matrix(self.columns).select(&ids);
        if let (Side::Objects, Some(others)) = (self.columns, &self.constraints.avoiding) {
            // Neighbours tend to be alike, so in a random order one that fits comes early.
            let mut order = Vec::from_iter(0..others.len(Side::Objects));
            Random::new(0).shuffle(&mut order);
            for other in order {
                columns.push_members(&others.matrix(Side::Objects).row(other));
            }
        }
        let columns = columns.select_columns(rows);
        let counts = (0..columns.height()).map(|column| columns.row_len(column) as u32).collect();
        (Header { ids, counts, min_rows: self.min_rows }, columns)
    }

    /// The same table with only the distinct rows, if they are merged. Only lists can take that.
    fn merged_table(&self, rows: &[u32], ids: &[u32]) -> Option<(Matrix, Repeats)> {
        self.row_repeats.sizes().is_some().then(|| {
            let firsts = self.row_repeats.distinct(rows.iter().copied());
            let cells = self.context.matrix(self.columns.other()).select(&firsts);
            (cells.transpose().select(ids), self.row_repeats.select(&firsts))
        })
    }

    /// The columns that the search may add.
    fn ids(&self) -> Vec<u32> {
        self.column_repeats.distinct(self.useful(self.columns))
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
