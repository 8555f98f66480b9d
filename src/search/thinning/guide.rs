//! What a child of a node is likely to be worth, with all that lies below it.
//!
//! Nodes fall into *classes* by their rows, and the children of a node into *slots* by their place.
//! A guide has a value for each class and slot. A poor one costs precision, but causes no bias.

use std::iter::zip;
use std::ops::Range;

use crate::Magnitude;
use crate::random::Intervals;

/// Eight bands for each doubling of `size`, which is at least 1.
#[inline(always)]
pub(in crate::search) fn band(size: usize) -> usize {
    (((size as f32).to_bits() - 1_f32.to_bits()) >> 20) as usize
}

/// Masks list only those children that are not skipped, so their places mean something else.
#[inline(always)]
pub(in crate::search) fn class(rows: usize, min_rows: usize, is_masks: bool) -> usize {
    2 * band(rows + 1 - min_rows) + usize::from(is_masks)
}

pub(super) struct Slots {
    starts: Vec<usize>,
    of_child: Vec<u32>,
}

impl Slots {
    /// Child `i` is worth about `i` to the power of `depth`, which varies little within a slot.
    pub(super) fn new(children: usize, depth: usize) -> Self {
        let (mut starts, mut of_child) = (vec![0], Vec::new());
        while of_child.len() < children {
            let end = of_child.len() + 1 + of_child.len() / (2 * depth.max(4));
            of_child.resize(end, starts.len() as u32 - 1);
            starts.push(end);
        }
        Self { starts, of_child }
    }

    pub(super) fn len(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline(always)]
    pub(super) fn of(&self, child: usize) -> usize {
        self.of_child[child] as usize
    }

    pub(super) fn children(&self, slot: usize) -> Range<usize> {
        self.starts[slot]..self.starts[slot + 1]
    }
}

pub(super) struct Guide {
    slots: Slots,
    /// The value of a child, by class and slot, as a share of the whole search. None is 0.
    values: Vec<Vec<Magnitude>>,
    /// The value of a single concept, by the band of its rows.
    singles: Vec<Magnitude>,
}

impl Guide {
    /// Takes the values that were measured, and 0 for all others.
    pub(super) fn new(slots: Slots, measured: &[Vec<Magnitude>], singles: Vec<Magnitude>) -> Self {
        let filled = Vec::from_iter((0..measured.len()).map(|class| filled(measured, class)));
        let values = (0..filled.len()).map(|class| smoothed(&filled, class)).collect();
        Self { slots, values, singles }
    }

    #[inline(always)]
    pub(super) fn of_child(&self, class: usize, child: usize) -> Magnitude {
        self.values[class][self.slots.of(child)]
    }

    #[inline(always)]
    pub(super) fn of_concept(&self, rows: usize) -> Magnitude {
        self.singles[band(rows)]
    }
}

/// The values of `class`. Where it has none, it borrows from the nearest class or the last slot.
fn filled(measured: &[Vec<Magnitude>], class: usize) -> Vec<Magnitude> {
    let mut neighbors = Vec::from_iter(0..measured.len());
    neighbors.sort_by_key(|&other| (other % 2 != class % 2, other.abs_diff(class), !other));
    let mut last = Magnitude::ZERO;
    let value = |slot: usize| {
        let mut values = neighbors.iter().map(|&other| measured[other][slot]);
        last = values.find(|&value| value > Magnitude::ZERO).unwrap_or(last);
        last
    };
    let mut values = Vec::from_iter((0..measured[class].len()).map(value));
    let unknown = values.partition_point(|&value| value == Magnitude::ZERO);
    let first = values.get(unknown).copied().unwrap_or(Magnitude::ONE);
    values[..unknown].fill(first);
    values
}

/// A few visits may all have met skipped children. Too low a value does far more harm than too
/// high a one, so none is trusted to be much below that of an earlier slot or of fewer rows.
fn smoothed(values: &[Vec<Magnitude>], class: usize) -> Vec<Magnitude> {
    let (fewer, mut last) = (&values[class.checked_sub(2).unwrap_or(class)], Magnitude::ZERO);
    let floored = |(&own, &fewer): (&Magnitude, &Magnitude)| {
        last = own.max(fewer * 0.7).max(last * 0.7);
        last
    };
    zip(&values[class], fewer).map(floored).collect()
}

/// Lets through each child of one node with a chance in proportion to its value.
///
/// Its choices depend on one another, so it must stay with its node, even across a pause.
#[derive(Clone, Copy)]
pub(in crate::search) struct Sieve {
    /// That of the run, times the weight of the node.
    pub(super) mass: Magnitude,
    pub(super) intervals: Intervals,
}
