//! Many short coupled draws at once, with a step of each in turn.
//!
//! Alone, such a draw waits for each of its lines and for the mispredicted branch at its end. In a
//! wave, all lines of a turn are fetched together, and nothing branches on who goes on.

use std::hint::select_unpredictable;

use super::chain::{Runner, step_limit};
use super::stream::Stream;
use crate::Result;
use crate::parallel::Watch;
use crate::stepping::{Line, Stepper};

/// The most draws in a wave. Any byte is then a place in it, and needs no check.
pub(super) const WAVE: usize = 256;

pub(super) struct Wave<'a, S: Stepper> {
    runner: &'a Runner<'a, S>,
    max_steps: u64,
    streams: [Stream<'a>; WAVE],
    /// The position of each draw's next line.
    lines: [u32; WAVE],
    pub(super) states: [[S::State; 2]; WAVE],
    pub(super) steps: [u64; WAVE],
}

impl<'a, S: Stepper> Wave<'a, S> {
    pub(super) fn new(runner: &'a Runner<S>, max_steps: u64) -> Box<Self> {
        let (streams, lines, steps) = ([runner.open(0); WAVE], [0; WAVE], [0; WAVE]);
        let states = std::array::from_fn(|_| runner.ends.clone());
        Box::new(Self { runner, max_steps, streams, lines, states, steps })
    }

    /// Makes `len` draws from `first` on, and leaves their states and steps at the first places.
    #[inline(always)]
    pub(super) fn couple(
        &mut self,
        first: u64,
        len: usize,
        stepper: &mut S,
        watch: &mut Watch,
    ) -> Result<()> {
        let mut slots = [[0; WAVE]; 3];
        let [mut apart, mut by_row, mut by_column] = slots.each_mut().map(Places::new);
        for place in 0..len.min(WAVE) {
            self.open(place, first + place as u64);
            apart.push_if(true, place);
        }
        for turn in 1..=self.max_steps {
            for place in apart.drain() {
                let is_row = self.pick(place, stepper);
                by_row.push_if(is_row, place);
                by_column.push_if(!is_row, place);
            }
            for place in by_column.iter() {
                stepper.prefetch(Line::Column(self.lines[place]));
            }
            for place in by_row.iter() {
                self.step(place, Line::Row, turn, stepper);
            }
            for place in by_column.iter() {
                self.step(place, Line::Column, turn, stepper);
            }
            // In the loops above, each step would wait for the outcome of the one before.
            for stepped in [&mut by_row, &mut by_column] {
                stepped.drain().for_each(|place| apart.push_if(self.steps[place] > turn, place));
            }
            if apart.len == 0 {
                break;
            } else if turn.is_multiple_of(16) {
                watch.check()?; // Waves are only for quick draws, but one may be unlucky.
            }
        }
        let late = apart.drain().min();
        late.map_or(Ok(()), |place| Err(step_limit(first + place as u64, self.max_steps)))
    }

    #[inline(always)]
    fn open(&mut self, place: usize, draw: u64) {
        self.streams[place] = self.runner.open(draw);
        self.states[place][0].clone_from(&self.runner.ends[0]);
        self.states[place][1].clone_from(&self.runner.ends[1]);
    }

    /// Picks the next line of a draw and says if it is a row, which it then starts to fetch.
    #[inline(always)]
    fn pick(&mut self, place: usize, stepper: &S) -> bool {
        let line = self.streams[place].next();
        let (Line::Row(index) | Line::Column(index)) = line;
        let is_row = matches!(line, Line::Row(_));
        stepper.prefetch(Line::Row(select_unpredictable(is_row, index, 0)));
        self.lines[place] = index;
        is_row
    }

    /// Takes the step of this `turn`. Unless the states meet, it counts the next one in advance.
    #[inline(always)]
    fn step(&mut self, place: usize, line: impl Fn(u32) -> Line, turn: u64, stepper: &mut S) {
        let have_met = stepper.couple(&mut self.states[place], line(self.lines[place]));
        self.steps[place] = turn + u64::from(!have_met);
    }
}

/// Some places in a wave, gathered without a branch.
struct Places<'a> {
    slots: &'a mut [u8; WAVE],
    len: usize,
}

impl<'a> Places<'a> {
    #[inline(always)]
    fn new(slots: &'a mut [u8; WAVE]) -> Self {
        Self { slots, len: 0 }
    }

    #[inline(always)]
    fn push_if(&mut self, wanted: bool, place: usize) {
        self.slots[self.len % WAVE] = place as u8;
        self.len += usize::from(wanted);
    }

    #[inline(always)]
    fn drain(&mut self) -> impl Iterator<Item = usize> {
        self.slots[..std::mem::take(&mut self.len)].iter().map(|&place| place.into())
    }

    #[inline(always)]
    fn iter(&self) -> impl Iterator<Item = usize> {
        self.slots[..self.len].iter().map(|&place| place.into())
    }
}

#[cfg(test)]
mod tests {
    use std::assert_matches;

    use super::*;
    use crate::stepping::{Job, with_stepper};
    use crate::{Chain, Context, Error, Execution, Matrix, Simd};

    struct Comparison<'a>(&'a Context, u64);

    impl Job for Comparison<'_> {
        type Output = Result<()>;

        fn run<S: Stepper>(self, mut stepper: S) -> Result<()> {
            let Self(context, max_steps) = self;
            let chain = Chain::Coupling { p_object: Some(0.6), max_steps };
            let runner = Runner::new(context, &chain, 3, &stepper)?;
            let (mut wave, mut states) = (Wave::new(&runner, max_steps), runner.ends.clone());
            Execution::default().alone(|watch| {
                let together = wave.couple(50, WAVE, &mut stepper, watch);
                let alone = (50..).zip(0..WAVE).try_for_each(|(draw, place)| {
                    let steps =
                        runner.draw(draw, runner.open(draw), &mut stepper, &mut states, watch)?;
                    assert_eq!(steps, wave.steps[place]);
                    let key = stepper.key(&states[0]).to_vec();
                    assert!(key == stepper.key(&wave.states[place][0]));
                    Ok(())
                });
                assert_eq!(together, alone);
                alone
            })
        }
    }

    #[test]
    fn a_wave_makes_the_draws_and_the_error_of_single_runs() {
        let rows =
            (1..400).map(|row| (1..30).filter(move |column| row % column < 2).map(|c| c - 1));
        let context = Context::new(Matrix::from_rows(29, rows).unwrap());
        let compare = |limit| with_stepper(&context, Simd::default(), Comparison(&context, limit));
        assert_eq!(compare(u64::MAX), Ok(()));
        assert_matches!(compare(9), Err(Error::StepLimit { draw: 51.., .. }));
    }
}
