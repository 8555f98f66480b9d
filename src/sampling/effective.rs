//! How many independent draws a sample from thinned searches is worth.
//!
//! The draws fall into groups that come from independent runs. Leaving out one group at a time
//! shows how much a mean over the sample varies, whatever ties the draws of a group together.

use std::iter::zip;

use super::Sample;
use crate::{Execution, Result, Side};

pub(super) const GROUPS: usize = 32;

/// The sum of some quantity over each group.
type Sums = [f64; GROUPS];

/// The lower of two sizes: for the mean logarithm of the support, and for the frequencies of the
/// elements of the narrow side, taken together. `groups` has the group of each draw.
pub(super) fn effective_size(
    sample: &Sample,
    groups: &[u32],
    execution: &mut Execution,
) -> Result<f64> {
    let (n, narrow) = (groups.len() as f64, sample.concepts.narrow_sides());
    let supports = sample.concepts.sizes(Side::Objects, execution)?;
    let logarithms = || sample.draws.iter().map(|&at| (supports[at as usize] as f64).ln_1p());
    let mean = logarithms().sum::<f64>() / n;
    let (mut sizes, mut deviations) = ([0.0; GROUPS], [0.0; GROUPS]);
    let mut members = vec![[0.0; GROUPS]; narrow.width()];
    for ((&at, &group), logarithm) in zip(zip(&sample.draws, groups), logarithms()) {
        sizes[group as usize] += 1.0;
        deviations[group as usize] += logarithm - mean;
        narrow
            .row(at as usize)
            .iter()
            .for_each(|&own| members[own as usize][group as usize] += 1.0);
    }
    let (mut single, mut of_means) = (0.0, 0.0);
    for sums in &members {
        let frequency = sums.iter().sum::<f64>() / n;
        single += frequency * (1.0 - frequency);
        of_means += variance_of_mean(sums, &sizes);
    }
    let variance = logarithms().map(|logarithm| (logarithm - mean).powi(2)).sum::<f64>() / n;
    let by_support =
        if variance > 1e-20 { variance / variance_of_mean(&deviations, &sizes) } else { n };
    let is_one_of_a_kind = sizes.contains(&n) || of_means == 0.0;
    Ok(if is_one_of_a_kind { 1.0 } else { (single / of_means).min(by_support).max(1.0) }.min(n))
}

/// The jackknife estimate. No group may have all draws.
fn variance_of_mean(sums: &Sums, sizes: &Sums) -> f64 {
    let (sum, size) = (sums.iter().sum::<f64>(), sizes.iter().sum::<f64>());
    let shift = |(own, count): (&f64, &f64)| ((sum - own) / (size - count) - sum / size).powi(2);
    zip(sums, sizes).map(shift).sum::<f64>() * (GROUPS - 1) as f64 / GROUPS as f64
}
