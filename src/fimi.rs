//! The FIMI text format: a line for each object, listing its items as integers.

use std::fmt::Write;
use std::iter::zip;

use foldhash::HashMap;

use crate::{Error, ListMatrix, Matrix, Result};

/// Blank to any reader, but no stray line looks like it. It keeps a last object with no attributes.
const LAST_AND_EMPTY: &str = " \t ";

/// Reads a matrix, and the item that each of its columns stands for, in rising order.
///
/// An empty line is an object with no attributes, except at the end of the text.
pub fn parse(text: &str) -> Result<(Matrix, Vec<u64>)> {
    // Items are numbered as they first occur, and renumbered once all are known.
    let mut numbers = HashMap::<u64, u32>::default();
    let (mut cells, mut lengths) = (Vec::new(), Vec::new());
    let text = text.trim_end_matches('\n');
    let ends_empty = text.lines().next_back() == Some(LAST_AND_EMPTY);
    for (line, content) in zip(1.., if ends_empty { text } else { text.trim_end() }.lines()) {
        let start = cells.len();
        for token in content.split_ascii_whitespace() {
            let item = token.parse().map_err(|_| not_an_item(line, token))?;
            let next = numbers.len() as u32;
            cells.push(*numbers.entry(item).or_insert(next));
        }
        lengths.push((cells.len() - start) as u64);
    }
    let (items, column_of) = sort_items(&numbers);
    if items == [0, 1] && lengths.iter().all(|&len| len > 2 && len == lengths[0]) {
        return Err(Error::CrossTable);
    }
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
pub fn format(matrix: &Matrix, items: &[u64]) -> String {
    let mut text = String::new();
    for row in 0..matrix.height() {
        let is_last = row + 1 == matrix.height();
        let mut row: Vec<u64> = matrix.row(row).iter().map(|&at| items[at as usize]).collect();
        row.sort_unstable();
        for item in &row {
            write!(text, "{item} ").expect("writing to a string cannot fail");
        }
        if !row.is_empty() {
            text.pop();
        } else if is_last {
            text.push_str(LAST_AND_EMPTY);
        }
        text.push('\n');
    }
    text
}
