//! The closures of single columns, which a chain on a sparse context asks for again and again.

use std::sync::OnceLock;

use crate::simd::prefetch;

/// Longer closures are not kept, or else each column of one long row would hold a copy of it.
const MOST_MEMBERS: usize = 64;

#[derive(Debug)]
pub(crate) struct SingleClosures<Set>(Vec<OnceLock<Set>>);

impl<Set: Clone> SingleClosures<Set> {
    pub(crate) fn new(columns: usize) -> Self {
        Self(vec![OnceLock::new(); columns])
    }

    /// Makes `set` the closure of `column`. Unless that is known, `close` does so, and returns how
    /// many members it has had to list.
    #[inline(always)]
    pub(crate) fn assign(&self, column: u32, set: &mut Set, close: impl FnOnce(&mut Set) -> usize) {
        let known = &self.0[column as usize];
        if let Some(closure) = known.get() {
            set.clone_from(closure);
        } else if close(set) <= MOST_MEMBERS {
            known.get_or_init(|| set.clone());
        }
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, column: u32) {
        prefetch(std::slice::from_ref(&self.0[column as usize]));
    }
}
