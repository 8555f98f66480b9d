//! A fuzzy context and its derivations.

use std::collections::BinaryHeap;
use std::iter::zip;
use std::sync::{Arc, OnceLock};

use super::logic::{nearest_multiple, tidy};
use super::{Degrees, Logic};
use crate::Side;

/// An immutable table of the degrees to which objects have attributes. Clones share their data.
#[derive(Debug, Clone)]
pub struct FuzzyContext {
    /// By object and, once that is needed, by attribute.
    degrees: Arc<(Degrees, OnceLock<Degrees>)>,
    pub(super) logic: Logic,
    steps: Option<u32>,
}

impl PartialEq for FuzzyContext {
    fn eq(&self, other: &Self) -> bool {
        (self.logic, self.steps, &self.degrees.0) == (other.logic, other.steps, &other.degrees.0)
    }
}

impl FuzzyContext {
    /// If all `degrees` are multiples of `1 / steps`, results are the floats nearest to the exact
    /// fractions. Otherwise they are rounded down.
    pub fn new(degrees: Degrees, logic: Logic, steps: Option<u32>) -> Self {
        Self { degrees: Arc::new((degrees, OnceLock::new())), logic, steps }
    }

    /// The table with a row for each element of `side`.
    pub fn degrees(&self, side: Side) -> &Degrees {
        let (rows, columns) = &*self.degrees;
        if side == Side::Objects { rows } else { columns.get_or_init(|| rows.transpose()) }
    }

    /// The fuzzy set that the other side derives from the degrees `given` to `side`.
    pub fn derive(&self, side: Side, given: &[f64]) -> Vec<f64> {
        let table = self.degrees(side);
        // The bits of positive floats are in the same order as their values.
        let members = zip(given, 0_u32..).filter(|member| *member.0 > 0.0);
        let mut members: BinaryHeap<_> =
            members.map(|(degree, at)| (degree.to_bits(), at)).collect();
        // Members come by falling degree, so the first zero in a column is the last cell to matter.
        let (mut derived, mut open) =
            (vec![1.0; table.width()], Vec::from_iter(0..table.width() as u32));
        let mut cells = vec![0.0; table.width()];
        while let Some((degree, member)) = members.pop().filter(|_| !open.is_empty()) {
            table.row(member as usize).for_each(|(column, cell)| cells[column as usize] = cell);
            let mut kept = 0;
            for at in 0..open.len() {
                let column = open[at] as usize;
                let cell = std::mem::take(&mut cells[column]);
                self.lower(&mut derived[column], f64::from_bits(degree), cell);
                open[kept] = column as u32;
                kept += usize::from(cell > 0.0);
            }
            open.truncate(kept);
        }
        derived.iter_mut().for_each(|bound| *bound = self.tidy(*bound));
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
