//! Sets of small integers, as bits or as sorted lists, and matrices whose rows are such sets.

mod bit_matrix;
pub(crate) mod bits;
mod distinct;
mod list_matrix;
mod matrix;
mod panel;
mod runs;
mod shortlist;
pub(crate) mod sorted;
pub(crate) mod vector;

pub use bit_matrix::BitMatrix;
pub(crate) use distinct::{Distinct, Rows, first_places, hash};
pub use list_matrix::ListMatrix;
pub use matrix::{Matrix, Storage};
pub(crate) use panel::{Lanes, Panel, RowSet};
#[cfg(feature = "python")]
pub(crate) use runs::check_scaled;
pub(crate) use shortlist::Shortlist;

/// The most rows or columns that a matrix can have. Positions are `u32` throughout.
const MAX_LEN: u64 = 250_000_000;

pub(crate) fn check_shape(height: usize, width: usize) -> crate::Result<()> {
    crate::error::at_most(MAX_LEN, height as u64, "rows")?;
    crate::error::at_most(MAX_LEN, width as u64, "columns")
}
