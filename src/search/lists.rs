//! Tables as lists, for sparse data: a child costs as much as its rows have ones.

use std::iter::repeat;
use std::sync::Arc;

use fearless_simd::Simd;

use super::census::{Form, Header, min_rows_below};
use super::excerpt::Runs;
use super::explorer::{Explorer, Spares, Suspended, Table, spare};
use super::repeats::Repeats;
use super::{masks, panels};
use crate::Matrix;

/// A table with a single node.
#[derive(Default)]
pub(super) struct Lists {
    header: Header,
    /// The columns of each row.
    rows: Runs,
    /// The rows of each column.
    occurrences: Runs,
    /// The counts in `header`, and every height, include the rows that were merged away.
    repeats: Repeats,
}

impl Table for Lists {
    type Node = ();

    #[inline(always)]
    fn visit(
        table: &Arc<Self>,
        (): &mut (),
        child: usize,
        simd: impl Simd,
        explorer: &mut Explorer,
    ) {
        table.enter(table.occurrences.get(child), child as u32 + 1, simd, explorer);
    }

    fn suspend(table: Arc<Self>, (): ()) -> Suspended {
        Suspended::Lists(table)
    }
}

/// Enters the concept of all rows. The candidates that `header` names come first in `columns`.
pub(super) fn start(
    header: Header,
    columns: &Matrix,
    repeats: Repeats,
    simd: impl Simd,
    explorer: &mut Explorer,
) {
    let height = repeats.total(&Vec::from_iter(0..columns.width() as u32));
    let boundary = header.ids.len() as u32;
    explorer.spares.census.count_as_given(&header);
    if close(&header, height, boundary, explorer) {
        let (census, mut table) =
            (&mut explorer.spares.census, Lists { repeats, ..Lists::default() });
        census.arrange(&header, header.min_rows);
        census.hand_over(&mut table.header);
        let columns = columns.select(&census.sources).into_lists();
        (table.rows, table.occurrences) = (columns.transpose().into(), columns.into());
        explore(&Arc::new(table), simd, explorer);
    }
}

impl Lists {
    /// Reports the concept of `rows` and explores it, excluding the columns from `boundary` on.
    #[inline(always)]
    fn enter(&self, rows: &[u32], boundary: u32, simd: impl Simd, explorer: &mut Explorer) {
        let min_rows = min_rows_below(
            self.header.min_rows,
            #[inline(always)]
            || self.rows.any_lies_below(simd, rows, boundary),
        );
        explorer.charge(10);
        let height = self.repeats.total(rows);
        if height < min_rows {
            return;
        }
        let Spares { excerpt, census, .. } = &mut explorer.spares;
        excerpt.copy(simd, &self.rows, rows);
        let (width, repeats) = (self.header.width(), self.repeats.select(rows));
        if let Some(sizes) = repeats.sizes() {
            let times = excerpt.rows().iter().map(|&row| sizes[row as usize]);
            census.count(width, excerpt.columns(), times, min_rows);
        } else {
            census.count(width, excerpt.columns(), repeat(1), min_rows);
        }
        explorer.charge(50 + 4 * explorer.spares.excerpt.columns().len());
        if close(&self.header, height, boundary, explorer) {
            explorer.spares.census.arrange(&self.header, min_rows);
            descend(height, rows.len(), repeats, simd, explorer);
        }
    }
}

/// Reports the concept whose columns were just counted, and says whether it is to be explored.
#[inline(always)]
fn close(header: &Header, height: usize, boundary: u32, explorer: &mut Explorer) -> bool {
    for at in 0..explorer.spares.census.counted.len() {
        let census = &mut explorer.spares.census;
        let (column, count) = census.counted[at];
        if count as usize != height {
            census.add(column, count, column < boundary);
        } else if column < boundary {
            explorer.add(header.ids[column as usize]);
        } else {
            return false;
        }
    }
    explorer.report(height);
    explorer.can_grow(explorer.spares.census.candidates())
}

#[inline(always)]
fn explore(table: &Arc<Lists>, simd: impl Simd, explorer: &mut Explorer) {
    explorer.explore(simd, table, &mut (), explorer.hopeful(table.header.ids.len()));
}

/// Explores the excerpt, as a table with the columns of the census. Its `distinct` rows stand for
/// `height`.
#[inline(always)]
fn descend(
    height: usize,
    distinct: usize,
    repeats: Repeats,
    simd: impl Simd,
    explorer: &mut Explorer,
) {
    let spares = &mut explorer.spares;
    spares.excerpt.renumber(&spares.census);
    match spares.census.best_form(height, spares.excerpt.columns().len()) {
        Form::Masks => masks::explore_new(simd, explorer, &repeats, |spares, rows| {
            rows.resize(distinct, 0);
            spares.excerpt.cells().for_each(|(row, column)| rows[row] |= masks::bit(column));
        }),
        Form::Panel => panels::explore_new(simd, explorer, height, |spares, panel| {
            let cells = spares.excerpt.cells();
            if let Some(spans) = repeats.spans() {
                cells.for_each(|(row, column)| panel.insert_run(spans[row].clone(), column));
            } else {
                cells.for_each(|(row, column)| panel.insert(row, column));
            }
        }),
        Form::Lists => {
            let mut table = spare(&mut spares.lists);
            let lists = Arc::get_mut(&mut table).expect("a spare is not shared");
            spares.census.hand_over(&mut lists.header);
            let (excerpt, header) = (&spares.excerpt, &lists.header);
            let lengths = repeats.sizes().map(|_| excerpt.counts(header.width()));
            lists.rows.list_rows(excerpt, distinct);
            lists.occurrences.list_columns(excerpt, lengths.as_ref().unwrap_or(&header.counts));
            lists.repeats = repeats;
            explore(&table, simd, explorer);
            explorer.spares.lists.push(table);
        }
    }
}
