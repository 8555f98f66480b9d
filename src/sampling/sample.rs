//! What is asked of a sampler, and what it returns.

use crate::error::at_most;
use crate::sets::first_places;
use crate::{ConceptSet, Constraints, Result};

/// The most draws in one sample. Each takes twelve bytes.
const MAX_DRAWS: u64 = 1_000_000_000;

/// Which draws are wanted.
#[derive(Debug, Clone, Default)]
pub struct Request {
    /// The number of draws.
    pub n: usize,
    /// The same seed gives the same draws on any number of threads.
    pub seed: u64,
    /// The draws follow the law of the method, given that they meet these.
    pub constraints: Constraints,
    /// Whether to skip each draw that repeats an earlier one.
    pub distinct: bool,
}

impl Request {
    pub(super) fn check(&self) -> Result<()> {
        at_most(MAX_DRAWS, self.n as u64, "draws")
    }
}

/// Random concepts.
#[derive(Debug, Clone, PartialEq)]
pub struct Sample {
    /// The distinct concepts, in the order in which they were first drawn.
    pub concepts: ConceptSet,
    /// How often each of `concepts` was drawn.
    pub counts: Vec<u64>,
    /// For each draw, its position in `concepts`.
    pub draws: Vec<u32>,
    /// For each draw of a chain, the number of steps it took.
    pub steps: Option<Vec<u64>>,
    /// If the draws are not exact, about how many exact ones they are worth.
    pub effective_size: Option<f64>,
}

impl Sample {
    /// Takes `draws` from `concepts` that may repeat, and that need not all be drawn.
    pub(super) fn of(concepts: &ConceptSet, mut draws: Vec<u32>, steps: Option<Vec<u64>>) -> Self {
        let (numbers, mut places) = (concepts.numbers(), vec![u32::MAX; concepts.len()]);
        let (mut firsts, mut counts) = (Vec::new(), Vec::new());
        for draw in &mut draws {
            let place = &mut places[numbers[*draw as usize] as usize];
            if *place == u32::MAX {
                *place = firsts.len() as u32;
                firsts.push(*draw);
                counts.push(0);
            }
            counts[*place as usize] += 1;
            *draw = *place;
        }
        Self { concepts: concepts.select(&firsts), counts, draws, steps, effective_size: None }
    }

    /// These draws of a chain, and then those of `later`.
    pub(super) fn followed_by(mut self, later: Self) -> Result<Self> {
        self.draws.extend(later.draws.iter().map(|draw| draw + self.concepts.len() as u32));
        self.concepts.append(&later.concepts)?;
        let steps = self.steps.zip(later.steps).map(|steps| <[_; 2]>::from(steps).concat());
        Ok(Self::of(&self.concepts, self.draws, steps))
    }

    /// The first draw of each of the first `n` concepts.
    pub(super) fn without_repeats(self, n: usize) -> Self {
        let draws = Vec::from_iter(0..self.concepts.len().min(n) as u32);
        let firsts = first_places(&self.draws).into_iter().take(n);
        let steps = self.steps.map(|steps| firsts.map(|draw| steps[draw as usize]).collect());
        let (concepts, counts) = (self.concepts.select(&draws), vec![1; draws.len()]);
        Self { concepts, counts, draws, steps, effective_size: None }
    }
}
