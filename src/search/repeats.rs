//! Equal rows stay together in every concept, so the search may keep one for them all.

use std::cmp::Reverse;
use std::ops::Range;

use crate::Matrix;
use crate::sets::first_places;

/// Unless there are this many rows for each distinct one, merging them is not worth its time.
const LEAST_GAIN: usize = 8;
/// Fewer rows are only some words of bits.
const LEAST_ROWS: usize = 512;
/// With fewer columns, the search soon turns to masks, which merge rows anyway.
const LEAST_COLUMNS: usize = 33;

/// How many equal rows each row stands for, which is none if another one stands for it.
///
/// The default is that no rows are merged, however many there are.
#[derive(Debug, Default)]
pub(crate) struct Repeats(Vec<u32>);

impl Repeats {
    /// Lets the first of some equal `rows` stand for them all, if that pays.
    pub(super) fn among(rows: &Matrix) -> Self {
        let may_pay = rows.height() >= LEAST_ROWS && rows.width() >= LEAST_COLUMNS;
        let numbers = may_pay.then(|| rows.row_numbers_below(rows.height() / LEAST_GAIN));
        let Some(numbers) = numbers.flatten() else { return Self::default() };
        let (firsts, mut sizes) = (first_places(&numbers), vec![0; rows.height()]);
        numbers.iter().for_each(|&number| sizes[firsts[number as usize] as usize] += 1);
        Self(sizes)
    }

    /// The number for each row, if any are merged.
    #[inline(always)]
    pub(super) fn sizes(&self) -> Option<&[u32]> {
        (!self.0.is_empty()).then_some(&self.0)
    }

    /// How many rows `rows` stand for.
    #[inline(always)]
    pub(super) fn total(&self, rows: &[u32]) -> usize {
        let sum = |sizes: &[u32]| rows.iter().map(|&row| sizes[row as usize] as usize).sum();
        self.sizes().map_or(rows.len(), sum)
    }

    /// Those of `rows` that stand for any. `rows` has all or none of some equal ones.
    pub(super) fn distinct(&self, rows: impl IntoIterator<Item = u32>) -> Vec<u32> {
        rows.into_iter().filter(|&row| self.total(&[row]) > 0).collect()
    }

    /// It takes at least this many of `rows` to stand for `wanted` rows.
    pub(super) fn fewest_for(&self, wanted: usize, rows: &[u32]) -> usize {
        let mut sizes = Vec::from_iter(rows.iter().map(|&row| self.total(&[row])));
        sizes.sort_unstable_by_key(|&size| Reverse(size));
        let (mut falling, mut total, mut taken) = (sizes.into_iter(), 0, 0);
        while total < wanted {
            let Some(size) = falling.next() else { return taken + 1 };
            (total, taken) = (total + size, taken + 1);
        }
        taken
    }

    #[inline(always)]
    pub(super) fn select(&self, rows: &[u32]) -> Self {
        let chosen = |sizes: &[u32]| rows.iter().map(|&row| sizes[row as usize]).collect();
        Self(self.sizes().map_or(Vec::new(), chosen))
    }

    /// Where the copies of each row would be if they were written out, if any are merged.
    pub(super) fn spans(&self) -> Option<Vec<Range<usize>>> {
        let mut end = 0;
        let span = |&size: &u32| {
            end += size as usize;
            end - size as usize..end
        };
        Some(self.sizes()?.iter().map(span).collect())
    }
}
