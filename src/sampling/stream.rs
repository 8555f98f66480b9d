//! The one place where a seed turns into objects and attributes.
//!
//! Each draw has a stream of its own, so it depends on nothing but the seed and its index. The
//! generator is counter-based: opening a stream and skipping ahead both take a few instructions.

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
    pub(super) fn open(&self, draw: u64) -> Stream {
        let counter = scramble(self.seed.wrapping_add(draw.wrapping_mul(GOLDEN)));
        Stream { counter, key: scramble(counter ^ self.seed), picker: self.picker }
    }
}

/// An endless sequence of independent elements.
#[derive(Debug, Clone, Copy)]
pub(super) struct Stream {
    counter: u64,
    key: u64,
    picker: Picker,
}

impl Stream {
    /// The output function is that of wyrand, with a key for each stream in place of its constant.
    #[inline(always)]
    pub(super) fn next(&mut self) -> Line {
        *self = self.skip(1);
        let product = u128::from(self.counter) * u128::from(self.counter ^ self.key);
        self.picker.pick((product >> 64) as u64 ^ product as u64)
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

/// Turns 64 random bits into an element. Both sides must have one, or nothing may be picked.
///
/// Bits below a threshold pick an object and the rest an attribute, in either orientation.
#[derive(Debug, Clone, Copy)]
struct Picker {
    /// The range of bits that pick a row is `first..first + span`.
    first: u64,
    span: u64,
    rows: u64,
    columns: u64,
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
        Ok(Self { first, span, rows: len(narrow.other()), columns: len(narrow) })
    }

    #[inline(always)]
    fn pick(&self, bits: u64) -> Line {
        // Multiplying spreads the range of either side evenly over all 64 bits again.
        let spread = u128::from(bits.wrapping_mul(GOLDEN));
        let below = |len| ((spread * u128::from(len)) >> 64) as u32;
        if bits.wrapping_sub(self.first) < self.span {
            Line::Row(below(self.rows))
        } else {
            Line::Column(below(self.columns))
        }
    }
}
