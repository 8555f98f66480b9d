//! Which columns ever occur together.
//!
//! In a scaled table, the values of one feature exclude each other. A set that holds two of them
//! has no rows, and this finds that out without a search.

use std::iter::zip;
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
        self.0[column as usize].get_or_init(|| union(rows, columns, columns.row(column as usize)))
    }
}

/// The first rows bring most columns. For the others it reads rows or columns, whichever are less.
fn union(rows: &BitMatrix, columns: &BitMatrix, members: &[u64]) -> Vec<u64> {
    let (mut union, mut rest) = (vec![0; rows.stride()], bits::members(members));
    rest.by_ref().take(64).for_each(|row| bits::unite(&mut union, rows.row(row as usize)));
    let missing =
        Vec::from_iter((0..rows.width() as u32).filter(|&at| !bits::contains(&union, at)));
    if 8 * bits::count(members) * rows.stride() < missing.len() * columns.stride() {
        rest.for_each(|row| bits::unite(&mut union, rows.row(row as usize)));
    } else {
        let meets =
            |&other: &u32| zip(members, columns.row(other as usize)).any(|(a, b)| a & b != 0);
        missing.into_iter().filter(meets).for_each(|other| bits::insert(&mut union, other));
    }
    union
}
