//! The values of one numeric column in order, and which of them lie within a width.

use std::iter::zip;

use crate::memory::zeroed;
use crate::parallel::parts_of;
use crate::random::GOLDEN;
use crate::{Execution, Result};

/// The least and the greatest value in each bin. Unless values were merged, they are equal.
#[derive(Debug, Clone, PartialEq)]
#[allow(missing_docs, reason = "the two fields are described above")]
pub struct Bins {
    pub lows: Vec<f64>,
    pub highs: Vec<f64>,
}

impl Bins {
    /// A bin for each of the `sorted` values or, if more than `most` are distinct, bins that are
    /// about equally full.
    pub fn of(sorted: &[f64], most: usize) -> Self {
        let runs = sorted.chunk_by(|a, b| a == b).map(|run| (run[0], run.len() as u64));
        let mut distinct = (Vec::with_capacity(sorted.len()), Vec::with_capacity(sorted.len()));
        distinct.extend(runs);
        let (values, counts) = distinct;
        let starts = starts(&counts, most);
        let ends = starts.iter().copied().chain([values.len()]).skip(1);
        let lows = starts.iter().map(|&start| values[start]).collect();
        Self { lows, highs: ends.map(|end| values[end - 1]).collect() }
    }

    /// From the start of the bin of `low` to the end of that of `high`. Both lie in one.
    #[inline(always)]
    fn around(&self, low: f64, high: f64) -> [f64; 2] {
        let place = |value| self.highs.partition_point(|&end| end < value);
        let first = place(low);
        [self.lows[first], self.highs[if low == high { first } else { place(high) }]]
    }
}

/// Moves each of `lows` to the start of its bin and each of `highs` to the end, and returns the
/// two in turn. Both go column by column, and there is at least one.
pub fn widen(
    columns: &[Bins],
    lows: &[f64],
    highs: &[f64],
    execution: &mut Execution,
) -> Result<Vec<f64>> {
    let (mut ends, height) = (zeroed(2 * lows.len(), "the bins")?, lows.len() / columns.len());
    let (new_lows, new_highs) = ends.split_at_mut(lows.len());
    let (mut new_lows, mut new_highs) = (parts_of(new_lows), parts_of(new_highs));
    let cut = move |count| zip(new_lows(count * height), new_highs(count * height));
    execution.for_each(columns.len(), cut, |share, mut slots| {
        for at in share {
            let old = zip(&lows[at * height..][..height], &highs[at * height..]);
            for ((&low, &high), (new_low, new_high)) in zip(old, &mut slots) {
                [*new_low, *new_high] = columns[at].around(low, high);
            }
        }
    })?;
    Ok(ends)
}

/// For each bin, the number of those that end within `width` of where it starts, or before.
///
/// Values that were rounded with a relative `error` may be a little farther apart than they were
/// written.
pub fn reach([lows, highs]: [&[f64]; 2], width: f64, error: f64) -> Vec<u32> {
    let mut count = 0;
    let reach = |&low: &f64| {
        let noise = 2.0 * error * low.abs() + 2.0 * (error + f64::EPSILON) * width;
        // Where the floats are about as coarse as the width, neighbours really do differ.
        let end = low + (width + noise.min(width / 10.0));
        count += highs[count..].iter().take_while(|&&high| high <= end).count();
        count as u32
    };
    lows.iter().map(reach).collect()
}

/// Each of `values` at least once. Sorting these is far quicker, if few are distinct.
pub fn without_most_repeats(values: &[f64]) -> Vec<f64> {
    let (mut latest, mut kept) = ([f64::NAN; 1024], Vec::new());
    for &value in values {
        let slot = &mut latest[(value.to_bits().wrapping_mul(GOLDEN) >> 54) as usize];
        if *slot != value {
            *slot = value;
            kept.push(value);
        }
    }
    kept
}

/// Where each of at most so many `bins` begins, among values that occur `counts` times each.
pub fn starts(counts: &[u64], bins: usize) -> Vec<usize> {
    if counts.len() <= bins {
        return (0..counts.len()).collect();
    }
    let fullest = fullest(counts, bins);
    let counts = counts.iter().map(|&count| u128::from(count.min(fullest)));
    let (total, bins) = (counts.clone().sum::<u128>(), bins as u128);
    let (mut starts, mut before, mut border) = (Vec::new(), 0, 0);
    for (at, count) in counts.enumerate() {
        // A value goes where the middle of its run falls.
        let middle = (2 * before + count) * bins;
        if middle >= border {
            starts.push(at);
            border = (middle / (2 * total) + 1) * 2 * total;
        }
        before += count;
    }
    starts
}

/// The size of a bin once each common value has its own, so that none of them uses up more.
fn fullest(counts: &[u64], bins: usize) -> u64 {
    let (mut commonest, mut left) = (counts.to_vec(), counts.iter().sum::<u64>());
    let (commonest, ..) = commonest.select_nth_unstable_by(bins, |a, b| b.cmp(a));
    commonest.sort_unstable_by(|a, b| b.cmp(a));
    for (&count, bins) in zip(&*commonest, (1..=bins as u64).rev()) {
        if count <= left.div_ceil(bins) {
            return left.div_ceil(bins);
        }
        left -= count;
    }
    unreachable!("the last bin takes all that is left")
}
