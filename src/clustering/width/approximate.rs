//! The approximate search: large boxes by local search, the largest of them first.
//!
//! Every point that is left lies in some candidate box. A candidate that has lost points is dropped
//! when its turn comes, and new ones grow around the points that it leaves uncovered.

use std::collections::BinaryHeap;
use std::iter::zip;

use super::Column;
use super::cloud::Cloud;
use crate::Result;
use crate::parallel::Watch;
use crate::random::Random;

/// A box moves along each column, and then at most so many more times.
const EXTRA_MOVES: usize = 12;
/// The most places at which a box is tried along one column.
const BUCKETS: usize = 128;
/// The most coordinates that steer a box.
const SAMPLE: usize = 40_000;

pub(super) fn take_boxes(cloud: &mut Cloud, seed: u64, watch: &mut Watch) -> Result<()> {
    let (mut random, mut candidates) = (Random::new(seed), BinaryHeap::new());
    let (mut covers, mut exposed) = (vec![0_u32; cloud.len()], cloud.points());
    loop {
        random.shuffle(&mut exposed);
        for point in exposed {
            if covers[point as usize] == 0 {
                let members = grow(cloud, point, &mut random);
                members.iter().for_each(|&member| covers[member as usize] += 1);
                candidates.push((cloud.weight(&members), members));
                watch.check()?;
            }
        }
        let Some((weight, mut members)) = candidates.pop() else { return Ok(()) };
        members.iter().for_each(|&member| covers[member as usize] -= 1);
        members.retain(|&member| cloud.has(member));
        if cloud.weight(&members) == weight {
            cloud.take(&std::mem::take(&mut members));
        }
        exposed = members;
    }
}

/// The points of a box around `point` that moves along single columns have made heavy.
fn grow(cloud: &mut Cloud, point: u32, random: &mut Random) -> Vec<u32> {
    let mut windows = cloud.around(point);
    let near = cloud.within(&windows);
    if near.len() <= 2 {
        return near;
    }
    let step = (near.len() * windows.len()).div_ceil(SAMPLE);
    let near: Vec<u32> = near.into_iter().step_by(step).collect();
    let mut order: Vec<usize> = (0..windows.len()).collect();
    random.shuffle(&mut order);
    let ranks: Vec<Vec<u32>> = (0..order.len()).map(|at| cloud.ranks(&near, at)).collect();
    let weights: Vec<u32> = near.iter().map(|&point| cloud.weight(&[point])).collect();
    // For each point, the number of windows that it lies outside.
    let mut misses = vec![0_u32; near.len()];
    let (mut line, mut idle) = (vec![(0, 0); near.len()], 0);
    let is_outside =
        |rank: u32, [low, high]: [u32; 2]| u32::from(rank.wrapping_sub(low) > high - low);
    for &at in order.iter().cycle().take(order.len() + EXTRA_MOVES) {
        let (old, ranks, mut len) = (windows[at], &ranks[at], 0);
        for ((&rank, &misses), &weight) in zip(ranks, &misses).zip(&weights) {
            line[len] = (rank, weight);
            len += usize::from(misses == is_outside(rank, old));
        }
        let new = heaviest_window(&cloud.columns[at], cloud.rank(point, at), &mut line[..len]);
        idle = if new == old { idle + 1 } else { 1 };
        if idle > order.len() {
            break;
        }
        windows[at] = new;
        for (misses, &rank) in zip(&mut misses, ranks) {
            *misses = *misses - is_outside(rank, old) + is_outside(rank, new);
        }
    }
    cloud.within(&windows)
}

/// A rank and its weight.
type Mass = (u32, u32);

/// Of the windows that hold the rank `own`, about the one with the most weight of `line`.
fn heaviest_window(column: &Column, own: u32, line: &mut [Mass]) -> [u32; 2] {
    let line = in_order(line, column.around(own));
    let (mut first, mut weight, mut best) = (0, 0, (0, own));
    for &(rank, more) in line {
        weight += more;
        while line[first].0 < column.window(rank)[0] {
            weight -= line[first].1;
            first += 1;
        }
        best = if weight > best.0 { (weight, rank) } else { best };
    }
    column.window(best.1.max(own))
}

/// Sorts a short `line`. Of a long one it merges near ranks into the highest, which is quicker.
fn in_order(line: &mut [Mass], [low, high]: [u32; 2]) -> &[Mass] {
    if line.len() <= BUCKETS / 4 {
        line.sort_unstable_by_key(|mass| mass.0);
        return line;
    }
    let shift = ((high - low) / BUCKETS as u32).bit_width();
    let mut buckets = [(0, 0); BUCKETS];
    for &(rank, weight) in &*line {
        let bucket = &mut buckets[((rank - low) >> shift) as usize];
        *bucket = (bucket.0.max(rank), bucket.1 + weight);
    }
    let filled = zip(&mut *line, buckets.into_iter().filter(|bucket| bucket.1 > 0));
    let len = filled.map(|(slot, bucket)| *slot = bucket).count();
    &line[..len]
}
