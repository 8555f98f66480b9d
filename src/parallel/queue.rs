//! Hands out numbered items in batches, and keeps the first failure.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::Reporter;
use crate::{Error, Result};

const BATCH_TIME: Duration = Duration::from_micros(200);

/// Lets a long batch find out that its result is no longer wanted.
pub(crate) struct Watch<'a> {
    first_item: usize,
    end: &'a AtomicUsize,
    chores: &'a mut dyn FnMut(),
}

impl Watch<'_> {
    /// Fails if the batch should be given up. Call it at least every few milliseconds.
    #[inline(never)]
    pub(crate) fn check(&mut self) -> Result<()> {
        (self.chores)();
        if self.first_item < self.end.load(Relaxed) { Ok(()) } else { Err(Error::Interrupted) }
    }

    /// Like [`check`](Self::check), for each `turn` of a loop whose turns take nanoseconds.
    #[inline(always)]
    pub(crate) fn glance(&mut self, turn: usize) -> Result<()> {
        if turn % 4096 == 4095 { self.check() } else { Ok(()) }
    }
}

pub(super) struct Queue<Cut> {
    /// The first item that nobody has taken, and the cutter that has got that far.
    next: Mutex<(usize, Cut)>,
    /// Items from here on are not wanted. A failure lowers it.
    end: AtomicUsize,
    done: AtomicUsize,
    failure: Mutex<Option<Error>>,
}

impl<Share, Cut: FnMut(usize) -> Share> Queue<Cut> {
    pub(super) fn new(len: usize, cut: Cut) -> Self {
        Self { next: Mutex::new((0, cut)), end: len.into(), done: 0.into(), failure: None.into() }
    }

    /// Works on batches until none is left, sizing them to take about [`BATCH_TIME`].
    pub(super) fn drain(
        &self,
        chores: &mut dyn FnMut(),
        mut work: impl FnMut(Range<usize>, Share, &mut Watch) -> Result<()>,
    ) {
        let mut size = 1;
        while let Some((items, share)) = self.take(size) {
            let started = Instant::now();
            let mut watch = self.watch(items.start, chores);
            if let Err(error) = watch.check().and_then(|()| work(items.clone(), share, &mut watch))
            {
                return self.fail(items.start, error);
            }
            self.done.fetch_add(items.len(), Relaxed);
            size = if started.elapsed() < BATCH_TIME { size * 2 } else { size.div_ceil(2) };
        }
    }

    fn take(&self, size: usize) -> Option<(Range<usize>, Share)> {
        let (next, cut) = &mut *self.next.lock().expect("no worker panicked");
        let items = *next..self.end.load(Relaxed).min(*next + size);
        (!items.is_empty()).then(|| {
            *next = items.end;
            (items.clone(), cut(items.len()))
        })
    }
}

impl<Cut> Queue<Cut> {
    pub(super) fn watch<'a>(&'a self, first_item: usize, chores: &'a mut dyn FnMut()) -> Watch<'a> {
        Watch { first_item, end: &self.end, chores }
    }

    /// The error of the first item that failed, if any did.
    pub(super) fn finish(self) -> Result<()> {
        self.failure.into_inner().expect("no worker panicked").map_or(Ok(()), Err)
    }

    pub(super) fn report_to(&self, reporter: &mut Reporter) {
        if reporter.report_if_due(self.done.load(Relaxed)).is_break() {
            self.fail(0, Error::Interrupted);
        }
    }

    /// Gives up the items from `item` on, unless an earlier one has failed already.
    fn fail(&self, item: usize, error: Error) {
        let mut failure = self.failure.lock().expect("no worker panicked");
        if item < self.end.fetch_min(item, Relaxed) {
            *failure = Some(error);
        }
    }
}
