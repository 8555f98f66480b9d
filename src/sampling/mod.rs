//! Random concepts: from Markov chains, or by weight.

mod chain;
mod draws;
mod effective;
mod farmed;
mod gate;
mod pool;
mod rounds;
mod sample;
mod stream;
mod tally;
mod urn;
mod walk;
mod wave;
mod weighted;

pub use chain::Chain;
pub(crate) use farmed::draws_for_farm;
pub use sample::{Request, Sample};
pub use walk::Walk;
