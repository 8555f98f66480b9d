//! The chance that a random subset has a member of each of some sets.
//!
//! This is #P-hard. Sets that are not linked by shared members count apart, and each such *cluster*
//! is exact if it has few sets or few members. Any other gets bounds and an estimate.

use std::iter::zip;

use crate::Result;
use crate::parallel::Watch;
use crate::random::Random;

/// Inclusion and exclusion takes 2 to the power of the sets, and trying all subsets 2 to the power
/// of the members over 64.
const FEW_SETS: usize = 14;
const FEW_MEMBERS: usize = 18;

/// A probability, and how well it is known.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Chance {
    /// The exact value, or else an estimate between the bounds.
    pub value: f64,
    /// A bound that always holds.
    pub low: f64,
    /// A bound that always holds.
    pub high: f64,
    /// The standard error of `value`, which is zero just if it is exact.
    pub error: f64,
}

impl Chance {
    pub(super) fn exactly(value: f64) -> Self {
        Self { value, low: value, high: value, error: 0.0 }
    }

    pub(super) fn to_hit_one(members: usize) -> Self {
        Self::exactly(1.0 - chance_to_miss(members))
    }

    /// The chance of two independent events together.
    fn and(self, other: Self) -> Self {
        let (ours, theirs) = (self.error * other.value, other.error * self.value);
        Self {
            value: self.value * other.value,
            low: self.low * other.low,
            high: self.high * other.high,
            error: (ours * ours + theirs * theirs).sqrt(),
        }
    }
}

fn chance_to_miss(members: usize) -> f64 {
    f64::from_bits(1023_u64.saturating_sub(members as u64) << 52)
}

/// `sets` are not empty, and the smallest come first.
pub(super) fn chance_to_hit_all(
    sets: &[Vec<u32>],
    trials: usize,
    random: &mut Random,
    watch: &mut Watch,
) -> Result<Chance> {
    clusters(sets).iter().try_fold(Chance::exactly(1.0), |chance, cluster| {
        Ok(chance.and(cluster.chance(trials, random, watch)?))
    })
}

/// Sets of the numbers below `members`, the smallest first.
#[derive(Default)]
struct Cluster {
    sets: Vec<Vec<u32>>,
    members: usize,
}

fn clusters(sets: &[Vec<u32>]) -> Vec<Cluster> {
    let pairs = zip(0.., sets).flat_map(|(at, set)| set.iter().map(move |&member| (member, at)));
    let mut pairs: Vec<(u32, u32)> = pairs.collect();
    pairs.sort_unstable_by_key(|&(member, set)| u64::from(member) << 32 | u64::from(set));

    let mut leaders = Leaders((0..sets.len()).collect());
    for [a, b] in pairs.array_windows().filter(|[a, b]| a.0 == b.0) {
        leaders.unite(a.1 as usize, b.1 as usize);
    }
    let mut clusters: Vec<Cluster> = sets.iter().map(|_| Cluster::default()).collect();
    let mut renumbered: Vec<_> = sets.iter().map(|set| Vec::with_capacity(set.len())).collect();
    for shared in pairs.chunk_by(|a, b| a.0 == b.0) {
        let members = &mut clusters[leaders.of(shared[0].1 as usize)].members;
        shared.iter().for_each(|&(_, set)| renumbered[set as usize].push(*members as u32));
        *members += 1;
    }
    zip(0.., renumbered).for_each(|(at, set)| clusters[leaders.of(at)].sets.push(set));
    clusters.retain(|cluster| cluster.members > 0);
    clusters
}

/// A union-find forest.
struct Leaders(Vec<usize>);

impl Leaders {
    fn of(&mut self, mut at: usize) -> usize {
        while self.0[at] != at {
            self.0[at] = self.0[self.0[at]];
            at = self.0[at];
        }
        at
    }

    fn unite(&mut self, a: usize, b: usize) {
        let (a, b) = (self.of(a), self.of(b));
        self.0[a.max(b)] = a.min(b);
    }
}

impl Cluster {
    fn chance(&self, trials: usize, random: &mut Random, watch: &mut Watch) -> Result<Chance> {
        if self.sets.len() <= FEW_SETS && self.sets.len() + 2 < self.members {
            Ok(Chance::exactly(self.by_inclusion_and_exclusion()))
        } else if self.members <= FEW_MEMBERS {
            let rounds = 1 << self.members.saturating_sub(6);
            self.share_of_hits(rounds, watch, member_of_each_subset).map(Chance::exactly)
        } else {
            self.estimate(trials, random, watch)
        }
    }

    /// Sums, over each choice of sets and with alternating signs, the chance to miss them all.
    fn by_inclusion_and_exclusion(&self) -> f64 {
        let mut sets_of = vec![0; self.members];
        for (at, set) in self.sets.iter().enumerate() {
            set.iter().for_each(|&member| sets_of[member as usize] |= 1 << at);
        }
        // Entry i becomes the number of members that are in no set outside choice i.
        let mut confined = vec![0_u32; 1 << self.sets.len()];
        sets_of.into_iter().for_each(|sets: usize| confined[sets] += 1);
        for half in (0..self.sets.len()).map(|set| 1 << set) {
            for both in confined.chunks_exact_mut(2 * half) {
                let (without, with) = both.split_at_mut(half);
                zip(with, without).for_each(|(with, without)| *with += *without);
            }
        }
        let term = |(chosen, &outside): (usize, &u32)| {
            let chance = chance_to_miss(self.members - outside as usize);
            if chosen.count_ones() % 2 == 0 { chance } else { -chance }
        };
        confined.iter().rev().enumerate().map(term).rev().sum()
    }

    fn estimate(&self, trials: usize, random: &mut Random, watch: &mut Watch) -> Result<Chance> {
        let (low, high) = self.bounds();
        let rounds = trials.div_ceil(64).max(1);
        let trials = 64.0 * rounds as f64;
        let (value, error) = if high - low < 1.0 / trials {
            ((low + high) / 2.0, (high - low) / 2.0)
        } else {
            let share = self.share_of_hits(rounds, watch, |_, _| random.bits())?;
            // Two more hits and misses keep the error from vanishing when all trials agree.
            let smooth = (share * trials + 2.0) / (trials + 4.0);
            (share.clamp(low, high), (smooth * (1.0 - smooth) / trials).sqrt().min(high - low))
        };
        Ok(Chance { value, low, high, error })
    }

    /// Hitting one set makes hitting another no less likely (Harris's inequality), which gives the
    /// lower bound. The upper one asks to hit only some sets that share no member.
    fn bounds(&self) -> (f64, f64) {
        let (mut low, mut high, mut taken) = (1.0, 1.0, vec![false; self.members]);
        for set in &self.sets {
            let chance = 1.0 - chance_to_miss(set.len());
            low *= chance;
            if set.iter().all(|&member| !taken[member as usize]) {
                set.iter().for_each(|&member| taken[member as usize] = true);
                high *= chance;
            }
        }
        (low, high)
    }

    /// Tries 64 subsets in each round. `subsets(round, member)` says which of them have a member.
    fn share_of_hits(
        &self,
        rounds: usize,
        watch: &mut Watch,
        mut subsets: impl FnMut(usize, usize) -> u64,
    ) -> Result<f64> {
        let (mut having, mut hits) = (vec![0; self.members], 0);
        for round in 0..rounds {
            zip(0.., &mut having).for_each(|(member, word)| *word = subsets(round, member));
            let hitting =
                |set: &Vec<u32>| set.iter().fold(0, |any, &member| any | having[member as usize]);
            hits += u64::from(
                self.sets.iter().map(hitting).fold(!0, |all, hit| all & hit).count_ones(),
            );
            if round % 256 == 255 {
                watch.check()?;
            }
        }
        Ok(hits as f64 / (64 * rounds) as f64)
    }
}

/// Which of the 64 subsets from number `64 * round` on have `member`, as a bit of their number.
fn member_of_each_subset(round: usize, member: usize) -> u64 {
    match member {
        ..6 => !(u64::MAX / ((1 << (1 << member)) + 1)),
        _ => (round as u64 >> (member - 6) & 1).wrapping_neg(),
    }
}
