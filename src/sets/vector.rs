//! Sets of bits in vector registers, for the innermost loops.
//!
//! The vectors are explicit because, left to itself, the compiler turns these short loops into
//! gathers or mixes scalar stores with vector loads, and either is several times slower. The loops
//! run over indices because iterator adapters are not always inlined into vectorised code.

use fearless_simd::{Simd, prelude::*, u64x2, u64x4, u64x8};

use super::bits;

/// An owned row of a [`BitMatrix`](super::BitMatrix). Each `other` is as long as it.
pub(crate) trait VectorSet: Clone + AsRef<[u64]> + AsMut<[u64]> + Send + Sync {
    type Vector<S: Simd>: SimdInt<S, Element = u64>;

    fn empty(words: usize) -> Self;

    /// One of `rows`, which are each as long as this set.
    fn row_in<'a>(&self, rows: &'a [u64], row: usize) -> &'a [u64];

    fn from_members(words: usize, members: impl Iterator<Item = u32>) -> Self {
        let mut set = Self::empty(words);
        members.for_each(|member| bits::insert(set.as_mut(), member));
        set
    }

    #[inline(always)]
    fn insert<S: Simd>(&mut self, simd: S, member: u32) {
        for at in self.vectors::<S>() {
            self.set(at, self.get(simd, at) | Self::singleton(simd, member, at));
        }
    }

    #[inline(always)]
    fn intersect<S: Simd>(&mut self, simd: S, other: &[u64]) {
        for at in self.vectors::<S>() {
            self.set(at, self.get(simd, at) & Self::load(simd, other, at));
        }
    }

    #[inline(always)]
    fn unite<S: Simd>(&mut self, simd: S, other: &[u64]) {
        for at in self.vectors::<S>() {
            self.set(at, self.get(simd, at) | Self::load(simd, other, at));
        }
    }

    #[inline(always)]
    fn subtract<S: Simd>(&mut self, simd: S, other: &[u64]) {
        for at in self.vectors::<S>() {
            self.set(at, self.get(simd, at) & !Self::load(simd, other, at));
        }
    }

    #[inline(always)]
    fn remove_first_of_each_word<S: Simd>(&mut self, simd: S) {
        for at in self.vectors::<S>() {
            self.set(at, self.get(simd, at) & (self.get(simd, at) - 1));
        }
    }

    #[inline(always)]
    fn contains<S: Simd>(&self, simd: S, member: u32) -> bool {
        !self.vanishes(
            simd,
            #[inline(always)]
            |ours, at| ours & Self::singleton(simd, member, at),
        )
    }

    #[inline(always)]
    fn is_subset<S: Simd>(&self, simd: S, other: &[u64]) -> bool {
        self.vanishes(
            simd,
            #[inline(always)]
            |ours, at| ours & !Self::load(simd, other, at),
        )
    }

    #[inline(always)]
    fn equals<S: Simd>(&self, simd: S, other: &[u64]) -> bool {
        self.vanishes(
            simd,
            #[inline(always)]
            |ours, at| ours ^ Self::load(simd, other, at),
        )
    }

    #[inline(always)]
    fn is_empty<S: Simd>(&self, simd: S) -> bool {
        self.vanishes(
            simd,
            #[inline(always)]
            |ours, _| ours,
        )
    }

    /// A bit for each word that is not zero, among at most 64 from word `first` on.
    #[inline(always)]
    fn occupied_from<S: Simd>(&self, simd: S, first: usize) -> u64 {
        let lanes = Self::Vector::<S>::LEN;
        let mut occupied = 0;
        for at in first / lanes..self.vectors::<S>().end.min((first + 64) / lanes) {
            occupied |= self.get(simd, at).simd_ne(0).to_bitmask() << (at * lanes - first);
        }
        occupied
    }

    /// Whether `f` gives zero for each vector of the set and its position.
    #[inline(always)]
    fn vanishes<S: Simd>(
        &self,
        simd: S,
        f: impl Fn(Self::Vector<S>, usize) -> Self::Vector<S>,
    ) -> bool {
        let mut any = Self::Vector::splat(simd, 0);
        for at in self.vectors::<S>() {
            any |= f(self.get(simd, at), at);
        }
        any.simd_eq(0).all_true()
    }

    /// Vector `at` of the set of just `member`. Indexing a word would force a set out of registers.
    #[inline(always)]
    fn singleton<S: Simd>(simd: S, member: u32, at: usize) -> Self::Vector<S> {
        let words = Self::Vector::from_fn(simd, |lane| (at * Self::Vector::<S>::LEN + lane) as u64);
        let bit = Self::Vector::splat(simd, 1 << (member % 64));
        words.simd_eq(u64::from(member / 64)).select(bit, Self::Vector::splat(simd, 0))
    }

    #[inline(always)]
    fn vectors<S: Simd>(&self) -> std::ops::Range<usize> {
        0..self.as_ref().len() / Self::Vector::<S>::LEN
    }

    #[inline(always)]
    fn get<S: Simd>(&self, simd: S, at: usize) -> Self::Vector<S> {
        Self::load(simd, self.as_ref(), at)
    }

    #[inline(always)]
    fn set<S: Simd>(&mut self, at: usize, vector: Self::Vector<S>) {
        let lanes = Self::Vector::<S>::LEN;
        vector.store_slice(&mut self.as_mut()[at * lanes..(at + 1) * lanes]);
    }

    #[inline(always)]
    fn load<S: Simd>(simd: S, words: &[u64], at: usize) -> Self::Vector<S> {
        let lanes = Self::Vector::<S>::LEN;
        Self::Vector::from_slice(simd, &words[at * lanes..(at + 1) * lanes])
    }
}

macro_rules! arrays_of {
    ($($words:literal in $vector:ident),*) => {$(
        impl VectorSet for [u64; $words] {
            type Vector<S: Simd> = $vector<S>;

            fn empty(_: usize) -> Self {
                [0; $words]
            }

            #[inline(always)]
            fn row_in<'a>(&self, rows: &'a [u64], row: usize) -> &'a [u64] {
                &rows.as_chunks::<$words>().0[row]
            }
        }
    )*};
}

arrays_of!(2 in u64x2, 4 in u64x4, 8 in u64x8, 16 in u64x8, 32 in u64x8, 64 in u64x8);

impl VectorSet for Vec<u64> {
    type Vector<S: Simd> = u64x8<S>;

    fn empty(words: usize) -> Self {
        vec![0; words]
    }

    #[inline(always)]
    fn row_in<'a>(&self, rows: &'a [u64], row: usize) -> &'a [u64] {
        &rows[row * self.len()..(row + 1) * self.len()]
    }
}
