//! The exact search for columns with few values: it counts the points of every box.

use std::iter::zip;
use std::ops::Range;

use fearless_simd::dispatch;

use super::{Column, Points};
use crate::parallel::Watch;
use crate::{Result, Simd};

/// The most cells in all, and for each point.
const MAX_CELLS: usize = 1 << 25;
const MAX_CELLS_PER_POINT: usize = 256;
/// Counts are searched so many at a time.
const BLOCK: usize = 128;

/// Some ranks in each column.
type Region = Vec<Range<usize>>;

/// A cell for each combination of ranks, in lexicographic order.
pub(super) struct Grid<'a> {
    columns: &'a [Column],
    /// For each cell, the number of points in it that are left.
    points: Vec<u32>,
    /// For each cell, the number of those in the box that has it as its corner.
    counts: Vec<u32>,
    labels: Vec<u32>,
}

impl<'a> Grid<'a> {
    pub(super) fn suits(points: usize, columns: &[Column]) -> bool {
        let cells = columns.iter().map(Column::len).fold(1, usize::saturating_mul);
        cells <= MAX_CELLS.min(MAX_CELLS_PER_POINT * points)
    }

    pub(super) fn cluster(
        points: &Points<u32>,
        columns: &'a [Column],
        simd: Simd,
        watch: &mut Watch,
    ) -> Result<Vec<u32>> {
        let cell_of = |point: &[u32]| {
            zip(point, columns).fold(0, |cell, (&rank, column)| cell * column.len() + rank as usize)
        };
        let mut histogram = vec![0; columns.iter().map(Column::len).product()];
        points.iter().for_each(|point| histogram[cell_of(point)] += 1);
        let mut whole = columns.iter().map(|column| 0..column.len()).collect();
        let counts = count_by_box(columns, histogram.clone(), &mut whole, simd);
        let mut grid = Self { columns, labels: vec![0; counts.len()], points: histogram, counts };
        dispatch!(simd.0, _simd => grid.take_boxes(simd, watch))?;
        Ok(points.iter().map(|point| grid.labels[cell_of(point)]).collect())
    }

    /// Counts only fall, so one sweep meets all boxes of the largest size in their order.
    #[inline(always)]
    fn take_boxes(&mut self, simd: Simd, watch: &mut Watch) -> Result<()> {
        let largest = |counts: &[u32]| counts.iter().fold(0, |most, &count| most.max(count));
        let block = |block: usize, cells: usize| BLOCK * block..cells.min(BLOCK * (block + 1));
        // No count in a block is above its entry.
        let mut ceilings: Vec<u32> = self.counts.chunks(BLOCK).map(largest).collect();
        let mut label = 0;
        while let size @ 1.. = largest(&ceilings) {
            for (at, ceiling) in ceilings.iter_mut().enumerate().filter(|at| *at.1 == size) {
                for corner in block(at, self.counts.len()) {
                    if self.counts[corner] == size {
                        self.take(corner, label, simd);
                        label += 1;
                        watch.check()?;
                    }
                }
                *ceiling = largest(&self.counts[block(at, self.counts.len())]);
            }
        }
        Ok(())
    }

    fn take(&mut self, corner: usize, label: u32, simd: Simd) {
        let (mut region, mut taken) = (self.box_at(corner), Vec::new());
        for_each_run(self.columns, &region, 0, &mut |cells| {
            for cell in cells {
                taken.push(std::mem::take(&mut self.points[cell]));
                self.labels[cell] = if taken.last() > Some(&0) { label } else { self.labels[cell] };
            }
        });
        let mut losses = &*count_by_box(self.columns, taken, &mut region, simd);
        for_each_run(self.columns, &region, 0, &mut |cells| {
            let own = losses.split_off(..cells.len()).expect("a loss for each cell");
            zip(&mut self.counts[cells], own).for_each(|(count, loss)| *count -= loss);
        });
    }

    fn box_at(&self, mut corner: usize) -> Region {
        let mut region = vec![0..0; self.columns.len()];
        for (ranks, column) in zip(&mut region, self.columns).rev() {
            let [low, high] = column.window((corner % column.len()) as u32);
            *ranks = low as usize..high as usize + 1;
            corner /= column.len();
        }
        region
    }
}

/// Visits the cells of `region` in order, a run in the last column at a time.
fn for_each_run(
    columns: &[Column],
    region: &[Range<usize>],
    outer: usize,
    visit: &mut impl FnMut(Range<usize>),
) {
    let cells =
        outer * columns[0].len() + region[0].start..outer * columns[0].len() + region[0].end;
    match &region[1..] {
        [] => visit(cells),
        inner => cells.for_each(|cell| for_each_run(&columns[1..], inner, cell, visit)),
    }
}

/// Turns a number for each cell of `region` into their sum for each box that meets it, one column
/// at a time. Widens `region` to the corners of those boxes.
fn count_by_box(
    columns: &[Column],
    mut numbers: Vec<u32>,
    region: &mut Region,
    simd: Simd,
) -> Vec<u32> {
    let mut inner = 1;
    for (column, ranks) in zip(columns, region).rev() {
        let corners = ranks.start..column.reach(ranks.end as u32 - 1) as usize + 1;
        let mut sums = vec![0; numbers.len() / ranks.len() * corners.len()];
        let slabs = numbers.chunks_exact_mut(ranks.len() * inner);
        dispatch!(simd.0, _simd => {
            for (slab, sums) in zip(slabs, sums.chunks_exact_mut(corners.len() * inner)) {
                sum_windows(column, ranks.start, inner, slab, sums);
            }
        });
        (numbers, inner, *ranks) = (sums, inner * corners.len(), corners);
    }
    numbers
}

/// Both slices hold a layer of `size` numbers for each rank from `first` on.
#[inline(always)]
fn sum_windows(column: &Column, first: usize, size: usize, slab: &mut [u32], sums: &mut [u32]) {
    let layers = slab.len() / size;
    for layer in 1..layers {
        let (before, rest) = slab.split_at_mut(layer * size);
        zip(rest, &before[(layer - 1) * size..]).for_each(|(sum, before)| *sum += before);
    }
    for (layer, sums) in sums.chunks_exact_mut(size).enumerate() {
        let [low, _] = column.window((first + layer) as u32);
        sums.copy_from_slice(&slab[layer.min(layers - 1) * size..][..size]);
        if let Some(below) = (low as usize).checked_sub(first + 1) {
            zip(sums, &slab[below * size..]).for_each(|(sum, below)| *sum -= below);
        }
    }
}
