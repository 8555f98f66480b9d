//! Clustering by width: take the box that holds the most points, remove them, and repeat.
//!
//! Coordinates are ranks, so nothing here rounds. A box is a *window* in each column, as wide as
//! is allowed, and is named by its *corner*: the upper end of each window. Of equally large boxes,
//! the one with the least corner comes first.

mod approximate;
mod cloud;
mod exact;
mod grid;
mod largest;

use super::Points;
use crate::bins::reach;
use crate::{Execution, Result};
use cloud::Cloud;
use grid::Grid;

/// The work that [`Effort::Bounded`] gives to the exact search, in units of about a nanosecond.
const BUDGET: usize = 200_000_000;
const BUDGET_PER_POINT: usize = 2000;

/// Which ranks of a column may share a cluster.
#[derive(Debug, Clone)]
pub struct Column {
    /// For each rank, the highest and the lowest one that is near enough.
    highest: Vec<u32>,
    lowest: Vec<u32>,
}

impl Column {
    /// Takes the highest rank that is near enough to each rank. That must never fall.
    pub fn new(highest: Vec<u32>) -> Self {
        let mut low = 0;
        let lowest = |rank| {
            low += highest[low..].iter().take_while(|&&high| high < rank).count();
            low as u32
        };
        Self { lowest: (0..highest.len() as u32).map(lowest).collect(), highest }
    }

    /// The column of some values, and the rank of each. `order` sorts them, and the other two
    /// arguments are those of [`reach`].
    pub fn ranking(values: &[f64], order: &[usize], width: f64, error: f64) -> (Self, Vec<u32>) {
        let (mut distinct, mut ranks) = (Vec::with_capacity(64), vec![0; values.len()]);
        for &row in order {
            distinct.extend((distinct.last() != Some(&values[row])).then_some(values[row]));
            ranks[row] = distinct.len() as u32 - 1;
        }
        let reach = reach([&distinct; 2], width, error);
        (Self::new(reach.into_iter().map(|count| count - 1).collect()), ranks)
    }

    fn len(&self) -> usize {
        self.highest.len()
    }

    /// The window that ends at `rank`.
    #[inline(always)]
    fn window(&self, rank: u32) -> [u32; 2] {
        [self.lowest[rank as usize], rank]
    }

    /// The upper end of the last window that holds `rank`.
    #[inline(always)]
    fn reach(&self, rank: u32) -> u32 {
        self.highest[rank as usize]
    }

    /// All windows that hold `rank`, taken together.
    #[inline(always)]
    fn around(&self, rank: u32) -> [u32; 2] {
        [self.lowest[rank as usize], self.reach(rank)]
    }

    /// About how many windows it takes to get from `low` to `high`.
    fn windows_between(&self, [low, high]: [u32; 2]) -> f64 {
        let [first, last] = self.around(low.midpoint(high));
        f64::from(high - low) / f64::from((last - first) / 2 + 1)
    }
}

/// How hard to look for the largest boxes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    /// Find them, however long it takes.
    Exact,
    /// Find them within a fixed amount of work, and go on approximately once that looks too little.
    Bounded,
    /// Find large boxes by a random local search.
    Approximate,
}

/// A clustering by width.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Boxes {
    /// The cluster of each point. They are numbered in the order in which they were taken.
    pub labels: Vec<u32>,
    /// Whether each cluster is known to be a largest box among the points that were left.
    pub exact: bool,
}

/// Clusters `points`, whose coordinates are ranks in `columns`.
pub fn by_width(
    points: &Points<u32>,
    columns: &[Column],
    effort: Effort,
    seed: u64,
    execution: &mut Execution,
) -> Result<Boxes> {
    let simd = execution.simd;
    if points.len() == 0 {
        return Ok(Boxes { labels: Vec::new(), exact: true });
    }
    execution.alone(|watch| {
        if effort != Effort::Approximate && Grid::suits(points.len(), columns) {
            return Ok(Boxes { labels: Grid::cluster(points, columns, simd, watch)?, exact: true });
        }
        let mut cloud = Cloud::new(points, columns, simd, watch)?;
        let budget = BUDGET + BUDGET_PER_POINT * cloud.len();
        let exact = match effort {
            Effort::Exact => exact::take_boxes(&mut cloud, usize::MAX, watch)?,
            Effort::Bounded => exact::take_boxes(&mut cloud, budget, watch)?,
            Effort::Approximate => false,
        };
        approximate::take_boxes(&mut cloud, seed, watch)?;
        Ok(Boxes { labels: cloud.into_labels(), exact })
    })
}
