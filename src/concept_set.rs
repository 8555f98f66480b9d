//! Many concepts of one context, stored by column.

use std::iter::zip;
use std::sync::OnceLock;

use fearless_simd::dispatch;
use hashbrown::HashTable;

use crate::error::at_most;
use crate::memory::{check_room, extend, zeroed};
use crate::parallel::parts_of;
use crate::random::{GOLDEN, scramble};
use crate::sets::Rows;
use crate::{Concept, Context, Execution, ListMatrix, Matrix, Result, Side};

/// Refuses to list more members of concepts in one call than memory is likely to hold.
pub(crate) fn check_members(count: u64) -> Result<()> {
    at_most(1_000_000_000, count, "members of concepts")
}

/// A sequence of concepts, each stored on its narrow side only.
#[derive(Debug, Clone)]
pub struct ConceptSet {
    context: Context,
    narrow: Matrix,
    /// The size of the other side of each concept, if whoever found them knew it.
    wide_sizes: Option<Vec<u32>>,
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
        Self { context: context.clone(), narrow, wide_sizes: None, positions: OnceLock::new() }
    }

    pub(crate) fn with_wide_sizes(self, sizes: Vec<u32>) -> Self {
        Self { wide_sizes: Some(sizes), ..self }
    }

    /// The narrow sides, and the sizes of the other ones if they are known.
    pub(crate) fn into_parts(self) -> (Matrix, Option<Vec<u32>>) {
        (self.narrow, self.wide_sizes)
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

    /// The context that these are concepts of.
    pub fn context(&self) -> &Context {
        &self.context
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
        let select = |sizes: &Vec<u32>| positions.iter().map(|&at| sizes[at as usize]).collect();
        let wide_sizes = self.wide_sizes.as_ref().map(select);
        Self { wide_sizes, ..Self::new(&self.context, self.narrow.select(positions)) }
    }

    /// Adds the concepts of `other`, which has the same context.
    pub(crate) fn append(&mut self, other: &Self) -> Result<()> {
        self.narrow.append(&other.narrow, 0..other.len())?;
        self.positions.take();
        match (&mut self.wide_sizes, &other.wide_sizes) {
            (Some(ours), Some(theirs)) => extend(ours, theirs)?,
            (ours, _) => *ours = None,
        }
        Ok(())
    }

    /// Appends `more` to `all`, or starts with it.
    pub(crate) fn gather(all: &mut Option<Self>, more: Self) -> Result<()> {
        match all {
            Some(all) => all.append(&more)?,
            None => *all = Some(more),
        }
        Ok(())
    }

    /// A number for each concept, from 0 up, that it shares only with its repeats.
    pub(crate) fn numbers(&self) -> Vec<u32> {
        self.narrow.row_numbers()
    }

    /// Where `concept` first occurs. The first call builds an index.
    pub fn position(&self, concept: &Concept) -> Option<usize> {
        self.position_of(&concept.members)
    }

    /// Like [`position`](Self::position), for the narrow side of a concept in any order.
    pub(crate) fn position_of(&self, members: &[u32]) -> Option<usize> {
        let found = self.positions().find(hash_of_set(members), |&at| self.is_at(at, members));
        found.map(|&position| position as usize)
    }

    /// Whether [`position`](Self::position) has its index.
    pub fn is_indexed(&self) -> bool {
        self.positions.get().is_some()
    }

    /// Builds that index in a way that can fail or be interrupted.
    pub fn index(&self, execution: &mut Execution) -> Result<()> {
        if !self.is_indexed() {
            check_room(12 * self.len(), "an index of the concepts")?;
            let table = execution.alone(|watch| self.new_index(|turn| watch.glance(turn)))?;
            self.positions.get_or_init(|| table);
        }
        Ok(())
    }

    /// The first occurrence of each concept, or none if there are no repeats.
    pub fn distinct(&self, execution: &mut Execution) -> Result<Option<Self>> {
        self.index(execution)?;
        Ok((self.positions().len() < self.len()).then(|| {
            let mut firsts: Vec<u32> = self.positions().iter().copied().collect();
            firsts.sort_unstable();
            self.select(&firsts)
        }))
    }

    fn positions(&self) -> &HashTable<u32> {
        self.positions.get_or_init(|| self.new_index(|_| Ok(())).expect("nothing stops it"))
    }

    /// The first position of each concept.
    fn new_index(&self, mut glance: impl FnMut(usize) -> Result<()>) -> Result<HashTable<u32>> {
        let mut table = HashTable::with_capacity(self.len());
        let hash_at = |&at: &u32| hash_of_set(&self.narrow.row(at as usize));
        for position in 0..self.len() {
            let members = self.narrow.row(position);
            let is_same = |&at: &u32| self.is_at(at, &members);
            table.entry(hash_of_set(&members), is_same, hash_at).or_insert(position as u32);
            glance(position)?;
        }
        Ok(table)
    }

    fn is_at(&self, position: u32, members: &[u32]) -> bool {
        let position = position as usize;
        self.narrow.has_all(position, members) && self.narrow.row_len(position) == members.len()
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
        } else if let Some(sizes) = &self.wide_sizes {
            sizes[position] as usize
        } else {
            self.context.size(&self.get(position), side)
        }
    }

    /// The extents or the intents, one row for each concept.
    pub fn members(&self, side: Side, execution: &mut Execution) -> Result<ListMatrix> {
        let sizes = self.sizes(side, execution)?;
        let total = sizes.iter().sum();
        check_members(total)?;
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

/// A hash that ignores the order of `members`.
fn hash_of_set(members: &[u32]) -> u64 {
    members.iter().fold(0, |sum, &member| sum.wrapping_add(scramble(GOLDEN ^ u64::from(member))))
}
