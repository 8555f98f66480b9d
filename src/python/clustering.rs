//! Clustering by width, and the distances of the Dunn index.

use numpy::{IntoPyArray, PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::*;

use super::execution::execute;
use super::matrix::Array;
use crate::clustering::{self, Boxes, Column, Distances, Effort, Points};

/// `ranks` goes row by row, and `reaches` has what each [`Column`] takes.
#[pyfunction]
pub(super) fn cluster_by_width<'py>(
    py: Python<'py>,
    ranks: PyReadonlyArray1<u32>,
    reaches: Vec<PyReadonlyArray1<u32>>,
    exact: Option<bool>,
    seed: u64,
) -> PyResult<(Array<'py, u32>, bool)> {
    let points = Points::new(reaches.len(), ranks.to_vec()?);
    let columns = reaches.iter().map(|reach| reach.to_vec().map(Column::new));
    let columns: Vec<_> = columns.collect::<Result<_, _>>()?;
    let effort = match exact {
        Some(true) => Effort::Exact,
        Some(false) => Effort::Approximate,
        None => Effort::Bounded,
    };
    let Boxes { labels, exact } = execute(py, None, None, |execution| {
        clustering::by_width(&points, &columns, effort, seed, execution)
    })?;
    Ok((labels.into_pyarray(py), exact))
}

/// The separation and the diameter.
#[pyfunction]
pub(super) fn cluster_distances(
    py: Python<'_>,
    width: usize,
    values: PyReadonlyArray1<f64>,
    labels: PyReadonlyArray1<u32>,
) -> PyResult<(f64, f64)> {
    let (points, labels) = (Points::new(width, values.to_vec()?), labels.to_vec()?);
    let Distances { separation, diameter } =
        execute(py, None, None, |execution| clustering::distances(&points, &labels, execution))?;
    Ok((separation, diameter))
}
