//! The cover edges between the concepts of a set.
//!
//! Where the set has a concept's neighbours in the whole lattice, those are its covers. Elsewhere,
//! as in a sample, the covers are picked from all concepts of the set that include it.

use std::ops::ControlFlow;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::neighbors::Neighborhood;
use crate::error::{at_most, reserve};
use crate::parallel::Watch;
use crate::{ConceptSet, Context, Execution, Matrix, Result, Side};

const MAX_CONCEPTS: u64 = 20_000_000;
const MAX_EDGES: u64 = 200_000_000;

impl ConceptSet {
    /// The positions of each lower and upper concept with none of the set between them, sorted.
    ///
    /// The concepts must be [`distinct`](Self::distinct).
    pub fn covers(&self, execution: &mut Execution) -> Result<Vec<[u32; 2]>> {
        at_most(MAX_CONCEPTS, self.len() as u64, "concepts in a lattice")?;
        let (context, simd, total) = (self.context(), execution.simd, AtomicU64::new(0));
        let (narrow, finder) = (context.layout().narrow, Finder::new(self, execution)?);
        let workers = execution.run(
            self.len(),
            drop,
            || (Neighborhood::new(context, narrow, simd), Vec::new(), Vec::new()),
            |(around, marks, edges), positions, (), watch| {
                let before = edges.len();
                for position in positions {
                    let covers = finder.covers(position, around, marks, watch)?;
                    let edge = |&cover: &u32| match narrow {
                        Side::Objects => [position as u32, cover],
                        Side::Attributes => [cover, position as u32],
                    };
                    reserve(edges, covers.len())?;
                    edges.extend(covers.iter().map(edge));
                }
                let found = total.fetch_add((edges.len() - before) as u64, Relaxed);
                at_most(MAX_EDGES, found, "cover edges")
            },
        )?;
        let mut edges = Vec::new();
        reserve(&mut edges, total.into_inner() as usize)?;
        workers.into_iter().for_each(|(_, _, own)| edges.extend(own));
        edges.sort_unstable_by_key(|&[lower, upper]| u64::from(lower) << 32 | u64::from(upper));
        Ok(edges)
    }
}

/// Finds the covers that have more columns, which are the narrow side.
struct Finder<'a> {
    concepts: &'a ConceptSet,
    /// The fewest rows that a concept of the set has, if it has any.
    min_rows: usize,
    /// The concept with no rows, which covers those that nothing else covers.
    empty: Option<usize>,
    supersets: OnceLock<Supersets>,
}

impl<'a> Finder<'a> {
    fn new(concepts: &'a ConceptSet, execution: &mut Execution) -> Result<Self> {
        let rows = concepts.sizes(concepts.context().layout().narrow.other(), execution)?;
        let min_rows = rows.iter().filter(|&&rows| rows > 0).min().map_or(1, |&rows| rows as usize);
        let empty = rows.iter().position(|&rows| rows == 0);
        Ok(Self { concepts, min_rows, empty, supersets: OnceLock::new() })
    }

    fn covers(
        &self,
        position: usize,
        around: &mut Neighborhood,
        marks: &mut Vec<bool>,
        watch: &mut Watch,
    ) -> Result<Vec<u32>> {
        let (narrow, mut covers) = (self.concepts.narrow_sides(), Vec::new());
        let closed = narrow.row(position);
        around.focus(&closed);
        let neighbors = around.try_for_each(self.min_rows, watch, |neighbor| {
            let Some(cover) = self.concepts.position_of(neighbor.closed) else {
                return ControlFlow::Break(());
            };
            covers.push(cover as u32);
            ControlFlow::Continue(())
        })?;
        if neighbors.is_break() {
            return self
                .supersets
                .get_or_init(|| Supersets::new(narrow))
                .least(&closed, marks, watch);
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
