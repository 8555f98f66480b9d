//! The two distances of the Dunn index, found without looking at all pairs of points.

use std::iter::zip;

use fearless_simd::{dispatch, f64x8, prelude::*};

use super::Points;
use super::tree::{LEAF, Node, Tree};
use crate::parallel::Watch;
use crate::sets::first_places;
use crate::{Execution, Result, Simd};

/// Among so few points, a tree would skip nothing and be mostly padding.
const FEW_PER_DIMENSION: usize = 4;

/// Euclidean distances in a clustering.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Distances {
    /// The least between points of different clusters. It is infinite if there are none.
    pub separation: f64,
    /// The greatest between points of one cluster.
    pub diameter: f64,
}

/// `labels` names the cluster of each point. All coordinates must be finite.
pub fn distances(
    points: &Points<f64>,
    labels: &[u32],
    execution: &mut Execution,
) -> Result<Distances> {
    let (simd, mut order) = (execution.simd, without_repeats(points, labels));
    let label = |point: &u32| labels[*point as usize];
    order.sort_by_key(label);
    execution.alone(|watch| {
        if order.len() <= FEW_PER_DIMENSION * points.dimensions().min(LEAF) {
            return of_all_pairs(points, &order, labels, simd, watch);
        }
        let mut extreme = |goal, order: &[u32], record| {
            let tree = Tree::new(points, order.to_vec(), |_, [low, high]| high - low, watch)?;
            let labels = tree.order.iter().map(label).collect();
            Pairs::new(&tree, labels, goal, record, simd).finish(watch)
        };
        let (mut nearest, mut farthest) = (f64::NEG_INFINITY, 0.0);
        for cluster in order.chunk_by(|a, b| label(a) == label(b)).filter(|all| all.len() > 1) {
            farthest = extreme(Goal::Farthest, cluster, farthest)?;
        }
        if !order.is_empty() {
            nearest = extreme(Goal::NearestStranger, &order, nearest)?;
        }
        Ok(Distances { separation: nearest.abs().sqrt(), diameter: farthest.sqrt() })
    })
}

fn of_all_pairs(
    points: &Points<f64>,
    chosen: &[u32],
    labels: &[u32],
    simd: Simd,
    watch: &mut Watch,
) -> Result<Distances> {
    let (mut nearest, mut farthest) = (f64::INFINITY, 0.0_f64);
    for (at, &a) in chosen.iter().enumerate() {
        dispatch!(simd.0, simd => for &b in &chosen[..at] {
            let square = squared_distance(simd, points.get(a as usize), points.get(b as usize));
            if labels[a as usize] == labels[b as usize] {
                farthest = farthest.max(square);
            } else {
                nearest = nearest.min(square);
            }
        });
        watch.check()?;
    }
    Ok(Distances { separation: nearest.sqrt(), diameter: farthest.sqrt() })
}

#[inline(always)]
fn squared_distance(simd: impl fearless_simd::Simd, a: &[f64], b: &[f64]) -> f64 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks(), b.as_chunks());
    let mut squares = f64x8::splat(simd, 0.0);
    for (&a, &b) in zip(a, b) {
        let gap = f64x8::load_array(simd, a) - f64x8::load_array(simd, b);
        squares += gap * gap;
    }
    let rest = zip(a_rest, b_rest).map(|(a, b)| (a - b) * (a - b));
    squares.as_slice().iter().copied().chain(rest).sum()
}

/// The first of the points that are equal and in the same cluster.
fn without_repeats(points: &Points<f64>, labels: &[u32]) -> Vec<u32> {
    let mut keys = Vec::with_capacity(points.len() * (points.dimensions() + 1));
    for (point, &label) in zip(points.iter(), labels) {
        keys.extend(point.iter().map(|at| at.to_bits()).chain([label.into()]));
    }
    first_places(&Points::new(points.dimensions() + 1, keys).distinct().1)
}

/// Both seek the highest *score*: a squared distance, or its negative.
#[derive(Clone, Copy, PartialEq)]
enum Goal {
    Farthest,
    NearestStranger,
}

/// Compares nodes with nodes, and skips those whose bounds cannot beat the record.
struct Pairs<'a> {
    tree: &'a Tree<f64>,
    /// The label in each slot, and of each node whose points have only one.
    labels: Vec<f64>,
    only_labels: Vec<Option<u32>>,
    goal: Goal,
    record: f64,
    simd: Simd,
}

impl<'a> Pairs<'a> {
    fn new(tree: &'a Tree<f64>, mut labels: Vec<u32>, goal: Goal, record: f64, simd: Simd) -> Self {
        labels.resize(labels.len().next_multiple_of(LEAF), labels[labels.len() - 1]);
        let mut only_labels = vec![None; 2 * labels.len() / LEAF];
        if goal == Goal::NearestStranger {
            note_only_label(&tree.root(), &labels, &mut only_labels);
        }
        let labels = labels.into_iter().map(f64::from).collect();
        Self { tree, labels, only_labels, goal, record, simd }
    }

    fn finish(mut self, watch: &mut Watch) -> Result<f64> {
        let mut pending = vec![[self.tree.root(), self.tree.root()]];
        while let Some([a, b]) = pending.pop() {
            if self.best_case(&a, &b) <= self.record {
                continue;
            }
            let [large, small] = if a.leaves.len() < b.leaves.len() { [b, a] } else { [a, b] };
            let Some([first, second]) = large.halves() else {
                self.compare_leaves(large.leaves.start, &small);
                watch.check()?;
                continue;
            };
            let start = pending.len();
            if large == small {
                pending.push([first.clone(), second.clone()]);
                pending.extend([first, second].map(|half| [half.clone(), half]));
            } else {
                pending.extend([first, second].map(|half| [half, small.clone()]));
            }
            let promise = |[a, b]: &[Node; 2]| self.best_case(a, b);
            pending[start..].sort_by(|a, b| promise(a).total_cmp(&promise(b)));
        }
        Ok(self.record)
    }

    /// The highest score that a point of `a` could have with one of `b`.
    fn best_case(&self, a: &Node, b: &Node) -> f64 {
        let only_label = self.only_labels[a.index];
        if only_label.is_some() && only_label == self.only_labels[b.index] {
            return f64::NEG_INFINITY;
        }
        let score = |(a, b): (&[f64; 2], &[f64; 2])| match self.goal {
            Goal::Farthest => (a[1] - b[0]).max(b[1] - a[0]).powi(2),
            Goal::NearestStranger => -(a[0] - b[1]).max(b[0] - a[1]).max(0.0).powi(2),
        };
        zip(self.tree.bounds(a), self.tree.bounds(b)).map(score).sum()
    }

    fn compare_leaves(&mut self, leaf: usize, other: &Node) {
        let (ours, theirs) = (self.tree.leaf(leaf), self.tree.leaf(other.leaves.start));
        let their_labels = &self.labels[LEAF * other.leaves.start..][..LEAF];
        dispatch!(self.simd.0, simd => {
            let mut records = f64x8::splat(simd, self.record);
            for slot in 0..LEAF.min(self.tree.order.len() - LEAF * leaf) {
                let mut squares = [f64x8::splat(simd, 0.0); LEAF / 8];
                for dimension in 0..ours.len() {
                    let (ours, theirs) = (&ours[dimension], &theirs[dimension]);
                    for (at, square) in squares.iter_mut().enumerate() {
                        let gap = load(simd, theirs, at) - ours[slot];
                        *square += gap * gap;
                    }
                }
                for (at, square) in squares.into_iter().enumerate() {
                    let is_kin = load(simd, their_labels, at).simd_eq(self.labels[LEAF * leaf + slot]);
                    records = records.max(match self.goal {
                        Goal::Farthest => square,
                        Goal::NearestStranger => is_kin.select(records, -square),
                    });
                }
            }
            self.record = records.as_slice().iter().copied().fold(self.record, f64::max);
        });
    }
}

/// Vector `at` of `numbers`.
#[inline(always)]
fn load<S: fearless_simd::Simd>(simd: S, numbers: &[f64], at: usize) -> f64x8<S> {
    f64x8::from_slice(simd, &numbers[8 * at..][..8])
}

fn note_only_label(node: &Node, labels: &[u32], only_labels: &mut [Option<u32>]) -> Option<u32> {
    only_labels[node.index] = if let Some(halves) = node.halves() {
        let [first, second] = halves.map(|half| note_only_label(&half, labels, only_labels));
        first.filter(|_| first == second)
    } else {
        let own = &labels[LEAF * node.leaves.start..][..LEAF];
        own.iter().all(|&label| label == own[0]).then_some(own[0])
    };
    only_labels[node.index]
}
