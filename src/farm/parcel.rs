//! Concepts on their way from one process to another.

use serde::{Deserialize, Serialize};

use crate::{BitMatrix, ConceptSet, Context, ListMatrix, Matrix, Result};

/// A [`ConceptSet`] without its context.
#[derive(Serialize, Deserialize)]
pub(crate) struct Parcel {
    narrow: Cells,
    wide_sizes: Option<Vec<u32>>,
}

#[derive(Serialize, Deserialize)]
enum Cells {
    Bits { height: usize, packed: Vec<u8> },
    Lists { lengths: Vec<u64>, columns: Vec<u32> },
}

impl Parcel {
    pub(crate) fn of(concepts: ConceptSet) -> Self {
        let height = concepts.len();
        let (narrow, wide_sizes) = concepts.into_parts();
        let narrow = match narrow {
            Matrix::Dense(bits) => Cells::Bits { height, packed: bits.to_packed() },
            Matrix::Sparse(lists) => {
                let (starts, columns) = lists.into_parts();
                let lengths =
                    starts.array_windows().map(|[start, end]| (end - start) as u64).collect();
                Cells::Lists { lengths, columns }
            }
        };
        Self { narrow, wide_sizes }
    }

    pub(crate) fn open(self, context: &Context) -> Result<ConceptSet> {
        let width = context.len(context.layout().narrow);
        let narrow = match self.narrow {
            Cells::Bits { height, packed } => {
                Matrix::Dense(BitMatrix::from_packed(height, width, &packed)?)
            }
            Cells::Lists { lengths, columns } => {
                Matrix::Sparse(ListMatrix::from_lists(width, &lengths, columns)?)
            }
        };
        let concepts = ConceptSet::new(context, narrow);
        Ok(match self.wide_sizes {
            Some(sizes) => concepts.with_wide_sizes(sizes),
            None => concepts,
        })
    }
}
