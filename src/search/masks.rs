//! Tables of at most 64 columns, with each row in one word.
//!
//! Rows that agree on all candidates stay together in every concept below, so they merge into one
//! with a weight. Tall data shrinks to a few rows that way. The commonest column is the highest
//! bit and the rows are sorted, which puts those that can merge next to each other.

use std::iter::zip;
use std::sync::Arc;

use fearless_simd::{Simd, prelude::*, u64x8};

use super::census::Header;
use super::explorer::{Explorer, Spares, Suspended, Table, spare};
use super::repeats::Repeats;
use crate::sets::{Shortlist, bits};

#[inline(always)]
pub(super) fn bit(column: usize) -> u64 {
    1 << 63 >> column
}

#[derive(Default)]
pub(super) struct Masks {
    header: Header,
}

#[derive(Clone, Default)]
pub(super) struct Node {
    rows: Shortlist<Row>,
    children: Shortlist<Child>,
    candidates: u64,
    closed: u64,
}

/// What some rows have in common, and how many they are.
#[derive(Clone, Copy, Default)]
struct Row {
    columns: u64,
    weight: u64,
}

#[derive(Clone, Copy, Default)]
struct Child {
    added: u64,
    rows: Row,
}

impl Table for Masks {
    type Node = Node;
    const IS_MASKS: bool = true;

    #[inline(always)]
    fn visit(
        table: &Arc<Self>,
        node: &mut Node,
        child: usize,
        simd: impl Simd,
        explorer: &mut Explorer,
    ) {
        let Child { added, rows: Row { columns: closed, weight } } = node.children[child];
        for position in bits::ones(closed & !node.closed) {
            explorer.add(table.header.ids[63 - position as usize]);
        }
        explorer.report(weight as usize);
        let candidates = node.candidates & !closed & added.wrapping_neg();
        if explorer.can_grow(candidates.count_ones() as usize) {
            let mut next = explorer.spares.mask_nodes.pop().unwrap_or_default();
            (next.candidates, next.closed) = (candidates, closed);
            next.merge(node.rows.iter().copied(), added);
            explorer.charge(2 * node.rows.len());
            explore(table, next, simd, explorer);
        }
    }

    fn suspend(table: Arc<Self>, node: Node) -> Suspended {
        Suspended::Masks(table, node)
    }
}

/// Explores a new table with the columns of the census. `fill` lists its rows.
#[inline(always)]
pub(super) fn explore_new(
    simd: impl Simd,
    explorer: &mut Explorer,
    repeats: &Repeats,
    fill: impl FnOnce(&Spares, &mut Vec<u64>),
) {
    let spares = &mut explorer.spares;
    let (mut table, mut node) =
        (spare(&mut spares.masks), spares.mask_nodes.pop().unwrap_or_default());
    let header = &mut Arc::get_mut(&mut table).expect("a spare is not shared").header;
    let mut rows = Vec::new();
    fill(spares, &mut rows);
    spares.census.hand_over(header);
    (node.candidates, node.closed) = (!bits::first(64 - header.ids.len()), 0);
    if let Some(sizes) = repeats.sizes() {
        let mut rows = Vec::from_iter(zip(&rows, sizes));
        rows.sort_unstable();
        node.merge(rows.iter().map(|&(&columns, &size)| Row { columns, weight: size.into() }), 0);
    } else {
        rows.sort_unstable();
        node.merge(rows.iter().map(|&columns| Row { columns, weight: 1 }), 0);
    }
    explorer.charge(15 * rows.len());
    explore(&table, node, simd, explorer);
    explorer.spares.masks.push(table);
}

#[inline(always)]
fn explore(table: &Arc<Masks>, mut node: Box<Node>, simd: impl Simd, explorer: &mut Explorer) {
    node.find_children(simd, table.header.min_rows as u64);
    let children = 0..node.children.len();
    if !children.is_empty() {
        explorer.explore(simd, table, &mut *node, children);
    }
    explorer.spares.mask_nodes.push(node);
}

impl Node {
    /// Takes over those of `rows` that have `wanted`, and merges neighbours where it can.
    #[inline(always)]
    fn merge(&mut self, rows: impl ExactSizeIterator<Item = Row>, wanted: u64) {
        let most = rows.len();
        let mut kept = self.rows.refill(most);
        for row in rows {
            kept.push_if(row.columns & wanted == wanted, row);
        }
        drop(kept);
        let (candidates, rows) = (self.candidates, &mut *self.rows);
        let (mut last, mut merged, mut previous) = (0, rows[0], rows[0].columns);
        for at in 1..rows.len() {
            let row = rows[at];
            let differs = (row.columns ^ previous) & candidates != 0;
            rows[last] = merged;
            last += usize::from(differs);
            let fresh = u64::from(differs).wrapping_neg();
            merged.columns = (merged.columns | fresh) & row.columns;
            merged.weight = (merged.weight & !fresh) + row.weight;
            previous = row.columns;
        }
        rows[last] = merged;
        self.rows.truncate(last + 1);
    }

    /// Closes eight candidates at a time. Drops those that lead nowhere, here or further down.
    #[inline(always)]
    fn find_children<S: Simd>(&mut self, simd: S, min_rows: u64) {
        let (mut untried, mut fruitful) = (self.candidates, 0);
        let allowed = self.candidates | self.closed;
        let mut children = self.children.refill(64);
        while untried != 0 {
            let count = untried.count_ones().min(8) as usize;
            let added: [u64; 8] = std::array::from_fn(|_| take_highest(&mut untried));
            let [columns, weights] = sum_up(&self.rows, u64x8::load_array(simd, added));
            for lane in 0..count {
                let (added, columns, weight) = (added[lane], columns[lane], weights[lane]);
                let is_fruitful = (weight >= min_rows) & (columns & !allowed == 0);
                let is_first = columns & self.candidates & (added - 1) == 0;
                fruitful |= if is_fruitful { added } else { 0 };
                children.push_if(
                    is_fruitful & is_first,
                    Child { added, rows: Row { columns, weight } },
                );
            }
        }
        self.candidates = fruitful;
    }
}

#[inline(always)]
fn take_highest(set: &mut u64) -> u64 {
    let highest = set.isolate_highest_one();
    *set ^= highest;
    highest
}

/// For the column in each lane, what its rows have in common and how many they are.
#[inline(always)]
fn sum_up<S: Simd>(rows: &[Row], lanes: u64x8<S>) -> [u64x8<S>; 2] {
    let (mut common, mut weights) = (u64x8::splat(lanes.simd, !0), u64x8::splat(lanes.simd, 0));
    for row in rows {
        let lacks = (lanes & row.columns).simd_eq(0);
        common = lacks.select(common, common & row.columns);
        weights = lacks.select(weights, weights + row.weight);
    }
    [common, weights]
}
