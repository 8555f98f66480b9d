//! Boolean matrices, on their way in and out.

use std::iter::zip;
use std::num::NonZeroUsize;
use std::sync::Arc;

use numpy::{IntoPyArray, PyArray1, PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyTuple};

use super::execution::execute;
use super::labels::labelled;
use crate::sets::{check_scaled, check_shape};
use crate::{BitMatrix, ListMatrix, Matrix, Storage, fimi, rules};

pub(super) type Array<'py, T> = Bound<'py, PyArray1<T>>;

#[pyclass(frozen, name = "Matrix", module = "fcamc._core")]
pub(super) struct PyMatrix(pub(super) Arc<Matrix>);

impl From<Matrix> for PyMatrix {
    fn from(matrix: Matrix) -> Self {
        Self(Arc::new(matrix))
    }
}

#[pymethods]
impl PyMatrix {
    #[staticmethod]
    fn check_shape(height: usize, width: usize) -> PyResult<()> {
        Ok(check_shape(height, width)?)
    }

    #[staticmethod]
    fn check_scaled(height: usize, width: usize, ones: usize) -> PyResult<()> {
        Ok(check_scaled(height, width, ones)?)
    }

    #[staticmethod]
    fn from_packed(py: Python<'_>, height: usize, width: usize, packed: &[u8]) -> PyResult<Self> {
        Ok(Self::from(Matrix::Dense(py.detach(|| BitMatrix::from_packed(height, width, packed))?)))
    }

    #[staticmethod]
    fn from_cells(
        py: Python<'_>,
        height: usize,
        width: usize,
        rows: PyReadonlyArray1<u32>,
        columns: PyReadonlyArray1<u32>,
    ) -> PyResult<Self> {
        let (rows, columns) = (rows.to_vec()?, columns.to_vec()?);
        let cells = zip(rows.iter().copied(), columns.iter().copied());
        Ok(Self::from(Matrix::Sparse(py.detach(|| ListMatrix::from_cells(height, width, cells))?)))
    }

    #[staticmethod]
    fn from_lists(
        py: Python<'_>,
        width: usize,
        lengths: PyReadonlyArray1<u64>,
        columns: PyReadonlyArray1<u32>,
    ) -> PyResult<Self> {
        let (lengths, columns) = (lengths.to_vec()?, columns.to_vec()?);
        Ok(Self::from(Matrix::Sparse(
            py.detach(|| ListMatrix::from_lists(width, &lengths, columns))?,
        )))
    }

    /// `ends` has the starts of one run in each row, then their ends, and so on for the other runs.
    /// Nobody else holds these arrays, so they are not copied.
    #[staticmethod]
    fn from_columns_of_runs(
        py: Python<'_>,
        height: usize,
        width: usize,
        ends: Vec<PyReadonlyArray1<u32>>,
    ) -> PyResult<Self> {
        let ends: Vec<_> = ends.iter().map(|own| own.as_slice()).collect::<Result<_, _>>()?;
        let columns = ends.as_chunks().0;
        Ok(Self::from(py.detach(|| Matrix::from_columns_of_runs(height, width, columns))?))
    }

    #[staticmethod]
    fn from_fimi(py: Python<'_>, text: &str) -> PyResult<(Self, Vec<u64>)> {
        let (matrix, items) = execute(py, None, None, |execution| fimi::parse(text, execution))?;
        Ok((Self::from(matrix), items))
    }

    #[getter]
    fn shape(&self) -> (usize, usize) {
        (self.0.height(), self.0.width())
    }

    #[getter]
    fn is_dense(&self) -> bool {
        self.0.storage() == Storage::Dense
    }

    fn transpose(&self, py: Python<'_>) -> Self {
        Self::from(py.detach(|| self.0.transpose()))
    }

    fn select(&self, py: Python<'_>, rows: PyReadonlyArray1<u32>) -> PyResult<Self> {
        let rows = rows.to_vec()?;
        Ok(Self::from(py.detach(|| self.0.select(&rows))))
    }

    /// For each row, the first `most` of `rules` that it has.
    fn matches(
        &self,
        py: Python<'_>,
        rules: &Self,
        most: usize,
        threads: Option<NonZeroUsize>,
    ) -> PyResult<Self> {
        execute(py, threads, None, |execution| rules::matches(&rules.0, &self.0, most, execution))
            .map(Self::from)
    }

    fn to_packed<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        self.0.check_room_as(Storage::Dense)?;
        Ok(PyBytes::new(py, &py.detach(|| self.0.to_bits().to_packed())))
    }

    fn to_bytes<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, u8>> {
        Ok(execute(py, None, None, |execution| self.0.to_bytes(execution))?.into_pyarray(py))
    }

    fn to_lists<'py>(&self, py: Python<'py>) -> PyResult<(Array<'py, usize>, Array<'py, u32>)> {
        self.0.check_room_as(Storage::Sparse)?;
        let (starts, columns) = py.detach(|| self.0.to_lists().into_owned().into_parts());
        Ok((starts.into_pyarray(py), columns.into_pyarray(py)))
    }

    fn to_fimi(&self, py: Python<'_>, items: Vec<u64>) -> PyResult<String> {
        self.0.check_room_as(Storage::Sparse)?;
        Ok(py.detach(|| fimi::format(&self.0, &items)))
    }

    /// For each row, the labels of its columns.
    fn to_tuples<'py>(&self, labels: &Bound<'py, PyTuple>) -> PyResult<Vec<Bound<'py, PyTuple>>> {
        let tuple = |row| {
            labels.py().check_signals()?;
            labelled(labels.py(), &self.0.row(row), Some(labels))
        };
        (0..self.0.height()).map(tuple).collect()
    }
}
