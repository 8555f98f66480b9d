//! The lines of a text.

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::PyTuple;

use super::matrix::PyMatrix;
use crate::Matrix;
use crate::lines::{Lines, Notation};

#[pyclass(frozen, name = "Lines", module = "fcamc._core")]
pub(super) struct PyLines(Lines<PyBackedStr>);

#[pymethods]
impl PyLines {
    #[new]
    fn new(py: Python<'_>, text: PyBackedStr) -> PyResult<Self> {
        Ok(Self(py.detach(|| Lines::new(text))?))
    }

    fn __len__(&self) -> usize {
        self.0.starting_at(0).len()
    }

    fn number(&self, at: usize) -> usize {
        self.0.number(at)
    }

    /// So many lines from `first` on, or as many as there are.
    fn texts<'py>(
        &self,
        py: Python<'py>,
        first: usize,
        count: usize,
    ) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.0.starting_at(first).take(count))
    }

    fn cells(
        &self,
        py: Python<'_>,
        first: usize,
        shape: [usize; 2],
        symbols: [u8; 2],
        is_spaced: bool,
    ) -> PyResult<PyMatrix> {
        let notation = Notation { yes: symbols[0], no: symbols[1], is_spaced };
        Ok(PyMatrix::from(Matrix::Dense(py.detach(|| self.0.cells(first, shape, notation))?)))
    }
}
