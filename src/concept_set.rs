//! Many concepts of one context, stored by column.

use std::iter::zip;
use std::sync::OnceLock;

use fearless_simd::dispatch;
use hashbrown::HashTable;

use crate::error::{at_most, zeroed};
use crate::parallel::parts_of;
use crate::sets::{Rows, hash};
use crate::{Concept, Context, Execution, ListMatrix, Matrix, Result, Side};

/// The most members that [`ConceptSet::members`] lists in one call.
const MAX_MEMBERS: u64 = 1_000_000_000;

/// A sequence of concepts, each stored on its narrow side only.
#[derive(Debug, Clone)]
pub struct ConceptSet {
    context: Context,
    narrow: Matrix,
    positions: OnceLock<HashTable<u32>>,
}

impl PartialEq for ConceptSet {
    fn eq(&self, other: &Self) -> bool {
        self.context == other.context && self.narrow == other.narrow
    }
}

impl ConceptSet {
    /// Each row of `narrow` is a closed set on the narrow side of `context`.
    pub(crate) fn new(context: &Context, narrow: Matrix) -> Self {
        Self { context: context.clone(), narrow, positions: OnceLock::new() }
    }

    /// The concepts whose extents or intents are the rows of `closed`. Each row must be closed.
    pub fn from_closed(context: &Context, side: Side, closed: Matrix) -> Self {
        let narrow = context.layout().narrow;
        if side == narrow {
            return Self::new(context, closed);
        }
        let mut derived = ListMatrix::new(context.len(narrow));
        (0..closed.height()).for_each(|row| derived.push(&context.derive(side, &closed.row(row))));
        Self::new(context, Matrix::Sparse(derived))
    }

    /// The side of each concept that is stored, which the context's layout names.
    pub fn narrow_sides(&self) -> &Matrix {
        &self.narrow
    }

    /// The number of concepts.
    pub fn len(&self) -> usize {
        self.narrow.height()
    }

    /// Whether there are no concepts.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The concept at `position`, which must be in range.
    pub fn get(&self, position: usize) -> Concept {
        Concept { side: self.context.layout().narrow, members: self.narrow.row(position).into() }
    }

    /// The concepts in order.
    pub fn iter(&self) -> impl Iterator<Item = Concept> {
        (0..self.len()).map(|position| self.get(position))
    }

    /// The concepts at `positions`, which must be in range.
    #[must_use]
    pub fn select(&self, positions: &[u32]) -> Self {
        Self::new(&self.context, self.narrow.select(positions))
    }

    /// Where `concept` first occurs. The first call builds an index.
    pub fn position(&self, concept: &Concept) -> Option<usize> {
        let members_at = |&position: &u32| self.narrow.row(position as usize);
        let positions = self.positions.get_or_init(|| {
            let mut table = HashTable::with_capacity(self.len());
            for position in 0..self.len() as u32 {
                let members = members_at(&position);
                let is_same = |other: &u32| members_at(other) == members;
                table
                    .entry(hash(&members), is_same, |at| hash(&members_at(at)))
                    .or_insert(position);
            }
            table
        });
        let found = positions.find(hash(&concept.members), |at| members_at(at) == concept.members);
        found.map(|&position| position as usize)
    }

    /// The size of each extent or of each intent.
    pub fn sizes(&self, side: Side, execution: &mut Execution) -> Result<Vec<u64>> {
        let mut sizes = zeroed(self.len(), "the sizes of the concepts")?;
        let simd = execution.simd;
        execution.for_each(self.len(), parts_of(&mut sizes), |positions, sizes| {
            dispatch!(simd.0, _simd => for (position, size) in zip(positions, sizes) {
                *size = self.size(position, side) as u64;
            });
        })?;
        Ok(sizes)
    }

    #[inline(always)]
    fn size(&self, position: usize, side: Side) -> usize {
        if side == self.context.layout().narrow {
            self.narrow.row_len(position)
        } else {
            self.context.size(&self.get(position), side)
        }
    }

    /// The extents or the intents, one row for each concept.
    pub fn members(&self, side: Side, execution: &mut Execution) -> Result<ListMatrix> {
        let sizes = self.sizes(side, execution)?;
        let total = sizes.iter().sum();
        at_most(MAX_MEMBERS, total, "members of concepts")?;
        let mut members = zeroed(total as usize, "the members of the concepts")?;
        let (mut rest, mut cut) = (sizes.iter(), parts_of(&mut members));
        let share = move |len| cut(rest.by_ref().take(len).sum::<u64>() as usize);
        execution.for_each(self.len(), share, |positions, share| {
            let mut next_row = parts_of(share);
            for position in positions {
                let concept = self.get(position);
                let members = self.context.members(&concept, side);
                next_row(members.len()).copy_from_slice(&members);
            }
        })?;
        Ok(ListMatrix::from_sorted_rows(self.context.len(side), &sizes, members))
    }
}
