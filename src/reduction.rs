//! The elements that are enough to give the lattice of a context.

use std::iter::zip;

use crate::parallel::parts_of;
use crate::sets::first_places;
use crate::{Context, Execution, Result, Side};

impl Context {
    /// The first of each group of equal elements of `side`, in rising order.
    pub fn representatives(&self, side: Side) -> Vec<u32> {
        first_places(&self.matrix(side).row_numbers())
    }

    /// The representatives whose row or column is not the intersection of larger ones.
    pub fn irreducibles(&self, side: Side, execution: &mut Execution) -> Result<Vec<u32>> {
        let representatives = self.representatives(side);
        let rows = self.matrix(side).select(&representatives);
        let columns = rows.transpose();
        let mut is_needed = vec![false; rows.height()];
        execution.for_each(rows.height(), parts_of(&mut is_needed), |positions, is_needed| {
            for (row, is_needed) in zip(positions, is_needed) {
                let mut larger = columns.common(&rows.row(row));
                larger.retain(|&other| other as usize != row);
                *is_needed = rows.count_common(&larger) > rows.row_len(row);
            }
        })?;
        Ok(zip(representatives, is_needed)
            .filter_map(|(row, is_needed)| is_needed.then_some(row))
            .collect())
    }
}
