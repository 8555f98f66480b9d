//! Which columns ever occur together.
//!
//! In a scaled table, the values of one feature exclude each other. A set that holds two of them
//! has no rows, and this finds that out without a search.

use std::sync::OnceLock;

use crate::sets::{BitMatrix, Rows, bits};

/// For each column, the union of the rows that have it, worked out when it is first needed.
#[derive(Debug)]
pub(crate) struct Partners(Vec<OnceLock<Vec<u64>>>);

impl Partners {
    pub(crate) fn new(columns: &BitMatrix) -> Self {
        Self(vec![OnceLock::new(); columns.height()])
    }

    #[inline(always)]
    pub(crate) fn of(&self, column: u32, rows: &BitMatrix, columns: &BitMatrix) -> &[u64] {
        self.0[column as usize].get_or_init(|| union(rows, columns.row(column as usize)))
    }
}

fn union(rows: &BitMatrix, members: &[u64]) -> Vec<u64> {
    let (mut union, all) = (vec![0; rows.stride()], rows.full_row());
    for (seen, row) in bits::members(members).enumerate() {
        bits::unite(&mut union, rows.row(row as usize));
        if seen % 16 == 0 && union == all {
            break;
        }
    }
    union
}
