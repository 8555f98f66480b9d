//! The elements that are enough to give the lattice of a context.

use std::iter::zip;

use crate::parallel::parts_of;
use crate::sets::{Distinct, Rows};
use crate::{Context, Execution, Matrix, Result, Side};

impl Context {
    /// The first of each group of equal elements of `side`, in rising order.
    pub fn representatives(&self, side: Side) -> Vec<u32> {
        fn firsts<R: Rows>(all: &R, none: R) -> Vec<u32> {
            let mut distinct = Distinct::new(none);
            let is_new = |&row: &u32| {
                let known = distinct.rows().height();
                distinct.number(all.row(row as usize)) as usize == known
            };
            (0..all.height() as u32).filter(is_new).collect()
        }
        match (self.matrix(side), self.matrix(side).select(&[])) {
            (Matrix::Dense(all), Matrix::Dense(none)) => firsts(all, none),
            (Matrix::Sparse(all), Matrix::Sparse(none)) => firsts(all, none),
            _ => unreachable!("a selection keeps the storage"),
        }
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
