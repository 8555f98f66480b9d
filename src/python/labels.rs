//! The loops over labels that Python is too slow for.

use pyo3::prelude::*;
use pyo3::types::{PyInt, PyString, PyTuple};

/// The `labels` at `positions` or, without any, the positions themselves.
pub(super) fn labelled<'py>(
    py: Python<'py>,
    positions: &[u32],
    labels: Option<&Bound<'py, PyTuple>>,
) -> PyResult<Bound<'py, PyTuple>> {
    let Some(labels) = labels else { return PyTuple::new(py, positions) };
    let label = |&at: &u32| labels.get_item(at as usize).expect("each position has a label");
    PyTuple::new(py, positions.iter().map(label))
}

/// Whether each label is a `str` or an `int`, and so hashable and not missing.
#[pyfunction]
pub(super) fn are_plain(labels: &Bound<'_, PyTuple>) -> bool {
    labels.iter_borrowed().all(|label| {
        label.is_exact_instance_of::<PyString>() || label.is_exact_instance_of::<PyInt>()
    })
}
