//! Fuzzy contexts: their derivations, their binary encodings and their proto-fuzzy concepts.

mod context;
mod degrees;
mod encodings;
mod logic;
mod proto;
mod reading;

pub use context::FuzzyContext;
pub use degrees::Degrees;
pub use logic::Logic;
pub use proto::ProtoConcepts;
pub use reading::{LeastSize, Reading, Size};
