//! The FIMI text format: a line for each object, listing its items as integers.

use std::fmt::Write;
use std::iter::zip;

use foldhash::HashMap;

use crate::{Error, ListMatrix, Matrix, Result};

/// Reads a matrix, and the item that each of its columns stands for, in rising order.
///
/// An empty line is an object with no attributes, except at the end of the text.
pub fn parse(text: &str) -> Result<(Matrix, Vec<u64>)> {
    // Items are numbered as they first occur, and renumbered once all are known.
    let mut numbers = HashMap::<u64, u32>::default();
    let (mut cells, mut lengths) = (Vec::new(), Vec::new());
    for (line, content) in zip(1.., text.trim_end_matches('\n').lines()) {
        let start = cells.len();
        for token in content.split_ascii_whitespace() {
            let item = token.parse().map_err(|_| not_an_item(line, token))?;
            let next = numbers.len() as u32;
            cells.push(*numbers.entry(item).or_insert(next));
        }
        lengths.push((cells.len() - start) as u64);
    }
    let (items, column_of) = sort_items(&numbers);
    cells.iter_mut().for_each(|cell| *cell = column_of[*cell as usize]);
    let matrix = ListMatrix::from_lists(items.len(), &lengths, cells)?;
    Ok((Matrix::Sparse(matrix), items))
}

/// The items in rising order, and where in that order each number went.
fn sort_items(numbers: &HashMap<u64, u32>) -> (Vec<u64>, Vec<u32>) {
    let mut items: Vec<u64> = numbers.keys().copied().collect();
    items.sort_unstable();
    let mut column_of = vec![0; items.len()];
    zip(0.., &items).for_each(|(column, item)| column_of[numbers[item] as usize] = column);
    (items, column_of)
}

fn not_an_item(line: usize, token: &str) -> Error {
    Error::NotAnItem { line, token: token.chars().take(40).collect() }
}

/// Writes `matrix` with `items[c]` standing for column `c`.
///
/// An object with no attributes becomes a single space, which survives at the end of the text.
pub fn format(matrix: &Matrix, items: &[u64]) -> String {
    let mut text = String::new();
    for row in 0..matrix.height() {
        let mut row: Vec<u64> = matrix.row(row).iter().map(|&at| items[at as usize]).collect();
        row.sort_unstable();
        for item in &row {
            write!(text, "{item} ").expect("writing to a string cannot fail");
        }
        if row.is_empty() {
            text.push(' ');
        } else {
            text.pop();
        }
        text.push('\n');
    }
    text
}
