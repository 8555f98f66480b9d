//! The order between concepts: neighbours, cover edges, and the measures that follow from them.
//!
//! As in the search, *columns* are the side that grows and *rows* the side that shrinks.

mod covers;
mod dense;
mod hitting;
mod labels;
mod neighbors;
mod sparse;
mod stability;

pub use covers::Lattice;
pub use hitting::Chance;
