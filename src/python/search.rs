//! Constraints, and searches that go on between calls.

use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex};

use pyo3::exceptions::PyStopIteration;
use pyo3::prelude::*;

use super::concepts::PyConceptSet;
use super::context::PyContext;
use super::execution::execute;
use crate::{Batches, Constraints, Floor};

#[pyclass(frozen, name = "Floor", module = "fcamc._core")]
pub(super) struct PyFloor(pub(super) Arc<dyn Floor>);

#[pyclass(frozen, name = "Constraints", module = "fcamc._core")]
pub(super) struct PyConstraints(pub(super) Constraints);

#[pymethods]
impl PyConstraints {
    #[new]
    fn new(
        min_support: usize,
        min_intent: usize,
        containing: Vec<u32>,
        avoiding: Option<&PyContext>,
        nontrivial: bool,
        floors: Vec<PyRef<'_, PyFloor>>,
    ) -> Self {
        let avoiding = avoiding.map(|others| others.0.clone());
        let floors = floors.iter().map(|floor| floor.0.clone()).collect();
        Self(Constraints { min_support, min_intent, containing, avoiding, nontrivial, floors })
    }
}

#[pyclass(frozen, name = "Batches", module = "fcamc._core")]
pub(super) struct PyBatches(pub(super) Mutex<Batches>);

#[pymethods]
impl PyBatches {
    /// Raises `StopIteration` at the end.
    fn next(
        &self,
        py: Python<'_>,
        size: usize,
        threads: Option<NonZeroUsize>,
    ) -> PyResult<PyConceptSet> {
        let batch = execute(py, threads, None, |execution| {
            self.0.lock().expect("no batch panicked").next(size, execution)
        })?;
        batch.map(PyConceptSet).ok_or_else(|| PyStopIteration::new_err(()))
    }
}
