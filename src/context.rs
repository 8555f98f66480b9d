//! A formal context: which objects have which attributes.

use std::sync::Arc;

use crate::closure::Prepared;
use crate::sets::sorted;
use crate::{Matrix, Side, Storage};

/// How a context is kept. It changes speed and memory, never a result.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Layout {
    /// Bits or lists.
    pub storage: Storage,
    /// The side on which concepts are held; the other one is derived when somebody asks.
    pub narrow: Side,
}

impl Layout {
    /// The layout that suits a matrix of objects by attributes.
    pub fn best_for(matrix: &Matrix) -> Self {
        let (height, width) = (matrix.height(), matrix.width());
        Self {
            storage: Storage::best_for(height, width, matrix.count_ones()),
            narrow: if width <= height { Side::Attributes } else { Side::Objects },
        }
    }
}

/// An immutable relation between objects and attributes. Clones share their data.
///
/// Methods that take positions panic if one is out of range.
#[derive(Debug, Clone)]
pub struct Context(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    intents: Matrix,
    extents: Matrix,
    layout: Layout,
    /// The narrow side of the concept that holds the whole other side.
    least: Vec<u32>,
    ones: usize,
    prepared: Prepared,
}

impl Context {
    /// The context whose objects are the rows of `matrix` and whose attributes are its columns.
    pub fn new(matrix: Matrix) -> Self {
        let layout = Layout::best_for(&matrix);
        Self::with_layout(matrix, layout)
    }

    /// Like [`new`](Self::new), in a layout of the caller's choice.
    pub fn with_layout(matrix: Matrix, layout: Layout) -> Self {
        let intents = matrix.into_storage(layout.storage);
        let extents = intents.transpose();
        let columns = if layout.narrow == Side::Objects { &intents } else { &extents };
        let is_full = |&column: &u32| columns.row_len(column as usize) == columns.width();
        let least = (0..columns.height() as u32).filter(is_full).collect();
        let ones = intents.count_ones();
        Self(Arc::new(Shared {
            intents,
            extents,
            layout,
            least,
            ones,
            prepared: Prepared::default(),
        }))
    }

    /// The number of objects or of attributes.
    pub fn len(&self, side: Side) -> usize {
        self.matrix(side).height()
    }

    /// The number of pairs of an object and an attribute that it has.
    pub fn count_ones(&self) -> usize {
        self.0.ones
    }

    /// How this context is kept.
    pub fn layout(&self) -> Layout {
        self.0.layout
    }

    /// The matrix with a row for each element of `side`, holding what it is related to.
    pub fn matrix(&self, side: Side) -> &Matrix {
        match side {
            Side::Objects => &self.0.intents,
            Side::Attributes => &self.0.extents,
        }
    }

    /// The elements of the other side that are related to all of `members`, in rising order.
    pub fn derive(&self, side: Side, members: &[u32]) -> Vec<u32> {
        self.matrix(side).common(members)
    }

    /// Whether every object with all attributes of `premise` has all those of `conclusion`.
    pub fn implies(&self, premise: &[u32], conclusion: &[u32]) -> bool {
        let extent = |attributes| self.derive(Side::Attributes, attributes);
        sorted::is_subset(&extent(premise), &extent(conclusion))
    }

    /// The same objects over other attributes: each is one of ours, or one that no object has.
    #[must_use]
    pub fn over_attributes(&self, attributes: &[Option<u32>]) -> Self {
        let mut extents = self.matrix(Side::Attributes).clone();
        let nobody = extents.height() as u32;
        extents.push_members(&[]);
        let chosen: Vec<u32> = attributes.iter().map(|ours| ours.unwrap_or(nobody)).collect();
        Self::new(extents.select(&chosen).transpose())
    }

    /// The least closed set of the narrow side.
    pub(crate) fn least(&self) -> &[u32] {
        &self.0.least
    }

    pub(crate) fn prepared(&self) -> &Prepared {
        &self.0.prepared
    }
}

impl PartialEq for Context {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0.intents == other.0.intents
    }
}
