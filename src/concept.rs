//! Single concepts: their order, joins and meets, and the Close-by-One steps.

use std::borrow::Cow;
use std::cmp::Ordering;

use crate::sets::sorted;
use crate::{Context, Element, Matrix, Side, Storage};

/// A formal concept, ordered by extent.
///
/// It holds its narrow side only, and means something only to the [`Context`] that made it.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Concept {
    pub(crate) side: Side,
    pub(crate) members: Vec<u32>,
}

impl PartialOrd for Concept {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        let (ours, theirs) = (&self.members, &other.members);
        let by_members = ours.len().cmp(&theirs.len());
        let (fewer, more) = if by_members.is_le() { (ours, theirs) } else { (theirs, ours) };
        let by_extent = if self.side == Side::Objects { by_members } else { by_members.reverse() };
        sorted::is_subset(fewer, more).then_some(by_extent)
    }
}

impl Context {
    /// The concept with the least set on `side` that includes `members`.
    pub fn concept(&self, side: Side, members: &[u32]) -> Concept {
        self.concept_with_closed(side.other(), self.derive(side, members))
    }

    /// The concept of all objects.
    pub fn top(&self) -> Concept {
        self.concept_with_all(Side::Objects)
    }

    /// The concept of all attributes.
    pub fn bottom(&self) -> Concept {
        self.concept_with_all(Side::Attributes)
    }

    /// The extent or the intent of `concept`, in rising order.
    pub fn members<'a>(&self, concept: &'a Concept, side: Side) -> Cow<'a, [u32]> {
        if side == concept.side {
            Cow::Borrowed(&concept.members)
        } else {
            Cow::Owned(self.derive(concept.side, &concept.members))
        }
    }

    /// The size of the extent or of the intent of `concept`.
    #[inline(always)]
    pub fn size(&self, concept: &Concept, side: Side) -> usize {
        if side == concept.side {
            concept.members.len()
        } else {
            self.matrix(concept.side).count_common(&concept.members)
        }
    }

    /// The least concept above both.
    pub fn join(&self, a: &Concept, b: &Concept) -> Concept {
        self.cut(a, Side::Attributes, &self.members(b, Side::Attributes))
    }

    /// The greatest concept below both.
    pub fn meet(&self, a: &Concept, b: &Concept) -> Concept {
        self.cut(a, Side::Objects, &self.members(b, Side::Objects))
    }

    /// The Close-by-One step: up by an object, or down by an attribute.
    pub fn step(&self, concept: &Concept, element: Element) -> Concept {
        let related = self.matrix(element.side).row(element.index as usize);
        self.cut(concept, element.side.other(), &related)
    }

    /// Intersects one side of `concept` with a closed set, which leaves it closed.
    fn cut(&self, concept: &Concept, side: Side, closed: &[u32]) -> Concept {
        let mut members = self.members(concept, side).into_owned();
        sorted::intersect(&mut members, closed);
        self.concept_with_closed(side, members)
    }

    /// A matrix with the narrow side of `concept` as its only row.
    pub(crate) fn as_row(&self, concept: &Concept) -> Matrix {
        let mut matrix = Matrix::without_rows(self.len(concept.side), Storage::Sparse);
        matrix.push_members(&concept.members);
        matrix
    }

    pub(crate) fn concept_with_closed(&self, side: Side, closed: Vec<u32>) -> Concept {
        let narrow = self.layout().narrow;
        let members = if side == narrow { closed } else { self.derive(side, &closed) };
        Concept { side: narrow, members }
    }

    pub(crate) fn concept_with_all(&self, side: Side) -> Concept {
        let narrow = self.layout().narrow;
        let all = 0..self.len(narrow) as u32;
        let members = if side == narrow { all.collect() } else { self.least().to_vec() };
        Concept { side: narrow, members }
    }
}
