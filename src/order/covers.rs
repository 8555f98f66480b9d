//! The cover edges between the concepts of a set.
//!
//! Where the set has a concept's neighbours in the whole lattice, those are its covers. Elsewhere,
//! as in a sample, the covers are picked from all concepts of the set that include it.

use std::ops::ControlFlow;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::neighbors::Neighborhood;
use crate::memory::{Allowance, extend, reserve};
use crate::parallel::Watch;
use crate::{ConceptSet, Context, Error, Execution, Matrix, Result, Side};

/// The positions of a lower and an upper concept.
type Edge = [u32; 2];

/// Some distinct concepts, and their order.
#[derive(Debug, Clone)]
pub struct Lattice {
    /// The first occurrence of each concept, unless the set had no repeats.
    pub distinct: Option<ConceptSet>,
    /// The positions of each lower and upper concept with none of the set between them.
    pub edges: Vec<Edge>,
}

impl Lattice {
    /// Ordering more concepts than this would take minutes and gigabytes.
    pub const MAX_CONCEPTS: usize = 10_000_000;
}

impl ConceptSet {
    /// Orders these concepts. It fails if the edges would take more than `max_bytes`, or a third of
    /// the memory that is free.
    pub fn lattice(&self, max_bytes: usize, execution: &mut Execution) -> Result<Lattice> {
        if self.len() > Lattice::MAX_CONCEPTS {
            return Err(Error::TooManyToOrder { max_bytes });
        }
        let distinct = self.distinct(execution)?;
        match distinct.as_ref().unwrap_or(self).covers(&Allowance::new(max_bytes), execution) {
            Err(Error::OutOfMemory(_)) => Err(Error::TooManyToOrder { max_bytes }),
            edges => Ok(Lattice { distinct, edges: edges? }),
        }
    }

    fn covers(&self, allowance: &Allowance, execution: &mut Execution) -> Result<Vec<Edge>> {
        let (context, simd, total) = (self.context(), execution.simd, AtomicUsize::new(0));
        let (narrow, finder) = (context.layout().narrow, Finder::new(self, execution)?);
        let new_neighborhood =
            || (!finder.are_few).then(|| Neighborhood::new(context, narrow, simd));
        let workers = execution.run(
            self.len(),
            drop,
            || (new_neighborhood(), Vec::new(), Vec::new()),
            |(around, marks, batches), positions, (), watch| {
                let mut edges = Vec::new();
                for position in positions.clone() {
                    let covers = finder.covers(position, around.as_mut(), marks, watch)?;
                    reserve(&mut edges, covers.len())?;
                    edges.extend(covers.into_iter().map(|cover| match narrow {
                        Side::Objects => [position as u32, cover],
                        Side::Attributes => [cover, position as u32],
                    }));
                }
                let bytes =
                    size_of::<Edge>() * (total.fetch_add(edges.len(), Relaxed) + edges.len());
                batches.push((positions.start, edges));
                if bytes > allowance.bytes(bytes) {
                    Err(Error::OutOfMemory("the edges"))
                } else {
                    Ok(())
                }
            },
        )?;
        let mut batches: Vec<_> = workers.into_iter().flat_map(|(_, _, batches)| batches).collect();
        batches.sort_unstable_by_key(|&(first, _)| first);
        let mut all = Vec::new();
        reserve(&mut all, total.into_inner())?;
        execution.alone(|watch| {
            batches
                .into_iter()
                .try_for_each(|(_, edges)| extend(&mut all, &edges).and_then(|()| watch.check()))
        })?;
        Ok(all)
    }
}

/// Finds the covers that have more columns, which are the narrow side.
struct Finder<'a> {
    concepts: &'a ConceptSet,
    /// The fewest rows that a concept of the set has, if it has any.
    min_rows: usize,
    /// The concept with no rows, which covers those that nothing else covers.
    empty: Option<usize>,
    /// Whether the set is so much shorter than the context that it is the quicker one to read.
    are_few: bool,
    supersets: OnceLock<Supersets>,
}

impl<'a> Finder<'a> {
    fn new(concepts: &'a ConceptSet, execution: &mut Execution) -> Result<Self> {
        let wide = concepts.context().layout().narrow.other();
        let are_few = 2 * concepts.len() < concepts.context().len(wide);
        let rows = if are_few { Vec::new() } else { concepts.sizes(wide, execution)? };
        let min_rows = rows.iter().filter(|&&rows| rows > 0).min().map_or(1, |&rows| rows as usize);
        let empty = rows.iter().position(|&rows| rows == 0);
        Ok(Self { concepts, min_rows, empty, are_few, supersets: OnceLock::new() })
    }

    fn covers(
        &self,
        position: usize,
        around: Option<&mut Neighborhood>,
        marks: &mut Vec<bool>,
        watch: &mut Watch,
    ) -> Result<Vec<u32>> {
        let (narrow, mut covers) = (self.concepts.narrow_sides(), Vec::new());
        let closed = narrow.row(position);
        let by_index = |marks, watch| {
            self.supersets.get_or_init(|| Supersets::new(narrow)).least(&closed, marks, watch)
        };
        let Some(around) = around else { return by_index(marks, watch) };
        around.focus(&closed);
        let neighbors = around.try_for_each(self.min_rows, watch, |neighbor| {
            let Some(cover) = self.concepts.position_of(neighbor.closed) else {
                return ControlFlow::Break(());
            };
            covers.push(cover as u32);
            ControlFlow::Continue(())
        })?;
        if neighbors.is_break() {
            return by_index(marks, watch);
        }
        if covers.is_empty() && !around.is_last() {
            covers.extend(self.empty.map(|empty| empty as u32));
        }
        Ok(covers)
    }
}

/// An index from each column to the sets that have it.
struct Supersets {
    /// Its objects are the sets, the smallest first, and `positions` says where each came from.
    index: Context,
    positions: Vec<u32>,
}

impl Supersets {
    fn new(sets: &Matrix) -> Self {
        let mut positions: Vec<u32> = (0..sets.height() as u32).collect();
        positions.sort_by_cached_key(|&at| sets.row_len(at as usize));
        Self { index: Context::new(sets.select(&positions)), positions }
    }

    /// The positions of the minimal sets that strictly include `set`. No mark is left set.
    fn least(&self, set: &[u32], marks: &mut Vec<bool>, watch: &mut Watch) -> Result<Vec<u32>> {
        let (sets, mut least) = (self.index.matrix(Side::Objects), Vec::new());
        marks.resize(self.positions.len(), false);
        let all = self.index.derive(Side::Attributes, set);
        for (at, &next) in all.iter().enumerate().skip(1) {
            if std::mem::take(&mut marks[next as usize]) {
                continue;
            }
            least.push(self.positions[next as usize]);
            let (members, rest) = (sets.row(next as usize), &all[at + 1..]);
            // A look-up reads hundreds of sets in the time that it takes to test one.
            if 256 * rest.len() < marks.len() {
                rest.iter().for_each(|&other| {
                    marks[other as usize] |= sets.has_all(other as usize, &members)
                });
            } else {
                let beyond = self.index.derive(Side::Attributes, &members);
                beyond[1..].iter().for_each(|&other| marks[other as usize] = true);
                watch.check()?;
            }
        }
        Ok(least)
    }
}
