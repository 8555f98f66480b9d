//! The one place where a seed turns into objects and attributes.
//!
//! Each draw has a stream of its own, so it depends on nothing but the seed and its index. The
//! generator is counter-based: opening a stream and skipping ahead both take a few instructions.

use std::hint::select_unpredictable;

use crate::random::{GOLDEN, scramble};
use crate::stepping::Line;
use crate::{Context, Error, Result, Side};

/// The streams of all draws of one run.
#[derive(Debug, Clone, Copy)]
pub(super) struct Streams {
    seed: u64,
    picker: Picker,
}

impl Streams {
    pub(super) fn new(context: &Context, p_object: Option<f64>, seed: u64) -> Result<Self> {
        Ok(Self { seed: scramble(seed), picker: Picker::new(context, p_object)? })
    }

    /// The chance that an element is a column.
    pub(super) fn column_share(&self) -> f64 {
        (u64::MAX - self.picker.span) as f64 / u64::MAX as f64
    }

    /// The counter and the key determine the seed and the draw, so no two draws share a stream.
    #[inline(always)]
    pub(super) fn open(&self, draw: u64) -> Stream<'_> {
        let counter = scramble(self.seed.wrapping_add(draw.wrapping_mul(GOLDEN)));
        Stream { counter, key: scramble(counter ^ self.seed), picker: &self.picker }
    }
}

/// An endless sequence of independent elements.
#[derive(Debug, Clone, Copy)]
pub(super) struct Stream<'a> {
    counter: u64,
    key: u64,
    picker: &'a Picker,
}

impl Stream<'_> {
    #[inline(always)]
    pub(super) fn next(&mut self) -> Line {
        *self = self.skip(1);
        self.picker.pick(self.bits())
    }

    /// The output function of wyrand, with a key for each stream in place of its constant.
    #[inline(always)]
    fn bits(&self) -> u64 {
        let product = u128::from(self.counter) * u128::from(self.counter ^ self.key);
        (product >> 64) as u64 ^ product as u64
    }

    /// The stream as it will be after `count` more elements.
    #[inline(always)]
    pub(super) fn skip(self, count: u64) -> Self {
        Self { counter: self.counter.wrapping_add(count.wrapping_mul(GOLDEN)), ..self }
    }

    /// The stream as it was `count` elements ago. Its past is as endless as its future.
    #[inline(always)]
    pub(super) fn back(self, count: u64) -> Self {
        self.skip(count.wrapping_neg())
    }

    /// Another part of the same stream for each `attempt`. The first is at its start.
    #[inline(always)]
    pub(super) fn fork(self, attempt: u64) -> Self {
        self.skip(attempt << 44)
    }
}

/// The rows that come next in a stream, up to a column or a limit.
#[derive(Clone, Copy)]
pub(super) struct RowRun<'a> {
    pub(super) stream: Stream<'a>,
    /// The counter at the limit. That saves the loop a counter of its own.
    end: u64,
}

impl<'a> RowRun<'a> {
    #[inline(always)]
    pub(super) fn new(stream: Stream<'a>, limit: u64) -> Self {
        Self { stream, end: stream.skip(limit).counter }
    }

    /// The number of elements before the limit.
    #[inline(always)]
    pub(super) fn left(&self) -> u64 {
        const OVER_GOLDEN: u64 = 0xF1DE_83E1_9937_733D;
        const { assert!(GOLDEN.wrapping_mul(OVER_GOLDEN) == 1) };
        self.end.wrapping_sub(self.stream.counter).wrapping_mul(OVER_GOLDEN)
    }

    #[inline(always)]
    pub(super) fn is_over(&self) -> bool {
        self.stream.counter == self.end
    }
}

impl Iterator for RowRun<'_> {
    type Item = u32;

    #[inline(always)]
    fn next(&mut self) -> Option<u32> {
        if self.is_over() {
            return None;
        }
        self.stream = self.stream.skip(1);
        let (bits, picker) = (self.stream.bits(), self.stream.picker);
        if !picker.is_row(bits) {
            self.stream = self.stream.back(1);
            return None;
        }
        Some(below(picker.lens[1], bits))
    }
}

/// Turns 64 random bits into an element. Both sides must have one, or nothing may be picked.
///
/// Bits below a threshold pick an object and the rest an attribute, in either orientation.
#[derive(Debug, Clone, Copy)]
struct Picker {
    /// The range of bits that pick a row is `first..first + span`.
    first: u64,
    span: u64,
    /// The numbers of columns and of rows. A choice between two fields would become a branch.
    lens: [u64; 2],
}

impl Picker {
    fn new(context: &Context, p_object: Option<f64>) -> Result<Self> {
        let len = |side| context.len(side) as u64;
        let p_object = match p_object {
            None => len(Side::Objects) as f64 / (len(Side::Objects) + len(Side::Attributes)) as f64,
            Some(p) if 0.0 < p && p < 1.0 => p,
            Some(p) => return Err(Error::Probability(p)),
        };
        let threshold = ((p_object * u64::MAX as f64) as u64).max(1);
        let narrow = context.layout().narrow;
        let (first, span) = match narrow {
            Side::Attributes => (0, threshold),
            Side::Objects => (threshold, threshold.wrapping_neg()),
        };
        Ok(Self { first, span, lens: [narrow, narrow.other()].map(len) })
    }

    /// Takes no branch, for the sake of steppers that need none.
    #[inline(always)]
    fn pick(&self, bits: u64) -> Line {
        let is_row = self.is_row(bits);
        let index = below(self.lens[usize::from(is_row)], bits);
        select_unpredictable(is_row, Line::Row(index), Line::Column(index))
    }

    #[inline(always)]
    fn is_row(&self, bits: u64) -> bool {
        bits.wrapping_sub(self.first) < self.span
    }
}

/// Multiplying first spreads the range of either side evenly over all 64 bits again.
#[inline(always)]
fn below(len: u64, bits: u64) -> u32 {
    ((u128::from(bits.wrapping_mul(GOLDEN)) * u128::from(len)) >> 64) as u32
}
