//! A table of degrees whose memory follows the cells that are not 0.

use std::iter::zip;

use crate::error::check_fit;
use crate::memory::check_room;
use crate::sets::{Rows, check_shape};
use crate::{ListMatrix, Result};

/// A matrix of numbers from 0 to 1.
#[derive(Debug, Clone)]
pub struct Degrees {
    support: ListMatrix,
    /// The degree of each cell of `support`, in its order.
    values: Vec<f64>,
}

impl PartialEq for Degrees {
    fn eq(&self, other: &Self) -> bool {
        (self.height(), self.width()) == (other.height(), other.width())
            && (0..self.height()).all(|row| self.row(row).eq(other.row(row)))
    }
}

impl Degrees {
    /// Takes a degree for each one of `cells`, row by row. All other degrees are 0.
    pub fn from_sparse(cells: &ListMatrix, degrees: &[f64]) -> Result<Self> {
        check_fit(cells.count_ones() == degrees.len(), "the cells and their degrees")?;
        let row = |row| zip(cells.row(row).iter().copied(), &degrees[cells.span(row)]);
        Ok(Self::from_rows(cells.width(), (0..cells.height()).map(row)))
    }

    /// Takes the degrees of all cells, row by row.
    pub fn from_dense(height: usize, width: usize, cells: &[f64]) -> Result<Self> {
        check_shape(height, width)?;
        check_room(16 * (cells.len() + height), "the degrees")?;
        Ok(Self::from_rows(
            width,
            (0..height).map(|row| zip(0..width as u32, &cells[row * width..][..width])),
        ))
    }

    fn from_rows<'a>(
        width: usize,
        rows: impl Iterator<Item = impl ExactSizeIterator<Item = (u32, &'a f64)>> + Clone,
    ) -> Self {
        let support = ListMatrix::filtered(
            width,
            rows.clone().map(|row| row.map(|(at, &degree)| (at, degree > 0.0))),
        );
        let (mut values, mut len) = (vec![0.0; support.count_ones() + 1], 0);
        rows.flatten().for_each(|(_, &degree)| {
            values[len] = degree;
            len += usize::from(degree > 0.0);
        });
        values.pop();
        Self { support, values }
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.support.height()
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.support.width()
    }

    /// The cells that are not 0, and their degrees.
    pub fn parts(&self) -> (&ListMatrix, &[f64]) {
        (&self.support, &self.values)
    }

    /// The columns and degrees of one row, without the zeros.
    #[inline(always)]
    pub fn row(&self, row: usize) -> impl ExactSizeIterator<Item = (u32, f64)> + Clone {
        zip(self.support.row(row).iter().copied(), self.values_of(row).iter().copied())
    }

    /// The degrees of one row, without the zeros.
    #[inline(always)]
    pub fn values_of(&self, row: usize) -> &[f64] {
        &self.values[self.support.span(row)]
    }

    /// The columns in which one row has `level` or more, which is above 0.
    #[inline(always)]
    pub(crate) fn reaching(&self, row: usize, level: f64) -> impl Iterator<Item = u32> {
        self.row(row).filter(move |&(_, degree)| degree >= level).map(|(column, _)| column)
    }

    /// The cells with `level` or more, which is above 0.
    pub fn cut(&self, level: f64) -> ListMatrix {
        let row = |row| self.row(row).map(move |(column, degree)| (column, degree >= level));
        ListMatrix::filtered(self.width(), (0..self.height()).map(row))
    }

    pub(super) fn transpose(&self) -> Self {
        let support = self.support.transpose();
        let mut next: Vec<usize> = (0..self.width()).map(|row| support.span(row).start).collect();
        let mut values = vec![0.0; self.values.len()];
        for (column, degree) in (0..self.height()).flat_map(|row| self.row(row)) {
            values[next[column as usize]] = degree;
            next[column as usize] += 1;
        }
        Self { support, values }
    }
}
