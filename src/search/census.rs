//! The columns that a new table takes over from an old one, and the form that suits them.

use std::iter::zip;

use crate::sets::Shortlist;

/// The forms that a table can take.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Lists,
    Panel,
    Masks,
}

/// Whether a table is so sparse that reading its ones beats comparing its bits.
///
/// That takes 16 cells to a one. With rows merged, lists hold only `kept_ones`. A child costs them
/// less by that share and by the square of the density, hence the squares.
pub(super) fn suits_lists(rows: usize, columns: usize, ones: usize, kept_ones: usize) -> bool {
    ((rows * columns) as u128).pow(2) > 16 * 16 * ones as u128 * kept_ones as u128
}

/// Whether a table is narrow enough for masks, and tall enough to gain by merging rows.
#[inline(always)]
pub(super) fn may_suit_masks(rows: usize, columns: usize) -> bool {
    columns <= 64 && rows > 128
}

/// What every table knows about itself.
#[derive(Debug, Default)]
pub(super) struct Header {
    /// The number that the context gives each candidate.
    pub(super) ids: Vec<u32>,
    /// How many rows each column has, at most. Among the candidates, that never rises.
    pub(super) counts: Vec<u32>,
    /// Concepts with fewer rows are not wanted, or are known not to be in this table.
    pub(super) min_rows: usize,
}

impl Header {
    #[inline(always)]
    pub(super) fn width(&self) -> usize {
        self.counts.len()
    }
}

/// The `min_rows` for a child. A row can be a concept on its own only where none of its columns is
/// excluded. Without such a *free* row, the many columns that have just one row can go.
#[inline(always)]
pub(super) fn min_rows_below(min_rows: usize, has_free_row: impl FnOnce() -> bool) -> usize {
    if min_rows == 1 && !has_free_row() { 2 } else { min_rows }
}

#[derive(Debug, Default)]
pub(super) struct Census {
    /// Old columns and their counts, before they are added.
    pub(super) counted: Shortlist<(u32, u32)>,
    /// Keys that sort by falling count, then by column: the excluded ones, and the candidates.
    keys: [Vec<u64>; 2],
    ones: usize,
    /// The old number of each column of the new table: the candidates, then the excluded ones.
    pub(super) sources: Vec<u32>,
    /// For each old column: its count while counting, one more than its place once arranged.
    notes: Vec<u32>,
    header: Header,
}

impl Census {
    /// Starts afresh, on a table of `width` columns.
    #[inline(always)]
    pub(super) fn begin(&mut self, width: usize) {
        self.sources.drain(..).for_each(|source| self.notes[source as usize] = 0);
        self.keys.iter_mut().for_each(Vec::clear);
        self.ones = 0;
        if self.notes.len() < width {
            self.notes.resize(width, 0);
        }
    }

    /// Begins, and lists in `counted` the columns that occur `least` times or more in `cells`.
    /// Each cell counts as often as `times` says.
    #[inline(never)]
    pub(super) fn count(
        &mut self,
        width: usize,
        cells: &[u32],
        times: impl Iterator<Item = u32>,
        least: usize,
    ) {
        self.begin(width);
        let (counts, mut frequent) = (self.notes.as_mut_slice(), self.counted.refill(width));
        for (&column, times) in zip(cells, times) {
            let count = counts[column as usize] + times;
            counts[column as usize] = count;
            let has_just_reached = (count as usize).wrapping_sub(least) < times as usize;
            frequent.push_if(has_just_reached, (column, 0));
        }
        drop(frequent);
        self.counted.iter_mut().for_each(|(column, count)| *count = counts[*column as usize]);
        if width < 16 * cells.len() {
            counts[..width].fill(0);
        } else {
            cells.iter().for_each(|&column| counts[column as usize] = 0);
        }
    }

    /// Like [`count`](Self::count), for all rows of the table that `header` describes.
    pub(super) fn count_as_given(&mut self, header: &Header) {
        self.begin(header.width());
        let mut frequent = self.counted.refill(header.width());
        for (column, &count) in zip(0.., &header.counts) {
            frequent.push_if(count as usize >= header.min_rows, (column, count));
        }
    }

    #[inline(always)]
    pub(super) fn add(&mut self, column: u32, count: u32, is_candidate: bool) {
        self.keys[usize::from(is_candidate)].push(u64::from(!count) << 32 | u64::from(column));
        self.ones += count as usize;
    }

    #[inline(always)]
    pub(super) fn candidates(&self) -> usize {
        self.keys[1].len()
    }

    /// Gives each column that was added its place in the new table.
    pub(super) fn arrange(&mut self, old: &Header, min_rows: usize) {
        let Self { keys: [excluded, candidates], sources, notes, header, .. } = self;
        candidates.sort_unstable();
        header.ids.clear();
        header.ids.extend(candidates.iter().map(|&key| old.ids[key as u32 as usize]));
        header.counts.clear();
        for keys in [candidates, excluded] {
            sources.extend(keys.iter().map(|&key| key as u32));
            header.counts.extend(keys.iter().map(|&key| !(key >> 32) as u32));
        }
        header.min_rows = min_rows;
        zip(1.., sources).for_each(|(place, source)| notes[*source as usize] = place);
    }

    /// The new number of an old column, or a huge one if it is left out.
    #[inline(always)]
    pub(super) fn place(&self, column: u32) -> usize {
        self.notes[column as usize].wrapping_sub(1) as usize
    }

    pub(super) fn best_form(&self, rows: usize, kept_ones: usize) -> Form {
        if self.suits_masks(rows) {
            Form::Masks
        } else if suits_lists(rows, self.sources.len(), self.ones, kept_ones) {
            Form::Lists
        } else {
            Form::Panel
        }
    }

    /// Rows merge where few candidates are left, and most nodes are like that in a deep search:
    /// one that could add a quarter of the candidates at once, if they were independent.
    pub(super) fn suits_masks(&self, rows: usize) -> bool {
        let Header { ids, counts, min_rows } = &self.header;
        let common = &counts[..ids.len() / 4];
        let share = || common.iter().map(|&count| f64::from(count) / rows as f64).product::<f64>();
        may_suit_masks(rows, self.sources.len()) && rows as f64 * share() >= *min_rows as f64
    }

    /// Gives the new table its header.
    #[inline(always)]
    pub(super) fn hand_over(&mut self, header: &mut Header) {
        std::mem::swap(&mut self.header, header);
    }
}
