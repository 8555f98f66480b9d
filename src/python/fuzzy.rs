//! Tables of degrees, and fuzzy contexts.

use std::num::NonZeroUsize;
use std::sync::Arc;

use numpy::{IntoPyArray, PyArray1, PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::*;

use super::decoding::{PyDecoder, PyLadders};
use super::execution::execute;
use super::matrix::{Array, PyMatrix};
use super::search::PyFloor;
use crate::fuzzy::{Degrees, FuzzyContext, LeastSize, Logic, ProtoConcepts, Reading, Size};
use crate::{Matrix, Side, clustering};

/// The intents, levels and supports.
type ProtoParts<'py> = (PyMatrix, Array<'py, f64>, Array<'py, u32>);

fn proto_parts(py: Python<'_>, concepts: ProtoConcepts) -> ProtoParts<'_> {
    let ProtoConcepts { intents, levels, supports } = concepts;
    (PyMatrix::from(Matrix::Sparse(intents)), levels.into_pyarray(py), supports.into_pyarray(py))
}

#[pyclass(frozen, eq, name = "FuzzyContext", module = "fcamc._core")]
#[derive(PartialEq)]
pub(super) struct PyFuzzyContext(FuzzyContext);

#[pymethods]
impl PyFuzzyContext {
    /// `values` holds a degree for each one of `cells`, row by row, or without those for all.
    /// Nobody else holds that array, so it is not copied.
    #[new]
    fn new(
        py: Python<'_>,
        shape: (usize, usize),
        cells: Option<&PyMatrix>,
        values: PyReadonlyArray1<f64>,
        logic: usize,
        steps: Option<u32>,
    ) -> PyResult<Self> {
        let ((height, width), values) = (shape, values.as_slice()?);
        let logic = [Logic::Lukasiewicz, Logic::Godel, Logic::Product][logic];
        py.detach(|| {
            let degrees = match cells {
                Some(cells) => Degrees::from_sparse(&cells.0.to_lists(), values)?,
                None => Degrees::from_dense(height, width, values)?,
            };
            Ok(Self(FuzzyContext::new(degrees, logic, steps)))
        })
    }

    /// The cells that are not 0, and their degrees.
    fn parts<'py>(&self, py: Python<'py>) -> (PyMatrix, Array<'py, f64>) {
        let (cells, values) = self.0.degrees(Side::Objects).parts();
        (PyMatrix::from(Matrix::Sparse(cells.clone())), PyArray1::from_slice(py, values))
    }

    fn derive<'py>(
        &self,
        py: Python<'py>,
        side: Side,
        given: PyReadonlyArray1<f64>,
    ) -> PyResult<Array<'py, f64>> {
        Ok(self.0.derive(side, &given.to_vec()?).into_pyarray(py))
    }

    fn size(&self, degrees: PyReadonlyArray1<f64>) -> PyResult<f64> {
        Ok(self.0.size(&degrees.to_vec()?))
    }

    fn cut(&self, py: Python<'_>, level: f64) -> PyMatrix {
        PyMatrix::from(py.detach(|| self.0.degrees(Side::Objects).cut(level)))
    }

    fn extents_at(
        &self,
        py: Python<'_>,
        intents: &PyMatrix,
        levels: PyReadonlyArray1<f64>,
    ) -> PyResult<PyMatrix> {
        let levels = levels.to_vec()?;
        let extents =
            execute(py, None, None, |execution| self.0.extents_at(&intents.0, &levels, execution));
        Ok(PyMatrix::from(Matrix::Sparse(extents?)))
    }

    fn encode_all(
        &self,
        py: Python<'_>,
        grades: PyReadonlyArray1<f64>,
    ) -> PyResult<(PyMatrix, PyLadders, PyLadders)> {
        let grades = grades.to_vec()?;
        let (matrix, [objects, attributes]) = py.detach(|| self.0.encode_all(&grades))?;
        Ok((PyMatrix::from(matrix), objects.into(), attributes.into()))
    }

    fn encode_generated(&self, py: Python<'_>, by: Side) -> PyResult<(PyMatrix, PyLadders)> {
        let (matrix, ladders) = py.detach(|| self.0.encode_generated(by))?;
        Ok((PyMatrix::from(matrix), ladders.into()))
    }

    fn encode_rows(&self, py: Python<'_>, ladders: &PyLadders) -> PyResult<PyMatrix> {
        Ok(PyMatrix::from(py.detach(|| self.0.encode(&[1.0], &ladders.0))?))
    }

    fn degree_decoder(&self, side: Side, ladders: &PyLadders) -> PyDecoder {
        PyDecoder(Arc::new(self.reading(side, ladders)))
    }

    fn size_decoder(&self, side: Side, ladders: &PyLadders) -> PyDecoder {
        PyDecoder(Arc::new(Size(self.reading(side, ladders))))
    }

    fn floor(&self, side: Side, ladders: &PyLadders, least: f64) -> PyFloor {
        PyFloor(Arc::new(LeastSize(Size(self.reading(side, ladders)), least)))
    }

    fn proto_concepts<'py>(
        &self,
        py: Python<'py>,
        min_level: f64,
        containing: Vec<u32>,
        max_bytes: usize,
        threads: Option<NonZeroUsize>,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<ProtoParts<'py>> {
        let concepts = execute(py, threads, progress, |execution| {
            self.0.proto_concepts(min_level, &containing, max_bytes, execution)
        })?;
        Ok(proto_parts(py, concepts))
    }

    fn cluster_by_cuts<'py>(
        &self,
        py: Python<'py>,
        k: usize,
        levels: Vec<f64>,
    ) -> (Array<'py, u32>, ProtoParts<'py>) {
        let table = self.0.degrees(Side::Objects);
        let (labels, concepts) = py.detach(|| clustering::by_cuts(table, k, &levels));
        (labels.into_pyarray(py), proto_parts(py, concepts))
    }
}

impl PyFuzzyContext {
    fn reading(&self, side: Side, ladders: &PyLadders) -> Reading {
        Reading { fuzzy: self.0.clone(), side, ladders: ladders.0.clone() }
    }
}
