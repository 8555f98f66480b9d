//! Random concepts from Markov chains.

mod chain;
mod sample;
mod stream;
mod tally;
mod walk;

pub use chain::Chain;
pub use sample::Sample;
pub use walk::Walk;
