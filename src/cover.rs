//! A few concepts that together cover many ones of their context.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::iter::zip;

use fearless_simd::dispatch;

use crate::sets::{Rows, bits};
use crate::{BitMatrix, ConceptSet, Execution, ListMatrix, Matrix, Result, Side};

impl ConceptSet {
    /// The positions of up to `k` concepts, each of which covers the most ones that those before
    /// it leave. Ties go to the earliest, and a concept that would add nothing is not taken.
    pub fn cover(&self, k: usize, execution: &mut Execution) -> Result<Vec<u32>> {
        let [heights, widths] = [Side::Objects, Side::Attributes].map(|s| self.sizes(s, execution));
        let areas = zip(heights?, widths?).map(|(height, width)| height * width);
        // What a concept adds can only fall, so an old figure is a bound.
        let mut bounds: BinaryHeap<_> = zip(areas, (0_u32..).map(Reverse)).collect();
        let (simd, narrow) = (execution.simd, self.context().layout().narrow);
        let (mut open, mut chosen) = (Open::new(self.context().matrix(narrow)), Vec::new());
        execution.alone(|watch| {
            while let Some((1.., Reverse(at))) = bounds.pop().filter(|_| chosen.len() < k) {
                let lines = self.narrow_sides().row(at as usize);
                let gain = dispatch!(simd.0, _simd => open.scan(&lines, false));
                if gain > 0 && bounds.peek().is_none_or(|&next| (gain, Reverse(at)) > next) {
                    open.scan(&lines, true);
                    chosen.push(at);
                } else {
                    bounds.push((gain, Reverse(at)));
                }
                watch.check()?;
            }
            Ok(chosen)
        })
    }
}

/// The ones of each element of the narrow side, and those of them that are not covered yet.
enum Open<'a> {
    Dense(&'a BitMatrix, BitMatrix),
    Sparse(&'a ListMatrix, Vec<bool>),
}

impl<'a> Open<'a> {
    fn new(ones: &'a Matrix) -> Self {
        match ones {
            Matrix::Dense(ones) => Self::Dense(ones, ones.clone()),
            Matrix::Sparse(ones) => Self::Sparse(ones, vec![true; ones.count_ones()]),
        }
    }

    /// Counts the open cells of the concept with `lines` as its narrow side, and may `cover` them.
    #[inline(always)]
    fn scan(&mut self, lines: &[u32], cover: bool) -> u64 {
        let mut count = 0;
        match self {
            Self::Dense(ones, open) => {
                let (others, erased) = (ones.common(lines), bits::first(64 * usize::from(cover)));
                for &line in lines {
                    for (open, others) in zip(open.row_mut(line as usize), &others) {
                        count += u64::from((*open & others).count_ones());
                        *open &= !(others & erased);
                    }
                }
            }
            Self::Sparse(ones, open) => {
                let others = ones.common(lines);
                for line in lines.iter().map(|&line| line as usize) {
                    let (row, open) = (ones.row(line), &mut open[ones.span(line)]);
                    for cell in others.iter().flat_map(|other| row.binary_search(other)) {
                        count += u64::from(open[cell]);
                        open[cell] &= !cover;
                    }
                }
            }
        }
        count
    }
}
