//! Texts with a label or a row of cells on each line.

use std::borrow::Cow;
use std::iter::zip;
use std::ops::Range;

use crate::memory::reserve;
use crate::{BitMatrix, Error, Result};

/// The lines of a text that are not blank, without spaces at their ends.
#[derive(Debug)]
pub struct Lines<Text> {
    text: Text,
    spans: Vec<Range<usize>>,
}

/// How a row of cells is written.
#[derive(Debug, Clone, Copy)]
pub struct Notation {
    /// The character for a cell that is set, in either letter case.
    pub yes: u8,
    /// The character for any other cell.
    pub no: u8,
    /// Whether there may be spaces between cells.
    pub is_spaced: bool,
}

impl<Text: AsRef<str>> Lines<Text> {
    /// Lines end with `\n`.
    pub fn new(text: Text) -> Result<Self> {
        let (whole, mut spans) = (text.as_ref(), Vec::new());
        for line in whole.split('\n').map(str::trim).filter(|line| !line.is_empty()) {
            let start = line.as_ptr().addr() - whole.as_ptr().addr();
            reserve(&mut spans, 1)?;
            spans.push(start..start + line.len());
        }
        Ok(Self { text, spans })
    }

    /// The lines from `first` on.
    pub fn starting_at(&self, first: usize) -> impl ExactSizeIterator<Item = &str> {
        self.spans.iter().skip(first).map(|span| &self.text.as_ref()[span.clone()])
    }

    /// Where line `at` is in the text, from 1. Past the end, that is where the last one is.
    pub fn number(&self, at: usize) -> usize {
        let start = self.spans.get(at).or(self.spans.last()).map_or(0, |span| span.start);
        1 + self.text.as_ref()[..start].matches('\n').count()
    }

    /// The lines from `first` on, as so many rows of cells. The matrix is allocated last, so a
    /// header cannot claim more memory than the text fills.
    pub fn cells(
        &self,
        first: usize,
        [height, width]: [usize; 2],
        notation: Notation,
    ) -> Result<BitMatrix> {
        let mut packed = Vec::new();
        for (at, row) in zip(first.., self.starting_at(first)) {
            let cells = notation.cells_of(row);
            if !notation.is_row(&cells, width) {
                let fault = notation.fault_of(row, width);
                return Err(Error::Row { line: self.number(at), fault });
            }
            let (eights, rest) = cells.as_bytes().as_chunks::<8>();
            packed.extend(eights.iter().map(|cells| notation.bits_of(cells)));
            packed.extend((!rest.is_empty()).then(|| notation.bits_of(rest)));
        }
        BitMatrix::from_packed(height, width, &packed)
    }
}

impl Notation {
    fn cells_of(self, row: &str) -> Cow<'_, str> {
        if self.is_spaced { Cow::Owned(row.split_whitespace().collect()) } else { row.into() }
    }

    /// It has no early exit, so that it compares a vector of cells at a time.
    fn is_row(self, cells: &str, width: usize) -> bool {
        cells.len() == width && cells.bytes().fold(true, |all, cell| all & self.knows(cell))
    }

    fn fault_of(self, row: &str, width: usize) -> String {
        let (cells, [yes, no]) = (self.cells_of(row), [self.yes, self.no].map(char::from));
        let is_unknown = |&(_, cell): &(usize, char)| !(cell.is_ascii() && self.knows(cell as u8));
        let len = cells.chars().count();
        match zip(1.., cells.chars()).find(is_unknown) {
            Some((at, cell)) if len == width => {
                format!("cell {at} is {cell:?}, not {yes:?} or {no:?}")
            }
            _ => {
                let start = String::from_iter(row.chars().take(40));
                let noun = if len == 1 { "cell" } else { "cells" };
                format!("the row '{}' has {len} {noun} instead of {width}", start.escape_debug())
            }
        }
    }

    #[inline(always)]
    fn knows(self, cell: u8) -> bool {
        (cell == self.no) | (cell == self.yes) | (cell == self.yes.to_ascii_lowercase())
    }

    #[inline(always)]
    fn bits_of(self, cells: &[u8]) -> u8 {
        cells.iter().rfold(0, |bits, &cell| bits << 1 | u8::from(cell != self.no))
    }
}
