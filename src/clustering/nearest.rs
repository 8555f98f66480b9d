//! Gives new points to the boxes of a clustering.

use std::iter::zip;

use fearless_simd::{Simd, dispatch, f64x8, prelude::*};

use super::Points;
use crate::parallel::parts_of;
use crate::{Execution, Result};

const LANES: usize = 8;
/// A block of boxes is given up only after so many more columns.
const STRIDE: usize = 4;

/// The low and the high ends of eight boxes in one column.
type Ends = [[f64; LANES]; 2];

/// For each point, the first of `boxes` that holds it, or else the first that it overshoots by the
/// fewest `widths`. There is at least one box.
pub fn nearest_boxes(
    points: &Points<f64>,
    boxes: &Points<[f64; 2]>,
    widths: &[f64],
    execution: &mut Execution,
) -> Result<Vec<u32>> {
    let (blocks, simd) = (in_blocks(boxes), execution.simd);
    let mut labels = vec![0; points.len()];
    execution.for_each(points.len(), parts_of(&mut labels), |positions, labels| {
        dispatch!(simd.0, simd => for (at, label) in zip(positions, labels) {
            *label = nearest(simd, points.get(at), &blocks, widths);
        });
    })?;
    Ok(labels)
}

/// The last box is repeated to fill the last block.
fn in_blocks(boxes: &Points<[f64; 2]>) -> Points<Ends> {
    let ends = |first: usize, column: usize| {
        let side = |lane: usize| boxes.get((first + lane).min(boxes.len() - 1))[column];
        [0, 1].map(|end| std::array::from_fn(|lane| side(lane)[end]))
    };
    let block = |first| (0..boxes.dimensions()).map(move |column| ends(first, column));
    Points::new(boxes.dimensions(), (0..boxes.len()).step_by(LANES).flat_map(block).collect())
}

#[inline(always)]
fn nearest(simd: impl Simd, point: &[f64], blocks: &Points<Ends>, widths: &[f64]) -> u32 {
    let (mut best, mut least) = (0, f64::INFINITY);
    'blocks: for (first, block) in zip((0..).step_by(LANES), blocks.iter()) {
        let mut gaps = f64x8::splat(simd, 0.0);
        for column in 0..point.len() {
            let [low, high] = block[column];
            let (low, high) = (f64x8::load_array(simd, low), f64x8::load_array(simd, high));
            let value = f64x8::splat(simd, point[column]);
            gaps = gaps.max((low - value).max(value - high) / widths[column]);
            if (column + 1) % STRIDE == 0 && gaps.simd_ge(least).all_true() {
                continue 'blocks;
            }
        }
        for (lane, &gap) in zip(0.., gaps.as_slice()) {
            (best, least) = if gap < least { (first + lane, gap) } else { (best, least) };
        }
        if least == 0.0 {
            break;
        }
    }
    best
}
