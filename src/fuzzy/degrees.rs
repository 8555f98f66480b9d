//! A table of degrees whose memory follows the cells that are not 0.

use std::iter::zip;

use crate::error::check_fit;
use crate::memory::check_room;
use crate::sets::{Rows, check_shape};
use crate::{BitMatrix, ListMatrix, Matrix, Result, Storage};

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
        Ok(Self::from_rows(cells.width(), degrees, (0..cells.height()).map(row)))
    }

    /// Takes the degrees of all cells, row by row.
    pub fn from_dense(height: usize, width: usize, cells: &[f64]) -> Result<Self> {
        check_shape(height, width)?;
        check_room(16 * (cells.len() + height), "the degrees")?;
        Ok(Self::from_rows(
            width,
            cells,
            (0..height).map(|row| zip(0..width as u32, &cells[row * width..][..width])),
        ))
    }

    /// `all` holds the same degrees as `rows`, where they are quicker to count.
    fn from_rows<'a>(
        width: usize,
        all: &[f64],
        rows: impl Iterator<Item = impl Iterator<Item = (u32, &'a f64)>>,
    ) -> Self {
        let ones = all.iter().filter(|&&degree| degree > 0.0).count();
        let (mut columns, mut values) = (vec![0; ones + 1], vec![0.0; ones + 1]);
        let (mut lengths, mut len) = (Vec::with_capacity(rows.size_hint().0), 0);
        for row in rows {
            let start = len;
            // No branch depends on a degree, because none could be predicted.
            for (column, &degree) in row {
                (columns[len], values[len]) = (column, degree);
                len += usize::from(degree > 0.0);
            }
            lengths.push((len - start) as u64);
        }
        columns.pop();
        values.pop();
        Self { support: ListMatrix::from_sorted_rows(width, &lengths, columns), values }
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
    pub fn cut(&self, level: f64) -> Matrix {
        let (height, width) = (self.height(), self.width());
        if Storage::best_for(height, width, self.values.len()) == Storage::Sparse {
            let row = |row| self.row(row).map(move |(column, degree)| (column, degree >= level));
            return Matrix::Sparse(ListMatrix::filtered(width, (0..height).map(row)));
        }
        let mut cells = BitMatrix::zeros(height, width);
        for row in 0..height {
            let words = cells.row_mut(row);
            for (column, degree) in self.row(row) {
                words[column as usize / 64] |= u64::from(degree >= level) << (column % 64);
            }
        }
        Matrix::Dense(cells)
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
