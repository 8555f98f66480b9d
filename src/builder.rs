//! Collects concepts as they are found, into a [`ConceptSet`].

use std::ops::Range;

use crate::memory::extend;
use crate::{ConceptSet, Context, Matrix, Result, Side, Storage};

#[derive(Clone)]
pub(crate) struct Builder {
    context: Context,
    narrow: Matrix,
    /// Whoever finds a concept knows the size of its other side, which is costly to derive.
    wide_sizes: Vec<u32>,
}

impl Builder {
    /// Keeps lists if even an average row of the context would take less memory as one.
    pub(crate) fn new(context: &Context) -> Self {
        let side = context.layout().narrow;
        let (width, row_len) =
            (context.len(side), context.count_ones() / context.len(side.other()).max(1));
        let storage = if 32 * (row_len + 2) < width { Storage::Sparse } else { Storage::Dense };
        Self {
            context: context.clone(),
            narrow: Matrix::without_rows(width, storage),
            wide_sizes: Vec::new(),
        }
    }

    /// Adds the concept with `members` on `side`, in any order, and `others` on the other side.
    #[inline(always)]
    pub(crate) fn push(&mut self, side: Side, members: &[u32], others: usize) {
        self.push_merged(side, members, members.len(), others);
    }

    /// Like [`push`](Self::push), where `members` stand for `all`. Only on the wide side, which is
    /// not kept, may they be fewer.
    #[inline(always)]
    pub(crate) fn push_merged(&mut self, side: Side, members: &[u32], all: usize, others: usize) {
        if side == self.context.layout().narrow {
            self.narrow.push_members(members);
            self.wide_sizes.push(others as u32);
        } else {
            self.narrow.push_members(&self.context.derive(side, members));
            self.wide_sizes.push(all as u32);
        }
    }

    /// Adds some of the concepts of `other`, or fails if there is no memory for them.
    pub(crate) fn append(&mut self, other: &Self, concepts: Range<usize>) -> Result<()> {
        self.narrow.append(&other.narrow, concepts.clone())?;
        extend(&mut self.wide_sizes, &other.wide_sizes[concepts])
    }

    pub(crate) fn bytes(&self) -> usize {
        self.narrow.bytes() + size_of_val(&*self.wide_sizes)
    }

    pub(crate) fn finish(self) -> ConceptSet {
        ConceptSet::new(&self.context, self.narrow).with_wide_sizes(self.wide_sizes)
    }
}
