//! What a search has found.

use std::ops::Range;

use crate::builder::Builder;
use crate::{ConceptSet, Result, Side};

pub(super) struct Harvest {
    pub(super) count: usize,
    pub(super) work: usize,
    /// The concepts, unless they are only counted.
    kept: Option<Builder>,
}

impl Harvest {
    pub(super) fn new(kept: Option<Builder>) -> Self {
        Self { count: 0, work: 0, kept }
    }

    /// Adds the concept with the `closed` columns of `side`, in any order, and so many rows.
    #[inline(always)]
    pub(super) fn push(&mut self, side: Side, closed: &[u32], rows: usize) {
        self.count += 1;
        if let Some(kept) = &mut self.kept {
            kept.push(side, closed, rows);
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

    pub(super) fn bytes(&self) -> usize {
        self.kept.as_ref().map_or(0, Builder::bytes)
    }

    pub(super) fn into_concepts(self) -> ConceptSet {
        self.kept.expect("the plan keeps concepts").finish()
    }
}
