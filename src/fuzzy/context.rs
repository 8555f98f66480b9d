//! A fuzzy context and its derivations.

use std::iter::zip;
use std::sync::{Arc, OnceLock};

use super::logic::{nearest_multiple, tidy};
use super::{Degrees, Logic};
use crate::Side;
use crate::sets::Shortlist;

/// A column that has no zero among so many members seldom has one at all.
const LEADERS: usize = 64;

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
        let mut members = Shortlist::default();
        let mut list = members.refill(given.len());
        zip(given, 0..).for_each(|(&degree, at)| list.push_if(degree > 0.0, (degree, at)));
        drop(list);
        let leaders = lead_with_the_highest(&mut members);
        let (mut derived, mut cells) = (vec![1.0; table.width()], vec![0.0; table.width()]);
        let mut open = Shortlist::default();
        open.assign(0..table.width());
        for (place, &(degree, member)) in members.iter().enumerate() {
            table.row(member).for_each(|(column, cell)| cells[column as usize] = cell);
            // No later member has a higher degree than a leader, so none can undercut its zero.
            open.retain_mut(|&mut column| {
                let cell = std::mem::take(&mut cells[column]);
                self.lower(&mut derived[column], degree, cell);
                (cell > 0.0) | (place >= leaders)
            });
            if open.is_empty() {
                break;
            }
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

/// Moves the members of the highest degrees to the front, in falling order, and counts them.
fn lead_with_the_highest(members: &mut [(f64, usize)]) -> usize {
    let falling = |a: &(f64, usize), b: &(f64, usize)| b.0.total_cmp(&a.0);
    let leaders = match members.len() {
        ..=LEADERS => members,
        _ => members.select_nth_unstable_by(LEADERS, falling).0,
    };
    leaders.sort_unstable_by(falling);
    leaders.len()
}
