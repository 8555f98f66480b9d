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

/// How often a box moves along each column, at most.
const ROUNDS: usize = 3;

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

/// The points of a box around `point` that no move along one column makes heavier.
fn grow(cloud: &mut Cloud, point: u32, random: &mut Random) -> Vec<u32> {
    let mut windows = cloud.around(point);
    let near = cloud.within(&windows);
    if near.len() <= 2 {
        return near;
    }
    let mut order: Vec<usize> = (0..windows.len()).collect();
    random.shuffle(&mut order);
    let ranks: Vec<Vec<u32>> = (0..order.len())
        .map(|at| near.iter().map(|&point| cloud.rank(point, at)).collect())
        .collect();
    let weights: Vec<u32> = near.iter().map(|&point| cloud.weight(&[point])).collect();
    // For each point, the number of windows that it lies outside.
    let (mut misses, mut line, mut idle) = (vec![0_u32; near.len()], Vec::new(), 0);
    let is_outside =
        |rank: u32, [low, high]: [u32; 2]| u32::from(rank.wrapping_sub(low) > high - low);
    for &at in order.iter().cycle().take(ROUNDS * order.len()) {
        let (old, ranks) = (windows[at], &ranks[at]);
        line.clear();
        for ((&rank, &misses), &weight) in zip(ranks, &misses).zip(&weights) {
            if misses == is_outside(rank, old) {
                line.push(u64::from(rank) << 32 | u64::from(weight));
            }
        }
        windows[at] = heaviest_window(&cloud.columns[at], &mut line);
        for (misses, &rank) in zip(&mut misses, ranks) {
            *misses = *misses - is_outside(rank, old) + is_outside(rank, windows[at]);
        }
        idle = if windows[at] == old { idle + 1 } else { 1 };
        if idle > order.len() {
            break;
        }
    }
    zip(near, misses).filter(|&(_, misses)| misses == 0).map(|(point, _)| point).collect()
}

/// Each entry of `line` is a rank above a weight.
fn heaviest_window(column: &Column, line: &mut [u64]) -> [u32; 2] {
    line.sort_unstable();
    let rank = |entry: u64| (entry >> 32) as u32;
    let (mut first, mut weight, mut best) = (0, 0, (0, [0, 0]));
    for &entry in &*line {
        let window = column.window(rank(entry));
        weight += entry as u32;
        while rank(line[first]) < window[0] {
            weight -= line[first] as u32;
            first += 1;
        }
        best = if weight > best.0 { (weight, window) } else { best };
    }
    best.1
}
