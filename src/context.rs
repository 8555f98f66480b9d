//! A formal context: which objects have which attributes.

use std::sync::Arc;

use crate::memory::check_room;
use crate::prepared::Prepared;
use crate::sets::{bits, sorted};
use crate::{Matrix, Result, Side, Storage};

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
    /// By object, and by attribute.
    matrices: [Arc<Matrix>; 2],
    layout: Layout,
    /// The narrow side of the concept that holds the whole other side.
    least: Vec<u32>,
    ones: usize,
    prepared: Prepared,
}

impl Context {
    /// The context whose objects are the rows of `matrix` and whose attributes are its columns.
    pub fn new(matrix: impl Into<Arc<Matrix>>) -> Self {
        let matrix = matrix.into();
        let layout = Layout::best_for(&matrix);
        Self::with_layout(matrix, layout)
    }

    /// Like [`new`](Self::new), but it fails if that would leave no room to search the context.
    pub fn try_new(matrix: Arc<Matrix>) -> Result<Self> {
        let (layout, height, width) = (Layout::best_for(&matrix), matrix.height(), matrix.width());
        let ones = if layout.storage == Storage::Sparse { matrix.count_ones() } else { 0 };
        // Both orientations, and what a search keeps for each row and column.
        let bytes = layout.storage.bytes(height, width, ones) + 16 * (height + width);
        check_room(2 * bytes, "the context")?;
        Ok(Self::with_layout(matrix, layout))
    }

    /// Like [`new`](Self::new), in a layout of the caller's choice.
    pub fn with_layout(matrix: impl Into<Arc<Matrix>>, layout: Layout) -> Self {
        let mut intents = matrix.into();
        if intents.storage() != layout.storage {
            intents = intents.to_storage(layout.storage).into();
        }
        let extents = intents.transpose().into();
        Self::of([intents, extents], layout)
    }

    fn of(matrices: [Arc<Matrix>; 2], layout: Layout) -> Self {
        let (columns, mut least, mut ones) = (&matrices[layout.narrow as usize], Vec::new(), 0);
        for column in 0..columns.height() {
            let len = columns.row_len(column);
            least.extend((len == columns.width()).then_some(column as u32));
            ones += len;
        }
        Self(Arc::new(Shared { matrices, layout, least, ones, prepared: Prepared::default() }))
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
        &self.0.matrices[side as usize]
    }

    /// Like [`matrix`](Self::matrix), to keep.
    pub fn shared_matrix(&self, side: Side) -> Arc<Matrix> {
        self.0.matrices[side as usize].clone()
    }

    /// The context with objects and attributes exchanged. It shares the cells.
    #[must_use]
    pub fn transposed(&self) -> Self {
        let [extents, intents] = self.0.matrices.clone();
        let layout = Layout { storage: self.layout().storage, ..Layout::best_for(&intents) };
        Self::of([intents, extents], layout)
    }

    /// The elements of the other side that are related to all of `members`, in rising order.
    pub fn derive(&self, side: Side, members: &[u32]) -> Vec<u32> {
        self.matrix(side).common(members)
    }

    /// Whether every object with all attributes of `premise` has all those of `conclusion`.
    pub fn implies(&self, premise: &[u32], conclusion: &[u32]) -> bool {
        match self.matrix(Side::Attributes) {
            Matrix::Dense(extents) => {
                bits::is_subset(&extents.common(premise), &extents.common(conclusion))
            }
            Matrix::Sparse(extents) => {
                sorted::is_subset(&extents.common(premise), &extents.common(conclusion))
            }
        }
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
        Arc::ptr_eq(&self.0, &other.0) || self.0.matrices[0] == other.0.matrices[0]
    }
}
