//! What a search has found.

use std::ops::Range;

use super::Population;
use crate::builder::Builder;
use crate::memory::extend;
use crate::{ConceptSet, Magnitude, Result, Side};

#[derive(Clone)]
pub(super) struct Harvest {
    pub(super) count: usize,
    pub(super) work: usize,
    /// The concepts, unless they are only counted.
    kept: Option<Builder>,
    /// How many concepts each one stands for, if the search is thinned.
    pub(super) weights: Vec<Magnitude>,
}

impl Harvest {
    pub(super) fn new(kept: Option<Builder>) -> Self {
        Self { count: 0, work: 0, kept, weights: Vec::new() }
    }

    /// Adds the concept with the `closed` columns of `side`, in any order, which stand for so many
    /// `columns`.
    #[inline(always)]
    pub(super) fn push(&mut self, side: Side, closed: &[u32], columns: usize, rows: usize) {
        self.count += 1;
        if let Some(kept) = &mut self.kept {
            kept.push_merged(side, closed, columns, rows);
        }
    }

    /// Adds some of the concepts of `other`.
    pub(super) fn append(&mut self, other: &Self, concepts: Range<usize>) -> Result<()> {
        if let (Some(ours), Some(theirs)) = (&mut self.kept, &other.kept) {
            ours.append(theirs, concepts.clone())?;
        }
        self.count += concepts.len();
        Ok(())
    }

    /// Adds all concepts of `other`, with their weights and its work.
    pub(super) fn append_all(&mut self, other: &Self) -> Result<()> {
        self.work += other.work;
        extend(&mut self.weights, &other.weights)?;
        self.append(other, 0..other.count)
    }

    /// Like [`append_all`](Self::append_all), for concepts that have no weights yet.
    pub(super) fn append_weighted(&mut self, other: &Self, weight: Magnitude) -> Result<()> {
        self.weights.resize(self.count + other.count, weight);
        self.append_all(other)
    }

    pub(super) fn bytes(&self) -> usize {
        self.kept.as_ref().map_or(0, Builder::bytes)
    }

    pub(super) fn into_concepts(self) -> ConceptSet {
        self.kept.expect("the plan keeps concepts").finish()
    }

    pub(super) fn into_population(mut self) -> Population {
        Population {
            weights: std::mem::take(&mut self.weights),
            work: self.work,
            concepts: self.into_concepts(),
        }
    }
}
