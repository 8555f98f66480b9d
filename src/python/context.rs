//! Contexts, and the searches that run on them.

use std::num::NonZeroUsize;

use numpy::{IntoPyArray, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::concepts::{PyConcept, PyConceptSet};
use super::execution::{execute, execute_on};
use super::labels::labelled;
use super::matrix::{Array, PyMatrix};
use super::search::{PyBatches, PyConstraints};
use crate::error::check_fit;
use crate::{ConceptSet, Context, Element, Matrix, Side};

#[pyclass(frozen, eq, name = "Context", module = "fcamc._core")]
#[derive(PartialEq)]
pub(super) struct PyContext(pub(super) Context);

#[pymethods]
impl PyContext {
    #[new]
    fn new(py: Python<'_>, matrix: &PyMatrix) -> PyResult<Self> {
        Ok(Self(py.detach(|| Context::try_new(matrix.0.clone()))?))
    }

    #[getter]
    fn shape(&self) -> (usize, usize) {
        (self.0.len(Side::Objects), self.0.len(Side::Attributes))
    }

    #[getter]
    fn ones(&self) -> usize {
        self.0.count_ones()
    }

    #[getter]
    fn narrow(&self) -> u8 {
        self.0.layout().narrow as u8
    }

    fn matrix(&self, side: Side) -> PyMatrix {
        PyMatrix(self.0.shared_matrix(side))
    }

    fn transposed(&self, py: Python<'_>) -> Self {
        Self(py.detach(|| self.0.transposed()))
    }

    #[pyo3(signature = (side, members, labels = None))]
    fn derive<'py>(
        &self,
        py: Python<'py>,
        side: Side,
        members: Vec<u32>,
        labels: Option<&Bound<'py, PyTuple>>,
    ) -> PyResult<Bound<'py, PyTuple>> {
        labelled(py, &self.0.derive(side, &members), labels)
    }

    fn implies(&self, premise: Vec<u32>, conclusion: Vec<u32>) -> bool {
        self.0.implies(&premise, &conclusion)
    }

    fn top(&self) -> PyConcept {
        PyConcept(self.0.top())
    }

    fn bottom(&self) -> PyConcept {
        PyConcept(self.0.bottom())
    }

    fn concept(&self, side: Side, members: Vec<u32>) -> PyResult<PyConcept> {
        let are_inside = members.iter().all(|&member| (member as usize) < self.0.len(side));
        check_fit(are_inside, "the concept and its context")?;
        Ok(PyConcept(self.0.concept(side, &members)))
    }

    fn concept_set(&self, side: Side, closed: &PyMatrix) -> PyResult<PyConceptSet> {
        check_fit(closed.0.width() == self.0.len(side), "the concepts and their context")?;
        Ok(PyConceptSet(ConceptSet::from_closed(&self.0, side, Matrix::clone(&closed.0))))
    }

    #[pyo3(signature = (concept, side, labels = None))]
    fn members<'py>(
        &self,
        py: Python<'py>,
        concept: &PyConcept,
        side: Side,
        labels: Option<&Bound<'py, PyTuple>>,
    ) -> PyResult<Bound<'py, PyTuple>> {
        labelled(py, &self.0.members(&concept.0, side), labels)
    }

    fn positions<'py>(&self, py: Python<'py>, concept: &PyConcept, side: Side) -> Array<'py, u32> {
        self.0.members(&concept.0, side).into_owned().into_pyarray(py)
    }

    fn size(&self, concept: &PyConcept, side: Side) -> usize {
        self.0.size(&concept.0, side)
    }

    fn join(&self, a: &PyConcept, b: &PyConcept) -> PyConcept {
        PyConcept(self.0.join(&a.0, &b.0))
    }

    fn meet(&self, a: &PyConcept, b: &PyConcept) -> PyConcept {
        PyConcept(self.0.meet(&a.0, &b.0))
    }

    fn step(&self, concept: &PyConcept, side: Side, index: u32) -> PyConcept {
        PyConcept(self.0.step(&concept.0, Element { side, index }))
    }

    fn neighbors(&self, py: Python<'_>, concept: &PyConcept, side: Side) -> PyResult<PyConceptSet> {
        execute(py, None, None, |execution| self.0.neighbors(&concept.0, side, execution))
            .map(PyConceptSet)
    }

    fn restrict(&self, objects: Array<u32>, attributes: Array<u32>) -> PyResult<PyMatrix> {
        let (py, objects, attributes) = (objects.py(), objects.to_vec()?, attributes.to_vec()?);
        let cells = self.0.matrix(Side::Objects);
        Ok(PyMatrix::from(py.detach(|| cells.select(&objects).select_columns(&attributes))))
    }

    fn over_attributes(&self, py: Python<'_>, attributes: Vec<Option<u32>>) -> Self {
        Self(py.detach(|| self.0.over_attributes(&attributes)))
    }

    fn representatives<'py>(&self, py: Python<'py>, side: Side) -> Array<'py, u32> {
        py.detach(|| self.0.representatives(side)).into_pyarray(py)
    }

    fn irreducibles<'py>(&self, py: Python<'py>, side: Side) -> PyResult<Array<'py, u32>> {
        Ok(execute(py, None, None, |execution| self.0.irreducibles(side, execution))?
            .into_pyarray(py))
    }

    fn count(
        &self,
        py: Python<'_>,
        constraints: &PyConstraints,
        threads: Option<NonZeroUsize>,
        progress: Option<Py<PyAny>>,
        farm: Option<Py<PyAny>>,
    ) -> PyResult<u64> {
        execute_on(py, farm.as_ref(), threads, progress, |execution| {
            self.0.count(&constraints.0, execution)
        })
    }

    fn concepts(
        &self,
        py: Python<'_>,
        constraints: &PyConstraints,
        max_bytes: usize,
        to_order: bool,
        threads: Option<NonZeroUsize>,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<PyConceptSet> {
        let list = if to_order { Context::concepts_to_order } else { Context::concepts };
        execute(py, threads, progress, |execution| {
            list(&self.0, &constraints.0, max_bytes, execution)
        })
        .map(PyConceptSet)
    }

    fn batches(
        &self,
        py: Python<'_>,
        constraints: &PyConstraints,
        max_bytes: usize,
    ) -> PyResult<PyBatches> {
        execute(py, None, None, |execution| {
            Ok(PyBatches(self.0.batches(&constraints.0, max_bytes, execution).into()))
        })
    }
}
