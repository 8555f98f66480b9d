//! How much memory a result may take.

use std::sync::OnceLock;

use sysinfo::{MemoryRefreshKind, System};

/// Any machine has this much, so a smaller result need not wait for the system's answer.
const SURELY_FREE: usize = 32_000_000;

/// A limit, lowered to what the machine or its container can spare.
pub(crate) struct Allowance {
    limit: usize,
    spare: OnceLock<usize>,
}

impl Allowance {
    pub(crate) fn new(limit: usize) -> Self {
        Self { limit, spare: OnceLock::new() }
    }

    /// The bytes that a result may grow to, when it has `used` so far.
    pub(crate) fn bytes(&self, used: usize) -> usize {
        let spare = if used > SURELY_FREE {
            Some(self.spare.get_or_init(spare_bytes))
        } else {
            self.spare.get()
        };
        spare.map_or(self.limit, |&spare| spare.clamp(SURELY_FREE.min(self.limit), self.limit))
    }
}

/// A third of what is free, because a vector may be copied as it grows.
fn spare_bytes() -> usize {
    let mut system = System::new();
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    let in_container =
        system.cgroup_limits().map(|limits| limits.total_memory.saturating_sub(limits.rss));
    // A system that does not say reports zero.
    let free = [Some(system.available_memory()), in_container]
        .into_iter()
        .flatten()
        .filter(|&free| free > 0)
        .min();
    free.and_then(|free| usize::try_from(free / 3).ok()).unwrap_or(usize::MAX)
}
