//! A Boolean matrix whose memory follows its ones.

use std::iter::zip;
use std::ops::Range;

use super::{Rows, Shortlist, check_shape, sorted};
use crate::error::check_fit;
use crate::memory::{check_room, extend, reserve};
use crate::{Error, Result};

/// A Boolean matrix stored as the sorted columns of each row.
#[derive(Debug, Clone)]
pub struct ListMatrix {
    /// Row `r` is `columns[starts[r]..starts[r + 1]]`.
    starts: Vec<usize>,
    columns: Vec<u32>,
    width: usize,
}

impl ListMatrix {
    /// A matrix with no rows yet.
    pub(crate) fn new(width: usize) -> Self {
        Self { starts: vec![0], columns: Vec::new(), width }
    }

    /// Splits `columns` into rows of the given lengths, each of which is in rising order.
    pub(crate) fn from_sorted_rows(width: usize, lengths: &[u64], columns: Vec<u32>) -> Self {
        let (mut starts, mut end) = (vec![0], 0);
        starts.extend(lengths.iter().map(|&len| {
            end += len as usize;
            end
        }));
        assert_eq!(starts.last(), Some(&columns.len()), "the rows take up all columns");
        Self { starts, columns, width }
    }

    /// Splits `columns` into rows of the given lengths. A row may be unsorted and hold repeats.
    pub fn from_lists(width: usize, lengths: &[u64], columns: Vec<u32>) -> Result<Self> {
        check_shape(lengths.len(), width)?;
        let total = lengths.iter().copied().fold(0, u64::saturating_add);
        check_fit(total == columns.len() as u64, "the rows and their cells")?;
        check_room(8 * lengths.len(), "the rows")?;
        let mut matrix = Self::from_sorted_rows(width, lengths, columns);
        matrix.sort_rows_and_drop_repeats();
        for row in 0..lengths.len() {
            let last = matrix.row(row).last();
            last.map_or(Ok(()), |&column| check_cell(lengths.len(), width, (row as u32, column)))?;
        }
        Ok(matrix)
    }

    /// Sets the given `(row, column)` cells, which may come in any order and more than once.
    pub fn from_cells(
        height: usize,
        width: usize,
        cells: impl Iterator<Item = (u32, u32)> + Clone,
    ) -> Result<Self> {
        check_shape(height, width)?;
        check_room(8 * height + 4 * cells.size_hint().0, "the rows")?;
        cells.clone().try_for_each(|cell| check_cell(height, width, cell))?;
        let mut matrix = Self::group_by_row(height, width, cells);
        matrix.sort_rows_and_drop_repeats();
        Ok(matrix)
    }

    /// Takes the columns of each row in rising order, and whether each is set. No branch depends
    /// on that, because none could be predicted.
    pub(crate) fn filtered(
        width: usize,
        rows: impl Iterator<Item = impl ExactSizeIterator<Item = (u32, bool)>>,
    ) -> Self {
        let (mut matrix, mut chosen) = (Self::new(width), Shortlist::default());
        for row in rows {
            let mut list = chosen.refill(row.len());
            row.for_each(|(column, is_set)| list.push_if(is_set, column));
            drop(list);
            matrix.push(&chosen);
        }
        matrix
    }

    /// A counting sort, which keeps the order of the cells within a row.
    fn group_by_row(
        height: usize,
        width: usize,
        cells: impl Iterator<Item = (u32, u32)> + Clone,
    ) -> Self {
        let mut starts = vec![0; height + 1];
        cells.clone().for_each(|(row, _)| starts[row as usize + 1] += 1);
        let mut total = 0;
        for start in &mut starts {
            total += std::mem::replace(start, total);
        }
        // Entry r + 1 now holds the start of row r, and moves to its end as the row is filled.
        let mut columns = vec![0; total];
        cells.for_each(|(row, column)| {
            let next = &mut starts[row as usize + 1];
            columns[*next] = column;
            *next += 1;
        });
        Self { starts, columns, width }
    }

    fn sort_rows_and_drop_repeats(&mut self) {
        let rises =
            |row: &[u32]| zip(row, row.iter().skip(1)).fold(true, |all, (a, b)| all & (a < b));
        if (0..self.height()).all(|row| rises(self.row(row))) {
            return;
        }
        let (mut start, mut kept) = (0, 0);
        for end in &mut self.starts[1..] {
            self.columns[start..*end].sort_unstable();
            let mut last = None;
            for position in start..*end {
                let column = self.columns[position];
                self.columns[kept] = column;
                kept += usize::from(last.replace(column) != Some(column));
            }
            start = std::mem::replace(end, kept);
        }
        self.columns.truncate(kept);
    }

    /// The start of each row and the end of the last; then the columns that those index.
    pub fn into_parts(self) -> (Vec<usize>, Vec<u32>) {
        (self.starts, self.columns)
    }

    pub(crate) fn width(&self) -> usize {
        self.width
    }

    pub(crate) fn count_ones(&self) -> usize {
        self.columns.len()
    }

    /// Where the cells of `row` are among those of all rows.
    #[inline(always)]
    pub(crate) fn span(&self, row: usize) -> Range<usize> {
        self.starts[row]..self.starts[row + 1]
    }

    /// The columns of `row` and of all rows after it, for vector loads that overshoot.
    #[inline(always)]
    pub(crate) fn words_from(&self, row: usize) -> &[u32] {
        &self.columns[self.starts[row]..]
    }

    /// Appends a row, given in rising order.
    pub(crate) fn push_members(&mut self, members: impl Iterator<Item = u32>) {
        members.for_each(|member| self.columns.push(member));
        self.starts.push(self.columns.len());
    }

    /// Appends a row, given in any order but without repeats.
    #[inline(always)]
    pub(crate) fn push_unsorted(&mut self, members: &[u32]) {
        let start = self.columns.len();
        self.columns.extend_from_slice(members);
        self.columns[start..].sort_unstable();
        self.starts.push(self.columns.len());
    }

    /// Appends `rows` of `other`, which is as wide.
    pub(crate) fn append(&mut self, other: &Self, rows: Range<usize>) -> Result<()> {
        let (ours, theirs) = (self.columns.len(), other.starts[rows.start]);
        reserve(&mut self.starts, rows.len())?;
        extend(&mut self.columns, &other.columns[theirs..other.starts[rows.end]])?;
        self.starts.extend(rows.map(|row| other.starts[row + 1] - theirs + ours));
        Ok(())
    }

    /// The columns that all of `rows` have.
    pub(crate) fn common(&self, rows: &[u32]) -> Vec<u32> {
        let mut rows: Vec<_> = rows.iter().map(|&row| self.row(row as usize)).collect();
        rows.sort_unstable_by_key(|row| row.len());
        let Some((shortest, others)) = rows.split_first() else {
            return (0..self.width as u32).collect();
        };
        let mut common = shortest.to_vec();
        others.iter().for_each(|row| sorted::intersect(&mut common, row));
        common
    }

    pub(crate) fn transpose(&self) -> Self {
        let mirrored = |row| self.row(row).iter().map(move |&column| (column, row as u32));
        Self::group_by_row(self.width, self.height(), (0..self.height()).flat_map(mirrored))
    }
}

fn check_cell(height: usize, width: usize, (row, column): (u32, u32)) -> Result<()> {
    let inside = (row as usize) < height && (column as usize) < width;
    if inside { Ok(()) } else { Err(Error::CellOutside { row, column, height, width }) }
}

impl Rows for ListMatrix {
    type Word = u32;

    fn height(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline(always)]
    fn row(&self, row: usize) -> &[u32] {
        &self.columns[self.span(row)]
    }

    fn push(&mut self, row: &[u32]) {
        self.columns.extend_from_slice(row);
        self.starts.push(self.columns.len());
    }
}
