//! The exact search for any columns.
//!
//! Each box has one *anchor*: its last point along one column. The largest box of an anchor can
//! only shrink as points go, so what was found out about it stays a bound. An anchor gets another
//! look only when that bound is the highest.

use std::collections::BinaryHeap;

use super::cloud::Cloud;
use super::largest::{Largest, Search};
use crate::parallel::Watch;
use crate::{Error, Result};

/// The most memory for the search around one anchor.
const MAX_BYTES: usize = 1_000_000_000;

/// Takes largest boxes until no point is left, and says whether `budget` was enough for that.
pub(super) fn take_boxes(cloud: &mut Cloud, budget: usize, watch: &mut Watch) -> Result<bool> {
    let axis = most_selective(cloud);
    let mut anchors = Anchors {
        axis,
        open: bounds_along(cloud, axis).into(),
        solved: BinaryHeap::new(),
        search: Search::default(),
        pace: Pace::new(budget, cloud),
    };
    while !(anchors.open.is_empty() && anchors.solved.is_empty()) {
        watch.check()?;
        if cloud.work > budget {
            return Ok(false);
        } else if anchors.highest_bound() < anchors.record() {
            anchors.take_the_best(cloud);
        } else if !anchors.look_at_the_next(cloud, watch)? {
            return Ok(false);
        }
    }
    Ok(true)
}

struct Anchors {
    axis: usize,
    /// Each after a bound on its largest box.
    open: BinaryHeap<(u32, u32)>,
    /// Each after its largest box, which may have lost points since.
    solved: BinaryHeap<(Largest, u32)>,
    search: Search,
    pace: Pace,
}

impl Anchors {
    fn highest_bound(&self) -> u32 {
        self.open.peek().map_or(0, |&(bound, _)| bound)
    }

    fn record(&self) -> u32 {
        self.solved.peek().map_or(0, |(largest, _)| largest.weight)
    }

    /// Makes the best box a cluster, unless it has lost points.
    fn take_the_best(&mut self, cloud: &mut Cloud) {
        let (Largest { weight, corner }, anchor) = self.solved.pop().expect("there is a record");
        match cloud.in_box(&corner.0) {
            points if cloud.weight(&points) == weight => cloud.take(&points),
            _ => self.open.push((weight, anchor)),
        }
    }

    /// Lowers the highest bound or solves its anchor, and says whether that was affordable.
    fn look_at_the_next(&mut self, cloud: &mut Cloud, watch: &mut Watch) -> Result<bool> {
        let Some((bound, anchor)) = self.open.pop().filter(|open| cloud.has(open.1)) else {
            return Ok(true);
        };
        let (near, record) = (followers(cloud, anchor, self.axis), self.record());
        let fresh = cloud.weight(&near);
        if fresh < bound && fresh < self.highest_bound().max(record) {
            self.open.push((fresh, anchor));
            return Ok(true);
        } else if Search::bytes(near.len(), cloud.columns.len()) > MAX_BYTES {
            let is_bounded = self.pace.budget < usize::MAX;
            return is_bounded.then_some(false).ok_or(Error::TooCrowded { neighbors: near.len() });
        }
        // Looking a little below the record saves looking again each time that it falls.
        let least = (record - record / 5).max(1);
        let limit = cloud.work.saturating_add(self.pace.allowance(record)).min(self.pace.budget);
        match self.search.run(cloud, &near, least, limit, watch)? {
            Some(largest) => self.solved.push((largest, anchor)),
            None => self.open.push((least - 1, anchor)),
        }
        self.pace.savings = limit.saturating_sub(cloud.work);
        Ok(cloud.work <= limit)
    }
}

/// Spreads a budget over the searches, so that a hopeless table wastes only a little of it.
struct Pace {
    budget: usize,
    savings: usize,
    rows: usize,
    points: usize,
}

impl Pace {
    /// The first searches are the dearest, so they get this part of the budget in advance.
    const ADVANCE: usize = 64;

    fn new(budget: usize, cloud: &Cloud) -> Self {
        let rows = cloud.weight(&cloud.points()) as usize;
        Self { budget, savings: budget / Self::ADVANCE, rows, points: cloud.len() }
    }

    /// The work that the next search may take. It expects one search for each point outside the
    /// largest box so far, which has `record` rows.
    fn allowance(&self, record: u32) -> usize {
        let searches = 1 + self.points * (self.rows - record as usize) / self.rows;
        self.savings.saturating_add(self.budget / searches)
    }
}

fn most_selective(cloud: &Cloud) -> usize {
    let windows = |&at: &usize| {
        let column = &cloud.columns[at];
        column.windows_between([0, column.len() as u32 - 1])
    };
    (0..cloud.columns.len()).max_by(|a, b| windows(a).total_cmp(&windows(b))).unwrap_or(0)
}

/// Each anchor, after the weight of what it could lead if `axis` were the only column.
fn bounds_along(cloud: &Cloud, axis: usize) -> Vec<(u32, u32)> {
    let mut points = cloud.points();
    points.sort_by_key(|&point| cloud.rank(point, axis));
    let (mut first, mut weight) = (0, 0);
    let bound = |&anchor: &u32| {
        let [low, _] = cloud.columns[axis].window(cloud.rank(anchor, axis));
        weight += cloud.weight(&[anchor]);
        while cloud.rank(points[first], axis) < low {
            weight -= cloud.weight(&points[first..=first]);
            first += 1;
        }
        (weight, anchor)
    };
    points.iter().map(bound).collect()
}

/// The points that can be in a box of `anchor`.
fn followers(cloud: &mut Cloud, anchor: u32, axis: usize) -> Vec<u32> {
    let (mut ends, rank) = (cloud.around(anchor), cloud.rank(anchor, axis));
    ends[axis][1] = rank;
    let mut near = cloud.within(&ends);
    near.retain(|&point| point <= anchor || cloud.rank(point, axis) < rank);
    near
}
