//! Runs a long job without the GIL, while Ctrl-C and progress bars keep working.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use pyo3::prelude::*;

use crate::{Execution, Result};

/// `progress` is called with the number of items done. What it or a signal raises ends the job.
pub(super) fn execute<T: Send>(
    py: Python<'_>,
    threads: Option<NonZeroUsize>,
    progress: Option<Py<PyAny>>,
    job: impl FnOnce(&mut Execution) -> Result<T> + Send,
) -> PyResult<T> {
    let report = |py: Python<'_>, done: usize| {
        py.check_signals()?;
        progress.as_ref().map(|progress| progress.call1(py, (done,))).transpose()
    };
    let mut raised = None;
    let result = py.detach(|| {
        // There is no interpreter to attach to when a daemon thread outlives it.
        let monitor = &mut |done| match Python::try_attach(|py| report(py, done).err()) {
            Some(None) => ControlFlow::Continue(()),
            error => {
                raised = raised.take().or(error.flatten());
                ControlFlow::Break(())
            }
        };
        job(&mut Execution { threads, monitor: Some(monitor), ..Execution::default() })
    });
    raised.map_or_else(|| Ok(result?), Err)
}
