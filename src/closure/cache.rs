//! Remembers recent closures. On tall data a chain asks for the same few again and again.

use fearless_simd::Simd;

use crate::sets::hash;
use crate::sets::vector::VectorSet;

const FIRST_SLOTS: usize = 16;
/// So many words stay near the processor.
const NEAR_WORDS: usize = 1 << 16;
const MAX_WORDS: usize = 1 << 20;

/// A direct-mapped table from non-empty sets to their closures.
///
/// It starts tiny, so that a short call pays nothing, and grows only while it gets hits.
#[derive(Clone, Default)]
pub(crate) struct Cache {
    /// Each slot is a set followed by its closure; a free one holds the empty set.
    words: Vec<u64>,
    most_words: usize,
    slots: usize,
    hits: usize,
    misses: usize,
}

impl Cache {
    /// For a context of so many `words`. Only on a large one does a closure cost more than the
    /// wait for a slot that is far from the processor.
    pub(crate) fn new(words: usize) -> Self {
        Self { most_words: (16 * words).clamp(NEAR_WORDS, MAX_WORDS), ..Self::default() }
    }

    /// Replaces `set` by its closure, calling `close` unless that is known.
    #[inline(always)]
    pub(crate) fn close<B: VectorSet>(
        &mut self,
        simd: impl Simd,
        set: &mut B,
        close: impl FnOnce(&B) -> B,
    ) {
        let stride = set.as_ref().len();
        if self.misses >= self.slots {
            self.review(stride);
        }
        let slot = hash(set.as_ref()) as usize & (self.slots - 1);
        let (key, closure) = self.words[2 * stride * slot..][..2 * stride].split_at_mut(stride);
        if set.equals(simd, key) {
            self.hits += 1;
        } else {
            self.misses += 1;
            key.copy_from_slice(set.as_ref());
            closure.copy_from_slice(close(set).as_ref());
        }
        set.as_mut().copy_from_slice(closure);
    }

    /// Starts again with more slots, if the ones so far have been of use.
    #[cold]
    fn review(&mut self, stride: usize) {
        let slots = FIRST_SLOTS.max(4 * self.slots);
        let useful = self.slots < 1024 || self.hits > self.misses / 4;
        if self.slots == 0 || (useful && 2 * stride * slots <= self.most_words) {
            (self.words, self.slots) = (vec![0; 2 * stride * slots], slots);
        }
        (self.hits, self.misses) = (0, 0);
    }
}
