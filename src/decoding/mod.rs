//! Reads numbers off concepts: the way back from a context that encodes a numeric table.

mod ladders;

use std::ops::Range;

use crate::memory::{Allowance, zeroed};
use crate::parallel::parts_of;
use crate::{Concept, ConceptSet, Context, Error, Execution, Matrix, Result};
pub use ladders::Ladders;

/// Turns a concept into a fixed number of values.
pub trait Decoder: Send + Sync {
    /// The number of values.
    fn width(&self) -> usize;

    /// Fills `values` for the concepts whose narrow sides are `rows` of `sets`, one after another.
    fn decode(&self, context: &Context, sets: &Matrix, rows: Range<usize>, values: &mut [f64]);

    /// The values of a single concept.
    fn values(&self, context: &Context, concept: &Concept) -> Vec<f64> {
        let mut values = vec![0.0; self.width()];
        self.decode(context, &context.as_row(concept), 0..1, &mut values);
        values
    }
}

impl ConceptSet {
    /// The values of one concept after another. It fails if they would take more than
    /// `max_bytes`, or a third of the memory that is free.
    pub fn decode(
        &self,
        decoder: &dyn Decoder,
        max_bytes: usize,
        execution: &mut Execution,
    ) -> Result<Vec<f64>> {
        let (concepts, width) = (self.len(), decoder.width());
        let bytes = size_of::<f64>() * concepts * width;
        if bytes > Allowance::new(max_bytes).bytes(bytes) {
            return Err(Error::TooManyToDecode { concepts, width, max_bytes });
        }
        let mut values = zeroed(concepts * width, "the values of the concepts")?;
        let mut cut = parts_of(&mut values);
        let share = move |len| cut(len * width);
        execution.for_each(concepts, share, |positions, values| {
            decoder.decode(self.context(), self.narrow_sides(), positions, values);
        })?;
        Ok(values)
    }
}
