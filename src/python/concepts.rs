//! Concepts and sets of them.

use std::num::NonZeroUsize;

use numpy::{IntoPyArray, PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::*;

use super::execution::execute;
use super::matrix::{Array, PyMatrix};
use crate::memory::check_room;
use crate::{Concept, ConceptSet, Lattice, Matrix, Side};

#[pyfunction]
pub(super) fn check_members(count: u64) -> PyResult<()> {
    Ok(crate::concept_set::check_members(count)?)
}

#[pyfunction(name = "check_room")]
pub(super) fn check_room_for_items(bytes: usize) -> PyResult<()> {
    Ok(check_room(bytes, "so many items")?)
}

#[pyclass(frozen, eq, ord, hash, name = "Concept", module = "fcamc._core")]
#[derive(PartialEq, PartialOrd, Hash)]
pub(super) struct PyConcept(pub(super) Concept);

#[pyclass(frozen, eq, name = "ConceptSet", module = "fcamc._core")]
#[derive(PartialEq)]
pub(super) struct PyConceptSet(pub(super) ConceptSet);

#[pymethods]
impl PyConceptSet {
    fn __len__(&self) -> usize {
        self.0.len()
    }

    fn get(&self, position: usize) -> PyConcept {
        PyConcept(self.0.get(position))
    }

    fn select(&self, py: Python<'_>, positions: PyReadonlyArray1<u32>) -> PyResult<Self> {
        let bytes_each = 8 + self.0.narrow_sides().bytes() / self.0.len().max(1);
        check_room(bytes_each * positions.len()?, "the concepts")?;
        let positions = positions.to_vec()?;
        Ok(Self(py.detach(|| self.0.select(&positions))))
    }

    fn position(&self, py: Python<'_>, concept: &PyConcept) -> PyResult<Option<usize>> {
        if !self.0.is_indexed() {
            execute(py, None, None, |execution| self.0.index(execution))?;
        }
        Ok(self.0.position(&concept.0))
    }

    fn narrow_sides(&self) -> PyMatrix {
        PyMatrix::from(self.0.narrow_sides().clone())
    }

    fn sizes<'py>(&self, py: Python<'py>, side: Side) -> PyResult<Array<'py, u64>> {
        Ok(execute(py, None, None, |execution| self.0.sizes(side, execution))?.into_pyarray(py))
    }

    fn members(&self, py: Python<'_>, side: Side) -> PyResult<PyMatrix> {
        let members = execute(py, None, None, |execution| self.0.members(side, execution))?;
        Ok(PyMatrix::from(Matrix::Sparse(members)))
    }

    fn generators(&self, py: Python<'_>, threads: Option<NonZeroUsize>) -> PyResult<PyMatrix> {
        execute(py, threads, None, |execution| self.0.generators(execution)).map(PyMatrix::from)
    }

    fn own_members(
        &self,
        py: Python<'_>,
        side: Side,
        edges: PyReadonlyArray1<u32>,
    ) -> PyResult<PyMatrix> {
        let edges = edges.to_vec()?;
        let own = execute(py, None, None, |execution| {
            self.0.own_members(side, edges.as_chunks().0, execution)
        })?;
        Ok(PyMatrix::from(Matrix::Sparse(own)))
    }

    /// The distinct concepts if there are repeats, and the two ends of one edge after another.
    fn lattice<'py>(
        &self,
        py: Python<'py>,
        max_bytes: usize,
        threads: Option<NonZeroUsize>,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<(Option<Self>, Array<'py, u32>)> {
        let Lattice { distinct, edges } =
            execute(py, threads, progress, |execution| self.0.lattice(max_bytes, execution))?;
        Ok((distinct.map(Self), edges.into_flattened().into_pyarray(py)))
    }

    fn cover(&self, py: Python<'_>, k: usize) -> PyResult<Self> {
        let chosen = execute(py, None, None, |execution| self.0.cover(k, execution))?;
        Ok(Self(self.0.select(&chosen)))
    }

    fn deltas<'py>(
        &self,
        py: Python<'py>,
        threads: Option<NonZeroUsize>,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<Array<'py, u64>> {
        Ok(execute(py, threads, progress, |execution| self.0.deltas(execution))?.into_pyarray(py))
    }

    /// The value, the two bounds and the error of each concept, one after the other.
    fn stabilities<'py>(
        &self,
        py: Python<'py>,
        trials: usize,
        seed: u64,
        threads: Option<NonZeroUsize>,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<Array<'py, f64>> {
        let chances = execute(py, threads, progress, |execution| {
            self.0.stabilities(trials, seed, execution)
        })?;
        let fields: Vec<_> = chances
            .into_iter()
            .map(|chance| [chance.value, chance.low, chance.high, chance.error])
            .collect();
        Ok(fields.into_flattened().into_pyarray(py))
    }
}
