//! A short row as one cache line, in which vectors look for columns.

use std::iter::zip;

use fearless_simd::{Simd, prelude::*, u16x16, u32x8};

use crate::ListMatrix;
use crate::sets::Rows;

const SLOTS: usize = 31;
/// The slots in one vector. Most rows need no more.
pub(super) const FRONT: usize = 16;
/// Fills the slots that a row leaves over, so no column may have this number.
pub(super) const FREE: u16 = u16::MAX;

/// A row with more columns than slots is *long*: its record only says where to find it.
#[derive(Debug, Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Record {
    slots: [u16; SLOTS],
    len: u16,
}

impl Record {
    pub(super) fn new(row: &[u32], long_rows: &mut ListMatrix) -> Self {
        let mut slots = [FREE; SLOTS];
        if row.len() <= SLOTS {
            zip(&mut slots, row).for_each(|(slot, &column)| *slot = column as u16);
        } else {
            [slots[0], slots[1]] = bytemuck::cast(long_rows.height() as u32);
            long_rows.push(row);
        }
        Self { slots, len: row.len() as u16 }
    }

    /// The columns, if the row is long.
    #[inline(always)]
    pub(super) fn long<'a>(&self, long_rows: &'a ListMatrix) -> Option<&'a [u32]> {
        if usize::from(self.len) <= SLOTS {
            return None;
        }
        let place: u32 = bytemuck::cast([self.slots[0], self.slots[1]]);
        Some(long_rows.row(place as usize))
    }

    /// The slots that a short row uses.
    #[inline(always)]
    pub(super) fn mask(&self) -> u32 {
        (1 << self.len) - 1
    }

    #[inline(always)]
    pub(super) fn column(&self, slot: u32) -> u32 {
        self.slots[slot as usize].into()
    }

    /// Those slots of `mask` that hold one of `columns`.
    #[inline(always)]
    pub(super) fn find(
        &self,
        simd: impl Simd,
        mask: u32,
        columns: &[impl Copy + Into<u32>],
    ) -> u32 {
        self.search(
            mask,
            #[inline(always)]
            |slots| find_each(simd, slots, columns),
        )
    }

    /// Those slots of `mask` whose columns the short row `other` has too. Looking for its free
    /// slots as well costs less than a loop whose length is a surprise.
    #[inline(always)]
    pub(super) fn shared_with(&self, simd: impl Simd, mask: u32, other: &Self) -> u32 {
        let (front, back) = other.slots.split_at(FRONT);
        let found = self.search(
            mask,
            #[inline(always)]
            |slots| find_in_pairs(simd, slots, bytemuck::cast_slice(front)),
        );
        if usize::from(other.len) > FRONT { found | self.find(simd, mask, back) } else { found }
    }

    /// Those slots of `mask` that `find` picks, from a vector of them at a time.
    #[inline(always)]
    fn search(&self, mask: u32, find: impl Fn(&[u16]) -> u32) -> u32 {
        // The second vector overlaps the first by a slot, and so leaves out the length.
        const BACK: usize = SLOTS - FRONT;
        let mut found = find(&self.slots[..FRONT]);
        if mask >> FRONT != 0 {
            found |= find(&self.slots[BACK..]) << BACK;
        }
        found & mask
    }
}

#[inline(always)]
fn find_each(simd: impl Simd, slots: &[u16], columns: &[impl Copy + Into<u32>]) -> u32 {
    let slots = u16x16::from_slice(simd, slots);
    let mut found = slots.simd_lt(0); // None so far.
    for &column in columns {
        found |= slots.simd_eq(column.into() as u16);
    }
    found.to_bitmask() as u32
}

/// Like [`find_each`], with two columns in each word. That halves the vectors to be filled, but
/// each slot meets only one column of a pair, and has to swap with its neighbour for the other.
#[inline(always)]
fn find_in_pairs<S: Simd>(simd: S, slots: &[u16], pairs: &[u32]) -> u32 {
    const EVEN: u64 = 0x5555;
    let slots = u16x16::from_slice(simd, slots);
    let neighbors: u32x8<S> = slots.bitcast();
    let swapped: u16x16<S> = (neighbors << 16 | neighbors >> 16).bitcast();
    let [mut straight, mut crossed] = [slots.simd_lt(0); 2];
    for &pair in pairs {
        let pair: u16x16<S> = u32x8::splat(simd, pair).bitcast();
        straight |= slots.simd_eq(pair);
        crossed |= swapped.simd_eq(pair);
    }
    let crossed = crossed.to_bitmask();
    (straight.to_bitmask() | (crossed & EVEN) << 1 | crossed >> 1 & EVEN) as u32
}
