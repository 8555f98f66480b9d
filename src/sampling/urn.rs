//! Draws from a stream of weighted concepts, in one pass and in the memory of the draws.
//!
//! Each concept rings after an exponential time, with its weight as the rate. The order in which
//! they ring is that in which independent draws would first meet them. So the earliest `n` are
//! enough for `n` draws, with or without repeats.

use super::Sample;
use crate::memory::check_room;
use crate::parallel::Watch;
use crate::random::Random;
use crate::{ConceptSet, Magnitude, Result};

#[derive(Clone, Copy)]
struct Entry {
    time: Magnitude,
    weight: Magnitude,
    source: u32,
}

pub(super) struct Urn {
    n: usize,
    /// Whether a concept that comes more than once is to be kept only once.
    merges: bool,
    random: Random,
    concepts: Option<ConceptSet>,
    entries: Vec<Entry>,
    /// No concept that rings later is among the earliest `n`.
    deadline: Option<Magnitude>,
    total: Magnitude,
}

impl Urn {
    pub(super) fn new(n: usize, merges: bool, seed: u64) -> Self {
        let (random, entries, total) = (Random::new(seed), Vec::new(), Magnitude::ZERO);
        Self { n, merges, random, concepts: None, entries, deadline: None, total }
    }

    /// How the stream is cut into batches makes no difference. `source` is noted with each concept.
    pub(super) fn add(
        &mut self,
        concepts: &ConceptSet,
        weights: &[Magnitude],
        source: u32,
    ) -> Result<()> {
        let mut early = Vec::new();
        for (position, &weight) in (0..).zip(weights) {
            let uniform = self.random.fraction();
            self.total += weight;
            // The exponential number is never below the uniform one that it is made from.
            let may_be_early = |deadline: Magnitude| uniform <= (deadline * weight).to_f64();
            if self.deadline.is_none_or(may_be_early) && weight > Magnitude::ZERO {
                let time = Magnitude::from(-(-uniform).ln_1p() + 0.0) / weight;
                self.entries.push(Entry { time, weight, source });
                early.push(position);
            }
        }
        ConceptSet::gather(&mut self.concepts, concepts.select(&early))?;
        if self.entries.len() > 2 * self.n {
            self.sort();
        }
        Ok(())
    }

    /// Keeps the earliest `n` concepts, in order, and says how many that are.
    pub(super) fn sort(&mut self) -> usize {
        let Some(concepts) = &mut self.concepts else { return 0 };
        let mut order = Vec::from_iter(self.entries.iter().map(|entry| entry.time).zip(0_u32..));
        order.sort_unstable_by(|a, b| a.partial_cmp(b).expect("no time is NaN"));
        if self.merges {
            let (numbers, mut is_new) = (concepts.numbers(), vec![true; concepts.len()]);
            order.retain(|&(_, at)| std::mem::take(&mut is_new[numbers[at as usize] as usize]));
        }
        self.deadline = order.get(self.n).map(|&(time, _)| time).or(self.deadline);
        let kept = Vec::from_iter(order.into_iter().take(self.n).map(|(_, at)| at));
        *concepts = concepts.select(&kept);
        self.entries = kept.iter().map(|&at| self.entries[at as usize]).collect();
        kept.len()
    }

    /// Up to `n` draws and the source of each, after at least one batch. There are fewer only if
    /// the concepts run out.
    pub(super) fn finish(
        mut self,
        distinct: bool,
        watch: &mut Watch,
    ) -> Result<(Sample, Vec<u32>)> {
        let kept = self.sort() as u32;
        let draws =
            if distinct || kept == 0 { (0..kept).collect() } else { self.with_repeats(watch)? };
        let sources = draws.iter().map(|&at| self.entries[at as usize].source).collect();
        Ok((Sample::of(&self.concepts.expect("there was a batch"), draws, None), sources))
    }

    /// Each draw repeats a concept with the share that it has of all weight, or else takes the next.
    fn with_repeats(&mut self, watch: &mut Watch) -> Result<Vec<u32>> {
        check_room(2 * size_of::<u32>() * self.n, "the draws")?; // With their sources.
        let (mut draws, mut ends, mut seen) = (vec![0; self.n], Vec::new(), 0.0);
        let mut draw = || {
            let point = self.random.fraction();
            if point < seen {
                return ends.partition_point(|&end| end <= point) as u32;
            } else if let Some(next) = self.entries.get(ends.len()) {
                seen += (next.weight / self.total).to_f64();
                ends.push(seen);
            }
            ends.len() as u32 - 1
        };
        for (turn, slot) in draws.iter_mut().enumerate() {
            *slot = draw();
            watch.glance(turn)?;
        }
        Ok(draws)
    }
}
