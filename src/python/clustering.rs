//! Clustering by width, its nearest boxes, and the distances of the Dunn index.

use std::num::NonZeroUsize;

use numpy::{IntoPyArray, PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::*;

use super::execution::execute;
use super::matrix::Array;
use crate::clustering::{self, Boxes, Column, Distances, Effort, Points};

/// `values` goes column by column, `order` sorts each column, and `limits` has its width and error.
#[pyfunction]
pub(super) fn cluster_by_width<'py>(
    py: Python<'py>,
    values: PyReadonlyArray1<f64>,
    order: PyReadonlyArray1<usize>,
    limits: Vec<(f64, f64)>,
    exact: Option<bool>,
    seed: u64,
) -> PyResult<(Array<'py, u32>, bool)> {
    let (values, order) = (values.as_slice()?, order.as_slice()?);
    let height = values.len() / limits.len();
    let ranking = |(at, &(width, error))| {
        let rows = at * height..(at + 1) * height;
        Column::ranking(&values[rows.clone()], &order[rows], width, error)
    };
    let (columns, ranks): (Vec<_>, Vec<_>) = limits.iter().enumerate().map(ranking).unzip();
    let points = Points::from_columns(&ranks);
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

/// `values` goes row by row, and `bounds` box by box.
#[pyfunction]
pub(super) fn nearest_boxes<'py>(
    py: Python<'py>,
    values: PyReadonlyArray1<f64>,
    bounds: PyReadonlyArray1<f64>,
    widths: Vec<f64>,
    threads: Option<NonZeroUsize>,
) -> PyResult<Array<'py, u32>> {
    let points = Points::new(widths.len(), values.to_vec()?);
    let boxes = Points::new(widths.len(), bounds.as_slice()?.as_chunks().0.to_vec());
    let labels = execute(py, threads, None, |execution| {
        clustering::nearest_boxes(&points, &boxes, &widths, execution)
    })?;
    Ok(labels.into_pyarray(py))
}
