//! Which concepts are wanted.

use std::cell::LazyCell;
use std::fmt::Debug;
use std::sync::Arc;

use crate::{Concept, Context, Side};

/// A least size for one side of a concept, where size is no mere count.
pub trait Floor: Debug + Send + Sync {
    /// If a concept reaches the floor, so do those with more members on this side.
    fn side(&self) -> Side;

    /// Whether `concept` of `context` is large enough.
    fn is_reached(&self, context: &Context, concept: &Concept) -> bool;

    /// About how many nanoseconds that takes to find out.
    fn cost(&self) -> usize;
}

/// Conditions that a concept must all meet. The default admits every concept.
#[derive(Debug, Clone, Default)]
pub struct Constraints {
    /// The fewest objects.
    pub min_support: usize,
    /// The fewest attributes.
    pub min_intent: usize,
    /// Attributes that the intent must have.
    pub containing: Vec<u32>,
    /// Counter-examples over the same attributes. None of them may have the whole intent.
    pub avoiding: Option<Context>,
    /// Whether to leave out the top and the bottom.
    pub nontrivial: bool,
    /// Other least sizes, such as those of fuzzy sets.
    pub floors: Vec<Arc<dyn Floor>>,
}

impl Constraints {
    /// Whether `concept` of `context` meets all conditions.
    pub fn admit(&self, context: &Context, concept: &Concept) -> bool {
        // Listing a long intent costs more than all the rest, and few conditions need it.
        let intent = LazyCell::new(|| context.members(concept, Side::Attributes));
        let is_big_enough = |side| {
            let least = self.least_size(context, side);
            least == 0 || context.size(concept, side) >= least
        };
        [Side::Objects, Side::Attributes].into_iter().all(is_big_enough)
            && self.containing.iter().all(|attribute| intent.binary_search(attribute).is_ok())
            && (self.avoiding.is_none() || self.is_clear_of_counter_examples(&intent))
            && self.floors.iter().all(|floor| floor.is_reached(context, concept))
    }

    /// Whether there is any condition.
    pub(crate) fn exist(&self) -> bool {
        let Self { min_support, min_intent, containing, avoiding, nontrivial, floors } = self;
        let counts = [*min_support, *min_intent, containing.len(), floors.len()];
        counts != [0; 4] || avoiding.is_some() || *nontrivial
    }

    /// Whether even the concept with the most objects, or the most attributes, falls short.
    pub(crate) fn are_plainly_impossible(&self, context: &Context) -> bool {
        let most_objects = context.matrix(Side::Attributes).count_common(&self.containing);
        let all = Vec::from_iter(0..context.len(Side::Attributes) as u32);
        most_objects < self.least_size(context, Side::Objects)
            || all.len() < self.least_size(context, Side::Attributes)
            || !self.is_clear_of_counter_examples(&all)
    }

    pub(crate) fn is_clear_of_counter_examples(&self, intent: &[u32]) -> bool {
        let is_clear = |others: &Context| others.matrix(Side::Attributes).count_common(intent) == 0;
        self.avoiding.as_ref().is_none_or(is_clear)
    }

    /// The fewest members on `side`. Only the top or the bottom has as few as can be.
    pub(crate) fn least_size(&self, context: &Context, side: Side) -> usize {
        let asked = if side == Side::Objects { self.min_support } else { self.min_intent };
        let trivial = || context.size(&context.concept_with_all(side.other()), side);
        if self.nontrivial { asked.max(trivial() + 1) } else { asked }
    }

    /// Whether a search that adds elements of `side` can skip parts of the lattice.
    pub(crate) fn prune(&self, side: Side) -> bool {
        let by_count = match side {
            Side::Attributes => self.min_support > 1,
            Side::Objects => self.min_intent > 1 || self.avoiding.is_some(),
        };
        by_count || self.floors.iter().any(|floor| floor.side() != side)
    }
}
