//! A context with short rows, laid out for steps that each touch as little memory as they can.

use super::Basket;
use super::columns::SignedColumns;
use super::record::{FREE, FRONT, Record};
use crate::closure::SingleClosures;
use crate::memory::check_room;
use crate::sets::Rows;
use crate::{Context, ListMatrix};

/// With no more columns than this, a row of bits takes no more room than a record.
const NARROW: usize = 512;

#[derive(Debug)]
pub(crate) struct Baskets {
    pub(super) records: Vec<Record>,
    pub(super) long_rows: ListMatrix,
    pub(super) columns: SignedColumns,
    pub(super) single_closures: SingleClosures<Basket>,
}

impl Baskets {
    /// Whether the context has the right shape, and so many `draws` repay the tables.
    pub(in crate::stepping) fn suit(context: &Context, draws: usize) -> bool {
        let (narrow, ones) = (context.layout().narrow, context.count_ones());
        let (height, width) = (context.len(narrow.other()), context.len(narrow));
        // A draw saves about the time that it takes to lay out one row, or four cells.
        let repaying = height + ones / 4;
        // The records and the signed cells, and for a while the rows as lists.
        let bytes = (size_of::<Record>() + 8) * height + (8 + 4) * ones;
        (NARROW + 1..=FREE.into()).contains(&width)
            && (1..=height * FRONT).contains(&ones)
            && draws >= repaying
            && check_room(2 * bytes, "the tables").is_ok()
    }

    pub(in crate::stepping) fn new(context: &Context) -> Self {
        let rows = context.matrix(context.layout().narrow.other()).to_lists();
        let mut long_rows = ListMatrix::new(rows.width());
        let record = |row| Record::new(rows.row(row), &mut long_rows);
        Self {
            records: (0..rows.height()).map(record).collect(),
            long_rows,
            columns: SignedColumns::new(&rows),
            single_closures: SingleClosures::new(rows.width()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Matrix;

    #[test]
    fn they_suit_many_draws_from_short_rows_whose_columns_fit_a_slot() {
        let suit = |width: u32, per_row, draws| {
            let rows =
                (0..70_000).map(|row| (row..row + per_row).map(move |column| column % width));
            Baskets::suit(&Context::new(Matrix::from_rows(width as usize, rows).unwrap()), draws)
        };
        assert_eq!(
            [512, 513, 65_535, 65_536].map(|width| suit(width, 4, 140_000)),
            [false, true, true, false]
        );
        assert!(!suit(600, 4, 139_999) && !suit(600, 17, usize::MAX));
    }
}
