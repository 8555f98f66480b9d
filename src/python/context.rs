//! Contexts, and the chains and searches that run on them.

use std::num::NonZeroUsize;

use numpy::IntoPyArray;
use pyo3::prelude::*;

use super::concepts::{PyConcept, PyConceptSet};
use super::execution::execute;
use super::matrix::{Array, PyMatrix};
use super::search::{PyBatches, PyConstraints};
use crate::{Chain, ConceptSet, Context, Element, Sample, Side, Walk};

/// The concepts, counts, draws and steps.
type SampleParts<'py> = (PyConceptSet, Array<'py, u64>, Array<'py, u32>, Array<'py, u64>);
/// The concepts, the states, and the axis and position of each element.
type WalkParts<'py> = (PyConceptSet, Array<'py, u32>, Array<'py, u8>, Array<'py, u32>);

#[pyclass(frozen, eq, name = "Context", module = "fcamc._core")]
#[derive(PartialEq)]
pub(super) struct PyContext(pub(super) Context);

#[pymethods]
impl PyContext {
    #[new]
    fn new(py: Python<'_>, matrix: &PyMatrix) -> Self {
        Self(py.detach(|| Context::new(matrix.0.clone())))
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
        PyMatrix(self.0.matrix(side).clone())
    }

    fn derive(&self, side: Side, members: Vec<u32>) -> Vec<u32> {
        self.0.derive(side, &members)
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

    fn concept(&self, side: Side, members: Vec<u32>) -> PyConcept {
        PyConcept(self.0.concept(side, &members))
    }

    fn concept_set(&self, side: Side, closed: &PyMatrix) -> PyConceptSet {
        PyConceptSet(ConceptSet::from_closed(&self.0, side, closed.0.clone()))
    }

    fn members(&self, concept: &PyConcept, side: Side) -> Vec<u32> {
        self.0.members(&concept.0, side).into_owned()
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

    fn restrict(&self, py: Python<'_>, objects: Vec<u32>, attributes: Vec<u32>) -> PyMatrix {
        PyMatrix(
            py.detach(|| self.0.matrix(Side::Objects).select(&objects).select_columns(&attributes)),
        )
    }

    fn over_attributes(&self, py: Python<'_>, attributes: Vec<Option<u32>>) -> Self {
        Self(py.detach(|| self.0.over_attributes(&attributes)))
    }

    fn representatives(&self, py: Python<'_>, side: Side) -> Vec<u32> {
        py.detach(|| self.0.representatives(side))
    }

    fn irreducibles(&self, py: Python<'_>, side: Side) -> PyResult<Vec<u32>> {
        execute(py, None, None, |execution| self.0.irreducibles(side, execution))
    }

    fn count(
        &self,
        py: Python<'_>,
        constraints: &PyConstraints,
        threads: Option<NonZeroUsize>,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<u64> {
        execute(py, threads, progress, |execution| self.0.count(&constraints.0, execution))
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
            Ok(PyBatches(self.0.batches(&constraints.0, max_bytes, execution)))
        })
    }

    fn sample<'py>(
        &self,
        py: Python<'py>,
        chain: &PyChain,
        n: usize,
        seed: u64,
        threads: Option<NonZeroUsize>,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<SampleParts<'py>> {
        let Sample { concepts, counts, draws, steps } =
            execute(py, threads, progress, |execution| {
                self.0.sample(&chain.0, n, seed, execution)
            })?;
        Ok((
            PyConceptSet(concepts),
            counts.into_pyarray(py),
            draws.into_pyarray(py),
            steps.into_pyarray(py),
        ))
    }

    fn walk<'py>(
        &self,
        py: Python<'py>,
        chain: &PyChain,
        seed: u64,
        draw: u64,
    ) -> PyResult<WalkParts<'py>> {
        let Walk { concepts, states, elements } =
            execute(py, None, None, |execution| self.0.walk(&chain.0, seed, draw, execution))?;
        let (axes, positions): (Vec<_>, Vec<_>) =
            elements.iter().map(|element| (element.side as u8, element.index)).unzip();
        Ok((
            PyConceptSet(concepts),
            states.into_pyarray(py),
            axes.into_pyarray(py),
            positions.into_pyarray(py),
        ))
    }
}

#[pyclass(frozen, name = "Chain", module = "fcamc._core")]
pub(super) struct PyChain(Chain);

#[pymethods]
impl PyChain {
    #[staticmethod]
    fn non_monotonic(steps: u64, start: &PyConcept) -> Self {
        Self(Chain::NonMonotonic { steps, start: Some(start.0.clone()) })
    }

    #[staticmethod]
    fn monotonic(steps: u64, p_object: Option<f64>, start: &PyConcept) -> Self {
        Self(Chain::Monotonic { steps, p_object, start: Some(start.0.clone()) })
    }

    #[staticmethod]
    fn coupling(p_object: Option<f64>, max_steps: u64) -> Self {
        Self(Chain::Coupling { p_object, max_steps })
    }
}
