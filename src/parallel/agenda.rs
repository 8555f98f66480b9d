//! Runs tasks that give rise to more tasks, and delivers their outputs in depth-first order.
//!
//! Threads always take the earliest task that waits, so few outputs wait for their turn. A task is
//! divided in the same way however many threads there are, so they cannot change any output.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, MutexGuard};
use std::time::Duration;

use super::{Execution, Reporter, on_threads};
use crate::{Error, Result};

/// No task starts further down the agenda, which bounds the outputs behind a stalled thread.
const LOOK_AHEAD: usize = 1024;
const IDLE_TIME: Duration = Duration::from_millis(10);

pub(crate) trait Divisible: Sized + Send {
    /// Gives away the later part of this task, if it has parts.
    fn split_off(&mut self) -> Option<Self>;
}

/// What is left of a job, in order. It outlasts a pause or an interruption.
pub(crate) struct Agenda<Task, Output> {
    entries: VecDeque<Entry<Task, Output>>,
    tickets: u64,
}

enum Entry<Task, Output> {
    Waiting(Task),
    Running(u64),
    Done(Output),
}

impl<Task: Divisible, Output> Agenda<Task, Output> {
    pub(crate) fn new(tasks: impl IntoIterator<Item = Task>) -> Self {
        Self { entries: tasks.into_iter().map(Entry::Waiting).collect(), tickets: 0 }
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.entries.is_empty()
    }

    /// The first part of the earliest waiting task, and the ticket that keeps its place.
    fn take(&mut self) -> Option<(u64, Task)> {
        let is_waiting = |entry: &Entry<_, _>| matches!(entry, Entry::Waiting(_));
        let at = self.entries.iter().take(LOOK_AHEAD).position(is_waiting)?;
        self.tickets += 1;
        let entry = std::mem::replace(&mut self.entries[at], Entry::Running(self.tickets));
        let Entry::Waiting(mut task) = entry else { unreachable!("it was just found waiting") };
        if let Some(later) = task.split_off() {
            self.entries.insert(at + 1, Entry::Waiting(later));
        }
        Some((self.tickets, task))
    }

    fn finish(&mut self, ticket: u64, output: Output, next: Vec<Task>) {
        let is_ours = |entry: &Entry<_, _>| matches!(entry, Entry::Running(t) if *t == ticket);
        let at = self.entries.iter().position(is_ours).expect("a running task keeps its place");
        self.entries[at] = Entry::Done(output);
        for (place, task) in (at + 1..).zip(next) {
            self.entries.insert(place, Entry::Waiting(task));
        }
    }

    fn pop_output(&mut self) -> Option<Output> {
        match self.entries.pop_front()? {
            Entry::Done(output) => return Some(output),
            unfinished => self.entries.push_front(unfinished),
        }
        None
    }
}

impl Execution<'_> {
    /// Works until `agenda` is finished or `deliver` has had enough.
    ///
    /// `work` should take about a millisecond. It returns an output, and the tasks that come right
    /// after that. `deliver` returns the number of items so far, for the monitor. After a break, it
    /// may still get a few more outputs.
    pub(crate) fn work_through<Task: Divisible, Output: Send, State>(
        &mut self,
        agenda: &mut Agenda<Task, Output>,
        new_state: impl Fn() -> State + Sync,
        work: impl Fn(&mut State, Task) -> (Output, Vec<Task>) + Sync,
        deliver: impl FnMut(Output) -> ControlFlow<(), usize> + Send,
    ) -> Result<()> {
        let desk = Desk {
            agenda: Mutex::new(agenda),
            deliver: Mutex::new(deliver),
            changed: Condvar::new(),
            closed: false.into(),
            done: 0.into(),
        };
        let worker = |chores: &mut dyn FnMut()| {
            let (mut state, _close) = (new_state(), CloseOnDrop(&desk.closed, &desk.changed));
            while !desk.closed.load(Relaxed) {
                if let Some((ticket, task)) = desk.take() {
                    let (output, next) = work(&mut state, task);
                    desk.finish(ticket, output, next);
                }
                desk.deliver_what_is_due();
                chores();
            }
        };
        let (mut reporter, mut interrupted) = (Reporter::new(&mut self.monitor), false);
        on_threads(self.threads, usize::MAX, worker, || {
            if reporter.report_if_due(desk.done.load(Relaxed)).is_break() {
                interrupted = true;
                desk.closed.store(true, Relaxed);
            }
        });
        if interrupted { Err(Error::Interrupted) } else { Ok(()) }
    }
}

/// Where the threads meet.
struct Desk<'a, Task, Output, Deliver> {
    agenda: Mutex<&'a mut Agenda<Task, Output>>,
    deliver: Mutex<Deliver>,
    changed: Condvar,
    closed: AtomicBool,
    done: AtomicUsize,
}

impl<'a, Task: Divisible, Output, Deliver> Desk<'a, Task, Output, Deliver>
where
    Deliver: FnMut(Output) -> ControlFlow<(), usize>,
{
    fn agenda(&self) -> MutexGuard<'_, &'a mut Agenda<Task, Output>> {
        self.agenda.lock().expect("no worker panicked")
    }

    /// A task, or else a short wait for one.
    fn take(&self) -> Option<(u64, Task)> {
        let mut agenda = self.agenda();
        let taken = agenda.take();
        if agenda.is_finished() {
            self.closed.store(true, Relaxed);
        } else if taken.is_none() && !self.closed.load(Relaxed) {
            drop(self.changed.wait_timeout(agenda, IDLE_TIME));
        }
        taken
    }

    fn finish(&self, ticket: u64, output: Output, next: Vec<Task>) {
        self.agenda().finish(ticket, output, next);
        self.changed.notify_all();
    }

    /// One thread delivers at a time, and the others work on meanwhile.
    fn deliver_what_is_due(&self) {
        let Ok(mut deliver) = self.deliver.try_lock() else { return };
        // A thread that stayed here for long could not do its chores.
        for output in std::iter::from_fn(|| self.agenda().pop_output()).take(LOOK_AHEAD) {
            match deliver(output) {
                ControlFlow::Continue(done) => self.done.store(done, Relaxed),
                ControlFlow::Break(()) => return self.closed.store(true, Relaxed),
            }
        }
    }
}

/// However a worker ends, the others must not wait for it.
struct CloseOnDrop<'a>(&'a AtomicBool, &'a Condvar);

impl Drop for CloseOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
        self.1.notify_all();
    }
}
