//! How much memory a result may take, and ways to take it that fail instead of aborting.

use std::hint::black_box;
use std::sync::OnceLock;

use sysinfo::{MemoryRefreshKind, System};

use crate::{Error, Result};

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
    free_bytes() / 3
}

/// Fails unless there is room for so many more `bytes`. It comes before work that allocates in
/// too many places for each to be checked, where a lack of memory would abort the process.
pub(crate) fn check_room(bytes: usize, what: &'static str) -> Result<()> {
    let can_reserve = || black_box(&mut Vec::<u8>::new()).try_reserve_exact(bytes).is_ok();
    let fits = bytes <= SURELY_FREE || (bytes <= free_bytes() && can_reserve());
    if fits { Ok(()) } else { Err(Error::OutOfMemory(what)) }
}

fn free_bytes() -> usize {
    let Ok(mut system) = System::new() else { return usize::MAX };
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    let in_container =
        system.cgroup_limits().map(|limits| limits.total_memory.saturating_sub(limits.rss));
    // A system that does not say reports zero.
    let free = [Some(system.available_memory()), in_container]
        .into_iter()
        .flatten()
        .filter(|&free| free > 0)
        .min();
    free.and_then(|free| usize::try_from(free).ok()).unwrap_or(usize::MAX)
}

/// A vector of zeros, or an error where a plain allocation would abort the process.
pub(crate) fn zeroed<T: bytemuck::Zeroable>(len: usize, what: &'static str) -> Result<Vec<T>> {
    bytemuck::try_zeroed_vec(len).map_err(|()| Error::OutOfMemory(what))
}

/// Makes room for `more` items, or fails where a plain allocation would abort the process.
pub(crate) fn reserve<T>(items: &mut Vec<T>, more: usize) -> Result<()> {
    items.try_reserve(more).map_err(|_| Error::OutOfMemory("the result"))
}

/// Like `extend_from_slice`, with the error of [`reserve`].
pub(crate) fn extend<T: Copy>(items: &mut Vec<T>, more: &[T]) -> Result<()> {
    reserve(items, more.len()).map(|()| items.extend_from_slice(more))
}
