//! Formal Concept Analysis by Markov chains, for lattices too big to list.
//!
//! A [`Context`] relates objects to attributes, both numbered from zero. It derives sets, builds
//! and combines [`Concept`]s, and draws a [`Sample`] of them with a [`Chain`] or by weight. It
//! gives an [`Estimate`] of their number and, where they are few enough, counts, lists and orders
//! all those that meet some [`Constraints`]. [`fuzzy`] and [`clustering`] take tables of numbers,
//! and [`jsm`] learns [`rules`] from examples.
//!
//! ```
//! use fcamc::{Chain, Constraints, Context, Execution, Matrix, Side};
//!
//! let context = Context::new(Matrix::from_rows(3, [vec![0, 1], vec![1, 2], vec![1]])?);
//! let chain = Chain::Coupling { p_object: None, max_steps: 1_000 };
//! let sample = context.sample(&chain, 500, 42, &mut Execution::default())?;
//!
//! assert_eq!(sample.draws.len(), 500);
//! assert_eq!(sample.concepts.len(), 4);
//! assert_eq!(context.count(&Constraints::default(), &mut Execution::default())?, 4);
//! for concept in sample.concepts.iter() {
//!     assert!(context.members(&concept, Side::Attributes).contains(&1));
//! }
//! # Ok::<(), fcamc::Error>(())
//! ```

pub mod bins;
mod builder;
mod closure;
pub mod clustering;
mod concept;
mod concept_set;
mod constraints;
mod context;
mod cover;
mod decoding;
mod error;
mod estimate;
mod farm;
pub mod fimi;
pub mod fuzzy;
pub mod grid;
pub mod jsm;
pub mod lines;
mod magnitude;
mod memory;
mod order;
mod parallel;
mod prepared;
#[cfg(feature = "python")]
mod python;
mod random;
mod reduction;
pub mod rules;
mod sampling;
mod search;
mod sets;
mod side;
mod simd;
mod stepping;

pub use concept::Concept;
pub use concept_set::ConceptSet;
pub use constraints::{Constraints, Floor};
pub use context::{Context, Layout};
pub use decoding::{Decoder, Ladders};
pub use error::{Error, Result};
pub use estimate::{Estimate, Estimation};
pub use farm::{Farm, Workshop};
pub use magnitude::Magnitude;
pub use order::{Chance, Lattice};
pub use parallel::{Execution, Monitor};
pub use sampling::{Chain, Request, Sample, Walk};
pub use search::{Batches, Weigh};
pub use sets::{BitMatrix, ListMatrix, Matrix, Storage};
pub use side::{Element, Side};
pub use simd::Simd;
