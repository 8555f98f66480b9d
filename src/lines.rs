//! Texts with a label or a row of cells on each line.

use std::ops::Range;

use crate::Result;
use crate::memory::reserve;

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
}

impl Notation {
    /// The `rows` as [`BitMatrix::from_packed`](crate::BitMatrix::from_packed) reads them, up to
    /// the first that is not one of `width` cells.
    pub fn pack<'a>(self, rows: impl Iterator<Item = &'a str>, width: usize) -> Vec<u8> {
        let (mut packed, mut unspaced) = (Vec::new(), String::new());
        for mut row in rows {
            if self.is_spaced {
                unspaced.clear();
                unspaced.extend(row.split_whitespace());
                row = &unspaced;
            }
            if row.len() != width || !row.bytes().fold(true, |all, cell| all & self.knows(cell)) {
                break;
            }
            let (eights, rest) = row.as_bytes().as_chunks::<8>();
            packed.extend(eights.iter().map(|cells| self.bits_of(cells)));
            packed.extend((!rest.is_empty()).then(|| self.bits_of(rest)));
        }
        packed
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
