//! JSM hypotheses.

use std::num::NonZeroUsize;

use numpy::{IntoPyArray, PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::*;

use super::context::PyContext;
use super::execution::execute;
use super::matrix::{Array, PyMatrix};
use crate::Matrix;
use crate::jsm::{Examples, Hypotheses, Induction};

/// Any Python object with the fields of [`Induction`].
impl FromPyObject<'_, '_> for Induction {
    type Error = PyErr;

    fn extract(settings: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        Ok(Self {
            min_support: settings.getattr("min_support")?.extract()?,
            tolerance: settings.getattr("tolerance")?.extract()?,
            most: settings.getattr("most")?.extract()?,
            covers: settings.getattr("covers")?.extract()?,
            columns: settings.getattr("columns")?.extract()?,
            seed: settings.getattr("seed")?.extract()?,
        })
    }
}

#[pyclass(frozen, name = "Examples", module = "fcamc._core")]
pub(super) struct PyExamples(Examples);

#[pymethods]
impl PyExamples {
    #[new]
    fn new(py: Python<'_>, context: &PyContext, classes: PyReadonlyArray1<u32>) -> PyResult<Self> {
        let classes = classes.to_vec()?;
        Ok(Self(py.detach(|| Examples::new(&context.0, &classes))?))
    }

    fn grow(
        &self,
        py: Python<'_>,
        induction: Induction,
        threads: Option<NonZeroUsize>,
    ) -> PyResult<PyHypotheses> {
        execute(py, threads, None, |execution| self.0.grow(&induction, execution)).map(PyHypotheses)
    }

    fn draw(
        &self,
        py: Python<'_>,
        induction: Induction,
        threads: Option<NonZeroUsize>,
    ) -> PyResult<PyHypotheses> {
        execute(py, threads, None, |execution| self.0.draw(&induction, execution)).map(PyHypotheses)
    }

    fn abduce(
        &self,
        py: Python<'_>,
        known: &PyHypotheses,
        induction: Induction,
        threads: Option<NonZeroUsize>,
    ) -> PyResult<PyHypotheses> {
        execute(py, threads, None, |execution| self.0.abduce(&known.0, &induction, execution))
            .map(PyHypotheses)
    }

    fn hypotheses(
        &self,
        py: Python<'_>,
        rules: &PyMatrix,
        classes: PyReadonlyArray1<u32>,
        weights: PyReadonlyArray1<u32>,
    ) -> PyResult<PyHypotheses> {
        let (rules, classes, weights) =
            (Matrix::clone(&rules.0), classes.to_vec()?, weights.to_vec()?);
        execute(py, None, None, |execution| {
            Hypotheses::new(&self.0, rules, classes, weights, execution)
        })
        .map(PyHypotheses)
    }
}

#[pyclass(frozen, name = "Hypotheses", module = "fcamc._core")]
pub(super) struct PyHypotheses(Hypotheses);

#[pymethods]
impl PyHypotheses {
    fn rules(&self) -> PyMatrix {
        PyMatrix::from(self.0.rules().clone())
    }

    /// For each hypothesis in turn: its class, support, counter-examples and weight.
    fn figures<'py>(&self, py: Python<'py>) -> Array<'py, u32> {
        let figures = (0..self.0.classes().len()).flat_map(|at| {
            let (support, counter_examples) = self.0.for_and_against(at);
            [self.0.classes()[at], support, counter_examples, self.0.weights()[at]]
        });
        Vec::from_iter(figures).into_pyarray(py)
    }

    fn votes<'py>(
        &self,
        py: Python<'py>,
        rows: &PyMatrix,
        threads: Option<NonZeroUsize>,
    ) -> PyResult<Array<'py, f64>> {
        Ok(execute(py, threads, None, |execution| self.0.votes(&rows.0, execution))?
            .into_pyarray(py))
    }
}
