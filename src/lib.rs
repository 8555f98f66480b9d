//! Formal Concept Analysis by Markov chains, for lattices too big to list.
//!
//! A [`Context`] relates objects to attributes, both numbered from zero. It derives sets, builds
//! and combines [`Concept`]s, and draws a [`Sample`] of them with a [`Chain`].
//!
//! ```
//! use fcamc::{Chain, Context, Execution, Matrix, Side};
//!
//! let context = Context::new(Matrix::from_rows(3, [vec![0, 1], vec![1, 2], vec![1]])?);
//! let chain = Chain::Coupling { p_object: None, max_steps: 1_000 };
//! let sample = context.sample(&chain, 500, 42, &mut Execution::default())?;
//!
//! assert_eq!(sample.draws.len(), 500);
//! assert_eq!(sample.concepts.len(), 4);
//! for concept in sample.concepts.iter() {
//!     assert!(context.members(&concept, Side::Attributes).contains(&1));
//! }
//! # Ok::<(), fcamc::Error>(())
//! ```

mod closure;
mod concept;
mod concept_set;
mod context;
mod error;
pub mod fimi;
mod parallel;
#[cfg(feature = "python")]
mod python;
mod sampling;
mod sets;
mod side;
mod simd;
mod stepping;

pub use concept::Concept;
pub use concept_set::ConceptSet;
pub use context::{Context, Layout};
pub use error::{Error, Result};
pub use parallel::{Execution, Monitor};
pub use sampling::{Chain, Sample, Walk};
pub use sets::{BitMatrix, ListMatrix, Matrix, Storage};
pub use side::{Element, Side};
pub use simd::Simd;
