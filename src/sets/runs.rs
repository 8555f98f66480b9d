//! Builds a matrix whose rows are runs of consecutive columns, as those of a scaled table are.

use std::ops::Range;

use super::{BitMatrix, ListMatrix, Matrix, Storage, bits, check_shape};
use crate::memory::check_room;
use crate::{Error, Result};

/// Refuses a matrix that would take too much memory with this many ones, or with more.
pub(crate) fn check_scaled(height: usize, width: usize, ones: usize) -> Result<()> {
    let bytes = || Storage::best_for(height, width, ones).bytes(height, width, ones);
    let fits = check_shape(height, width).is_ok() && bytes() <= Matrix::MAX_SCALED_BYTES;
    if fits { Ok(()) } else { Err(Error::TooLargeToScale { height, width }) }
}

impl Matrix {
    /// The most memory for a matrix that is built from runs. A context takes twice that.
    pub const MAX_SCALED_BYTES: usize = 500_000_000;

    /// `runs(row, found)` appends the columns of a row to `found`, as runs that rise and do not
    /// overlap.
    ///
    /// A short description can stand for a huge matrix, so this fails before it takes any memory.
    pub fn from_runs(
        height: usize,
        width: usize,
        runs: impl Fn(usize, &mut Vec<Range<u32>>),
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
