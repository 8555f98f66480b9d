//! Tables as columns of bits, for dense data of any width.
//!
//! A node only marks which rows and columns of its table are left. Once that is a small part, it
//! copies them into a table of their own.

use std::sync::Arc;

use fearless_simd::{Simd, prelude::*};

use super::census::{Header, may_suit_masks, min_rows_below};
use super::explorer::{Explorer, Spares, Suspended, Table, spare};
use super::masks;
use super::repeats::Repeats;
use crate::Matrix;
use crate::sets::{Lanes, Panel, RowSet, Shortlist};

/// A node with fewer candidates has too little below it to repay a look at its excluded columns,
/// or a table of its own.
const WORTH_COUNTING: usize = 4;
const WORTH_COPYING: usize = 8;

#[derive(Default)]
pub(super) struct Panels {
    header: Header,
    panel: Panel,
}

#[derive(Clone, Default)]
pub(super) struct Node {
    rows: RowSet,
    height: usize,
    min_rows: usize,
    candidates: Shortlist<Lanes>,
    excluded: Shortlist<Lanes>,
    /// For each child, its entry in `candidates` and its column.
    children: Vec<(u32, u32)>,
}

impl Table for Panels {
    type Node = Node;

    #[inline(always)]
    fn visit(
        table: &Arc<Self>,
        node: &mut Node,
        child: usize,
        simd: impl Simd,
        explorer: &mut Explorer,
    ) {
        let ((entry, column), panel) = (node.children[child], &table.panel);
        explorer.charge(10 + node.rows.len() + node.excluded.len());
        let rows = &mut explorer.spares.rows;
        let height = panel.filter(&node.rows, column as usize, true, rows);

        let (earlier, rest) = node.candidates.split_at_mut(entry as usize);
        let (own, later) = rest.split_first_mut().expect("a child is a candidate");
        let lane = 1 << (column % 8);
        if panel.any_has_all(simd, &node.excluded, rows) {
            // Every concept further down that has this column has the excluded one too.
            return *own = own.and(!lane);
        }
        let (before, after) = ([own.and(lane - 1)], [own.and(!(2 * lane - 1))]);
        if panel.any_has_all(simd, &after, rows)
            || panel.any_has_all(simd, table.as_tall_as(height, later), rows)
        {
            return;
        }
        let excluded = [&after, &*later, &node.excluded];
        let mut next = explorer.spares.panel_nodes.pop().unwrap_or_default();
        std::mem::swap(&mut next.rows, rows);
        next.height = height;
        next.min_rows = min_rows_below(
            node.min_rows,
            #[inline(always)]
            || panel.leave_a_row(simd, &excluded, &next.rows),
        );
        explorer.add(table.header.ids[column as usize]);
        if table.close(simd, [earlier, &before], &mut next, explorer) {
            table.descend(simd, excluded, &mut next, explorer);
        }
        explorer.spares.panel_nodes.push(next);
    }

    fn suspend(table: Arc<Self>, node: Node) -> Suspended {
        Suspended::Panel(table, node)
    }
}

/// Enters the concept of all rows. The candidates that `header` names come first in `columns`.
pub(super) fn start(header: Header, columns: &Matrix, simd: impl Simd, explorer: &mut Explorer) {
    let table = Arc::new(Panels { header, panel: Panel::of(columns) });
    let mut node = Node::default();
    node.take_all(&table, columns.width());
    let candidates = node.candidates.clone();
    if !table.panel.any_has_all(simd, &node.excluded, &node.rows)
        && table.close(simd, [&candidates, &[]], &mut node, explorer)
    {
        table.reconsider(simd, &mut node, true, explorer);
    }
}

/// Explores a new table with the columns of the census. `fill` sets its cells, which are zero.
#[inline(always)]
pub(super) fn explore_new(
    simd: impl Simd,
    explorer: &mut Explorer,
    height: usize,
    fill: impl FnOnce(&Spares, &mut Panel),
) {
    let spares = &mut explorer.spares;
    let (mut table, mut node) =
        (spare(&mut spares.panels), spares.panel_nodes.pop().unwrap_or_default());
    let Panels { header, panel } = Arc::get_mut(&mut table).expect("a spare is not shared");
    spares.census.hand_over(header);
    panel.reset(height, header.width());
    fill(spares, panel);
    node.take_all(&table, height);
    table.explore(simd, &mut node, explorer);
    explorer.spares.panel_nodes.push(node);
    explorer.spares.panels.push(table);
}

impl Node {
    #[inline(always)]
    fn take_all(&mut self, table: &Panels, height: usize) {
        (self.height, self.min_rows) = (height, table.header.min_rows);
        self.rows.assign_all(height);
        self.candidates.assign(Lanes::between(0, table.header.ids.len()));
        self.excluded.assign(Lanes::between(table.header.ids.len(), table.header.width()));
    }
}

impl Panels {
    /// Cuts off the candidates that had fewer than `height` rows from the start.
    #[inline(always)]
    fn as_tall_as<'a>(&self, height: usize, candidates: &'a [Lanes]) -> &'a [Lanes] {
        let is_tall =
            |lanes: &Lanes| self.header.counts[8 * lanes.block as usize] as usize >= height;
        &candidates[..candidates.partition_point(is_tall)]
    }

    /// Reports the concept of the rows of `node`, and says whether it has candidates to explore.
    #[inline(always)]
    fn close(
        &self,
        simd: impl Simd,
        candidates: [&[Lanes]; 2],
        node: &mut Node,
        explorer: &mut Explorer,
    ) -> bool {
        let blocks = candidates[0].len() + candidates[1].len();
        let (mut kept, mut count, rows) = (node.candidates.refill(blocks), 0, &*node.rows);
        for part in candidates {
            for &lanes in part {
                let counts = self.panel.counts(simd, lanes, rows);
                let full = counts.simd_eq(node.height as u64).to_bitmask();
                for column in lanes.and(full).columns() {
                    explorer.add(self.header.ids[column]);
                }
                let left = lanes.and(counts.simd_ge(node.min_rows as u64).to_bitmask() & !full);
                kept.push_if(!left.is_empty(), left);
                count += left.len();
            }
        }
        explorer.charge((1 + rows.len()) * blocks);
        explorer.report(node.height);
        explorer.can_grow(count)
    }

    /// Explores `node`, which has yet to take over the `excluded` columns.
    #[inline(always)]
    fn descend(
        self: &Arc<Self>,
        simd: impl Simd,
        excluded: [&[Lanes]; 3],
        node: &mut Node,
        explorer: &mut Explorer,
    ) {
        let (candidates, rows) = (Lanes::count(&node.candidates), &*node.rows);
        let is_worth_counting = candidates >= WORTH_COUNTING || rows.len() <= 2;
        let mut kept =
            node.excluded.refill(excluded[0].len() + excluded[1].len() + excluded[2].len());
        for part in excluded {
            for &(mut lanes) in part {
                if is_worth_counting {
                    let counts = self.panel.counts(simd, lanes, rows);
                    lanes = lanes.and(counts.simd_ge(node.min_rows as u64).to_bitmask());
                }
                kept.push_if(!lanes.is_empty(), lanes);
            }
        }
        drop(kept);
        let width = candidates + Lanes::count(&node.excluded);
        let area = rows.len() * (node.candidates.len() + node.excluded.len());
        explorer.charge(area);
        let shrinks = 2 * node.height.div_ceil(64) * (width.div_ceil(8) + 1) <= area;
        if candidates >= WORTH_COPYING && (shrinks || may_suit_masks(node.height, width)) {
            self.reconsider(simd, node, shrinks, explorer);
        } else {
            self.explore(simd, node, explorer);
        }
    }

    /// Explores `node` as masks if they suit it, or else in a panel of its own if that `shrinks`.
    #[inline(never)]
    fn reconsider(
        self: &Arc<Self>,
        simd: impl Simd,
        node: &mut Node,
        shrinks: bool,
        explorer: &mut Explorer,
    ) {
        simd.vectorize(
            #[inline(always)]
            || {
                let width = self.take_census(simd, node, &mut explorer.spares);
                explorer.charge(100 + width * (5 + node.height / 8));
                if explorer.spares.census.suits_masks(node.height) {
                    masks::explore_new(simd, explorer, &Repeats::default(), |spares, masks| {
                        self.panel.copy_to_masks(&node.rows, &spares.census.sources, masks);
                    });
                } else if shrinks {
                    explore_new(
                        simd,
                        explorer,
                        node.height,
                        #[inline(always)]
                        |spares, panel| {
                            let place = |column| spares.census.place(column as u32);
                            self.panel.copy_to_panel(
                                simd,
                                &node.rows,
                                [&node.candidates, &node.excluded],
                                place,
                                panel,
                            );
                        },
                    );
                } else {
                    self.explore(simd, node, explorer);
                }
            },
        );
    }

    /// Returns the number of columns.
    #[inline(always)]
    fn take_census(
        &self,
        simd: impl Simd,
        node: &Node,
        Spares { census, .. }: &mut Spares,
    ) -> usize {
        census.begin(self.header.width());
        for &lanes in node.candidates.iter() {
            let counts = self.panel.counts(simd, lanes, &node.rows);
            for column in lanes.columns() {
                census.add(column as u32, counts[column % 8] as u32, true);
            }
        }
        for column in node.excluded.iter().flat_map(|lanes| lanes.columns()) {
            census.add(column as u32, node.height as u32, false);
        }
        census.arrange(&self.header, node.min_rows);
        census.sources.len()
    }

    #[inline(always)]
    fn explore(self: &Arc<Self>, simd: impl Simd, node: &mut Node, explorer: &mut Explorer) {
        node.children.clear();
        for (entry, lanes) in node.candidates.iter().enumerate() {
            for column in lanes.columns() {
                node.children.push((entry as u32, column as u32));
            }
        }
        explorer.explore(simd, self, node, explorer.hopeful(node.children.len()));
    }
}
