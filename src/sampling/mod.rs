//! Random concepts: from Markov chains, or by weight.

mod chain;
mod draws;
mod effective;
mod gate;
mod pool;
mod rounds;
mod sample;
mod stream;
mod tally;
mod urn;
mod walk;
mod weighted;

pub use chain::Chain;
pub use sample::{Request, Sample};
pub use walk::Walk;
