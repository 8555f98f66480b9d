//! A slow and obvious context, and the same one in every layout.

use fcamc::{Context, Layout, Matrix, Side, Storage};

/// A cross table that derives sets in the obvious way.
pub struct Table {
    pub cells: Vec<Vec<bool>>,
    pub width: usize,
}

/// An extent and an intent.
pub type Pair = [Vec<u32>; 2];

impl Table {
    /// Random cells, with some columns that follow from or exclude their neighbour, so that
    /// closures have something to find. The last row alone breaks one of those rules.
    pub fn new(height: usize, width: usize, percent: u64) -> Self {
        let mut state = (height * 31 + width) as u64;
        let mut toss = || {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            (state >> 33) % 100 < percent
        };
        let mut cells = vec![vec![false; width]; height];
        for row in &mut cells {
            for column in 0..width {
                row[column] = match column % 7 {
                    2 => toss() || row[column - 1],
                    5 => toss() && !row[column - 1],
                    _ => toss(),
                };
            }
        }
        if width > 2 {
            cells[height - 1][1..3].copy_from_slice(&[true, false]);
        }
        Self { cells, width }
    }

    pub fn matrix(&self) -> Matrix {
        let rows = (0..self.cells.len() as u32).map(|object| self.intent(&[object]));
        Matrix::from_rows(self.width, rows).unwrap()
    }

    pub fn intent(&self, objects: &[u32]) -> Vec<u32> {
        let shared = |&m: &u32| objects.iter().all(|&g| self.cells[g as usize][m as usize]);
        (0..self.width as u32).filter(shared).collect()
    }

    pub fn extent(&self, attributes: &[u32]) -> Vec<u32> {
        let has_all = |&g: &u32| attributes.iter().all(|&m| self.cells[g as usize][m as usize]);
        (0..self.cells.len() as u32).filter(has_all).collect()
    }
}

pub fn layouts(table: &Table) -> Vec<Context> {
    let both = |storage| [Side::Objects, Side::Attributes].map(|narrow| Layout { storage, narrow });
    let (layouts, matrix) =
        ([both(Storage::Dense), both(Storage::Sparse)].concat(), table.matrix());
    layouts.into_iter().map(|layout| Context::with_layout(matrix.clone(), layout)).collect()
}

pub fn pair(context: &Context, concept: &fcamc::Concept) -> Pair {
    [Side::Objects, Side::Attributes].map(|side| context.members(concept, side).into_owned())
}
