//! Steps on a dense context whose sides are both short, or about equally long.
//!
//! Both sides of a concept are kept. A step cuts one of them and leaves the other stale, to be
//! derived only when the chain turns from rows to columns or back.

use fearless_simd::Simd;

use super::{Job, Line, Stepper, Steps};
use crate::closure::{Table, take_group};
use crate::sets::Rows;
use crate::sets::vector::VectorSet;
use crate::{BitMatrix, Concept, Context, Matrix};

const ROWS: usize = 0;
const COLUMNS: usize = 1;

pub(super) fn suits(rows: &BitMatrix) -> bool {
    rows.height() <= Table::MAX_LEN.max(2 * rows.width())
}

pub(super) fn run<'a, J: Job>(
    job: J,
    simd: impl Simd,
    context: &'a Context,
    [rows, columns]: [&'a BitMatrix; 2],
) -> J::Output {
    let longest = rows.height().max(columns.height());
    let new_tables = || [rows, columns].map(|matrix| Table::new(matrix, longest));
    let tables =
        (longest <= Table::MAX_LEN).then(|| context.prepared().tables.get_or_init(new_tables));
    let padded;
    let lines = match tables {
        Some(tables) => tables.each_ref().map(Table::matrix),
        // Only in a layout that calls the longer side narrow. A `Vec` needs whole vectors.
        None if columns.stride() < 8 => {
            padded = columns.padded(8 * 64);
            [rows, &padded]
        }
        None => [rows, columns],
    };
    match lines.map(BitMatrix::stride) {
        [2, 2] => job.run(SquareStepper::<_, [u64; 2]>::new(simd, lines, tables)),
        [4, 4] => job.run(SquareStepper::<_, [u64; 4]>::new(simd, lines, tables)),
        [8, 8] => job.run(SquareStepper::<_, [u64; 8]>::new(simd, lines, tables)),
        [16, 16] => job.run(SquareStepper::<_, [u64; 16]>::new(simd, lines, tables)),
        _ => job.run(SquareStepper::<_, Vec<u64>>::new(simd, lines, tables)),
    }
}

#[derive(Clone)]
struct State<B> {
    /// The rows and the columns of the concept.
    sets: [B; 2],
    /// The side that the last step cut, which is exact.
    cut: usize,
    /// Whether the other side may lack some members. It never has too many.
    stale: bool,
}

#[derive(Clone)]
struct SquareStepper<'a, S, B> {
    simd: S,
    /// What each row, and each column, is related to.
    lines: [&'a [u64]; 2],
    tables: Option<&'a [Table; 2]>,
    all: [B; 2],
    width: usize,
    key: B,
    key_len: usize,
}

impl<'a, S: Simd, B: VectorSet> SquareStepper<'a, S, B> {
    fn new(simd: S, lines: [&'a BitMatrix; 2], tables: Option<&'a [Table; 2]>) -> Self {
        let all = [ROWS, COLUMNS]
            .map(|side| B::from_members(lines[1 - side].stride(), 0..lines[side].height() as u32));
        let width = lines[COLUMNS].height();
        Self {
            simd,
            lines: lines.map(BitMatrix::words),
            tables,
            key: all[COLUMNS].clone(),
            key_len: BitMatrix::zeros(0, width).stride(),
            all,
            width,
        }
    }

    /// The elements that are related to all of `set`, on `side`. They include `known`.
    #[inline(always)]
    fn derive(&self, side: usize, set: &B, known: &B) -> B {
        if let Some(tables) = self.tables {
            return tables[side].common(self.simd, set);
        }
        let mut common = self.all[1 - side].clone();
        for first in (0..set.as_ref().len()).step_by(64) {
            let mut occupied = set.occupied_from(self.simd, first);
            while occupied != 0 {
                let at = first + occupied.trailing_zeros() as usize;
                occupied &= occupied - 1;
                let mut word = set.as_ref()[at];
                while word != 0 {
                    for member in take_group(&mut word, 64 * at as u32) {
                        common
                            .intersect(self.simd, common.row_in(self.lines[side], member as usize));
                    }
                }
                if common.equals(self.simd, known.as_ref()) {
                    return common;
                }
            }
        }
        common
    }
}

/// The side of `line` and its position there.
#[inline(always)]
fn locate(line: Line) -> (usize, u32) {
    match line {
        Line::Row(row) => (ROWS, row),
        Line::Column(column) => (COLUMNS, column),
    }
}

impl<S: Simd, B: VectorSet> Steps<State<B>> for SquareStepper<'_, S, B> {
    #[inline(always)]
    fn contains(&self, state: &State<B>, line: Line) -> bool {
        let (side, index) = locate(line);
        let exact = &state.sets[state.cut & 1];
        if side == state.cut {
            exact.contains(self.simd, index)
        } else {
            exact.is_subset(self.simd, exact.row_in(self.lines[side], index as usize))
        }
    }

    #[inline(always)]
    fn step(&mut self, state: &mut State<B>, line: Line) {
        let (side, index) = locate(line);
        let other = 1 - side;
        let related = self.all[other].row_in(self.lines[side], index as usize);
        if state.stale & (state.cut == side) {
            state.sets[other] = self.derive(side, &state.sets[side], &state.sets[other]);
            state.stale = false;
        }
        state.stale |= !state.sets[other].is_subset(self.simd, related);
        state.sets[other].intersect(self.simd, related);
        state.sets[side].insert(self.simd, index);
        state.cut = other;
    }

    #[inline(always)]
    fn same(&self, a: &State<B>, b: &State<B>) -> bool {
        a.sets[a.cut & 1].equals(self.simd, b.sets[a.cut & 1].as_ref())
    }
}

impl<S: Simd, B: VectorSet> Stepper for SquareStepper<'_, S, B> {
    type State = State<B>;
    type Keys = BitMatrix;
    type Simd = S;

    fn simd(&self) -> S {
        self.simd
    }

    fn state_of(&self, concept: &Concept) -> State<B> {
        let stride = |side: usize| self.all[side].as_ref().len();
        let columns = B::from_members(stride(COLUMNS), concept.members.iter().copied());
        let mut rows = self.all[ROWS].clone();
        for &column in &concept.members {
            rows.intersect(self.simd, rows.row_in(self.lines[COLUMNS], column as usize));
        }
        State { sets: [rows, columns], cut: COLUMNS, stale: false }
    }

    #[inline(always)]
    fn key(&mut self, state: &State<B>) -> &[u64] {
        let [rows, columns] = &state.sets;
        if state.stale && state.cut == ROWS {
            self.key = self.derive(ROWS, rows, columns);
        } else {
            self.key.clone_from(columns);
        }
        &self.key.as_ref()[..self.key_len]
    }

    fn no_keys(&self) -> BitMatrix {
        BitMatrix::zeros(0, self.width)
    }

    fn decode(&self, keys: BitMatrix) -> Matrix {
        Matrix::Dense(keys)
    }
}
