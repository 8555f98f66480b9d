//! Neighbours in a context stored as bits. Each one that is found strikes out the columns within it.

use std::cmp::Reverse;

use fearless_simd::{dispatch, prelude::*};

use super::neighbors::{Counted, Survey};
use crate::sets::{Lanes, Panel, RowSet};
use crate::{Context, Matrix, Side, Simd};

pub(super) struct DenseSurvey<'a> {
    simd: Simd,
    columns: &'a Matrix,
    panel: &'a Panel,
    rows: RowSet,
    lost: RowSet,
    counts: Vec<[u64; 8]>,
    /// For each block, the columns that may still lead to a neighbour.
    open: Vec<Lanes>,
}

impl<'a> DenseSurvey<'a> {
    pub(super) fn new(context: &'a Context, side: Side, simd: Simd) -> Self {
        let columns = context.matrix(side);
        let panel = context.prepared().panels[side as usize].get_or_init(|| Panel::of(columns));
        let (rows, lost) = Default::default();
        Self { simd, columns, panel, rows, lost, counts: Vec::new(), open: Vec::new() }
    }
}

impl Survey for DenseSurvey<'_> {
    fn focus(&mut self, closed: &[u32], counted: &mut Vec<Counted>) -> usize {
        self.counts.clear();
        self.open.clear();
        dispatch!(self.simd.0, simd => {
            let height = self.rows.assign_words(&self.columns.to_bits().common(closed));
            for lanes in Lanes::between(0, self.columns.height()) {
                let counts = self.panel.counts(simd, lanes, &self.rows);
                let open = lanes.and((counts.simd_ne(0) & counts.simd_ne(height as u64)).to_bitmask());
                for column in open.columns() {
                    counted.push((Reverse(counts[column % 8] as u32), column as u32));
                }
                self.counts.push(counts.into());
                self.open.push(open);
            }
            height
        })
    }

    fn extend(&mut self, (Reverse(count), column): Counted, closed: &mut Vec<u32>) {
        if self.open[column as usize / 8].and(1 << (column % 8)).is_empty() {
            return;
        }
        dispatch!(self.simd.0, simd => {
            self.panel.filter(&self.rows, column as usize, false, &mut self.lost);
            for open in &mut self.open {
                if !open.is_empty() {
                    let within = self.panel.constant(simd, *open, &self.lost, false);
                    for column in within.columns() {
                        if self.counts[column / 8][column % 8] == u64::from(count) {
                            closed.push(column as u32);
                        }
                    }
                    open.mask &= !within.mask;
                }
            }
        });
    }

    fn lost_rows(&mut self, column: u32, lost: &mut Vec<u32>) {
        self.panel.filter(&self.rows, column as usize, false, &mut self.lost);
        lost.extend(self.lost.members());
    }
}
