//! Builds a matrix whose rows are runs of consecutive columns, as those of a scaled table are.

use std::iter::zip;
use std::ops::Range;

use super::{BitMatrix, ListMatrix, Matrix, Storage, bits, check_shape};
use crate::memory::check_room;
use crate::{Error, Result};

const TILE: usize = 32;

/// Refuses a matrix that would take too much memory with this many ones, or with more.
pub(crate) fn check_scaled(height: usize, width: usize, ones: usize) -> Result<()> {
    let bytes = || Storage::best_for(height, width, ones).bytes(height, width, ones);
    let fits = check_shape(height, width).is_ok() && bytes() <= Matrix::MAX_SCALED_BYTES;
    if fits { Ok(()) } else { Err(Error::TooLargeToScale { height, width }) }
}

impl Matrix {
    /// The most memory for a matrix that is built from runs. A context takes twice that.
    pub const MAX_SCALED_BYTES: usize = 500_000_000;

    /// Like [`from_runs`](Self::from_runs). Each of `columns` has the starts and the ends of one
    /// run in every row.
    pub fn from_columns_of_runs(
        height: usize,
        width: usize,
        columns: &[[&[u32]; 2]],
    ) -> Result<Self> {
        let mut tile = Tile { columns, top: None, runs: vec![0..0; TILE * columns.len()] };
        Self::from_runs(height, width, |row, found| found.extend_from_slice(tile.row(row)))
    }

    /// `runs(row, found)` appends the columns of a row to `found`, as runs that rise and do not
    /// overlap.
    ///
    /// A short description can stand for a huge matrix, so this fails before it takes any memory.
    pub fn from_runs(
        height: usize,
        width: usize,
        mut runs: impl FnMut(usize, &mut Vec<Range<u32>>),
    ) -> Result<Self> {
        check_scaled(height, width, 0)?;
        let (mut found, mut ones) = (Vec::new(), 0);
        for row in 0..height {
            runs(row, &mut found);
            ones += found.drain(..).map(|run| run.len()).sum::<usize>();
            check_scaled(height, width, ones)?;
            if Storage::best_for(height, width, ones) == Storage::Dense {
                break; // More ones would change neither that nor the memory.
            }
        }
        let storage = Storage::best_for(height, width, ones);
        check_room(storage.bytes(height, width, ones), "the binary encoding")?;
        Ok(match storage {
            Storage::Dense => {
                let mut matrix = BitMatrix::zeros(height, width);
                for row in 0..height {
                    runs(row, &mut found);
                    bits::fill_runs(matrix.row_mut(row), &found);
                    found.clear();
                }
                Self::Dense(matrix)
            }
            Storage::Sparse => {
                let mut matrix = ListMatrix::new(width);
                for row in 0..height {
                    runs(row, &mut found);
                    matrix.push_members(found.drain(..).flatten());
                }
                Self::Sparse(matrix)
            }
        })
    }
}

/// A copy of [`TILE`] rows of `columns`, row by row. Read in place, hundreds of long columns would
/// push one another out of the cache.
struct Tile<'a> {
    columns: &'a [[&'a [u32]; 2]],
    top: Option<usize>,
    runs: Vec<Range<u32>>,
}

impl Tile<'_> {
    fn row(&mut self, row: usize) -> &[Range<u32>] {
        let top = row - row % TILE;
        if self.top != Some(top) {
            self.move_to(top);
        }
        &self.runs[(row - top) * self.columns.len()..][..self.columns.len()]
    }

    fn move_to(&mut self, top: usize) {
        for (at, [starts, ends]) in self.columns.iter().enumerate() {
            let slots = self.runs[at..].iter_mut().step_by(self.columns.len());
            for (slot, (&start, &end)) in zip(slots, zip(&starts[top..], &ends[top..])) {
                *slot = start..end;
            }
        }
        self.top = Some(top);
    }
}
