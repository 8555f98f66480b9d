//! Hypotheses with their evidence, and their votes on new rows.

use std::iter::zip;

use fearless_simd::dispatch;

use super::Examples;
use super::examples::Tally;
use crate::error::{at_most, check_fit};
use crate::memory::zeroed;
use crate::parallel::parts_of;
use crate::rules::{BLOCK, for_each_match};
use crate::sets::{Distinct, Rows, bits};
use crate::{Execution, ListMatrix, Matrix, Result};

const MAX_VOTES: u64 = 500_000_000;

/// Distinct rules, each with its class and the number of times that it was found.
pub(super) struct Found {
    /// Each row is a rule and then its class.
    keys: Distinct<ListMatrix>,
    weights: Vec<u32>,
}

impl Default for Found {
    fn default() -> Self {
        Self { keys: Distinct::new(ListMatrix::new(0)), weights: Vec::new() }
    }
}

impl Found {
    pub(super) fn len(&self) -> usize {
        self.weights.len()
    }

    /// `rule` is in rising order.
    pub(super) fn add(&mut self, class: u32, mut rule: Vec<u32>, weight: u32) {
        rule.push(class);
        match self.weights.get_mut(self.keys.number(&rule) as usize) {
            Some(total) => *total += weight,
            None => self.weights.push(weight),
        }
    }

    /// Each class, rule and weight.
    pub(super) fn iter(&self) -> impl Iterator<Item = (u32, &[u32], u32)> {
        self.weights.iter().enumerate().map(|(at, &weight)| {
            let (&class, rule) = self.keys.rows().row(at).split_last().expect("a key has a class");
            (class, rule, weight)
        })
    }
}

impl FromIterator<Self> for Found {
    fn from_iter<Parts: IntoIterator<Item = Self>>(parts: Parts) -> Self {
        let mut all = Self::default();
        for part in parts {
            part.iter().for_each(|(class, rule, weight)| all.add(class, rule.to_vec(), weight));
        }
        all
    }
}

/// Rules that predict classes.
#[derive(Debug, Clone)]
pub struct Hypotheses {
    rules: Matrix,
    classes: Vec<u32>,
    weights: Vec<u32>,
    /// For each rule, the classes of the training rows that have it, and how many rows each has.
    evidence: Vec<Vec<(u32, u32)>>,
    class_count: usize,
}

impl Hypotheses {
    /// The hypotheses with these rules, each for a class of `examples` and with a weight.
    pub fn new(
        examples: &Examples,
        rules: Matrix,
        classes: Vec<u32>,
        weights: Vec<u32>,
        execution: &mut Execution,
    ) -> Result<Self> {
        let are_known = classes.iter().all(|&class| (class as usize) < examples.class_count());
        let sizes = [classes.len(), weights.len(), examples.columns.height()];
        let are_alike = sizes == [rules.height(), rules.height(), rules.width()];
        check_fit(are_known && are_alike, "the hypotheses and their examples")?;
        let (rules, simd) = (Matrix::Sparse(rules.into_lists()), execution.simd);
        let evidence = execution.map(rules.height(), Tally::default, |tally, rule, _| {
            dispatch!(simd.0, _simd => examples.count(&rules.row(rule), tally));
            Ok(zip(0.., tally.by_class.iter().copied()).filter(|&(_, rows)| rows > 0).collect())
        })?;
        Ok(Self { rules, classes, weights, evidence, class_count: examples.class_count() })
    }

    /// Puts them in order of class, and then of confidence by Laplace's rule of succession.
    pub(super) fn best_first(
        examples: &Examples,
        found: Found,
        execution: &mut Execution,
    ) -> Result<Self> {
        let (classes, weights) = found.iter().map(|(class, _, weight)| (class, weight)).unzip();
        let rules = found.iter().map(|(_, rule, _)| rule.iter().copied());
        let rules = Matrix::from_rows(examples.rows().width(), rules)?;
        let mut all = Self::new(examples, rules, classes, weights, execution)?;
        let mut order = Vec::from_iter(0..found.len() as u32);
        order.sort_by_cached_key(|&at| {
            let at = at as usize;
            let (support, counter_examples) = all.for_and_against(at);
            let doubt = f64::from(counter_examples + 1) / f64::from(support + counter_examples + 2);
            // Positive floats are in the order of their bits.
            (all.classes[at], doubt.to_bits(), all.rules.row_len(at))
        });
        let pick = |values: &[u32]| order.iter().map(|&at| values[at as usize]).collect();
        let evidence =
            order.iter().map(|&at| std::mem::take(&mut all.evidence[at as usize])).collect();
        let (classes, weights) = (pick(&all.classes), pick(&all.weights));
        Ok(Self { rules: all.rules.select(&order), classes, weights, evidence, ..all })
    }

    /// The attributes of each rule.
    pub fn rules(&self) -> &Matrix {
        &self.rules
    }

    /// The class that each is a hypothesis for.
    pub fn classes(&self) -> &[u32] {
        &self.classes
    }

    /// The votes of each, which is how often it was found.
    pub fn weights(&self) -> &[u32] {
        &self.weights
    }

    /// The number of examples of hypothesis `at`, and that of its counter-examples.
    pub fn for_and_against(&self, at: usize) -> (u32, u32) {
        self.evidence[at].iter().fold((0, 0), |(own, others), &(class, rows)| {
            if class == self.classes[at] { (rows, others) } else { (own, others + rows) }
        })
    }

    /// For each of `rows` in turn, the votes for each class.
    ///
    /// A hypothesis that the row has shares out its weight as its training rows fall into classes.
    pub fn votes(&self, rows: &Matrix, execution: &mut Execution) -> Result<Vec<f64>> {
        let len = rows.height() * self.class_count;
        at_most(MAX_VOTES, len as u64, "pairs of a row and a class")?;
        let (mut votes, rules, simd) =
            (zeroed(len, "the votes")?, self.rules.to_lists(), execution.simd);
        let mut blocks = Vec::from_iter(votes.chunks_mut(BLOCK * self.class_count.max(1)));
        execution.for_each(blocks.len(), parts_of(&mut blocks), |blocks, votes| {
            for (block, votes) in zip(blocks, votes) {
                dispatch!(simd.0, simd => for_each_match(simd, &rules, rows, block, |at, matched| {
                    self.vote(at, matched, votes);
                }));
            }
        })?;
        Ok(votes)
    }

    #[inline(always)]
    fn vote(&self, at: usize, matched: &[u64], votes: &mut [f64]) {
        let rows: u32 = self.evidence[at].iter().map(|&(_, rows)| rows).sum();
        for &(class, of_class) in &self.evidence[at] {
            let vote = f64::from(self.weights[at]) * (f64::from(of_class) / f64::from(rows));
            bits::members(matched)
                .for_each(|row| votes[row as usize * self.class_count + class as usize] += vote);
        }
    }
}
