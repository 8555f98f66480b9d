//! The FIMI text format: a line for each object, listing its items as integers.

use std::fmt::Write;
use std::iter::zip;

use foldhash::{HashMap, HashSet};

use crate::memory::check_room;
use crate::parallel::Watch;
use crate::{Error, Execution, ListMatrix, Matrix, Result};

/// Blank to any reader, but no stray line looks like it. It marks an object with no attributes
/// where an empty line would be ignored.
const EMPTY_OBJECT: &str = " \t ";
const COMMENTS: [char; 3] = ['#', '%', '@'];

/// Items below this are numbered through a table instead of a hash map.
const SMALL: u64 = 1 << 22;

/// Reads a matrix, and the item that each of its columns stands for, in rising order.
///
/// An empty line is an object with no attributes, except at the end of the text or beside the
/// comments at its start. A comment is a line that starts with `#`, `%` or `@`.
pub fn parse(text: &str, execution: &mut Execution) -> Result<(Matrix, Vec<u64>)> {
    // An item is two bytes of text or more, and twelve once it is read and numbered.
    check_room(6 * text.len(), "the items of the file")?;
    let (cells, lengths) = execution.alone(|watch| read_rows(text, watch))?;
    let (columns, items) = number_in_order(&cells);
    if items == [0, 1] && lengths.iter().all(|&len| len > 2 && len == lengths[0]) {
        return Err(Error::CrossTable);
    }
    Ok((Matrix::Sparse(ListMatrix::from_lists(items.len(), &lengths, columns)?), items))
}

/// All items, and how many each row has.
fn read_rows(text: &str, watch: &mut Watch) -> Result<(Vec<u64>, Vec<u64>)> {
    let (mut cells, mut lengths) = (Vec::with_capacity(text.len() / 4), Vec::new());
    let text = text.trim_end_matches('\n');
    let ends_empty = text.lines().next_back() == Some(EMPTY_OBJECT);
    let mut is_preamble = text.trim_start().starts_with(COMMENTS);
    for (line, content) in zip(1.., if ends_empty { text } else { text.trim_end() }.lines()) {
        let start = cells.len();
        if let Err(token) = read_items(content, &mut cells) {
            if content.trim_start().starts_with(COMMENTS) {
                continue;
            }
            return Err(Error::NotAnItem { line, token: token.chars().take(40).collect() });
        }
        is_preamble &= cells.len() == start && content != EMPTY_OBJECT;
        lengths.extend((!is_preamble).then_some((cells.len() - start) as u64));
        watch.glance(line)?;
    }
    Ok((cells, lengths))
}

/// Appends the items of a line, or fails with the first token that is none.
fn read_items<'a>(line: &'a str, items: &mut Vec<u64>) -> std::result::Result<(), &'a str> {
    let (start, mut item, mut digits) = (items.len(), 0_u64, 0);
    for byte in line.bytes().chain(*b" ") {
        match byte {
            b'0'..=b'9' if digits < 19 => {
                (item, digits) = (10 * item + u64::from(byte - b'0'), digits + 1)
            }
            b' ' if digits > 0 => {
                items.push(item);
                (item, digits) = (0, 0);
            }
            b' ' => {}
            _ => {
                items.truncate(start);
                let mut tokens = line.split_whitespace();
                return tokens.try_for_each(|token| {
                    token.parse().map(|item| items.push(item)).or(Err(token))
                });
            }
        }
    }
    Ok(())
}

/// The distinct items in rising order, after the place of each of `cells` among them.
fn number_in_order(cells: &[u64]) -> (Vec<u32>, Vec<u64>) {
    let largest = cells.iter().copied().max().unwrap_or(0);
    if largest >= SMALL {
        let mut items = Vec::from_iter(cells.iter().copied().collect::<HashSet<_>>());
        items.sort_unstable();
        let places: HashMap<u64, u32> = zip(items.iter().copied(), 0..).collect();
        return (cells.iter().map(|item| places[item]).collect(), items);
    }
    let mut places = vec![0_u32; largest as usize + 1];
    cells.iter().for_each(|&item| places[item as usize] = 1);
    let items = Vec::from_iter((0..=largest).filter(|&item| places[item as usize] == 1));
    zip(0.., &items).for_each(|(place, &item)| places[item as usize] = place);
    (cells.iter().map(|&item| places[item as usize]).collect(), items)
}

/// Writes `matrix` with `items[c]` standing for column `c`.
pub fn format(matrix: &Matrix, items: &[u64]) -> String {
    let mut text = String::new();
    for row in 0..matrix.height() {
        let is_at_end = row == 0 || row + 1 == matrix.height();
        let mut row: Vec<u64> = matrix.row(row).iter().map(|&at| items[at as usize]).collect();
        row.sort_unstable();
        for item in &row {
            write!(text, "{item} ").expect("writing to a string cannot fail");
        }
        if !row.is_empty() {
            text.pop();
        } else if is_at_end {
            text.push_str(EMPTY_OBJECT);
        }
        text.push('\n');
    }
    text
}
