//! Ladders, and whatever reads numbers off concepts.

use std::sync::Arc;

use numpy::{IntoPyArray, PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::*;

use super::concepts::{PyConcept, PyConceptSet};
use super::context::PyContext;
use super::execution::execute;
use super::matrix::Array;
use crate::{Decoder, Ladders, Side};

#[pyclass(frozen, name = "Ladders", module = "fcamc._core")]
pub(super) struct PyLadders(pub(super) Arc<Ladders>);

impl From<Ladders> for PyLadders {
    fn from(ladders: Ladders) -> Self {
        Self(Arc::new(ladders))
    }
}

#[pymethods]
impl PyLadders {
    #[new]
    fn new(side: Side, ladders: Vec<PyReadonlyArray1<f64>>) -> PyResult<Self> {
        let ladders: Result<Vec<_>, _> = ladders.iter().map(|ladder| ladder.to_vec()).collect();
        Ok(Ladders::new(side, ladders?).into())
    }

    #[getter]
    fn side(&self) -> u8 {
        self.0.side() as u8
    }

    fn values(&self, ladder: usize) -> &[f64] {
        self.0.ladder(ladder)
    }

    /// The rungs that it takes to reach a value on each ladder.
    fn reaching(&self, values: PyReadonlyArray1<f64>) -> PyResult<Vec<u32>> {
        let values = values.to_vec()?.into_iter().enumerate();
        Ok(values.flat_map(|(ladder, value)| self.0.reaching(ladder, value)).collect())
    }

    fn decoder(&self) -> PyDecoder {
        PyDecoder(self.0.clone())
    }
}

#[pyclass(frozen, name = "Decoder", module = "fcamc._core")]
pub(super) struct PyDecoder(pub(super) Arc<dyn Decoder>);

#[pymethods]
impl PyDecoder {
    fn one<'py>(
        &self,
        py: Python<'py>,
        context: &PyContext,
        concept: &PyConcept,
    ) -> Array<'py, f64> {
        self.0.values(&context.0, &concept.0).into_pyarray(py)
    }

    fn all<'py>(
        &self,
        py: Python<'py>,
        concepts: &PyConceptSet,
        max_bytes: usize,
    ) -> PyResult<Array<'py, f64>> {
        let values =
            execute(py, None, None, |execution| concepts.0.decode(&*self.0, max_bytes, execution));
        Ok(values?.into_pyarray(py))
    }
}
