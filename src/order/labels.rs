//! Reduced labels: the members that a concept does not inherit along an edge.

use std::borrow::Cow;
use std::iter::zip;

use crate::concept_set::check_members;
use crate::sets::bits;
use crate::{ConceptSet, Execution, ListMatrix, Matrix, Result, Side};

impl ConceptSet {
    /// For each concept, its members on `side` that it does not inherit along one of `edges`.
    ///
    /// Objects are inherited upward, and attributes downward.
    pub fn own_members(
        &self,
        side: Side,
        edges: &[[u32; 2]],
        execution: &mut Execution,
    ) -> Result<ListMatrix> {
        let heir_and_source = |&[lower, upper]: &[u32; 2]| match side {
            Side::Objects => (upper, lower),
            Side::Attributes => (lower, upper),
        };
        let sources =
            ListMatrix::from_cells(self.len(), self.len(), edges.iter().map(heir_and_source))?;
        let (sources, mut own) =
            (Matrix::Sparse(sources), ListMatrix::new(self.context().len(side)));
        // On either side, the members of a concept are what some rows of one matrix have in common.
        let (narrow, sets) = (self.context().layout().narrow, self.narrow_sides());
        let matrix = if side == narrow { sets } else { self.context().matrix(narrow) };
        let rows_of =
            |at: u32| if side == narrow { vec![at].into() } else { sets.row(at as usize) };
        execution.alone(|watch| {
            (0..self.len()).try_for_each(|position| {
                let inherited = sources.row(position);
                let members = common_except(
                    matrix,
                    &rows_of(position as u32),
                    inherited.iter().map(|&at| rows_of(at)),
                );
                own.push_members(members.into_iter());
                check_members(own.count_ones() as u64)?;
                watch.check()
            })
        })?;
        Ok(own)
    }
}

/// What `rows` have in common, except what the rows of one of `others` have in common.
fn common_except<'a>(
    matrix: &Matrix,
    rows: &[u32],
    others: impl Iterator<Item = Cow<'a, [u32]>>,
) -> Vec<u32> {
    match matrix {
        Matrix::Dense(matrix) => {
            let mut common = matrix.common(rows);
            for other in others {
                zip(&mut common, matrix.common(&other)).for_each(|(word, theirs)| *word &= !theirs);
            }
            bits::to_list(&common)
        }
        Matrix::Sparse(_) => {
            let mut common = matrix.common(rows);
            let mut is_left = vec![true; common.len()];
            for other in others {
                // Intersecting would read all of `other`, and the bottom's has every column.
                if common.len() < other.len() {
                    let lacks =
                        |member| other.iter().any(|&row| !matrix.has_all(row as usize, &[member]));
                    zip(&mut is_left, &common)
                        .for_each(|(is_left, &member)| *is_left &= lacks(member));
                } else {
                    let inherited = matrix.common(&other).into_iter();
                    inherited
                        .flat_map(|member| common.binary_search(&member))
                        .for_each(|at| is_left[at] = false);
                }
            }
            let mut is_left = is_left.into_iter();
            common.retain(|_| is_left.next() == Some(true));
            common
        }
    }
}
