//! Runs numbered items of work on several threads, with progress reports and interruption.
//!
//! The calling thread starts alone and calls in helpers only once the job has proved long enough.
//! They end with the call, so no pool is left to hang after a `fork`.

mod agenda;
mod queue;

use std::num::NonZeroUsize;
use std::ops::{ControlFlow, Range};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use crate::{Error, Farm, Result, Simd};
pub(crate) use agenda::{Agenda, Divisible};
use queue::Queue;
pub(crate) use queue::Watch;

const WORK_ALONE_FOR: Duration = Duration::from_micros(200);
const REPORT_EVERY: Duration = Duration::from_millis(100);
const MAX_THREADS: usize = 1024;

/// Hears how many items are done, about ten times a second, and may interrupt the run.
pub type Monitor<'a> = &'a mut dyn FnMut(usize) -> ControlFlow<()>;

/// How to run a job. Nothing here changes its result.
#[derive(Default)]
pub struct Execution<'a> {
    /// The most threads to use; by default, one for each core.
    pub threads: Option<NonZeroUsize>,
    /// The vector instructions to use.
    pub simd: Simd,
    /// Called on the calling thread only.
    pub monitor: Option<Monitor<'a>>,
    /// Takes over the long parts of samples, counts and estimates.
    pub farm: Option<&'a dyn Farm>,
}

impl Execution<'_> {
    /// Works through the items `0..len` in batches, and returns the state of each worker.
    ///
    /// `cut(n)` is called in item order and gives what belongs to the next `n` items, such as
    /// their share of an output. Each worker sees its batches in rising order. If several batches
    /// fail, the error is that of the first.
    pub(crate) fn run<State: Send, Share>(
        &mut self,
        len: usize,
        cut: impl FnMut(usize) -> Share + Send,
        new_state: impl Fn() -> State + Sync,
        work: impl Fn(&mut State, Range<usize>, Share, &mut Watch) -> Result<()> + Sync,
    ) -> Result<Vec<State>> {
        let queue = Queue::new(len, cut);
        let worker = |chores: &mut dyn FnMut()| {
            let mut state = new_state();
            queue.drain(chores, |items, share, watch| work(&mut state, items, share, watch));
            state
        };
        let mut reporter = Reporter::new(&mut self.monitor);
        let states = on_threads(self.threads, len, worker, || queue.report_to(&mut reporter));
        queue.finish().map(|()| states)
    }

    /// Like [`run`](Self::run), for short items that need no state and cannot fail.
    pub(crate) fn for_each<Share>(
        &mut self,
        len: usize,
        cut: impl FnMut(usize) -> Share + Send,
        work: impl Fn(Range<usize>, Share) + Sync,
    ) -> Result<()> {
        let work = |(): &mut (), items, share, _: &mut Watch| {
            work(items, share);
            Ok(())
        };
        self.run(len, cut, || (), work).map(drop)
    }

    /// Like [`run`](Self::run), for items that each give an output.
    pub(crate) fn map<State: Send, Output: Send>(
        &mut self,
        len: usize,
        new_state: impl Fn() -> State + Sync,
        work: impl Fn(&mut State, usize, &mut Watch) -> Result<Output> + Sync,
    ) -> Result<Vec<Output>> {
        let mut outputs = Vec::from_iter((0..len).map(|_| None));
        self.run(len, parts_of(&mut outputs), new_state, |state, items, outputs, watch| {
            items.zip(outputs).try_for_each(|(item, output)| {
                work(state, item, watch).map(|done| *output = Some(done))
            })
        })?;
        Ok(outputs.into_iter().flatten().collect())
    }

    /// Runs `work` on the calling thread, where the monitor can still interrupt it.
    pub(crate) fn alone<T>(&mut self, work: impl FnOnce(&mut Watch) -> Result<T>) -> Result<T> {
        let queue = Queue::new(1, drop);
        let mut reporter = Reporter::new(&mut self.monitor);
        let chores = &mut || queue.report_to(&mut reporter);
        work(&mut queue.watch(0, chores))
    }

    /// Runs one job after another, until one returns nothing. The monitor hears of the total that
    /// the last one returned, and can interrupt them even if each is too short to call it.
    pub(crate) fn repeat(
        &mut self,
        mut work: impl FnMut(&mut Execution) -> Result<Option<usize>>,
    ) -> Result<()> {
        let (mut reporter, mut total) = (Reporter::new(&mut self.monitor), Some(0));
        while let Some(done) = total {
            let monitor: Monitor = &mut |_| reporter.report_if_due(done);
            if monitor(0).is_break() {
                return Err(Error::Interrupted);
            }
            let (threads, simd, farm) = (self.threads, self.simd, self.farm);
            total = work(&mut Execution { threads, simd, monitor: Some(monitor), farm })?;
        }
        Ok(())
    }

    /// Like [`repeat`](Self::repeat), with one job for each of `stages`.
    pub(crate) fn in_stages<Stage>(
        &mut self,
        stages: impl IntoIterator<Item = Stage>,
        mut work: impl FnMut(Stage, &mut Execution) -> Result<usize>,
    ) -> Result<()> {
        let mut stages = stages.into_iter();
        self.repeat(|execution| stages.next().map(|stage| work(stage, execution)).transpose())
    }
}

/// Runs `worker` on this thread and, if it takes a while, on helpers too.
///
/// A worker calls its argument often. On this thread, that starts the helpers and calls `report`.
fn on_threads<T: Send>(
    threads: Option<NonZeroUsize>,
    len: usize,
    worker: impl Fn(&mut dyn FnMut()) -> T + Sync,
    mut report: impl FnMut(),
) -> Vec<T> {
    let started = Instant::now();
    let worker = &worker;
    thread::scope(|scope| {
        let mut helpers = None;
        let own = worker(&mut || {
            report();
            if helpers.is_none() && started.elapsed() > WORK_ALONE_FOR {
                let (sender, receiver) = mpsc::channel();
                for _ in 1..thread_count(threads).min(len) {
                    let sender = sender.clone();
                    let help = move || sender.send(worker(&mut || ())).ok();
                    // If the system refuses a thread, the others do its share.
                    thread::Builder::new().spawn_scoped(scope, help).ok();
                }
                helpers = Some(receiver);
            }
        });
        let mut results = vec![own];
        while let Some(receiver) = &helpers {
            match receiver.recv_timeout(REPORT_EVERY) {
                Ok(result) => results.push(result),
                Err(mpsc::RecvTimeoutError::Timeout) => report(),
                Err(mpsc::RecvTimeoutError::Disconnected) => break,
            }
        }
        results
    })
}

fn thread_count(asked: Option<NonZeroUsize>) -> usize {
    let count = asked.or_else(|| thread::available_parallelism().ok());
    count.map_or(1, NonZeroUsize::get).min(MAX_THREADS)
}

struct Reporter<'a, 'm> {
    monitor: &'a mut Option<Monitor<'m>>,
    last: Instant,
}

impl<'a, 'm> Reporter<'a, 'm> {
    fn new(monitor: &'a mut Option<Monitor<'m>>) -> Self {
        Self { monitor, last: Instant::now() }
    }

    fn report_if_due(&mut self, done: usize) -> ControlFlow<()> {
        if let Some(monitor) = self.monitor
            && self.last.elapsed() >= REPORT_EVERY
        {
            let verdict = monitor(done);
            self.last = Instant::now();
            return verdict;
        }
        ControlFlow::Continue(())
    }
}

/// A `cut` for [`Execution::run`] that deals out consecutive parts of `slice`.
pub(crate) fn parts_of<'a, T>(mut slice: &'a mut [T]) -> impl FnMut(usize) -> &'a mut [T] {
    move |len| slice.split_off_mut(..len).expect("one entry for each item")
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

    use super::*;

    fn on(threads: usize) -> Execution<'static> {
        Execution { threads: NonZeroUsize::new(threads), ..Execution::default() }
    }

    #[test]
    fn each_item_gets_its_own_share() {
        let mut output = vec![0; 1_000_000];
        let number = |items: Range<usize>, share: &mut [usize]| {
            items.zip(share).for_each(|(item, slot)| *slot += item);
        };
        on(4).for_each(output.len(), parts_of(&mut output), number).unwrap();
        assert!(output.into_iter().eq(0..1_000_000));
    }

    #[test]
    fn the_first_item_s_error_wins_even_when_it_comes_last() {
        let later_failed = AtomicBool::new(false);
        let work = |(): &mut (), items: Range<usize>, (), watch: &mut Watch| {
            if items.start > 0 {
                later_failed.store(true, Relaxed);
            }
            while !later_failed.load(Relaxed) {
                watch.check()?;
            }
            Err(Error::StepLimit { draw: items.start as u64, max_steps: 0 })
        };
        let result = on(2).run(2, drop, || (), work);
        assert_eq!(result, Err(Error::StepLimit { draw: 0, max_steps: 0 }));
    }

    #[test]
    fn the_monitor_stops_endless_work_on_every_thread() {
        let monitor: Monitor = &mut |_| ControlFlow::Break(());
        let mut execution = Execution {
            threads: NonZeroUsize::new(3),
            monitor: Some(monitor),
            ..Execution::default()
        };
        let endless = |(): &mut (), _, (), watch: &mut Watch| loop {
            watch.check()?;
        };
        assert_eq!(execution.run(9, drop, || (), endless), Err(Error::Interrupted));
    }
}
