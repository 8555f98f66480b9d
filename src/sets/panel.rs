//! Columns of bits, interleaved so that one vector holds the same word of eight columns.
//!
//! Comparing a set of rows with many columns then needs no sums across lanes, is as efficient for
//! one word as for thousands, and skips the words in which the set has no rows.

use std::ops::Range;

use fearless_simd::{Simd, mask64x8, prelude::*, u64x8};

use super::bit_matrix::transpose_tiles;
use super::{Matrix, Rows, Shortlist, bits};

const LANES: usize = 8;

/// The part of a set of rows that lies in word `at`.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Word {
    pub(crate) at: usize,
    pub(crate) bits: u64,
}

/// A set of rows, as its words that are not zero.
pub(crate) type RowSet = Shortlist<Word>;

impl RowSet {
    /// Makes this the set of all rows below `height`.
    #[inline(always)]
    pub(crate) fn assign_all(&mut self, height: usize) {
        let word = |at| Word { at, bits: bits::first(height - 64 * at) };
        self.assign((0..height.div_ceil(64)).map(word));
    }

    /// Makes this the set with the bits of `words`, and returns its size.
    #[inline(always)]
    pub(crate) fn assign_words(&mut self, words: &[u64]) -> usize {
        let mut kept = self.refill(words.len());
        for (at, &bits) in words.iter().enumerate() {
            kept.push_if(bits != 0, Word { at, bits });
        }
        bits::count(words)
    }

    /// Keeps the rows that are among the bits of `words`, and returns their number.
    #[inline(always)]
    pub(crate) fn intersect(&mut self, words: &[u64]) -> usize {
        let mut count = 0;
        self.retain_mut(
            #[inline(always)]
            |word| {
                word.bits &= words[word.at];
                count += word.bits.count_ones() as usize;
                word.bits != 0
            },
        );
        count
    }

    #[inline(always)]
    pub(crate) fn members(&self) -> impl Iterator<Item = u32> {
        self.iter().flat_map(|word| bits::ones(word.bits).map(|bit| 64 * word.at as u32 + bit))
    }
}

/// Some of the eight columns of one block.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Lanes {
    pub(crate) block: u32,
    pub(crate) mask: u32,
}

impl Lanes {
    /// The columns from `start` up to `end`.
    pub(crate) fn between(start: usize, end: usize) -> impl ExactSizeIterator<Item = Self> {
        (start / LANES..end.div_ceil(LANES)).map(move |block| {
            let below = |column: usize| bits::first(column.saturating_sub(LANES * block)) as u8;
            Self { block: block as u32, mask: u32::from(below(end) & !below(start)) }
        })
    }

    #[inline(always)]
    pub(crate) fn count(columns: &[Self]) -> usize {
        columns.iter().map(|lanes| lanes.len()).sum()
    }

    /// Those of these lanes that are also in `mask`.
    #[inline(always)]
    pub(crate) fn and(self, mask: u64) -> Self {
        Self { mask: self.mask & mask as u32, ..self }
    }

    #[inline(always)]
    pub(crate) fn is_empty(self) -> bool {
        self.mask == 0
    }

    #[inline(always)]
    pub(crate) fn len(self) -> usize {
        self.mask.count_ones() as usize
    }

    #[inline(always)]
    pub(crate) fn columns(self) -> impl Iterator<Item = usize> {
        bits::ones(self.mask.into()).map(move |lane| LANES * self.block as usize + lane as usize)
    }
}

#[derive(Debug, Clone, Copy)]
#[repr(align(64))]
struct CacheLine([u64; LANES]);

#[derive(Debug, Default)]
pub(crate) struct Panel {
    lines: Vec<CacheLine>,
    words: usize,
}

impl Panel {
    /// Makes this a panel of zeros.
    pub(crate) fn reset(&mut self, height: usize, width: usize) {
        self.words = height.div_ceil(64);
        self.lines.clear();
        self.lines.resize(self.words * width.div_ceil(LANES), CacheLine([0; LANES]));
    }

    /// The panel whose columns are the rows of `columns`.
    pub(crate) fn of(columns: &Matrix) -> Self {
        let (mut panel, columns) = (Self::default(), columns.to_bits());
        panel.reset(columns.width(), columns.height());
        for column in 0..columns.height() {
            for (at, &word) in columns.row(column)[..panel.words].iter().enumerate() {
                *panel.word_mut(column, at) = word;
            }
        }
        panel
    }

    #[inline(always)]
    pub(crate) fn word(&self, column: usize, at: usize) -> u64 {
        self.lines[column / LANES * self.words + at].0[column % LANES]
    }

    #[inline(always)]
    pub(crate) fn word_mut(&mut self, column: usize, at: usize) -> &mut u64 {
        &mut self.lines[column / LANES * self.words + at].0[column % LANES]
    }

    #[inline(always)]
    pub(crate) fn insert(&mut self, row: usize, column: usize) {
        *self.word_mut(column, row / 64) |= 1 << (row % 64);
    }

    /// Inserts consecutive `rows`, a word at a time.
    pub(crate) fn insert_run(&mut self, rows: Range<usize>, column: usize) {
        for word in rows.start / 64..rows.end.div_ceil(64) {
            let before = |row: usize| bits::first(row.saturating_sub(64 * word));
            *self.word_mut(column, word) |= before(rows.end) & !before(rows.start);
        }
    }

    #[inline(always)]
    fn block(&self, lanes: Lanes) -> &[CacheLine] {
        &self.lines[lanes.block as usize * self.words..]
    }

    /// Fills `chosen` with those of `rows` whose cell in `column` is `cell`, and counts them.
    #[inline(always)]
    pub(crate) fn filter(
        &self,
        rows: &[Word],
        column: usize,
        cell: bool,
        chosen: &mut RowSet,
    ) -> usize {
        let (mut kept, mut count) = (chosen.refill(rows.len()), 0);
        for &Word { at, bits } in rows {
            let bits = bits & (self.word(column, at) ^ flip(cell));
            kept.push_if(bits != 0, Word { at, bits });
            count += bits.count_ones() as usize;
        }
        count
    }

    /// How many of `rows` each column of the block has.
    #[inline(always)]
    pub(crate) fn counts<S: Simd>(&self, simd: S, lanes: Lanes, rows: &[Word]) -> u64x8<S> {
        let (mut counts, block) = (u64x8::splat(simd, 0), self.block(lanes));
        for word in rows {
            counts += (load(simd, block, word.at) & word.bits).count_ones();
        }
        counts
    }

    /// Those of `lanes` whose cell is `cell` in all of `rows`.
    #[inline(always)]
    pub(crate) fn constant(
        &self,
        simd: impl Simd,
        mut lanes: Lanes,
        rows: &[Word],
        cell: bool,
    ) -> Lanes {
        let block = self.block(lanes);
        for word in rows {
            let exceptions = (load(simd, block, word.at) ^ flip(!cell)) & word.bits;
            lanes = lanes.and(exceptions.simd_eq(0).to_bitmask());
            if lanes.is_empty() {
                break;
            }
        }
        lanes
    }

    /// Whether one of `columns` has all of `rows`.
    #[inline(always)]
    pub(crate) fn any_has_all(&self, simd: impl Simd, columns: &[Lanes], rows: &[Word]) -> bool {
        for &lanes in columns {
            if !self.constant(simd, lanes, rows, true).is_empty() {
                return true;
            }
        }
        false
    }

    /// Whether one of `rows` has none of `columns`.
    #[inline(always)]
    pub(crate) fn leave_a_row<S: Simd>(
        &self,
        simd: S,
        columns: &[&[Lanes]],
        rows: &[Word],
    ) -> bool {
        for word in rows {
            let mut taken = u64x8::splat(simd, 0);
            for &part in columns {
                for &lanes in part {
                    let is_ours = mask64x8::from_bitmask(simd, lanes.mask.into());
                    taken = is_ours.select(taken | load(simd, self.block(lanes), word.at), taken);
                }
            }
            if taken.iter().fold(word.bits, |left, taken| left & !taken) != 0 {
                return true;
            }
        }
        false
    }

    /// Appends a word for each of `rows`, with its cells in `columns` from the highest bit down.
    pub(crate) fn copy_to_masks(&self, rows: &[Word], columns: &[u32], masks: &mut Vec<u64>) {
        for word in rows {
            let mut tile = [[0]; 64];
            for ([cells], &column) in tile.iter_mut().rev().zip(columns) {
                *cells = self.word(column as usize, word.at);
            }
            transpose_tiles(&mut tile);
            masks.extend(bits::ones(word.bits).map(|row| tile[row as usize][0]));
        }
    }

    /// Packs `rows` together in `target`, with each of `columns` in its `place`.
    #[inline(always)]
    pub(crate) fn copy_to_panel(
        &self,
        simd: impl Simd,
        rows: &RowSet,
        columns: [&[Lanes]; 2],
        place: impl Fn(usize) -> usize,
        target: &mut Self,
    ) {
        let (mut rows, mut some) = (rows.members(), [0; 64]);
        for at in 0..target.words {
            let len = some.iter_mut().zip(&mut rows).map(|(slot, row)| *slot = row).count();
            for part in columns {
                for &lanes in part {
                    let words = gather(simd, self.block(lanes), &some[..len]);
                    for column in lanes.columns() {
                        *target.word_mut(place(column), at) = words[column % LANES];
                    }
                }
            }
        }
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, block: &[CacheLine], at: usize) -> u64x8<S> {
    u64x8::load_array(simd, block[at].0)
}

/// For each column of `block`, a word of its cells in up to 64 `rows`.
#[inline(always)]
fn gather<S: Simd>(simd: S, block: &[CacheLine], rows: &[u32]) -> u64x8<S> {
    let (mut gathered, mut bit) = (u64x8::splat(simd, 0), u64x8::splat(simd, 1));
    for &row in rows {
        let cells = load(simd, block, row as usize / 64) & (1 << (row % 64));
        gathered = cells.simd_eq(0).select(gathered, gathered | bit);
        bit += bit;
    }
    gathered
}

/// What to XOR a word with, to get ones where its cells are `cell`.
#[inline(always)]
fn flip(cell: bool) -> u64 {
    if cell { 0 } else { !0 }
}
