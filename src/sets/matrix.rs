//! A Boolean matrix in either storage.

use std::borrow::Cow;
use std::iter::zip;
use std::ops::Range;

use fearless_simd::dispatch;

use super::{BitMatrix, Distinct, ListMatrix, Rows, bits, sorted};
use crate::memory::{check_room, zeroed};
use crate::parallel::parts_of;
use crate::{Execution, Result};

/// How a [`Matrix`] keeps its cells.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Storage {
    /// One bit for each cell.
    Dense,
    /// One index for each cell that is set.
    Sparse,
}

impl Storage {
    /// The storage that suits a context of this shape with so many ones.
    pub(crate) fn best_for(height: usize, width: usize, ones: usize) -> Self {
        // At 32 cells to a one, bits and lists take the same memory. Rows that fit in registers
        // are so much faster as bits that they are worth four times as much.
        let cells_per_one = if height.min(width) <= 1024 { 128 } else { 32 };
        let affordable = cells_per_one * (ones + height + width) as u64;
        if height as u64 * width as u64 <= affordable { Self::Dense } else { Self::Sparse }
    }

    /// About the memory that a matrix takes.
    pub(crate) fn bytes(self, height: usize, width: usize, ones: usize) -> usize {
        match self {
            Self::Dense => height.saturating_mul(width.div_ceil(8).max(16)),
            Self::Sparse => 8 * height + 4 * ones,
        }
    }
}

/// A Boolean matrix: each row is a set of columns. Equality ignores the storage.
#[derive(Debug, Clone)]
pub enum Matrix {
    /// Stored as bits.
    Dense(BitMatrix),
    /// Stored as sorted lists.
    Sparse(ListMatrix),
}

impl Matrix {
    /// Builds a matrix from the columns of each row, in any order.
    pub fn from_rows<Row: IntoIterator<Item = u32>>(
        width: usize,
        rows: impl IntoIterator<Item = Row>,
    ) -> Result<Self> {
        let (mut lengths, mut columns) = (Vec::new(), Vec::new());
        for row in rows {
            let start = columns.len();
            columns.extend(row);
            lengths.push((columns.len() - start) as u64);
        }
        ListMatrix::from_lists(width, &lengths, columns).map(Self::Sparse)
    }

    pub(crate) fn without_rows(width: usize, storage: Storage) -> Self {
        match storage {
            Storage::Dense => Self::Dense(BitMatrix::zeros(0, width)),
            Storage::Sparse => Self::Sparse(ListMatrix::new(width)),
        }
    }

    /// Appends a row, given in any order but without repeats.
    #[inline(always)]
    pub(crate) fn push_members(&mut self, members: &[u32]) {
        match self {
            Self::Dense(matrix) => {
                let row = matrix.push_zeros();
                members.iter().for_each(|&member| bits::insert(row, member));
            }
            Self::Sparse(lists) => lists.push_unsorted(members),
        }
    }

    /// Appends `rows` of `other`, which is as wide, or fails if there is no memory for them.
    pub(crate) fn append(&mut self, other: &Self, rows: Range<usize>) -> Result<()> {
        match self {
            Self::Dense(matrix) => matrix.append(&other.to_bits(), rows),
            Self::Sparse(lists) => lists.append(&other.to_lists(), rows),
        }
    }

    /// The memory that the cells take.
    pub(crate) fn bytes(&self) -> usize {
        match self {
            Self::Dense(matrix) => size_of_val(matrix.words()),
            Self::Sparse(lists) => Storage::Sparse.bytes(lists.height(), 0, lists.count_ones()),
        }
    }

    /// How the cells are kept.
    pub fn storage(&self) -> Storage {
        if matches!(self, Self::Dense(_)) { Storage::Dense } else { Storage::Sparse }
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        match self {
            Self::Dense(matrix) => matrix.height(),
            Self::Sparse(matrix) => matrix.height(),
        }
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        match self {
            Self::Dense(matrix) => matrix.width(),
            Self::Sparse(matrix) => matrix.width(),
        }
    }

    /// Fails unless there is room for these cells in `storage`, and for a copy to hand out.
    pub fn check_room_as(&self, storage: Storage) -> Result<()> {
        let ones = if storage == Storage::Sparse { self.count_ones() } else { 0 };
        check_room(2 * storage.bytes(self.height(), self.width(), ones), "a copy of the cells")
    }

    /// The number of cells that are set.
    pub fn count_ones(&self) -> usize {
        match self {
            Self::Dense(matrix) => bits::count(matrix.words()),
            Self::Sparse(matrix) => matrix.count_ones(),
        }
    }

    /// The columns of one row, in rising order.
    pub fn row(&self, row: usize) -> Cow<'_, [u32]> {
        match self {
            Self::Dense(matrix) => bits::to_list(matrix.row(row)).into(),
            Self::Sparse(matrix) => matrix.row(row).into(),
        }
    }

    /// The number of columns that one row has.
    #[inline(always)]
    pub fn row_len(&self, row: usize) -> usize {
        match self {
            Self::Dense(matrix) => bits::count(matrix.row(row)),
            Self::Sparse(matrix) => matrix.row(row).len(),
        }
    }

    /// Whether one row has all of `columns`, which may come in any order.
    #[inline]
    pub(crate) fn has_all(&self, row: usize, columns: &[u32]) -> bool {
        match self {
            Self::Dense(matrix) => {
                columns.iter().all(|&column| bits::contains(matrix.row(row), column))
            }
            Self::Sparse(matrix) => sorted::is_subset(columns, matrix.row(row)),
        }
    }

    /// The columns that all of `rows` have, in rising order.
    pub fn common(&self, rows: &[u32]) -> Vec<u32> {
        match self {
            Self::Dense(matrix) => bits::to_list(&matrix.common(rows)),
            Self::Sparse(matrix) => matrix.common(rows),
        }
    }

    /// The number of columns that all of `rows` have.
    #[inline(always)]
    pub fn count_common(&self, rows: &[u32]) -> usize {
        match self {
            _ if rows.is_empty() => self.width(),
            Self::Dense(matrix) => bits::count(&matrix.common(rows)),
            Self::Sparse(matrix) => matrix.common(rows).len(),
        }
    }

    /// Numbers the distinct rows in the order in which they first occur.
    pub(crate) fn row_numbers(&self) -> Vec<u32> {
        self.row_numbers_below(usize::MAX).expect("no number is that high")
    }

    /// Like [`row_numbers`](Self::row_numbers), but it gives up once a number reaches `limit`.
    pub(crate) fn row_numbers_below(&self, limit: usize) -> Option<Vec<u32>> {
        fn numbers<R: Rows>(rows: &R, none: R, limit: usize) -> Option<Vec<u32>> {
            let (mut distinct, mut numbers) =
                (Distinct::new(none), Vec::with_capacity(rows.height()));
            for row in 0..rows.height() {
                let number = distinct.number(rows.row(row));
                numbers.push(((number as usize) < limit).then_some(number)?);
            }
            Some(numbers)
        }
        match self {
            Self::Dense(matrix) => numbers(matrix, BitMatrix::zeros(0, self.width()), limit),
            Self::Sparse(matrix) => numbers(matrix, ListMatrix::new(self.width()), limit),
        }
    }

    /// The given rows, in the given order.
    #[must_use]
    pub fn select(&self, rows: &[u32]) -> Self {
        let rows = rows.iter().map(|&row| row as usize);
        match self {
            Self::Dense(matrix) => Self::Dense(matrix.select(rows)),
            Self::Sparse(matrix) => {
                let mut chosen = ListMatrix::new(self.width());
                rows.for_each(|row| chosen.push(matrix.row(row)));
                Self::Sparse(chosen)
            }
        }
    }

    /// The given columns, in the given order.
    #[must_use]
    pub fn select_columns(self, columns: &[u32]) -> Self {
        let is_all = columns.iter().copied().eq(0..self.width() as u32);
        if is_all { self } else { self.transpose().select(columns).transpose() }
    }

    /// The matrix with rows and columns exchanged.
    #[must_use]
    pub fn transpose(&self) -> Self {
        match self {
            Self::Dense(matrix) => Self::Dense(matrix.transpose()),
            Self::Sparse(matrix) => Self::Sparse(matrix.transpose()),
        }
    }

    /// The same cells as bits.
    pub fn to_bits(&self) -> Cow<'_, BitMatrix> {
        match self {
            Self::Dense(matrix) => Cow::Borrowed(matrix),
            Self::Sparse(lists) => {
                let mut matrix = BitMatrix::zeros(self.height(), self.width());
                for row in 0..self.height() {
                    let words = matrix.row_mut(row);
                    lists.row(row).iter().for_each(|&column| bits::insert(words, column));
                }
                Cow::Owned(matrix)
            }
        }
    }

    /// The same cells as sorted lists.
    pub fn to_lists(&self) -> Cow<'_, ListMatrix> {
        match self {
            Self::Sparse(lists) => Cow::Borrowed(lists),
            Self::Dense(matrix) => {
                let mut lists = ListMatrix::new(self.width());
                (0..self.height())
                    .for_each(|row| lists.push_members(bits::members(matrix.row(row))));
                Cow::Owned(lists)
            }
        }
    }

    pub(crate) fn into_bits(self) -> BitMatrix {
        match self {
            Self::Dense(matrix) => matrix,
            Self::Sparse(_) => self.to_bits().into_owned(),
        }
    }

    pub(crate) fn into_lists(self) -> ListMatrix {
        match self {
            Self::Sparse(lists) => lists,
            Self::Dense(_) => self.to_lists().into_owned(),
        }
    }

    /// The same cells in the given storage.
    #[must_use]
    pub fn to_storage(&self, storage: Storage) -> Self {
        match storage {
            Storage::Dense => Self::Dense(self.to_bits().into_owned()),
            Storage::Sparse => Self::Sparse(self.to_lists().into_owned()),
        }
    }

    /// The cells row by row, as bytes of 0 and 1.
    pub fn to_bytes(&self, execution: &mut Execution) -> Result<Vec<u8>> {
        let (width, simd) = (self.width(), execution.simd);
        let mut cells = zeroed(self.height() * width, "the cells")?;
        // Each item is long enough to repay its handling.
        let rows = (1_usize << 20).div_ceil(width.max(1));
        let mut blocks = Vec::from_iter(cells.chunks_mut(rows * width.max(1)));
        execution.for_each(blocks.len(), parts_of(&mut blocks), |places, blocks| {
            let lines = blocks.iter_mut().flat_map(|block| block.chunks_exact_mut(width));
            dispatch!(simd.0, simd => for (row, cells) in zip(rows * places.start.., lines) {
                match self {
                    Self::Dense(matrix) => bits::unpack(simd, matrix.row(row), cells),
                    Self::Sparse(lists) => {
                        lists.row(row).iter().for_each(|&at| cells[at as usize] = 1);
                    }
                }
            });
        })?;
        Ok(cells)
    }
}

impl PartialEq for Matrix {
    fn eq(&self, other: &Self) -> bool {
        let same_row = |row| match (self, other) {
            (Self::Dense(ours), Self::Dense(theirs)) => ours.row(row) == theirs.row(row),
            _ => self.row(row) == other.row(row),
        };
        (self.height(), self.width()) == (other.height(), other.width())
            && (0..self.height()).all(same_row)
    }
}
