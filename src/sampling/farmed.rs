//! A range of draws from a chain, on other machines.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::draws::{Cost, Drawing};
use super::{Chain, Request, Sample};
use crate::farm::{Order, Parcel, ranges};
use crate::memory::extend;
use crate::{ConceptSet, Context, Error, Execution, Farm, Result};

/// With several orders for each slot, a slow or lost worker holds up little.
const ORDERS_PER_SLOT: usize = 8;
const MOST_PER_ORDER: usize = 1 << 22;

/// The errors that name a draw come back as values, because the draws before it still count.
#[derive(Serialize, Deserialize)]
pub(crate) enum Delivery {
    Drawn { concepts: Parcel, draws: Vec<u32>, steps: Vec<u64>, cost: Cost },
    StepLimit { draw: u64, max_steps: u64 },
    Rejected { draw: u64, attempts: u64 },
}

/// The workshop's side.
pub(crate) fn draws_for_farm(
    context: &Context,
    chain: &Chain,
    request: &Request,
    draws: Range<usize>,
    execution: &mut Execution,
) -> Result<Delivery> {
    match (Drawing { context, chain, request, draws, execution }).finish() {
        Ok((Sample { concepts, draws, steps, .. }, cost)) => {
            let (concepts, steps) = (Parcel::of(concepts), steps.unwrap_or_default());
            Ok(Delivery::Drawn { concepts, draws, steps, cost })
        }
        Err(Error::StepLimit { draw, max_steps }) => Ok(Delivery::StepLimit { draw, max_steps }),
        Err(Error::Rejected { draw, attempts }) => Ok(Delivery::Rejected { draw, attempts }),
        Err(error) => Err(error),
    }
}

impl Drawing<'_, '_> {
    /// The caller's side. There is at least one draw.
    pub(super) fn farm_out(self, farm: &dyn Farm) -> Result<(Sample, Cost)> {
        let count = (ORDERS_PER_SLOT * farm.slots()).max(self.draws.len().div_ceil(MOST_PER_ORDER));
        let orders =
            ranges(self.draws, count).map(|draws| Order::Draws { seed: self.request.seed, draws });
        let (mut all, mut all_draws, mut all_steps) = (None::<ConceptSet>, Vec::new(), Vec::new());
        let mut costs = Vec::new();
        self.execution.order(farm, orders, |delivery| match delivery {
            Delivery::Drawn { concepts, mut draws, steps, cost } => {
                let before = all.as_ref().map_or(0, ConceptSet::len) as u32;
                draws.iter_mut().for_each(|draw| *draw += before);
                ConceptSet::gather(&mut all, concepts.open(self.context)?)?;
                extend(&mut all_draws, &draws)?;
                extend(&mut all_steps, &steps)?;
                costs.push(cost);
                Ok(all_draws.len())
            }
            Delivery::StepLimit { draw, max_steps } => Err(Error::StepLimit { draw, max_steps }),
            Delivery::Rejected { draw, attempts } => Err(Error::Rejected { draw, attempts }),
        })?;
        let sample = Sample::of(&all.ok_or(Error::Garbled)?, all_draws, Some(all_steps));
        Ok((sample, costs.into_iter().sum()))
    }
}
