//! Storage, orientation, SIMD level and threads never change a draw, and every draw is what the
//! definitions give.

mod common;

use std::num::NonZeroUsize;

use common::{Pair, Table, layouts, pair};
use fcamc::{Chain, Context, Element, Execution, Side, Simd};

impl Table {
    fn step(&self, [extent, intent]: &Pair, element: Element) -> Pair {
        let extent = match element.side {
            Side::Objects => self.extent(&self.intent(&[extent, &[element.index][..]].concat())),
            Side::Attributes => self.extent(&[intent, &[element.index][..]].concat()),
        };
        [extent.clone(), self.intent(&extent)]
    }
}

fn chains() -> [Chain; 5] {
    [
        Chain::Coupling { p_object: None, max_steps: u64::MAX },
        Chain::Coupling { p_object: Some(0.5), max_steps: u64::MAX },
        Chain::Stationary { p_object: Some(0.5), max_steps: u64::MAX },
        Chain::Monotonic { steps: 40, p_object: Some(0.4), start: None },
        Chain::NonMonotonic { steps: 15, start: None },
    ]
}

fn assert_same_draws(table: &Table) {
    let contexts = layouts(table);
    for chain in chains() {
        let draws = |context: &Context, simd, threads| {
            let threads = NonZeroUsize::new(threads);
            let sample = context
                .sample(&chain, 24, 7, &mut Execution { threads, simd, ..Execution::default() })
                .unwrap();
            let concepts: Vec<_> = sample.concepts.iter().map(|c| pair(context, &c)).collect();
            (concepts, sample.draws, sample.steps, sample.counts)
        };
        let expected = draws(&contexts[0], Simd::default(), 1);
        for context in &contexts {
            for (simd, threads) in Simd::available().into_iter().zip([3, 1, 2, 4]) {
                let case = (table.cells.len(), table.width, context.layout(), simd, &chain);
                assert!(draws(context, simd, threads) == expected, "{case:?}");
            }
        }
    }
}

fn assert_steps_are_right(table: &Table) {
    let chain = Chain::Monotonic { steps: 60, p_object: Some(0.45), start: None };
    for context in layouts(table) {
        let walk = context.walk(&chain, 7, 2, &mut Execution::default()).unwrap();
        let states: Vec<_> = walk.states.iter().map(|&at| walk.concepts.get(at as usize)).collect();
        for ([from, to], &element) in states.array_windows().zip(&walk.elements) {
            let expected = table.step(&pair(&context, from), element);
            assert_eq!(pair(&context, to), expected, "{:?}", context.layout());
            assert_eq!(&context.step(from, element), to);
        }
        let sample = context.sample(&chain, 3, 7, &mut Execution::default()).unwrap();
        assert_eq!(states.last(), Some(&sample.concepts.get(sample.draws[2] as usize)));
    }
}

fn check(shapes: impl IntoIterator<Item = (usize, usize)>, percents: &[u64]) {
    for (height, width) in shapes {
        for &percent in percents {
            let table = Table::new(height, width, percent);
            assert_steps_are_right(&table);
            assert_same_draws(&table);
        }
    }
}

fn around(boundaries: &[usize]) -> impl Iterator<Item = usize> {
    boundaries.iter().flat_map(|&boundary| boundary - 1..=boundary + 1)
}

#[test]
fn on_small_squares() {
    check(around(&[2, 8, 32, 64, 128]).map(|len| (len, len)), &[10, 60]);
}

#[test]
fn on_large_squares() {
    check(around(&[256, 512, 1024]).map(|len| (len, len)), &[2, 35]);
}

#[test]
fn on_oblongs() {
    check([(129, 3), (512, 3), (300, 100), (400, 200), (600, 300), (1100, 600)], &[5, 45]);
}

#[test]
fn at_the_ends_of_blocks_of_rows() {
    check(around(&[512, 1024, 1536, 2048, 4096]).map(|height| (height, 23)), &[5, 70]);
}

#[test]
fn at_the_ends_of_words_of_columns() {
    check(around(&[64, 128, 256, 512, 1024]).map(|width| (2100, width)), &[1, 30]);
}

#[test]
fn with_full_and_empty_lines() {
    for (height, width) in [(9, 6), (700, 20), (700, 600)] {
        let mut table = Table::new(height, width, 30);
        table.cells[0].fill(false);
        table.cells.iter_mut().for_each(|row| row[3..5].copy_from_slice(&[true, false]));
        table.cells[height / 2].fill(true);
        assert_steps_are_right(&table);
        assert_same_draws(&table);
    }
}

/// Mostly short rows, and some of each length around what a vector or a record holds. There
/// are enough of them for waves.
fn baskets(has_full_lines: bool) -> Table {
    let mut table = Table::new(5100, 520, 1);
    for (at, row) in table.cells.iter_mut().enumerate().step_by(5) {
        row.fill(false);
        row[at % 3..][..[0, 1, 15, 16, 17, 30, 31, 32, 33, 70, 70][at % 11]].fill(true);
    }
    table.cells.iter_mut().for_each(|row| row[519] = has_full_lines);
    table.cells[7].iter_mut().for_each(|cell| *cell |= has_full_lines);
    table
}

#[test]
fn many_draws_from_short_rows_begin_like_a_few() {
    for table in [baskets(false), baskets(true)] {
        let draws = |context: &Context, chain: &Chain, n, simd| {
            let execution = &mut Execution { simd, ..Execution::default() };
            let sample = context.sample(chain, n, 7, execution).unwrap();
            let pairs: Vec<_> = sample.concepts.iter().map(|c| pair(context, &c)).collect();
            let first = sample.draws.iter().take(3000).map(|&at| pairs[at as usize].clone());
            Vec::from_iter(first.zip(sample.steps.unwrap()))
        };
        let (layouts, levels) = (layouts(&table), Simd::available().into_iter().cycle());
        let turned = layouts[3].transposed();
        for (context, simd) in [&layouts[1], &layouts[3], &turned].into_iter().zip(levels) {
            for chain in chains() {
                let is_same =
                    draws(context, &chain, 3000, simd) == draws(context, &chain, 25_000, simd);
                assert!(is_same, "{:?}", (context.layout(), simd, chain));
            }
        }
    }
}
