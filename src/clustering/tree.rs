//! A k-d tree whose leaves are blocks of points, laid out for vector instructions.

use std::iter::zip;
use std::ops::Range;

use super::Points;
use crate::Result;
use crate::parallel::Watch;

/// The points of a leaf. A set of them fits in a word.
pub(super) const LEAF: usize = 64;

/// Some consecutive leaves. Its first half is the next node, and its second half follows all
/// nodes of the first.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Node {
    pub(super) index: usize,
    pub(super) leaves: Range<usize>,
}

impl Node {
    #[inline(always)]
    pub(super) fn halves(&self) -> Option<[Self; 2]> {
        let (Range { start, end }, first) = (self.leaves.clone(), self.leaves.len() / 2);
        (first > 0).then(|| {
            [
                Self { index: self.index + 1, leaves: start..start + first },
                Self { index: self.index + 2 * first, leaves: start + first..end },
            ]
        })
    }
}

/// The points sit in numbered *slots*. The last point is repeated to fill the last leaf.
pub(super) struct Tree<T> {
    /// The point in each slot.
    pub(super) order: Vec<u32>,
    /// For each node, the least and the greatest coordinate in each dimension.
    bounds: Points<[T; 2]>,
    /// For each leaf, the coordinates in each dimension.
    leaves: Points<[T; LEAF]>,
}

impl<T: Copy + PartialOrd> Tree<T> {
    /// Takes the points named in `order`, of which there is at least one. Each node is split in
    /// the dimension whose bounds have the greatest `spread`.
    pub(super) fn new(
        points: &Points<T>,
        mut order: Vec<u32>,
        spread: impl Fn(usize, [T; 2]) -> f64,
        watch: &mut Watch,
    ) -> Result<Self> {
        let (dimensions, mut bounds) = (points.dimensions(), Vec::new());
        let at = |point: u32, dimension| points.get(point as usize)[dimension];
        let mut pending = vec![Node { index: 0, leaves: 0..order.len().div_ceil(LEAF) }];
        while let Some(node) = pending.pop() {
            let slots = LEAF * node.leaves.start..order.len().min(LEAF * node.leaves.end);
            let (own, members) = (bounds.len(), &mut order[slots]);
            bounds.extend(hull(members.iter().map(|&point| points.get(point as usize))));
            if let Some([first, second]) = node.halves() {
                let spread = |&dimension: &usize| spread(dimension, bounds[own + dimension]);
                let widest = (0..dimensions).max_by(|a, b| spread(a).total_cmp(&spread(b)));
                let key = |point: &u32| at(*point, widest.unwrap_or(0));
                members.select_nth_unstable_by(LEAF * first.leaves.len(), |a, b| {
                    key(a).partial_cmp(&key(b)).expect("no coordinate is NaN")
                });
                pending.extend([second, first]);
                watch.check()?;
            }
        }
        let mut leaves = Vec::new();
        for leaf in order.chunks(LEAF) {
            let block = |to| std::array::from_fn(|slot| at(leaf[slot.min(leaf.len() - 1)], to));
            leaves.extend((0..dimensions).map(block));
        }
        let (bounds, leaves) = (Points::new(dimensions, bounds), Points::new(dimensions, leaves));
        Ok(Self { order, bounds, leaves })
    }

    pub(super) fn root(&self) -> Node {
        Node { index: 0, leaves: 0..self.leaves.len() }
    }

    #[inline(always)]
    pub(super) fn bounds(&self, node: &Node) -> &[[T; 2]] {
        self.bounds.get(node.index)
    }

    #[inline(always)]
    pub(super) fn leaf(&self, leaf: usize) -> &[[T; LEAF]] {
        self.leaves.get(leaf)
    }

    #[inline(always)]
    pub(super) fn coordinate(&self, slot: u32, dimension: usize) -> T {
        self.leaf(slot as usize / LEAF)[dimension][slot as usize % LEAF]
    }
}

/// The least and the greatest coordinate in each dimension.
fn hull<'a, T: Copy + PartialOrd + 'a>(mut points: impl Iterator<Item = &'a [T]>) -> Vec<[T; 2]> {
    let mut hull: Vec<_> = points.next().unwrap_or_default().iter().map(|&at| [at, at]).collect();
    for point in points {
        for ([low, high], &at) in zip(&mut hull, point) {
            *low = if at < *low { at } else { *low };
            *high = if at > *high { at } else { *high };
        }
    }
    hull
}
