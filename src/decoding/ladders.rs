//! Numbers that are encoded as runs of objects or of attributes.

use std::iter::zip;
use std::ops::Range;

use fearless_simd::dispatch;

use super::Decoder;
use crate::sets::{Rows, bits};
use crate::{Context, Matrix, Side};

/// One side of a scaled context, cut into *ladders* of consecutive elements, its *rungs*.
///
/// The rungs of a ladder imply one another, like `x ≥ 1`, `x ≥ 2` and `x ≥ 3`. So the number of
/// those that a concept has stands for one value.
#[derive(Debug, Clone)]
pub struct Ladders {
    side: Side,
    starts: Vec<u32>,
    /// For each ladder, the value of no rung, of one rung, and so on up to all.
    values: Vec<f64>,
}

impl Ladders {
    /// Takes, for each ladder, the value of one rung, of two, and so on. No rung stands for 0.
    pub fn new(side: Side, ladders: impl IntoIterator<Item: AsRef<[f64]>>) -> Self {
        let (mut starts, mut values) = (vec![0], Vec::new());
        for ladder in ladders {
            values.push(0.0);
            values.extend_from_slice(ladder.as_ref());
            starts.push((values.len() - starts.len()) as u32);
        }
        Self { side, starts, values }
    }

    /// The side that they are on.
    pub fn side(&self) -> Side {
        self.side
    }

    /// The number of rungs of all ladders.
    pub fn rungs(&self) -> usize {
        self.values.len() - self.width()
    }

    /// The values of one ladder, as they were given.
    pub fn ladder(&self, ladder: usize) -> &[f64] {
        let Range { start, end } = self.span(ladder);
        &self.values[start as usize + ladder + 1..][..(end - start) as usize]
    }

    /// The rungs up to `value` of a ladder whose values rise.
    pub fn up_to(&self, ladder: usize, value: f64) -> Range<u32> {
        let count = self.ladder(ladder).partition_point(|&rung| rung <= value);
        self.starts[ladder]..self.starts[ladder] + count as u32
    }

    /// The rungs that it takes to reach `value` or more on a ladder whose values rise.
    pub fn reaching(&self, ladder: usize, value: f64) -> Range<u32> {
        let below = self.up_to(ladder, value.next_down());
        below.start..self.span(ladder).end.min(below.end + u32::from(value > 0.0))
    }

    #[inline(always)]
    fn span(&self, ladder: usize) -> Range<u32> {
        self.starts[ladder]..self.starts[ladder + 1]
    }

    #[inline(always)]
    fn read(&self, values: &mut [f64], mut count: impl FnMut(Range<u32>) -> usize) {
        for (ladder, value) in values.iter_mut().enumerate() {
            let span = self.span(ladder);
            *value = self.values[span.start as usize + ladder + count(span)];
        }
    }

    #[inline(always)]
    fn read_bits(&self, members: &[u64], values: &mut [f64]) {
        self.read(
            values,
            #[inline(always)]
            |span| bits::count_run(members, span),
        );
    }

    fn read_list(&self, mut members: &[u32], values: &mut [f64]) {
        self.read(values, |span| {
            let count = members.iter().take_while(|&&member| member < span.end).count();
            members = &members[count..];
            count
        });
    }
}

impl Decoder for Ladders {
    fn width(&self) -> usize {
        self.starts.len() - 1
    }

    fn decode(&self, context: &Context, sets: &Matrix, rows: Range<usize>, values: &mut [f64]) {
        let (narrow, mut derived) = (context.layout().narrow, Vec::new());
        let concepts = zip(rows, values.chunks_exact_mut(self.width().max(1)));
        dispatch!(crate::Simd::default().0, _simd => for (row, values) in concepts {
            match (self.side == narrow, sets, context.matrix(narrow)) {
                (true, Matrix::Dense(sets), _) => self.read_bits(sets.row(row), values),
                (true, Matrix::Sparse(sets), _) => self.read_list(sets.row(row), values),
                (false, Matrix::Dense(sets), Matrix::Dense(wide)) => {
                    wide.find_common(sets.row(row), &mut derived);
                    self.read_bits(&derived, values);
                }
                (false, _, Matrix::Dense(wide)) => self.read_bits(&wide.common(&sets.row(row)), values),
                (false, _, wide) => self.read_list(&wide.common(&sets.row(row)), values),
            }
        });
    }
}
