//! A Boolean matrix with one bit for each cell.

use std::iter::zip;
use std::ops::Range;

use fearless_simd::dispatch;

use super::{Rows, Storage, bits, check_shape};
use crate::memory::{check_room, extend};
use crate::{Error, Result, Simd};

const LINE_WORDS: usize = 8;

/// A Boolean matrix stored as bits, row by row.
///
/// Rows are padded with zeros to a power of two of words or to whole cache lines, so that a
/// vector load never straddles two lines.
#[derive(Debug)]
pub struct BitMatrix {
    /// The rows begin at `offset`, on a cache line until the matrix grows. An aligned type would
    /// keep them there, but the allocator could then only grow it by copying.
    buffer: Vec<u64>,
    offset: usize,
    height: usize,
    width: usize,
    stride: usize,
}

impl BitMatrix {
    pub(crate) fn zeros(height: usize, width: usize) -> Self {
        let stride = match width.div_ceil(64) {
            words @ ..LINE_WORDS => words.next_power_of_two().max(2),
            words => words.next_multiple_of(LINE_WORDS),
        };
        let mut buffer = vec![0; if height == 0 { 0 } else { height * stride + LINE_WORDS }];
        let offset = (buffer.as_ptr().addr().wrapping_neg() / 8 % LINE_WORDS).min(buffer.len());
        buffer.truncate(offset + height * stride);
        Self { buffer, offset, height, width, stride }
    }

    /// Reads rows of eight cells to a byte, lowest bit first, each padded to a whole byte.
    pub fn from_packed(height: usize, width: usize, packed: &[u8]) -> Result<Self> {
        check_shape(height, width)?;
        let row_bytes = width.div_ceil(8);
        if packed.len() != height * row_bytes {
            return Err(Error::PackedLength { len: packed.len(), height, width });
        }
        check_room(Storage::Dense.bytes(height, width, 0), "the cells")?;
        let mut matrix = Self::zeros(height, width);
        let full = matrix.full_row();
        for (row, bytes) in packed.chunks(row_bytes.max(1)).enumerate() {
            let words = matrix.row_mut(row);
            bytemuck::cast_slice_mut(words)[..row_bytes].copy_from_slice(bytes);
            zip(words, &full).for_each(|(word, full)| *word = u64::from_le(*word) & full);
        }
        Ok(matrix)
    }

    /// The inverse of [`from_packed`](Self::from_packed).
    pub fn to_packed(&self) -> Vec<u8> {
        let row_bytes = self.width.div_ceil(8);
        let mut packed = Vec::with_capacity(self.height * row_bytes + 8 * self.stride);
        for row in 0..self.height {
            packed.extend(self.row(row).iter().flat_map(|word| word.to_le_bytes()));
            packed.truncate((row + 1) * row_bytes);
        }
        packed
    }

    pub(crate) fn width(&self) -> usize {
        self.width
    }

    /// The number of words in a row.
    pub(crate) fn stride(&self) -> usize {
        self.stride
    }

    /// All rows, one after another.
    #[inline(always)]
    pub(crate) fn words(&self) -> &[u64] {
        &self.buffer[self.offset..]
    }

    pub(crate) fn row_mut(&mut self, row: usize) -> &mut [u64] {
        &mut self.buffer[self.offset + row * self.stride..][..self.stride]
    }

    /// Appends a row of zeros, and lends it out.
    #[inline(always)]
    pub(crate) fn push_zeros(&mut self) -> &mut [u64] {
        let start = self.buffer.len();
        self.buffer.resize(start + self.stride, 0);
        self.height += 1;
        &mut self.buffer[start..]
    }

    /// Appends `rows` of `other`, which is as wide.
    pub(crate) fn append(&mut self, other: &Self, rows: Range<usize>) -> Result<()> {
        extend(&mut self.buffer, &other.words()[rows.start * self.stride..rows.end * self.stride])?;
        self.height += rows.len();
        Ok(())
    }

    pub(crate) fn select(&self, rows: impl ExactSizeIterator<Item = usize>) -> Self {
        let mut chosen = Self::zeros(rows.len(), self.width);
        rows.enumerate().for_each(|(at, row)| chosen.row_mut(at).copy_from_slice(self.row(row)));
        chosen
    }

    /// A row with every cell set.
    pub(crate) fn full_row(&self) -> Vec<u64> {
        let mut row = vec![0; self.stride];
        bits::fill(&mut row, self.width);
        row
    }

    /// The columns that all of `rows` have.
    #[inline(always)]
    pub(crate) fn common(&self, rows: &[u32]) -> Vec<u64> {
        let mut common = self.full_row();
        for &row in rows {
            bits::intersect(&mut common, self.row(row as usize));
        }
        common
    }

    /// Like [`common`](Self::common), for a set of `rows` and with no allocation.
    #[inline(always)]
    pub(crate) fn find_common(&self, rows: &[u64], common: &mut Vec<u64>) {
        common.resize(self.stride, 0);
        bits::fill(common, self.width);
        for row in bits::members(rows) {
            bits::intersect(common, self.row(row as usize));
        }
    }

    /// The same cells, followed by empty columns up to `width`.
    pub(crate) fn padded(&self, width: usize) -> Self {
        let mut padded = Self::zeros(self.height, width);
        (0..self.height).for_each(|row| bits::unite(padded.row_mut(row), self.row(row)));
        padded
    }

    /// Takes eight tiles of 64 x 64 cells at once, which fill one cache line of each new row.
    pub(crate) fn transpose(&self) -> Self {
        let mut result = Self::zeros(self.width, self.height);
        for top in (0..self.height).step_by(64 * LINE_WORDS) {
            let len = (self.height - top).div_ceil(64).min(LINE_WORDS);
            for left in (0..self.width).step_by(64) {
                let mut tiles = [[0; LINE_WORDS]; 64];
                let words = self.words()[top * self.stride + left / 64..].iter();
                for (row, &word) in zip(0..64 * LINE_WORDS, words.step_by(self.stride)) {
                    tiles[row % 64][row / 64] = word;
                }
                dispatch!(Simd::default().0, _simd => transpose_tiles(&mut tiles));
                for (line, column) in zip(&tiles, left..self.width) {
                    result.row_mut(column)[top / 64..][..len].copy_from_slice(&line[..len]);
                }
            }
        }
        result
    }
}

/// Transposes 64 x 64 bits in each lane, by swapping the off-diagonal quarters of ever smaller
/// squares.
#[inline(always)]
pub(super) fn transpose_tiles<const LANES: usize>(tiles: &mut [[u64; LANES]; 64]) {
    for half in [32, 16, 8, 4, 2, 1] {
        let left_halves = u64::MAX / ((1 << half) + 1);
        for band in tiles.chunks_exact_mut(2 * half) {
            let (upper, lower) = band.split_at_mut(half);
            for (upper, lower) in zip(upper.as_flattened_mut(), lower.as_flattened_mut()) {
                let swapped = ((*upper >> half) ^ *lower) & left_halves;
                *upper ^= swapped << half;
                *lower ^= swapped;
            }
        }
    }
}

impl Clone for BitMatrix {
    fn clone(&self) -> Self {
        let mut copy = Self::zeros(self.height, self.width);
        copy.buffer[copy.offset..].copy_from_slice(self.words());
        copy
    }
}

impl Rows for BitMatrix {
    type Word = u64;

    fn height(&self) -> usize {
        self.height
    }

    #[inline(always)]
    fn row(&self, row: usize) -> &[u64] {
        &self.words()[row * self.stride..][..self.stride]
    }

    fn push(&mut self, row: &[u64]) {
        self.push_zeros().copy_from_slice(row);
    }
}
