//! Spreads a job over other processes or machines, with the result that one thread would give.
//!
//! The caller keeps all decisions. It sends out small *orders*, such as a range of draws, and a
//! [`Workshop`] for the same job fulfils each. Orders and deliveries travel as bytes, which only
//! the same version of this crate can read.

mod parcel;
mod workshop;

use std::ops::Range;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::search::{Effort, Piece, Recipe};
use crate::{Error, Execution, Result};
pub(crate) use parcel::Parcel;
pub use workshop::Workshop;

/// Carries orders to workshops, and their deliveries back.
pub trait Farm {
    /// How many orders it can work on at once.
    fn slots(&self) -> usize;

    /// Hands the delivery for each of `orders` to `take`, in their order, until that fails.
    fn fulfil(&self, orders: Vec<Vec<u8>>, take: &mut dyn FnMut(&[u8]) -> Result<()>)
    -> Result<()>;
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Order {
    Draws { seed: u64, draws: Range<usize> },
    Runs { recipe: Recipe, effort: Effort, seed: u64, numbers: Range<usize> },
    Count(Piece),
}

impl Execution<'_> {
    /// Has `farm` fulfil `orders`. `take` returns the number of items so far, for the monitor.
    pub(crate) fn order<Delivery: DeserializeOwned>(
        &mut self,
        farm: &dyn Farm,
        orders: impl Iterator<Item = Order>,
        mut take: impl FnMut(Delivery) -> Result<usize>,
    ) -> Result<()> {
        farm.fulfil(orders.map(|order| encode(&order)).collect(), &mut |delivery| {
            let done = take(decode(delivery)?)?;
            let is_stopped = self.monitor.as_mut().is_some_and(|monitor| monitor(done).is_break());
            if is_stopped { Err(Error::Interrupted) } else { Ok(()) }
        })
    }
}

/// Cuts `items` into up to `count` ranges of about equal length.
pub(crate) fn ranges(items: Range<usize>, count: usize) -> impl Iterator<Item = Range<usize>> {
    let count = count.max(1).min(items.len());
    let end = move |part: usize| items.start + items.len() * part / count;
    (0..count).map(move |part| end(part)..end(part + 1))
}

fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_vec(value).expect("these types always serialize")
}

fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    postcard::from_bytes_exact(bytes).map_err(|_| Error::Garbled)
}
