//! Training rows with their classes, laid out so that counting needs no look at a single row.

use std::iter::zip;

use crate::error::{at_most, check_fit};
use crate::random::Random;
use crate::sets::{Rows, bits};
use crate::{BitMatrix, Context, Matrix, Result, Side};

const MAX_CLASSES: u64 = 10_000;
const MAX_CELLS: u64 = 16_000_000_000;

/// The objects of a context, each with a class.
///
/// Each object has a *slot*. The 64 slots of a word hold one class, and the words come in a
/// random order, so the first few words of any set are a fair sample of it.
#[derive(Debug)]
pub struct Examples {
    context: Context,
    /// For each attribute, the slots that have it.
    pub(super) columns: BitMatrix,
    /// The slots that hold an object.
    pub(super) filled: Vec<u64>,
    objects: Vec<u32>,
    class_of_word: Vec<u32>,
    /// The slots of each class.
    slots: Vec<Vec<u32>>,
}

impl Examples {
    /// `classes` has a number for each object. They count up from zero.
    pub fn new(context: &Context, classes: &[u32]) -> Result<Self> {
        check_fit(classes.len() == context.len(Side::Objects), "the examples and their classes")?;
        let count = classes.iter().max().map_or(0, |&last| last as usize + 1);
        at_most(MAX_CLASSES, count as u64, "classes")?;
        let cells = (classes.len() + 64 * count) as u64 * context.len(Side::Attributes) as u64;
        at_most(MAX_CELLS, cells, "cells of examples by attributes")?;

        let mut order = Vec::from_iter(0..classes.len() as u32);
        Random::new(0).shuffle(&mut order);
        let (mut objects, mut class_of_word) = (Vec::new(), Vec::new());
        let mut slots: Vec<Vec<u32>> = vec![Vec::new(); count];
        for object in order {
            let class = classes[object as usize];
            let following = slots[class as usize].last().map(|last| last + 1);
            let slot = following.filter(|slot| slot % 64 != 0).unwrap_or_else(|| {
                class_of_word.push(class);
                objects.extend([object; 64]);
                objects.len() as u32 - 64
            });
            objects[slot as usize] = object;
            slots[class as usize].push(slot);
        }
        let columns = context.matrix(Side::Objects).select(&objects).transpose().into_bits();
        let mut filled = vec![0; columns.stride()];
        slots.iter().flatten().for_each(|&slot| bits::insert(&mut filled, slot));
        Ok(Self { context: context.clone(), columns, filled, objects, class_of_word, slots })
    }

    /// The attributes of each object.
    pub(super) fn rows(&self) -> &Matrix {
        self.context.matrix(Side::Objects)
    }

    pub(super) fn class_count(&self) -> usize {
        self.slots.len()
    }

    pub(super) fn slots_of(&self, class: u32) -> &[u32] {
        &self.slots[class as usize]
    }

    pub(super) fn object_in(&self, slot: u32) -> usize {
        self.objects[slot as usize] as usize
    }

    /// The slots of `class`, and those of the others.
    pub(super) fn split_by(&self, class: u32) -> [Vec<u64>; 2] {
        [true, false].map(|is_own| {
            let mut side = self.filled.clone();
            let words = zip(&mut side, &self.class_of_word);
            words.filter(|(_, of)| (**of == class) != is_own).for_each(|(word, _)| *word = 0);
            side
        })
    }

    /// Makes `tally` describe the rows that have all of `rule`.
    #[inline(always)]
    pub(super) fn count(&self, rule: &[u32], tally: &mut Tally) {
        tally.slots.clone_from(&self.filled);
        for &attribute in rule {
            bits::intersect(&mut tally.slots, self.columns.row(attribute as usize));
        }
        tally.by_class.clear();
        tally.by_class.resize(self.class_count(), 0);
        for (word, &class) in zip(&tally.slots, &self.class_of_word) {
            if *word != 0 {
                tally.by_class[class as usize] += word.count_ones();
            }
        }
    }
}

/// The rows that have a rule, and how many of them each class has.
#[derive(Debug, Default)]
pub(super) struct Tally {
    pub(super) slots: Vec<u64>,
    pub(super) by_class: Vec<u32>,
}

impl Tally {
    /// The number of examples of `class`, and that of counter-examples.
    pub(super) fn for_and_against(&self, class: u32) -> (usize, usize) {
        let own = self.by_class[class as usize] as usize;
        (own, self.by_class.iter().sum::<u32>() as usize - own)
    }

    /// How many more rows `class` has than any other.
    pub(super) fn lead(&self, class: u32) -> usize {
        let others = zip(0.., &self.by_class).filter(|&(other, _)| other != class);
        let rival = others.map(|(_, &count)| count).max().unwrap_or(0);
        self.by_class[class as usize].saturating_sub(rival) as usize
    }
}
