//! Reads columns as numbers or as words. It goes row by row, which is how the text lies in memory.

use std::hint::select_unpredictable;
use std::iter::zip;
use std::ops::Range;

use foldhash::HashMap;

use super::{Cell, Grid};
use crate::parallel::Watch;
use crate::{Execution, Result};

/// A thread reads the numbers of so many rows at a time.
const BLOCK: usize = 4096;

/// A column of numbers.
#[derive(Debug, Clone)]
pub struct Numbers {
    /// NaN where a cell is missing.
    pub values: Vec<f64>,
    /// Whether all are written as integers.
    pub are_integers: bool,
}

/// Some cells, each distinct text once.
#[derive(Debug, Clone, Default)]
pub struct Words<'a> {
    /// The texts, as they first occur.
    pub distinct: Vec<&'a str>,
    /// The place of each cell among them.
    pub places: Vec<u32>,
    short: HashMap<u64, u32>,
    long: HashMap<&'a str, u32>,
}

impl Grid {
    /// The words of all cells of `rows` in `columns`, row by row.
    pub fn words(&self, rows: &[u32], columns: Range<usize>) -> Words<'_> {
        let mut words = Words::with_capacity(rows.len() * columns.len());
        for row in rows.iter().map(|&row| self.row(row)) {
            columns.clone().for_each(|column| words.push(row.cell(column)));
        }
        words
    }

    /// The words of each of `columns`.
    pub fn words_by_column(&self, rows: &[u32], columns: &[usize]) -> Vec<Words<'_>> {
        let mut all = Vec::from_iter(columns.iter().map(|_| Words::with_capacity(rows.len())));
        for row in rows.iter().map(|&row| self.row(row)) {
            zip(&mut all, columns).for_each(|(words, &column)| words.push(row.cell(column)));
        }
        all
    }

    /// The numbers of each of `columns`. One has none if a cell is neither a number nor `missing`,
    /// or would lose leading zeros or digits.
    pub fn numbers(
        &self,
        rows: &[u32],
        columns: &[usize],
        missing: &[String],
        execution: &mut Execution,
    ) -> Result<Vec<Option<Numbers>>> {
        let blocks = Vec::from_iter(rows.chunks(BLOCK));
        let of_block = |(): &mut (), at: usize, _: &mut Watch| {
            Ok(self.numbers_of(blocks[at], columns, missing))
        };
        let blocks = execution.map(blocks.len(), || (), of_block)?;
        let joined = |column: usize| {
            let parts: Vec<_> =
                blocks.iter().map(|block| block[column].as_ref()).collect::<Option<_>>()?;
            let values = Vec::from_iter(parts.iter().map(|part| &*part.values)).concat();
            Some(Numbers { values, are_integers: parts.iter().all(|part| part.are_integers) })
        };
        Ok((0..columns.len()).map(joined).collect())
    }

    fn numbers_of(
        &self,
        rows: &[u32],
        columns: &[usize],
        missing: &[String],
    ) -> Vec<Option<Numbers>> {
        let ends_in_digit = |text: &str| text.as_bytes().last().is_some_and(u8::is_ascii_digit);
        let has_numeric_marker = missing.iter().any(|marker| ends_in_digit(marker));
        let number = |cell: &str| {
            let may_be_missing = has_numeric_marker || !ends_in_digit(cell);
            let is_missing = may_be_missing && missing.iter().any(|marker| marker == cell);
            if is_missing { Some((f64::NAN, false)) } else { number_in(cell) }
        };
        let none = |_| Some(Numbers { values: Vec::with_capacity(rows.len()), are_integers: true });
        let mut all = Vec::from_iter(columns.iter().map(none));
        for row in rows.iter().map(|&row| self.row(row)) {
            for (found, &column) in zip(&mut all, columns) {
                let Some(numbers) = found else { continue };
                let Some((value, is_integer)) = number(row.cell(column).text()) else {
                    *found = None;
                    continue;
                };
                numbers.values.push(value);
                numbers.are_integers &= is_integer;
            }
        }
        all
    }
}

impl<'a> Words<'a> {
    fn with_capacity(cells: usize) -> Self {
        Self { places: Vec::with_capacity(cells), ..Self::default() }
    }

    #[inline(always)]
    fn push(&mut self, cell: Cell<'a>) {
        let add = || {
            self.distinct.push(cell.text());
            self.distinct.len() as u32 - 1
        };
        self.places.push(match cell.short_key() {
            Some(key) => *self.short.entry(key).or_insert_with(add),
            None => *self.long.entry(cell.text()).or_insert_with(add),
        });
    }
}

/// The number, and whether it is written as an integer.
#[inline(always)]
fn number_in(cell: &str) -> Option<(f64, bool)> {
    short_decimal(cell.as_bytes()).or_else(|| any_number(cell))
}

/// Most numbers are a few digits and perhaps a point. Such digits and a power of ten are exact as
/// floats, so their quotient is the nearest one.
#[inline(always)]
fn short_decimal(cell: &[u8]) -> Option<(f64, bool)> {
    const POWERS: [f64; 15] =
        [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14];
    let is_negative = cell.first() == Some(&b'-');
    let mut rest = Some(&cell[usize::from(is_negative)..]).filter(|rest| rest.len() <= 15)?;
    let (starts_with_zero, mut digits) = (rest.first() == Some(&b'0'), 0);
    let whole = take_digits(&mut rest, &mut digits);
    let has_point = rest.split_off_first().map_or(Some(false), |&b| (b == b'.').then_some(true))?;
    let decimals = take_digits(&mut rest, &mut digits);
    let size = digits as f64 / POWERS[decimals];
    let is_plain = rest.is_empty() && (whole == 1 || (whole > 1 && !starts_with_zero));
    is_plain.then_some((select_unpredictable(is_negative, -size, size), !has_point))
}

/// Appends the digits at the start of `text` to `number`, and counts them.
#[inline(always)]
fn take_digits(text: &mut &[u8], number: &mut i64) -> usize {
    let len = text.len();
    while let [digit @ b'0'..=b'9', rest @ ..] = *text {
        (*number, *text) = (10 * *number + i64::from(digit - b'0'), rest);
    }
    len - text.len()
}

#[inline(never)]
fn any_number(cell: &str) -> Option<(f64, bool)> {
    let digits = cell.trim_start_matches(['+', '-']);
    let is_integer = digits.bytes().all(|byte| byte.is_ascii_digit());
    let is_code =
        is_integer && (digits.len() > 15 || (digits.len() > 1 && digits.starts_with('0')));
    cell.parse().ok().filter(|_| !is_code).map(|value| (value, is_integer))
}
