//! Finds the rows that have all attributes of each rule, a block of rows at a time.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use fearless_simd::{Simd, dispatch};

use crate::concept_set::check_members;
use crate::memory::check_room;
use crate::parallel::Watch;
use crate::sets::vector::VectorSet;
use crate::sets::{Rows, bits};
use crate::{BitMatrix, Execution, ListMatrix, Matrix, Result};

/// With so many rows, an attribute takes one cache line.
pub(crate) const BLOCK: usize = 512;

/// The rows of a block that have a rule.
pub(crate) type Matched = [u64; BLOCK / 64];

/// Calls `found` with each of `rules` that a row of `block` has, in order, and with those rows.
#[inline(always)]
pub(crate) fn for_each_match(
    simd: impl Simd,
    rules: &ListMatrix,
    rows: &Matrix,
    block: usize,
    mut found: impl FnMut(usize, &Matched),
) {
    let (columns, all) = columns_of(rows, block);
    for rule in 0..rules.height() {
        let mut matched = all;
        for &attribute in rules.row(rule) {
            matched.intersect(simd, all.row_in(columns.words(), attribute as usize));
        }
        if !VectorSet::is_empty(&matched, simd) {
            found(rule, &matched);
        }
    }
}

/// For each attribute the rows of `block` that have it, and then all its rows.
fn columns_of(rows: &Matrix, block: usize) -> (BitMatrix, Matched) {
    let chosen = Vec::from_iter((block * BLOCK..rows.height()).take(BLOCK).map(|row| row as u32));
    let mut all = Matched::default();
    bits::fill(&mut all, chosen.len());
    (rows.select(&chosen).transpose().to_bits().padded(BLOCK), all)
}

/// For each of `rows`, the first `most` of `rules` that it has. Both are over the same attributes.
pub fn matches(
    rules: &Matrix,
    rows: &Matrix,
    most: usize,
    execution: &mut Execution,
) -> Result<Matrix> {
    let (rules, simd) = (rules.to_lists(), execution.simd);
    let total = AtomicU64::new(0);
    let of_block = |lists: &mut Vec<Vec<u32>>, block: usize, _: &mut Watch| {
        lists.resize(BLOCK.min(rows.height() - block * BLOCK), Vec::new());
        let mut open = [!0; BLOCK / 64];
        let note = |rule: usize, matched: &Matched| {
            let mut matched = *matched;
            bits::intersect(&mut matched, &open);
            for row in bits::members(&matched) {
                lists[row as usize].push(rule as u32);
                if lists[row as usize].len() == most {
                    bits::remove(&mut open, row);
                }
            }
        };
        dispatch!(simd.0, simd => for_each_match(simd, &rules, rows, block, note));
        let mut found = ListMatrix::new(rules.height());
        lists.iter_mut().for_each(|list| found.push_members(list.drain(..).take(most)));
        let more = found.count_ones() as u64;
        let total = total.fetch_add(more, Relaxed) + more;
        check_members(total)?;
        check_room(4 * total as usize, "the matches")?;
        Ok(found)
    };
    let mut all = ListMatrix::new(rules.height());
    for part in execution.map(rows.height().div_ceil(BLOCK), Vec::new, of_block)? {
        all.append(&part, 0..part.height())?;
    }
    Ok(Matrix::Sparse(all))
}
