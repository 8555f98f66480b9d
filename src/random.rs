//! Seeded random bits that are the same on every machine.

/// 2⁶⁴ over the golden ratio, whose multiples spread most evenly over the 64-bit integers.
pub(crate) const GOLDEN: u64 = 0x9E37_79B9_7F4A_7C15;

/// A bijection that hides all patterns in its input: the finalizer of SplitMix64.
#[inline(always)]
pub(crate) fn scramble(mut bits: u64) -> u64 {
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ (bits >> 31)
}

/// The SplitMix64 generator.
#[derive(Debug, Clone)]
pub(crate) struct Random(u64);

impl Random {
    pub(crate) fn new(seed: u64) -> Self {
        Self(scramble(seed))
    }

    /// One of many unrelated generators for the same `seed`.
    pub(crate) fn stream(seed: u64, index: u64) -> Self {
        Self::new(scramble(seed).wrapping_add(index.wrapping_mul(GOLDEN)))
    }

    #[inline(always)]
    pub(crate) fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(GOLDEN);
        scramble(self.0)
    }

    /// Puts `items` in a random order.
    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        self.shuffling(items).for_each(drop);
    }

    /// Like [`shuffle`](Self::shuffle), an item at a time. It yields how many are left.
    pub(crate) fn shuffling<T>(&mut self, items: &mut [T]) -> impl Iterator<Item = usize> {
        (1..items.len()).rev().inspect(|&last| items.swap(last, self.below(last + 1)))
    }

    #[inline(always)]
    pub(crate) fn below(&mut self, end: usize) -> usize {
        ((u128::from(self.bits()) * end as u128) >> 64) as usize
    }

    /// A uniform number from 0 up to but not including 1.
    pub(crate) fn fraction(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1_u64 << 53) as f64
    }
}

/// Systematic sampling: each item has just its own chance, but they get through at even intervals.
#[derive(Clone, Copy)]
pub(crate) struct Intervals(f64);

impl Intervals {
    #[inline(always)]
    pub(crate) fn new(random: &mut Random) -> Self {
        Self(random.fraction())
    }

    /// The chance that the next item had, which is at most 1, if it gets through.
    #[inline(always)]
    pub(crate) fn pass(&mut self, chance: f64) -> Option<f64> {
        let chance = chance.min(1.0);
        self.0 += chance;
        (self.0 >= 1.0).then(|| {
            self.0 -= 1.0;
            chance
        })
    }
}
