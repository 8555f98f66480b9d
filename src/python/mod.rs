//! The private extension module `fcamc._core`. It converts arguments and holds no algorithms.
//!
//! The Python package checks what users pass in, so positions that arrive here are in range.

#[cfg(target_os = "linux")]
mod allocator;
mod bins;
mod clustering;
mod concepts;
mod context;
mod decoding;
mod errors;
mod execution;
mod farm;
mod fuzzy;
mod grid;
mod jsm;
mod labels;
mod lines;
mod matrix;
mod sampling;
mod search;

use pyo3::prelude::*;

use crate::Side;

#[pymodule]
mod _core {
    use numpy::{IntoPyArray, PyArrayMethods};
    use pyo3::prelude::*;

    #[pymodule_export]
    use super::bins::{bin_columns, bin_starts, reach, widen, without_most_repeats};
    #[pymodule_export]
    use super::clustering::{cluster_by_width, cluster_distances, nearest_boxes};
    #[pymodule_export]
    use super::concepts::{PyConcept, PyConceptSet, check_members, check_room_for_items};
    #[pymodule_export]
    use super::context::PyContext;
    #[pymodule_export]
    use super::decoding::{PyDecoder, PyLadders};
    #[pymodule_export]
    use super::errors::{StepLimitError, TooManyConceptsError};
    #[pymodule_export]
    use super::farm::PyWorkshop;
    #[pymodule_export]
    use super::fuzzy::PyFuzzyContext;
    #[pymodule_export]
    use super::grid::PyGrid;
    #[pymodule_export]
    use super::jsm::{PyExamples, PyHypotheses};
    #[pymodule_export]
    use super::labels::are_plain;
    #[pymodule_export]
    use super::lines::PyLines;
    #[pymodule_export]
    use super::matrix::PyMatrix;
    #[pymodule_export]
    use super::sampling::{PyChain, PyRequest, estimate_count};
    #[pymodule_export]
    use super::search::{PyBatches, PyConstraints, PyFloor};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// The first array loads NumPy's interface, which would panic if a Ctrl-C were pending.
    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        module.py().import("numpy")?;
        Vec::<u8>::new().into_pyarray(module.py()).readonly();
        Ok(())
    }
}

/// A side crosses the boundary as its axis: 0 for the objects and 1 for the attributes.
impl FromPyObject<'_, '_> for Side {
    type Error = PyErr;

    fn extract(axis: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        Ok(if axis.extract::<u8>()? == 0 { Self::Objects } else { Self::Attributes })
    }
}
