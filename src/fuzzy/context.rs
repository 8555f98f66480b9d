//! A fuzzy context and its derivations.

use std::iter::zip;
use std::sync::Arc;

use super::logic::{nearest_multiple, tidy};
use super::{Degrees, Logic};
use crate::Side;

/// An immutable table of the degrees to which objects have attributes. Clones share their data.
#[derive(Debug, Clone, PartialEq)]
pub struct FuzzyContext {
    /// By object, and by attribute.
    degrees: Arc<[Degrees; 2]>,
    pub(super) logic: Logic,
    steps: Option<u32>,
}

impl FuzzyContext {
    /// If all `degrees` are multiples of `1 / steps`, results are the floats nearest to the exact
    /// fractions. Otherwise they are rounded down.
    pub fn new(degrees: Degrees, logic: Logic, steps: Option<u32>) -> Self {
        let transposed = degrees.transpose();
        Self { degrees: Arc::new([degrees, transposed]), logic, steps }
    }

    /// The table with a row for each element of `side`.
    pub fn degrees(&self, side: Side) -> &Degrees {
        &self.degrees[side as usize]
    }

    /// The fuzzy set that the other side derives from the degrees `given` to `side`.
    pub fn derive(&self, side: Side, given: &[f64]) -> Vec<f64> {
        let table = self.degrees(side);
        let mut members: Vec<_> = given.iter().copied().enumerate().filter(|m| m.1 > 0.0).collect();
        members.sort_by(|a, b| b.1.total_cmp(&a.1));

        // Of the zeros in a column only the first matters, because its member has the highest
        // degree. It comes right after the column's streak of other cells.
        let (mut derived, mut streaks) = (vec![1.0; table.width()], vec![0; table.width()]);
        for (seen, &(member, degree)) in zip(0_u32.., &members) {
            for (column, cell) in table.row(member) {
                self.lower(&mut derived[column as usize], degree, cell);
                streaks[column as usize] += u32::from(streaks[column as usize] == seen);
            }
        }
        for (bound, streak) in zip(&mut derived, streaks) {
            if let Some(&(_, degree)) = members.get(streak as usize) {
                self.lower(bound, degree, 0.0);
            }
            *bound = self.tidy(*bound);
        }
        derived
    }

    /// Lowers `bound` to `a → b`, if that is less.
    #[inline(always)]
    fn lower(&self, bound: &mut f64, a: f64, b: f64) {
        if !self.logic.is_within(a, *bound, b) {
            *bound = self.logic.residuum(a, b);
        }
    }

    #[inline(always)]
    pub(super) fn tidy(&self, degree: f64) -> f64 {
        self.steps.map_or(degree, |steps| tidy(degree, steps.into()))
    }

    /// The size of a fuzzy set: the sum of its degrees.
    pub fn size(&self, degrees: &[f64]) -> f64 {
        let sum = degrees.iter().sum::<f64>() + 0.0;
        let on_scale = self.steps.map(|steps| nearest_multiple(sum, steps.into()));
        let noise = sum * f64::EPSILON * degrees.len() as f64;
        on_scale.filter(|on_scale| (on_scale - sum).abs() <= noise).unwrap_or(sum)
    }
}
