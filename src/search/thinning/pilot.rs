//! A first look at a search that knows nothing about it, and learns a [`Guide`].
//!
//! It sweeps through the slots from the last to the first, with a population of weighted nodes. At
//! each slot it thins every class to the same amount of work, and the nodes that are left visit
//! children in that slot. So it reaches all parts of the search, however lopsided that is.

use std::collections::BTreeMap;
use std::iter::zip;

use super::guide::{Guide, Strata};
use crate::parallel::Watch;
use crate::random::{Intervals, Random};
use crate::search::explorer::{Explorer, Limits, Task};
use crate::search::harvest::Harvest;
use crate::search::plan::Plan;
use crate::{Magnitude, Result, Simd};

/// The share of a guide that follows the work, so that it rules nothing out.
const BY_WORK: f64 = 0.3;
/// The least and the most visits for each class and slot.
const VISITS: (usize, usize) = (2, 256);

/// One visit to a child, which stands for `weight` of them.
struct Visit {
    class: usize,
    slot: usize,
    weight: Magnitude,
    work: usize,
    /// The rows of the child, if its concept is wanted.
    wanted: Option<usize>,
    /// The class of the child, and its own last child.
    below: Option<(usize, usize)>,
}

pub(in crate::search) struct Pilot {
    strata: Strata,
    /// The class of the root, and its last child.
    root: (usize, usize),
    classes: usize,
    /// The length of a long path.
    pub(in crate::search) depth: usize,
    visits: Vec<Visit>,
    /// The wanted concepts that it met, with their weights.
    pub(in crate::search) found: Harvest,
}

impl Pilot {
    /// The least look that visits every slot.
    pub(in crate::search) fn glance(
        plan: &Plan,
        root: &Task,
        seed: u64,
        simd: Simd,
        watch: &mut Watch,
    ) -> Result<Self> {
        let mut sweep = Sweep::new(plan, simd, seed);
        let depth = sweep.depth(root, watch)?;
        sweep.run(root, depth, |_| VISITS.0, watch)
    }

    /// Another look that takes about `budget` more work, shared evenly among the classes and slots.
    pub(in crate::search) fn look_closer(
        &self,
        (plan, root): (&Plan, &Task),
        budget: usize,
        simd: Simd,
        watch: &mut Watch,
    ) -> Result<Self> {
        let (mut visits, mut work) = (vec![1; self.classes], vec![1000; self.classes]);
        for visit in &self.visits {
            visits[visit.class] += 1;
            work[visit.class] += visit.work + Limits::WORK_PER_STEP;
        }
        let share = VISITS.0 * budget / self.visits.len().max(1);
        let size = |class: usize| (VISITS.0 + share * visits[class] / work[class]).min(VISITS.1);
        Sweep::new(plan, simd, 1).run(root, self.depth, size, watch)
    }

    /// An unbiased estimate of the number of concepts.
    pub(in crate::search) fn expected_concepts(&self) -> Magnitude {
        self.found.weights.iter().copied().sum()
    }

    /// An unbiased estimate of the work of the whole search.
    pub(in crate::search) fn expected_work(&self) -> Magnitude {
        self.visits.iter().map(|visit| visit.weight * visit.work as f64).sum()
    }

    /// About how many concepts could hide among the children that look barren, unseen by a run of
    /// mass 1. The guide gives those little more than their share of the work.
    pub(super) fn blind_spot(&self) -> Magnitude {
        let barren = self.visits.iter().filter(|visit| visit.wanted.is_none());
        barren.map(|visit| visit.weight).sum::<Magnitude>() / BY_WORK
    }

    /// A guide towards the concepts with high `values`: one for each that was found, such that
    /// their weighted sum is about 1.
    pub(super) fn into_guide(self, values: &[Magnitude]) -> Guide {
        let (per_work, singles) =
            (Magnitude::from(BY_WORK) / self.expected_work(), self.singles(values));
        let (mut values, mut ledger) = (values.iter(), Ledger::new(&self));
        let own = |visit: &Visit| {
            let value = visit.wanted.map(|_| *values.next().expect("one for each concept"));
            value.unwrap_or_default() + per_work * visit.work as f64
        };
        let own: Vec<Magnitude> = self.visits.iter().map(own).collect();
        // A child has no more children than its place, so its value is known when it is needed.
        for (visit, own) in zip(&self.visits, own).rev() {
            let below = visit.below.map(|node| ledger.value_of(node)).unwrap_or_default();
            ledger.enter(visit, own + below);
        }
        let (total, mut measured) = (ledger.value_of(self.root), ledger.means);
        measured.iter_mut().flatten().for_each(|value| *value = *value / total);
        Guide::new(self.strata, &measured, singles)
    }

    /// The highest of `values` in each band of rows, or 1 where none was found.
    fn singles(&self, values: &[Magnitude]) -> Vec<Magnitude> {
        let mut singles = vec![None; self.classes];
        for (rows, &value) in zip(self.visits.iter().flat_map(|visit| visit.wanted), values) {
            singles[self.strata.band(rows)] =
                Some(value.max(singles[self.strata.band(rows)].unwrap_or_default()));
        }
        singles.into_iter().map(|value| value.unwrap_or(Magnitude::ONE)).collect()
    }
}

/// The mean value of a child, by class and slot. Visits are entered by rising slot.
struct Ledger<'a> {
    strata: &'a Strata,
    means: Vec<Vec<Magnitude>>,
    weights: Vec<Vec<Magnitude>>,
    /// By class, the value of all children before each slot, as far as it was needed.
    before: Vec<Vec<Magnitude>>,
}

impl<'a> Ledger<'a> {
    fn new(Pilot { strata, classes, .. }: &'a Pilot) -> Self {
        let zeros = |len| vec![vec![Magnitude::ZERO; len]; *classes];
        Self {
            strata,
            means: zeros(strata.slots()),
            weights: zeros(strata.slots()),
            before: zeros(1),
        }
    }

    fn enter(&mut self, &Visit { class, slot, weight, .. }: &Visit, value: Magnitude) {
        let (mean, so_far) = (&mut self.means[class][slot], &mut self.weights[class][slot]);
        *mean = (*mean * *so_far + value * weight) / (*so_far + weight);
        *so_far += weight;
    }

    /// The value of all children of a node, given its class and its last child.
    fn value_of(&mut self, (class, last): (usize, usize)) -> Magnitude {
        let (slot, means, before) =
            (self.strata.slot(last), &self.means[class], &mut self.before[class]);
        for done in before.len() - 1..slot {
            before.push(before[done] + means[done] * self.strata.children(done).len() as f64);
        }
        before[slot] + means[slot] * (last + 1 - self.strata.children(slot).start) as f64
    }
}

/// The class of a node, and its last child.
fn describe(strata: &Strata, task: &Task) -> (usize, usize) {
    (strata.class(task.traits), task.children.end - 1)
}

struct Sweep<'a> {
    plan: &'a Plan,
    explorer: Explorer<'a>,
    random: Random,
}

impl<'a> Sweep<'a> {
    fn new(plan: &'a Plan, simd: Simd, seed: u64) -> Self {
        Self { plan, explorer: Explorer::new(plan, simd), random: Random::new(seed) }
    }

    /// The length of the longest of a few paths through late children, which have the most below.
    fn depth(&mut self, root: &Task, watch: &mut Watch) -> Result<usize> {
        let mut longest = 0;
        for spread in [0.0, 0.05, 0.1, 0.2, 0.4] {
            let (mut next, mut depth) = (Some(root.clone()), 0);
            while let Some(task) = next {
                let back = spread * self.random.fraction() * task.children.len() as f64;
                let child = task.children.end - 1 - back as usize;
                (next, depth) = (self.explorer.step(&task, child).1, depth + 1);
                watch.check()?;
            }
            longest = longest.max(depth);
        }
        Ok(longest)
    }

    /// Makes about `size(class)` visits for each class and slot.
    fn run(
        &mut self,
        root: &Task,
        depth: usize,
        size: impl Fn(usize) -> usize,
        watch: &mut Watch,
    ) -> Result<Pilot> {
        let strata =
            Strata::new(self.plan.context.len(self.plan.columns), self.plan.min_rows, depth);
        let mut waiting = vec![Vec::new(); strata.slots()];
        waiting[strata.slot(root.children.end - 1)].push(root.clone());
        let (root, classes) = (describe(&strata, root), strata.classes(root.traits.rows));
        let (visits, found) = (Vec::new(), self.plan.no_harvest());
        let mut pilot = Pilot { strata, root, classes, depth, visits, found };
        while let Some(slot) = waiting.iter().rposition(|tasks| !tasks.is_empty()) {
            let mut by_class = BTreeMap::<usize, Vec<Task>>::new();
            for task in std::mem::take(&mut waiting[slot]) {
                by_class.entry(pilot.strata.class(task.traits)).or_default().push(task);
            }
            for (class, peers) in by_class {
                let size = size(class);
                let left = self.thin(&peers, size);
                let visits = size.div_ceil(left.len().max(1));
                for task in left {
                    for next in self.visit(task, slot, visits, &mut pilot)? {
                        waiting[pilot.strata.slot(next.children.end - 1)].push(next);
                    }
                    watch.check()?;
                }
            }
        }
        Ok(pilot)
    }

    /// Keeps up to `size` of `tasks`, each with a chance in proportion to its weight.
    fn thin(&mut self, tasks: &[Task], size: usize) -> Vec<Task> {
        let share = tasks.iter().map(|task| task.weight).sum::<Magnitude>() / size as f64;
        let mut intervals = Intervals::new(&mut self.random);
        let survivor = |task: &Task| {
            let chance = intervals.pass((task.weight / share).to_f64())?;
            Some(Task { weight: task.weight / chance, ..task.clone() })
        };
        tasks.iter().filter_map(survivor).collect()
    }

    /// Visits up to `visits` of the children in `slot`. Returns what that leaves to do.
    fn visit(
        &mut self,
        mut task: Task,
        slot: usize,
        visits: usize,
        pilot: &mut Pilot,
    ) -> Result<Vec<Task>> {
        let first = task.children.start.max(pilot.strata.children(slot).start);
        let (class, children) = (pilot.strata.class(task.traits), first..task.children.end);
        let (mut intervals, mut left) = (Intervals::new(&mut self.random), Vec::new());
        for child in children.clone() {
            let Some(chance) = intervals.pass(visits as f64 / children.len() as f64) else {
                continue;
            };
            let (weight, (harvest, next)) =
                (task.weight / chance, self.explorer.step(&task, child));
            let (work, wanted) = (harvest.work, (harvest.count > 0).then_some(self.explorer.rows));
            let below = next.as_ref().map(|next| describe(&pilot.strata, next));
            pilot.visits.push(Visit { class, slot, weight, work, wanted, below });
            pilot.found.append_weighted(&harvest, weight)?;
            pilot.found.work += Limits::WORK_PER_STEP;
            left.extend(next.map(|next| Task { weight, ..next }));
        }
        task.children.end = first;
        left.extend(Some(task).filter(|task| !task.children.is_empty()));
        Ok(left)
    }
}
