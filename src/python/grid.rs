//! The cells of a delimited text.

use numpy::{IntoPyArray, PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::*;

use super::execution::execute;
use super::matrix::Array;
use crate::grid::{Grid, Numbers, Outlines, Words};

/// The values, and whether they are integers.
type NumberParts<'py> = (Array<'py, f64>, bool);

#[pyclass(frozen, name = "Grid", module = "fcamc._core")]
pub(super) struct PyGrid(Grid);

#[pymethods]
impl PyGrid {
    #[new]
    fn new(py: Python<'_>, text: &str, separator: u8, most: usize) -> PyResult<Self> {
        Ok(Self(execute(py, None, None, |execution| {
            Grid::parse(text, separator, most, execution)
        })?))
    }

    fn outlines<'py>(&self, py: Python<'py>) -> [Array<'py, u32>; 4] {
        let Outlines { lines, lengths, filled, used } = py.detach(|| self.0.outlines());
        [lines, lengths, filled, used].map(|each| each.into_pyarray(py))
    }

    fn row(&self, row: u32, start: usize, end: usize) -> Vec<&str> {
        (start..end).map(|column| self.0.cell(row, column)).collect()
    }

    fn column(&self, rows: PyReadonlyArray1<u32>, column: usize) -> PyResult<Vec<&str>> {
        Ok(rows.as_slice()?.iter().map(|&row| self.0.cell(row, column)).collect())
    }

    fn words<'py>(
        &self,
        py: Python<'py>,
        rows: PyReadonlyArray1<u32>,
        start: usize,
        end: usize,
    ) -> PyResult<(Array<'py, u32>, Vec<&str>)> {
        let rows = rows.to_vec()?;
        Ok(parts(py, py.detach(|| self.0.words(&rows, start..end))))
    }

    fn words_by_column<'py>(
        &self,
        py: Python<'py>,
        rows: PyReadonlyArray1<u32>,
        columns: Vec<usize>,
    ) -> PyResult<Vec<(Array<'py, u32>, Vec<&str>)>> {
        let rows = rows.to_vec()?;
        let all = py.detach(|| self.0.words_by_column(&rows, &columns));
        Ok(all.into_iter().map(|words| parts(py, words)).collect())
    }

    fn numbers<'py>(
        &self,
        py: Python<'py>,
        rows: PyReadonlyArray1<u32>,
        columns: Vec<usize>,
        missing: Vec<String>,
    ) -> PyResult<Vec<Option<NumberParts<'py>>>> {
        let rows = rows.to_vec()?;
        let all = execute(py, None, None, |execution| {
            self.0.numbers(&rows, &columns, &missing, execution)
        })?;
        let parts = |found: Numbers| (found.values.into_pyarray(py), found.are_integers);
        Ok(all.into_iter().map(|found| found.map(parts)).collect())
    }
}

fn parts<'py, 'a>(py: Python<'py>, words: Words<'a>) -> (Array<'py, u32>, Vec<&'a str>) {
    (words.places.into_pyarray(py), words.distinct)
}
