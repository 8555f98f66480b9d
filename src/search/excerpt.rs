//! Short lists, and their cells in one long list.
//!
//! A loop over a short list ends in a mispredicted branch, which costs as much as the list. So the
//! rows of a child are copied a whole vector at a time, and all later loops run over that copy.

use std::iter::zip;

use fearless_simd::{Simd, prelude::*, u32x16};

use super::census::Census;
use crate::ListMatrix;
use crate::sets::bits;

const LANES: usize = 16;

/// Consecutive lists, each in any order, and padding for vector loads that overshoot.
#[derive(Default)]
pub(super) struct Runs {
    starts: Vec<usize>,
    items: Vec<u32>,
}

impl From<ListMatrix> for Runs {
    fn from(matrix: ListMatrix) -> Self {
        let (starts, mut items) = matrix.into_parts();
        items.extend([0; LANES]);
        Self { starts, items }
    }
}

impl Runs {
    #[inline(always)]
    pub(super) fn get(&self, run: usize) -> &[u32] {
        &self.items[self.starts[run]..self.starts[run + 1]]
    }

    /// Calls `f` with each vector of a run, and the number of items from its start on.
    #[inline(always)]
    fn for_each_vector<S: Simd>(&self, simd: S, run: usize, mut f: impl FnMut(u32x16<S>, usize)) {
        let (mut at, end) = (self.starts[run], self.starts[run + 1]);
        while at < end {
            f(u32x16::from_slice(simd, &self.items[at..at + LANES]), end - at);
            at += LANES;
        }
    }

    /// Whether all items of one of the `chosen` runs are less than `boundary`.
    #[inline(always)]
    pub(super) fn any_lies_below(&self, simd: impl Simd, chosen: &[u32], boundary: u32) -> bool {
        for &run in chosen {
            let mut beyond = 0;
            self.for_each_vector(
                simd,
                run as usize,
                #[inline(always)]
                |items, len| {
                    beyond |= items.simd_ge(boundary).to_bitmask() & bits::first(len);
                },
            );
            if beyond == 0 {
                return true;
            }
        }
        false
    }

    /// Makes these the columns of each of the `height` rows of `excerpt`.
    pub(super) fn list_rows(&mut self, excerpt: &Excerpt, height: usize) {
        self.items.clear();
        self.items.extend_from_slice(excerpt.columns());
        self.items.extend([0; LANES]);
        self.starts.clear();
        self.starts.resize(height + 1, 0);
        let (ends, mut end) = (&mut self.starts[1..], 0);
        zip(1.., excerpt.cells()).for_each(|(after, (row, _))| ends[row] = after);
        // An empty row ends where the one before it does.
        for own in ends {
            end = end.max(*own);
            *own = end;
        }
    }

    /// Makes these the rows of each column of `excerpt`, given how many each one has.
    pub(super) fn list_columns(&mut self, excerpt: &Excerpt, counts: &[u32]) {
        // Entry c + 1 holds the start of column c, and moves to its end as the column is filled.
        let mut total = 0;
        self.starts.clear();
        self.starts.push(0);
        for &count in counts {
            self.starts.push(total);
            total += count as usize;
        }
        self.items.resize(total + LANES, 0);
        let (ends, items) = (&mut self.starts[1..], self.items.as_mut_slice());
        for (row, column) in excerpt.cells() {
            items[ends[column]] = row as u32;
            ends[column] += 1;
        }
    }
}

/// The cells of some rows, which are numbered afresh.
#[derive(Default)]
pub(super) struct Excerpt {
    rows: Vec<u32>,
    columns: Vec<u32>,
    len: usize,
}

impl Excerpt {
    #[inline(always)]
    pub(super) fn copy(&mut self, simd: impl Simd, all: &Runs, chosen: &[u32]) {
        let room = LANES + chosen.iter().map(|&row| all.get(row as usize).len()).sum::<usize>();
        if self.rows.len() < room {
            (self.rows, self.columns) = (vec![0; room], vec![0; room]);
        }
        let (rows, columns, mut len) = (self.rows.as_mut_slice(), self.columns.as_mut_slice(), 0);
        for (new_row, &row) in chosen.iter().enumerate() {
            all.for_each_vector(
                simd,
                row as usize,
                #[inline(always)]
                |items, count| {
                    items.store_slice(&mut columns[len..len + LANES]);
                    u32x16::splat(simd, new_row as u32).store_slice(&mut rows[len..len + LANES]);
                    len += count.min(LANES);
                },
            );
        }
        self.len = len;
    }

    /// Gives the columns their places in `census`, and drops those that have none.
    #[inline(never)]
    pub(super) fn renumber(&mut self, census: &Census) {
        let (rows, columns, mut kept) =
            (&mut self.rows[..self.len], &mut self.columns[..self.len], 0);
        for at in 0..self.len {
            let place = census.place(columns[at]);
            (rows[kept], columns[kept]) = (rows[at], place as u32);
            kept += usize::from(place < census.sources.len());
        }
        self.len = kept;
    }

    /// The column of each cell.
    #[inline(always)]
    pub(super) fn columns(&self) -> &[u32] {
        &self.columns[..self.len]
    }

    /// The row of each cell.
    #[inline(always)]
    pub(super) fn rows(&self) -> &[u32] {
        &self.rows[..self.len]
    }

    /// The number of cells in each of `width` columns.
    pub(super) fn counts(&self, width: usize) -> Vec<u32> {
        let mut counts = vec![0; width];
        self.columns().iter().for_each(|&column| counts[column as usize] += 1);
        counts
    }

    /// The row and the column of each cell.
    #[inline(always)]
    pub(super) fn cells(&self) -> impl Iterator<Item = (usize, usize)> + Clone {
        zip(self.rows(), self.columns()).map(|(&row, &column)| (row as usize, column as usize))
    }
}
