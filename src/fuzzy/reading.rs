//! The fuzzy sets that the concepts of an encoding stand for, and their sizes.

use std::iter::zip;
use std::ops::Range;
use std::sync::Arc;

use super::FuzzyContext;
use crate::{Concept, Context, Decoder, Floor, Ladders, Matrix, Side};

/// Decodes the extent or the intent of a fuzzy concept.
#[derive(Debug, Clone)]
pub struct Reading {
    /// The context that is encoded.
    pub fuzzy: FuzzyContext,
    /// The side that is wanted.
    pub side: Side,
    /// The ladders of that side or, if it is encoded as it is, those of the other one.
    pub ladders: Arc<Ladders>,
}

impl Decoder for Reading {
    fn width(&self) -> usize {
        self.fuzzy.degrees(self.side).height()
    }

    fn decode(&self, context: &Context, sets: &Matrix, rows: Range<usize>, values: &mut [f64]) {
        if self.ladders.side() == self.side {
            return self.ladders.decode(context, sets, rows, values);
        }
        let mut other = vec![0.0; self.ladders.width()];
        for (row, values) in zip(rows, values.chunks_exact_mut(self.width().max(1))) {
            self.ladders.decode(context, sets, row..row + 1, &mut other);
            values.copy_from_slice(&self.fuzzy.derive(self.side.other(), &other));
        }
    }
}

/// Decodes only the size of what a [`Reading`] gives.
#[derive(Debug, Clone)]
pub struct Size(pub Reading);

impl Decoder for Size {
    fn width(&self) -> usize {
        1
    }

    fn decode(&self, context: &Context, sets: &Matrix, rows: Range<usize>, values: &mut [f64]) {
        let mut degrees = vec![0.0; self.0.width()];
        for (row, size) in zip(rows, values) {
            self.0.decode(context, sets, row..row + 1, &mut degrees);
            *size = self.0.fuzzy.size(&degrees);
        }
    }
}

/// Admits the fuzzy concepts with at least this size.
#[derive(Debug, Clone)]
pub struct LeastSize(pub Size, pub f64);

impl Floor for LeastSize {
    fn side(&self) -> Side {
        self.0.0.side
    }

    fn is_reached(&self, context: &Context, concept: &Concept) -> bool {
        self.0.values(context, concept)[0] >= self.1
    }

    fn cost(&self) -> usize {
        let Reading { fuzzy, side, .. } = &self.0.0;
        200 + fuzzy.degrees(*side).parts().1.len() + self.0.0.width()
    }
}
