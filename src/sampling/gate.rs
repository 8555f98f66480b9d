//! Tells the states of a chain that meet some constraints from those that do not.

use crate::sets::{Distinct, Rows};
use crate::stepping::Stepper;
use crate::{Concept, Constraints, Context};

/// The most verdicts that a thread remembers.
const MEMORY: usize = 1 << 18;

/// Chains return to the same few concepts, above all to those that nobody wants.
pub(super) struct Gate<'a, S: Stepper> {
    context: &'a Context,
    constraints: &'a Constraints,
    keys: Distinct<S::Keys>,
    verdicts: Vec<bool>,
}

impl<'a, S: Stepper> Gate<'a, S> {
    /// There is none if every concept would pass.
    pub(super) fn new(
        context: &'a Context,
        constraints: &'a Constraints,
        stepper: &S,
    ) -> Option<Self> {
        let keys = || Distinct::new(stepper.no_keys());
        constraints.exist().then(|| Self {
            context,
            constraints,
            keys: keys(),
            verdicts: Vec::new(),
        })
    }

    #[inline(always)]
    pub(super) fn admits(&mut self, stepper: &mut S, state: &S::State) -> bool {
        let number = self.keys.number(stepper.key(state)) as usize;
        self.verdicts.get(number).copied().unwrap_or_else(|| self.judge(stepper, number))
    }

    #[inline(never)]
    fn judge(&mut self, stepper: &S, number: usize) -> bool {
        let mut key = stepper.no_keys();
        key.push(self.keys.rows().row(number));
        let members = stepper.decode(key).row(0).into_owned();
        let concept = Concept { side: self.context.layout().narrow, members };
        let verdict = self.constraints.admit(self.context, &concept);
        self.verdicts.push(verdict);
        if self.verdicts.len() == MEMORY {
            (self.keys, self.verdicts) = (Distinct::new(stepper.no_keys()), Vec::new());
        }
        verdict
    }
}
