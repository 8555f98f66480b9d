//! Bins of numeric columns.

use numpy::{IntoPyArray, PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::*;

use super::execution::execute;
use super::matrix::Array;
use crate::bins::{self, Bins};

type Floats<'py> = Array<'py, f64>;

#[pyfunction]
pub(super) fn bin_starts<'py>(
    counts: PyReadonlyArray1<'py, u64>,
    bins: usize,
) -> PyResult<Array<'py, usize>> {
    Ok(bins::starts(counts.as_slice()?, bins).into_pyarray(counts.py()))
}

/// The lows and the highs for each of so many `columns`, which follow one another in `sorted`.
#[pyfunction]
pub(super) fn bin_columns<'py>(
    sorted: PyReadonlyArray1<'py, f64>,
    columns: usize,
    most: usize,
) -> PyResult<Vec<(Floats<'py>, Floats<'py>)>> {
    let (py, sorted) = (sorted.py(), sorted.as_slice()?);
    let height = sorted.len() / columns;
    let all = (0..columns).map(|column| Bins::of(&sorted[column * height..][..height], most));
    Ok(all.map(|bins| (bins.lows.into_pyarray(py), bins.highs.into_pyarray(py))).collect())
}

#[pyfunction]
pub(super) fn widen<'py>(
    columns: Vec<Bins>,
    lows: PyReadonlyArray1<'py, f64>,
    highs: PyReadonlyArray1<'py, f64>,
) -> PyResult<Floats<'py>> {
    let (py, lows, highs) = (lows.py(), lows.as_slice()?, highs.as_slice()?);
    let ends = execute(py, None, None, |execution| bins::widen(&columns, lows, highs, execution))?;
    Ok(ends.into_pyarray(py))
}

#[pyfunction]
pub(super) fn reach(py: Python<'_>, bins: Bins, width: f64, error: f64) -> Array<'_, u32> {
    bins::reach([&bins.lows, &bins.highs], width, error).into_pyarray(py)
}

#[pyfunction]
pub(super) fn without_most_repeats<'py>(
    values: PyReadonlyArray1<'py, f64>,
) -> PyResult<Floats<'py>> {
    Ok(bins::without_most_repeats(values.as_slice()?).into_pyarray(values.py()))
}

/// A pair of arrays.
impl FromPyObject<'_, '_> for Bins {
    type Error = PyErr;

    fn extract(pair: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let (lows, highs): (Floats, Floats) = pair.extract()?;
        Ok(Self { lows: lows.to_vec()?, highs: highs.to_vec()? })
    }
}
