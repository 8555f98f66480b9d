//! Cuts a delimited text into rows and cells.

use fearless_simd::{Simd, prelude::*, u8x32};

use crate::sets::bits;
use crate::{Error, Result};

pub(super) struct Reader<'a> {
    rest: &'a str,
    separator: u8,
    line: usize,
}

impl<'a> Reader<'a> {
    pub(super) fn new(text: &'a str, separator: u8) -> Self {
        Self { rest: text, separator, line: 1 }
    }

    /// The line of the next row, if there is one.
    #[inline(always)]
    pub(super) fn find_row(&mut self) -> Option<usize> {
        self.skip_padding();
        while self.skip(b'\n') {
            self.line += 1;
            self.skip_padding();
        }
        (!self.rest.is_empty()).then_some(self.line)
    }

    /// Appends each cell and one more byte to `cells`, and the length that those then have to `ends`.
    #[inline(always)]
    pub(super) fn read_row(
        &mut self,
        simd: impl Simd,
        cells: &mut String,
        ends: &mut Vec<u32>,
    ) -> Result<()> {
        let known = ends.len();
        if let Some(len) = self.split_plain_line(simd, cells.len(), ends) {
            cells.push_str(&self.rest[..=len]);
            self.rest = &self.rest[len..];
            return Ok(());
        }
        ends.truncate(known);
        let mut goes_on = true;
        while goes_on {
            goes_on = self.read_cell(cells)?;
            cells.push('\n');
            ends.push(cells.len() as u32);
        }
        Ok(())
    }

    /// Most lines have no quotes and no padding, so that only their separators have to be found.
    /// Returns the length of such a line, and appends to `ends` as if it stood at `offset`.
    #[inline(always)]
    fn split_plain_line(
        &self,
        simd: impl Simd,
        offset: usize,
        ends: &mut Vec<u32>,
    ) -> Option<usize> {
        let mut at = (self.separator != b' ').then_some(0)?;
        loop {
            let bytes = self.rest.as_bytes().get(at..at + 33)?;
            let (here, next) =
                (u8x32::from_slice(simd, &bytes[..32]), u8x32::from_slice(simd, &bytes[1..]));
            let breaks = here.simd_eq(b'\n');
            let borders = breaks | here.simd_eq(self.separator);
            let next_borders = next.simd_eq(b'\n') | next.simd_eq(self.separator);
            // Any byte that is not printable ASCII may belong to a space.
            let pads = (here - b'!').simd_gt(b'~' - b'!') & !borders;
            let next_pads = (next - b'!').simd_gt(b'~' - b'!') & !next_borders;
            let trouble =
                here.simd_eq(b'"') | (pads & next_borders) | (borders & !breaks & next_pads);
            let end = breaks.to_bitmask().trailing_zeros() as usize;
            let line = bits::first(end + 1);
            if trouble.to_bitmask() & line != 0 {
                return None;
            }
            ends.extend(
                bits::ones(borders.to_bitmask() & line).map(|bit| (offset + at + 1) as u32 + bit),
            );
            if end < 32 {
                return Some(at + end);
            }
            at += 32;
        }
    }

    /// Appends the next cell to `cells`, and says whether its row has more.
    fn read_cell(&mut self, cells: &mut String) -> Result<bool> {
        let line = self.line;
        if self.skip(b'"') {
            self.read_quoted(cells).ok_or(Error::Quote { line })?;
            if self.separator != b' ' {
                self.skip_padding();
            }
        } else {
            let end = self.rest.bytes().position(|byte| byte == self.separator || byte == b'\n');
            let (cell, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
            cells.push_str(cell.trim_end());
            self.rest = rest;
        }
        if self.skip(self.separator) {
            self.skip_padding();
            return Ok(self.separator != b' ' || !self.is_at_line_end());
        }
        if self.is_at_line_end() { Ok(false) } else { Err(Error::Quote { line }) }
    }

    /// Reads up to the closing quote, if there is one. Two quotes stand for one.
    fn read_quoted(&mut self, cells: &mut String) -> Option<()> {
        loop {
            let (part, rest) = self.rest.split_once('"')?;
            cells.push_str(part);
            (self.rest, self.line) = (rest, self.line + part.matches('\n').count());
            if !self.skip(b'"') {
                return Some(());
            }
            cells.push('"');
        }
    }

    fn is_at_line_end(&self) -> bool {
        self.rest.is_empty() || self.rest.starts_with('\n')
    }

    #[inline(always)]
    fn skip(&mut self, wanted: u8) -> bool {
        let is_there = self.rest.as_bytes().first() == Some(&wanted);
        self.rest = &self.rest[usize::from(is_there)..];
        is_there
    }

    #[inline(always)]
    fn skip_padding(&mut self) {
        if self.rest.as_bytes().first().is_some_and(u8::is_ascii_graphic) {
            return;
        }
        let is_tab_significant = self.separator == b'\t';
        let is_padding =
            |c: char| c.is_whitespace() && c != '\n' && !(c == '\t' && is_tab_significant);
        self.rest = self.rest.trim_start_matches(is_padding);
    }
}
