//! The exact search for any columns.
//!
//! Each box has one *anchor*: its last point along one column. The largest box of an anchor can
//! only shrink as points go, so what was found out about it stays a bound. An anchor gets another
//! look only when that bound is the highest.

use std::cmp::Reverse;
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
    let mut open = BinaryHeap::from(bounds_along(cloud, axis));
    let mut solved: BinaryHeap<(Largest, u32)> = BinaryHeap::new();
    let (mut search, mut pace) = (Search::default(), Pace::new(budget, cloud));
    loop {
        watch.check()?;
        let record = solved.peek().map_or(0, |(largest, _)| largest.weight);
        if open.peek().is_none_or(|&(bound, _)| bound < record) {
            let Some((Largest { weight, corner: Reverse(corner) }, anchor)) = solved.pop() else {
                return Ok(true);
            };
            match cloud.in_box(&corner) {
                points if cloud.weight(&points) == weight => cloud.take(&points),
                _ => open.push((weight, anchor)),
            }
        } else if let Some((bound, anchor)) = open.pop().filter(|&(_, anchor)| cloud.has(anchor)) {
            let near = followers(cloud, anchor, axis);
            let fresh = cloud.weight(&near);
            if fresh < bound && fresh < open.peek().map_or(0, |next| next.0).max(record) {
                open.push((fresh, anchor));
            } else if Search::bytes(near.len(), cloud.columns.len()) > MAX_BYTES {
                let is_bounded = budget < usize::MAX;
                return is_bounded
                    .then_some(false)
                    .ok_or(Error::TooCrowded { neighbors: near.len() });
            } else {
                // Looking a little below the record saves looking again each time that it falls.
                let least = (record - record / 5).max(1);
                let limit = cloud.work.saturating_add(pace.allowance(record)).min(budget);
                match search.run(cloud, &near, least, limit, watch)? {
                    _ if cloud.work > limit => return Ok(false),
                    Some(largest) => solved.push((largest, anchor)),
                    None => open.push((least - 1, anchor)),
                }
                pace.savings = limit - cloud.work;
            }
        }
        if cloud.work > budget {
            return Ok(false);
        }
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
