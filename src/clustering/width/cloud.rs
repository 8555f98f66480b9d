//! The distinct points that have no cluster yet, with a quick way to find those in a box.

use std::iter::zip;

use fearless_simd::{dispatch, prelude::*, u32x16};

use super::{Column, Points};
use crate::clustering::tree::{LEAF, Node, Tree};
use crate::parallel::Watch;
use crate::sets::bits;
use crate::{Result, Simd};

/// Points go by their slots in a tree. The *weight* of one says how many rows it stands for.
pub(super) struct Cloud<'a> {
    pub(super) columns: &'a [Column],
    pub(super) simd: Simd,
    /// The work so far, in units of about a nanosecond that are the same on every machine.
    pub(super) work: usize,
    tree: Tree<u32>,
    /// The point of each row.
    rows: Vec<u32>,
    weights: Vec<u32>,
    left: Vec<u64>,
    labels: Vec<u32>,
    clusters: u32,
    pending: Vec<Node>,
}

impl<'a> Cloud<'a> {
    pub(super) fn new(
        rows: &Points<u32>,
        columns: &'a [Column],
        simd: Simd,
        watch: &mut Watch,
    ) -> Result<Self> {
        let (points, mut rows) = rows.distinct();
        let (len, spread) = (points.len(), |at: usize, ends| columns[at].windows_between(ends));
        let tree = Tree::new(&points, (0..len as u32).collect(), spread, watch)?;
        let (mut slots, mut weights) = (vec![0; len], vec![0; len]);
        zip(0.., &tree.order).for_each(|(slot, &point)| slots[point as usize] = slot);
        for row in &mut rows {
            *row = slots[*row as usize];
            weights[*row as usize] += 1;
        }
        let mut left = vec![0; len.div_ceil(LEAF)];
        bits::fill(&mut left, len);
        let (labels, pending) = (vec![0; len], Vec::new());
        Ok(Self { columns, simd, work: 0, tree, rows, weights, left, labels, clusters: 0, pending })
    }

    /// The number of points, including those that are gone.
    pub(super) fn len(&self) -> usize {
        self.weights.len()
    }

    pub(super) fn points(&self) -> Vec<u32> {
        bits::to_list(&self.left)
    }

    #[inline(always)]
    pub(super) fn has(&self, point: u32) -> bool {
        bits::contains(&self.left, point)
    }

    #[inline(always)]
    pub(super) fn rank(&self, point: u32, column: usize) -> u32 {
        self.tree.coordinate(point, column)
    }

    pub(super) fn ranks(&self, points: &[u32], column: usize) -> Vec<u32> {
        points.iter().map(|&point| self.rank(point, column)).collect()
    }

    #[inline(always)]
    pub(super) fn weight(&self, points: &[u32]) -> u32 {
        points.iter().map(|&point| self.weights[point as usize]).sum()
    }

    pub(super) fn fit_one_window(&self, points: &[u32], column: usize) -> bool {
        let ranks = points.iter().map(|&point| self.rank(point, column));
        let (low, high) = ranks.fold((!0, 0), |(low, high), rank| (rank.min(low), rank.max(high)));
        high <= self.columns[column].reach(low)
    }

    /// In each column, the ranks that could share a box with `point`.
    pub(super) fn around(&self, point: u32) -> Vec<[u32; 2]> {
        zip(0.., self.columns).map(|(at, column)| column.around(self.rank(point, at))).collect()
    }

    /// The points in the box with this `corner`.
    pub(super) fn in_box(&mut self, corner: &[u32]) -> Vec<u32> {
        let windows = zip(self.columns, corner).map(|(column, &rank)| column.window(rank));
        self.within(&windows.collect::<Vec<_>>())
    }

    /// The points between the two ends, inclusive, in every column.
    pub(super) fn within(&mut self, ends: &[[u32; 2]]) -> Vec<u32> {
        let mut found = Vec::with_capacity(LEAF);
        self.pending.push(self.tree.root());
        dispatch!(self.simd.0, simd => while let Some(node) = self.pending.pop() {
            self.work += 4 + ends.len();
            let misses = |(a, b): (&[u32; 2], &[u32; 2])| (a[0] > b[1]) | (b[0] > a[1]);
            if zip(ends, self.tree.bounds(&node)).any(misses) {
                continue;
            } else if let Some([first, second]) = node.halves() {
                self.pending.extend([second, first]);
                continue;
            }
            let (leaf, mut inside) = (node.leaves.start, self.left[node.leaves.start]);
            for (ranks, &ends) in zip(self.tree.leaf(leaf), ends) {
                if inside == 0 {
                    break;
                }
                inside &= between(simd, ranks, ends);
                self.work += 3;
            }
            bits::ones(inside).for_each(|slot| found.push((LEAF * leaf) as u32 + slot));
        });
        self.work += 100 + 2 * found.len();
        found
    }

    /// Makes `points` the next cluster.
    pub(super) fn take(&mut self, points: &[u32]) {
        for &point in points {
            bits::remove(&mut self.left, point);
            self.labels[point as usize] = self.clusters;
        }
        self.clusters += 1;
    }

    /// The cluster of each row.
    pub(super) fn into_labels(self) -> Vec<u32> {
        self.rows.iter().map(|&point| self.labels[point as usize]).collect()
    }
}

#[inline(always)]
fn between(simd: impl fearless_simd::Simd, ranks: &[u32; LEAF], [low, high]: [u32; 2]) -> u64 {
    let mut inside = 0;
    for at in (0..LEAF).step_by(16) {
        let above_low = u32x16::from_slice(simd, &ranks[at..at + 16]) - low;
        inside |= above_low.simd_le(high - low).to_bitmask() << at;
    }
    inside
}
