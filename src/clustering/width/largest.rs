//! The largest box among a few points, by branch and bound.
//!
//! A node allows a range of windows in each column. Its bound is the weight of the points that lie
//! in some window of every range, and its children halve one range.

use std::cmp::Reverse;
use std::iter::zip;

use fearless_simd::dispatch;

use super::cloud::Cloud;
use crate::Result;
use crate::parallel::Watch;
use crate::sets::bits;

/// Work between two looks at the clock.
const TURN: usize = 1_000_000;

/// A box. Better ones compare greater.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Largest {
    pub(super) weight: u32,
    pub(super) corner: Reverse<Vec<u32>>,
}

/// The first and the last window that a node allows in one column.
type Span = [usize; 2];

/// Sets of those points, all of the same number of words. It keeps its buffers.
#[derive(Default)]
pub(super) struct Search {
    words: usize,
    /// Set `k` has the points whose weight has bit `k`.
    planes: Vec<u64>,
    /// For each window of each column: the points not above it, and those not below it.
    windows: Vec<u64>,
    /// The nodes that wait: the points of each, and its spans.
    waiting: (Vec<u64>, Vec<Span>),
    by_rank: Vec<u64>,
}

impl Search {
    /// At most the memory that a search among so many points takes.
    pub(super) fn bytes(points: usize, columns: usize) -> usize {
        points.div_ceil(8) * points * columns
    }

    /// The best box of `near` points that weighs `least` or more.
    ///
    /// What it returns means nothing once the work has passed `budget`.
    pub(super) fn run(
        &mut self,
        cloud: &mut Cloud,
        near: &[u32],
        mut least: u32,
        budget: usize,
        watch: &mut Watch,
    ) -> Result<Option<Largest>> {
        let (mut points, mut spans) = self.prepare(cloud, near);
        let (mut best, mut next_look) = (None, cloud.work + TURN);
        dispatch!(cloud.simd.0, _simd => loop {
            if let Some(weight) = self.descend(&mut points, &mut spans, least, &mut cloud.work) {
                let members = || bits::members(&points).map(|at| near[at as usize]);
                let highest = |at| members().map(|point| cloud.rank(point, at)).max().unwrap_or(0);
                let corner = Reverse((0..cloud.columns.len()).map(highest).collect());
                (best, least) = (best.take().max(Some(Largest { weight, corner })), weight);
                cloud.work += 50 + 2 * bits::count(&points) * cloud.columns.len();
            }
            if cloud.work > budget || !self.resume(&mut points, &mut spans) {
                return Ok(best);
            } else if cloud.work > next_look {
                next_look = cloud.work + TURN;
                watch.check()?;
            }
        })
    }

    /// Returns the root. Columns in which all points fit one window have no span.
    fn prepare(&mut self, cloud: &mut Cloud, near: &[u32]) -> (Vec<u64>, Vec<Span>) {
        self.words = near.len().div_ceil(64);
        [&mut self.planes, &mut self.windows, &mut self.waiting.0].into_iter().for_each(Vec::clear);
        self.waiting.1.clear();
        for (at, &point) in zip(0.., near) {
            for plane in bits::ones(cloud.weight(&[point]).into()) {
                let start = plane as usize * self.words;
                self.planes.resize(self.planes.len().max(start + self.words), 0);
                bits::insert(&mut self.planes[start..], at);
            }
        }
        let mut all = vec![0; self.words];
        bits::fill(&mut all, near.len());
        let is_split = |&at: &usize| near.len() > 1 && !cloud.fit_one_window(near, at);
        let columns = (0..cloud.columns.len()).filter(is_split);
        let spans = columns.map(|at| self.slide(cloud, at, near, &all)).collect();
        cloud.work += 100 + (20 + 12 * near.len()) * cloud.columns.len() + self.windows.len();
        (all, spans)
    }

    /// Notes the windows of a column, except those that another one includes.
    fn slide(&mut self, cloud: &Cloud, at: usize, near: &[u32], all: &[u64]) -> Span {
        let key = |(place, &point)| u64::from(cloud.rank(point, at)) << 32 | place;
        self.by_rank.clear();
        self.by_rank.extend(zip(0_u64.., near).map(key));
        self.by_rank.sort_unstable();
        let first = self.windows.len() / (2 * self.words);
        self.windows.extend(all.iter().map(|_| 0).chain(all.iter().copied()));
        let mut leaving =
            self.by_rank.iter().map(|&key| ((key >> 32) as u32, key as u32)).peekable();
        for (rank, place) in leaving.clone() {
            let is_left_behind = |low: &(u32, u32)| cloud.columns[at].reach(low.0) < rank;
            if leaving.peek().is_some_and(is_left_behind) {
                self.windows.extend_from_within(self.windows.len() - 2 * self.words..);
            }
            let last = self.windows.len() - 2 * self.words;
            let (not_above, not_below) = self.windows[last..].split_at_mut(self.words);
            bits::insert(not_above, place);
            while let Some((_, low)) = leaving.next_if(is_left_behind) {
                bits::remove(not_below, low);
            }
        }
        [first, self.windows.len() / (2 * self.words) - 1]
    }

    /// Follows the heavier half down to a box and returns its weight, unless it falls below
    /// `least`. The lighter halves wait.
    #[inline(always)]
    fn descend(
        &mut self,
        points: &mut [u64],
        spans: &mut [Span],
        least: u32,
        work: &mut usize,
    ) -> Option<u32> {
        let mut weight = self.weigh(points, points);
        while weight >= least {
            let Some((at, weights)) = self.best_split(points, weight, spans, least, work) else {
                return Some(weight);
            };
            let (span, heavier) = (spans[at], usize::from(weights[1] > weights[0]));
            if weights[1 - heavier] >= least {
                let (half, allowed) = half(&self.windows, self.words, span, 1 - heavier);
                spans[at] = half;
                self.waiting.0.extend(zip(&*points, allowed).map(|(word, allowed)| word & allowed));
                self.waiting.1.extend_from_slice(spans);
            }
            let (half, allowed) = half(&self.windows, self.words, span, heavier);
            bits::intersect(points, allowed);
            (spans[at], weight) = (half, weights[heavier]);
        }
        None
    }

    /// The span whose halves weigh least, and their weights. None means that `points` fit a box.
    #[inline(always)]
    fn best_split(
        &self,
        points: &[u64],
        weight: u32,
        spans: &mut [Span],
        least: u32,
        work: &mut usize,
    ) -> Option<(usize, [u32; 2])> {
        let mut best: Option<(usize, [u32; 2])> = None;
        for (at, span) in spans.iter_mut().enumerate() {
            while span[0] < span[1] {
                *work += 6 + self.planes.len();
                let [lower, upper] =
                    [0, 1].map(|side| half(&self.windows, self.words, *span, side));
                let weights = [self.weigh(points, lower.1), self.weigh(points, upper.1)];
                if weights.contains(&weight) {
                    // The other half has no box that this one does not include.
                    *span = if weights[0] == weight { lower.0 } else { upper.0 };
                    continue;
                } else if weights[0].min(weights[1]) < least {
                    return Some((at, weights));
                } else if best.is_none_or(|(_, [a, b])| weights[0] + weights[1] < a + b) {
                    best = Some((at, weights));
                }
                break;
            }
        }
        best
    }

    /// The weight of the points that are in both sets.
    #[inline(always)]
    fn weigh(&self, points: &[u64], allowed: &[u64]) -> u32 {
        let mut weight = 0;
        for (bit, plane) in self.planes.chunks_exact(self.words).enumerate() {
            for word in 0..self.words {
                weight += (points[word] & allowed[word] & plane[word]).count_ones() << bit;
            }
        }
        weight
    }

    /// Turns to the last node that waits, if there is one.
    #[inline(always)]
    fn resume(&mut self, points: &mut [u64], spans: &mut [Span]) -> bool {
        fn pop_into<T: Copy>(stack: &mut Vec<T>, top: &mut [T]) {
            top.copy_from_slice(&stack[stack.len() - top.len()..]);
            stack.truncate(stack.len() - top.len());
        }
        let is_waiting = !self.waiting.0.is_empty();
        if is_waiting {
            pop_into(&mut self.waiting.0, points);
            pop_into(&mut self.waiting.1, spans);
        }
        is_waiting
    }
}

/// The lower or the upper half of a span, and the points that the split leaves to it.
#[inline(always)]
fn half(windows: &[u64], words: usize, [first, last]: Span, side: usize) -> (Span, &[u64]) {
    let middle = (first + last) / 2;
    let span = if side == 0 { [first, middle] } else { [middle + 1, last] };
    (span, &windows[(2 * (middle + side) + side) * words..][..words])
}
