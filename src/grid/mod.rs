//! The cells of a delimited text such as CSV, with the line that each row starts on.
//!
//! Spaces around a cell are dropped, also before its opening quote, and rows may differ in length.

mod columns;
mod reader;

use fearless_simd::dispatch;

use crate::error::at_most;
use crate::memory::check_room;
use crate::{Execution, Result};
pub use columns::{Numbers, Words};
use reader::Reader;

/// Rows of cells. An empty line is no row.
#[derive(Debug)]
pub struct Grid {
    /// All cells, each followed by one byte, and where each begins and the next one would.
    text: String,
    bounds: Vec<u32>,
    /// The first cell of each row, and then the number of cells.
    rows: Vec<u32>,
    lines: Vec<u32>,
}

/// What each row is like.
#[derive(Debug, Clone)]
pub struct Outlines {
    /// The line that it starts on, from 1.
    pub lines: Vec<u32>,
    /// Its number of cells.
    pub lengths: Vec<u32>,
    /// How many of those are not empty.
    pub filled: Vec<u32>,
    /// The position after the last of those.
    pub used: Vec<u32>,
}

impl Grid {
    /// Reads up to `most` rows. Lines end with `\n`, and `separator` is ASCII. If it is a space,
    /// several in a row count as one.
    pub fn parse(
        text: &str,
        separator: u8,
        most: usize,
        execution: &mut Execution,
    ) -> Result<Self> {
        assert!(separator.is_ascii(), "a separator must not cut a character in two");
        at_most(4_000_000_000, text.len() as u64, "bytes of text")?;
        // A copy, and four bytes for each cell, which is one byte of text or more.
        check_room(5 * text.len(), "the cells of the file")?;
        let mut grid = Self {
            text: String::with_capacity(if most == usize::MAX { text.len() + 9 } else { 0 }),
            bounds: vec![0],
            rows: vec![0],
            lines: Vec::new(),
        };
        let (mut reader, simd) = (Reader::new(text, separator), execution.simd);
        execution.alone(|watch| {
            dispatch!(simd.0, simd => {
                while let Some(line) = reader.find_row().filter(|_| grid.lines.len() < most) {
                    reader.read_row(simd, &mut grid.text, &mut grid.bounds)?;
                    grid.lines.push(line as u32);
                    grid.rows.push(grid.bounds.len() as u32 - 1);
                    watch.glance(grid.lines.len())?;
                }
                // Each cell can now be read as a whole word.
                grid.text.push_str("        ");
                Ok(grid)
            })
        })
    }

    /// What each row is like.
    pub fn outlines(&self) -> Outlines {
        let outline = |row| {
            let cells = self.row(row).bounds.array_windows().map(|[start, end]| end - start > 1);
            let used = cells.clone().rposition(|is_filled| is_filled).map_or(0, |last| last + 1);
            (cells.len() as u32, cells.map(u32::from).sum::<u32>(), used as u32)
        };
        let (lengths, filled, used) = (0..self.lines.len() as u32).map(outline).collect();
        Outlines { lines: self.lines.clone(), lengths, filled, used }
    }

    /// The cell at `row` and `column`. Those past the end of a row are empty.
    pub fn cell(&self, row: u32, column: usize) -> &str {
        self.row(row).cell(column).text()
    }

    #[inline(always)]
    fn row(&self, row: u32) -> Row<'_> {
        let [first, end] = [row, row + 1].map(|row| self.rows[row as usize] as usize);
        Row { text: &self.text, bounds: &self.bounds[first..=end] }
    }
}

#[derive(Clone, Copy)]
struct Row<'a> {
    text: &'a str,
    bounds: &'a [u32],
}

impl<'a> Row<'a> {
    #[inline(always)]
    fn cell(self, column: usize) -> Cell<'a> {
        let (start, end) = match self.bounds.get(column..column + 2) {
            Some(ends) => (ends[0] as usize, ends[1] as usize - 1),
            None => (0, 0),
        };
        Cell { all: self.text, start, end }
    }
}

#[derive(Clone, Copy)]
struct Cell<'a> {
    all: &'a str,
    start: usize,
    end: usize,
}

impl<'a> Cell<'a> {
    #[inline(always)]
    fn text(self) -> &'a str {
        &self.all[self.start..self.end]
    }

    /// A number that only this text has, if that is shorter than a word.
    #[inline(always)]
    fn short_key(self) -> Option<u64> {
        let len = self.end - self.start;
        let word = self.all.as_bytes()[self.start..].first_chunk().filter(|_| len < 8)?;
        Some(u64::from_le_bytes(*word) & ((1 << (8 * len)) - 1) | 1 << (8 * len))
    }
}
