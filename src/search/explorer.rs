//! The depth-first search, whatever form its tables take.
//!
//! A *node* is a concept, together with the columns that could still be added to it. Those are its
//! *candidates*, commonest first. Child `i` adds candidate `i`, and keeps only the commoner ones
//! as its own candidates; the rarer ones become *excluded*. A child whose rows all have an excluded
//! column is skipped, because the search finds that concept under that column.

use std::ops::Range;
use std::sync::Arc;

use fearless_simd::{Simd, dispatch};

use super::census::Census;
use super::excerpt::Excerpt;
use super::harvest::Harvest;
use super::plan::Plan;
use super::thinning::{Sieve, Thinner, Traits};
use super::{lists, masks, panels};
use crate::Magnitude;
use crate::parallel::Divisible;
use crate::sets::{RowSet, sorted};

/// The part of a context that matters below some node. Many nodes may share one.
pub(super) trait Table: Default {
    type Node: Clone + Default;
    const IS_MASKS: bool = false;

    /// Unless it is skipped, reports the child and explores its own children.
    fn visit(
        table: &Arc<Self>,
        node: &mut Self::Node,
        child: usize,
        simd: impl Simd,
        explorer: &mut Explorer,
    );

    fn suspend(table: Arc<Self>, node: Self::Node) -> Suspended;
}

pub(super) enum Suspended {
    Lists(Arc<lists::Lists>),
    Panel(Arc<panels::Panels>, panels::Node),
    Masks(Arc<masks::Masks>, masks::Node),
}

/// Some children of a node, with all that lies below them.
#[derive(Clone)]
pub(super) struct Task {
    /// The columns of the node's concept, and the node.
    pub(super) node: Arc<(Vec<u32>, Suspended)>,
    pub(super) children: Range<usize>,
    pub(super) traits: Traits,
    /// How many nodes it stands for, if the search is thinned.
    pub(super) weight: Magnitude,
    pub(super) sieve: Option<Sieve>,
}

impl Divisible for Task {
    fn split_off(&mut self) -> Option<Self> {
        let Range { start, end } = self.children;
        self.children.end = (start + end).div_ceil(2);
        let children = self.children.end..end;
        (!children.is_empty()).then(|| Self { children, ..self.clone() })
    }
}

/// When a run stops, and leaves the rest as tasks.
#[derive(Clone, Copy)]
pub(super) struct Limits {
    pub(super) depth: usize,
    /// Work is counted in units of about a nanosecond, the same on every machine.
    pub(super) work: usize,
}

impl Limits {
    /// About a millisecond, after which a thread looks up from its work.
    pub(super) const TURN: Self = Self { depth: 48, work: 1_000_000 };
    /// What it costs to suspend a node and take it up again.
    pub(super) const WORK_PER_STEP: usize = 300;
}

/// Buffers that are not in use, so that a node costs no allocation.
#[derive(Default)]
#[allow(clippy::vec_box, reason = "nodes are large, and move in and out for every concept")]
pub(super) struct Spares {
    pub(super) census: Census,
    pub(super) excerpt: Excerpt,
    pub(super) rows: RowSet,
    pub(super) lists: Vec<Arc<lists::Lists>>,
    pub(super) panels: Vec<Arc<panels::Panels>>,
    pub(super) panel_nodes: Vec<Box<panels::Node>>,
    pub(super) masks: Vec<Arc<masks::Masks>>,
    pub(super) mask_nodes: Vec<Box<masks::Node>>,
}

/// A spare table that no task still reads, or else a new one.
pub(super) fn spare<T: Table>(spares: &mut Vec<Arc<T>>) -> Arc<T> {
    let unshared = |mut table: Arc<T>| Arc::get_mut(&mut table).is_some().then_some(table);
    spares.pop().and_then(unshared).unwrap_or_default()
}

/// The state of one thread.
pub(super) struct Explorer<'a> {
    plan: &'a Plan,
    simd: crate::Simd,
    /// The columns of the current concept, as the context numbers them.
    closed: Vec<u32>,
    /// Its number of rows, and how many concepts it stands for.
    pub(super) rows: usize,
    weight: Magnitude,
    /// The number of rows of its parent.
    parent_rows: usize,
    pub(super) thinner: Option<Thinner<'a>>,
    /// What a task that is being taken up again has kept of its node.
    resumed: Option<(Traits, Option<Sieve>)>,
    /// How many of `closed` were enough to avoid all counter-examples, if any were.
    clear_after: Option<usize>,
    /// Whether the current concept has fallen below a floor, as all after it would.
    is_dead_end: bool,
    limits: Limits,
    harvest: Harvest,
    postponed: Vec<Task>,
    pub(super) spares: Spares,
}

impl<'a> Explorer<'a> {
    pub(super) fn new(plan: &'a Plan, simd: crate::Simd) -> Self {
        Self {
            plan,
            simd,
            closed: Vec::new(),
            rows: 0,
            parent_rows: 0,
            weight: Magnitude::ONE,
            thinner: None,
            resumed: None,
            clear_after: None,
            is_dead_end: false,
            limits: Limits { depth: 0, work: 0 },
            harvest: plan.no_harvest(),
            postponed: Vec::new(),
            spares: Spares::default(),
        }
    }

    /// Returns the concepts that it found, and the tasks that are left, both in order.
    pub(super) fn run(&mut self, task: Task, limits: Limits) -> (Harvest, Vec<Task>) {
        let ((closed, suspended), children) = (&*task.node, task.children);
        self.closed.clone_from(closed);
        (self.weight, self.resumed) = (task.weight, Some((task.traits, task.sieve)));
        (self.clear_after, self.limits) = (None, limits);
        dispatch!(self.simd.0, simd => match suspended {
            Suspended::Lists(table) => self.explore(simd, table, &mut (), children),
            Suspended::Panel(table, node) => self.explore(simd, table, &mut node.clone(), children),
            Suspended::Masks(table, node) => self.explore(simd, table, &mut node.clone(), children),
        });
        self.results()
    }

    /// Visits a single child. Returns its concept if that is wanted, and its own children if any.
    pub(super) fn step(&mut self, task: &Task, child: usize) -> (Harvest, Option<Task>) {
        let task = Task { children: child..child + 1, ..task.clone() };
        let (harvest, mut below) = self.run(task, Limits { depth: 1, work: usize::MAX });
        (harvest, below.pop())
    }

    pub(super) fn results(&mut self) -> (Harvest, Vec<Task>) {
        let harvest = std::mem::replace(&mut self.harvest, self.plan.no_harvest());
        (harvest, std::mem::take(&mut self.postponed))
    }

    /// Visits `children` of `node`. The depth limit bounds this recursion.
    #[inline(never)]
    pub(super) fn explore<T: Table>(
        &mut self,
        simd: impl Simd,
        table: &Arc<T>,
        node: &mut T::Node,
        children: Range<usize>,
    ) {
        simd.vectorize(
            #[inline(always)]
            || {
                let (len, weight) = (self.closed.len(), self.weight);
                let (traits, kept) = self.resumed.take().unwrap_or((self.traits::<T>(), None));
                let class = self.thinner.as_ref().map_or(0, |thinner| thinner.class(traits));
                let mut sieve = kept.or_else(|| self.new_sieve(class, children.end));
                for child in children.clone() {
                    if self.limits.depth == 0 || self.harvest.work > self.limits.work {
                        self.weight = weight;
                        return self.postpone(table, node, child..children.end, traits, sieve);
                    }
                    if let (Some(sieve), Some(thinner)) = (&mut sieve, &self.thinner) {
                        self.harvest.work += 5;
                        let Some(chance) = thinner.pass(class, sieve, child) else { continue };
                        self.weight = weight / chance;
                    }
                    self.parent_rows = traits.rows;
                    self.limits.depth -= 1;
                    T::visit(table, node, child, simd, self);
                    self.limits.depth += 1;
                    self.closed.truncate(len);
                    self.clear_after = self.clear_after.filter(|&after| after <= len);
                }
            },
        );
    }

    #[inline(always)]
    fn traits<T: Table>(&self) -> Traits {
        let lost_little = 8 * self.rows > 7 * self.parent_rows;
        Traits { rows: self.rows, lost_little, is_masks: T::IS_MASKS }
    }

    #[inline(always)]
    fn new_sieve(&mut self, class: usize, children: usize) -> Option<Sieve> {
        Some(self.thinner.as_mut()?.sieve(class, children.checked_sub(1)?, self.weight))
    }

    /// Whatever comes later must be postponed too, or it would be reported too early.
    #[cold]
    fn postpone<T: Table>(
        &mut self,
        table: &Arc<T>,
        node: &T::Node,
        children: Range<usize>,
        traits: Traits,
        sieve: Option<Sieve>,
    ) {
        let node = Arc::new((self.closed.clone(), T::suspend(table.clone(), node.clone())));
        self.postponed.push(Task { node, children, traits, weight: self.weight, sieve });
        self.limits.work = 0;
        self.charge(1);
    }

    #[inline(always)]
    pub(super) fn charge(&mut self, work: usize) {
        self.harvest.work += work;
    }

    /// Adds a column to the current concept.
    #[inline(always)]
    pub(super) fn add(&mut self, column: u32) {
        self.closed.push(column);
    }

    /// Reports the current concept, which has `rows` rows, if the constraints admit it.
    #[inline(always)]
    pub(super) fn report(&mut self, rows: usize) {
        self.rows = rows;
        self.charge(20 + self.closed.len());
        let is_large = self.plan.constraints.floors.is_empty() || self.reaches_the_floors();
        let columns = self.plan.column_repeats.total(&self.closed);
        if is_large && columns >= self.plan.min_columns && self.is_clear() {
            if let Some(thinner) = &mut self.thinner {
                let Some(weight) = thinner.keep(rows, self.weight) else { return };
                self.harvest.weights.push(weight);
            }
            self.harvest.push(self.plan.columns, &self.closed, columns, rows);
        }
    }

    #[inline(never)]
    fn reaches_the_floors(&mut self) -> bool {
        let Plan { context, constraints, columns, .. } = self.plan;
        let closed = sorted::distinct(self.closed.iter().copied());
        let concept = context.concept_with_closed(*columns, closed);
        let mut reaches = |side| {
            constraints.floors.iter().filter(|floor| floor.side() == side).all(|floor| {
                self.harvest.work += floor.cost();
                floor.is_reached(context, &concept)
            })
        };
        self.is_dead_end = !reaches(columns.other());
        !self.is_dead_end && reaches(*columns)
    }

    /// Once a concept avoids all counter-examples, so do those with more attributes.
    #[inline(always)]
    fn is_clear(&mut self) -> bool {
        if self.plan.checks_counter_examples && self.clear_after.is_none() {
            self.charge(200);
            let is_clear = self.plan.constraints.is_clear_of_counter_examples(&self.closed);
            self.clear_after = is_clear.then_some(self.closed.len());
            return is_clear;
        }
        true
    }

    /// Those of so many `candidates` that have enough before them to reach a wanted concept.
    #[inline(always)]
    pub(super) fn hopeful(&self, candidates: usize) -> Range<usize> {
        self.plan.min_distinct_columns.saturating_sub(self.closed.len() + 1)..candidates
    }

    /// Whether so many `candidates` can take the concept just reported to one that is wanted.
    #[inline(always)]
    pub(super) fn can_grow(&self, candidates: usize) -> bool {
        !self.is_dead_end && !self.hopeful(candidates).is_empty()
    }
}
