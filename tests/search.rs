//! In every layout, on every SIMD level and thread count, the search and the order agree with the
//! definitions. The tables are large enough to pass through each form that the search uses.

mod common;

use std::collections::{BTreeSet, HashSet};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use common::{Pair, Table, layouts, pair};
use fcamc::{
    ConceptSet, Constraints, Context, Error, Estimate, Estimation, Execution, Matrix, Monitor,
    Side, Simd,
};

const MAX_BYTES: usize = 1 << 30;

/// Height, width, percent of ones, and a support that leaves some thousands of concepts.
const CASES: [(usize, usize, u64, usize); 14] = [
    (1, 1, 50, 0),
    (63, 17, 40, 0),
    (65, 63, 12, 0),
    (40, 130, 10, 0),
    (129, 64, 7, 0),
    (130, 65, 25, 7),
    (600, 10, 60, 0),
    (700, 16, 80, 250),
    (513, 140, 20, 22),
    (1500, 70, 30, 130),
    (400, 300, 1, 0),
    (2000, 150, 2, 4),
    (14, 700, 50, 0),
    (300, 90, 3, 0),
];

/// Each extent is an intersection of attribute extents.
fn all_concepts(table: &Table, min_support: usize) -> BTreeSet<Pair> {
    let mut extents = BTreeSet::from([table.extent(&[])]);
    let has = |object: u32, attribute: usize| table.cells[object as usize][attribute];
    for attribute in 0..table.width {
        let cut = |extent: &Vec<u32>| -> Vec<u32> {
            extent.iter().copied().filter(|&g| has(g, attribute)).collect()
        };
        let cuts: Vec<_> = extents.iter().map(cut).filter(|cut| cut.len() >= min_support).collect();
        extents.extend(cuts);
    }
    extents.into_iter().map(|extent| [extent.clone(), table.intent(&extent)]).collect()
}

fn executions() -> impl Iterator<Item = Execution<'static>> {
    let threads = [3, 1, 2, 4].map(NonZeroUsize::new);
    Simd::available().into_iter().zip(threads).map(|(simd, threads)| Execution {
        threads,
        simd,
        ..Execution::default()
    })
}

fn list(context: &Context, constraints: &Constraints) -> ConceptSet {
    context.concepts(constraints, MAX_BYTES, &mut Execution::default()).unwrap()
}

fn pairs(concepts: &ConceptSet) -> Vec<Pair> {
    concepts.iter().map(|concept| pair(concepts.context(), &concept)).collect()
}

fn assert_finds(table: &Table, constraints: &Constraints, expected: &BTreeSet<Pair>) {
    for context in layouts(table) {
        let case = (table.cells.len(), table.width, context.layout());
        let concepts = list(&context, constraints);
        let mut found = pairs(&concepts);
        for side in [Side::Objects, Side::Attributes] {
            let sizes = concepts.sizes(side, &mut Execution::default()).unwrap();
            assert!(
                found.iter().map(|pair| pair[side as usize].len() as u64).eq(sizes),
                "{case:?}"
            );
        }
        found.sort();
        assert!(found.iter().eq(expected), "{case:?}: {} for {}", found.len(), expected.len());
        for execution in &mut executions().collect::<Vec<_>>() {
            assert!(context.concepts(constraints, MAX_BYTES, execution).unwrap() == concepts);
            assert_eq!(context.count(constraints, execution), Ok(expected.len() as u64));
        }
    }
}

#[test]
fn all_frequent_concepts_are_found_once() {
    for (height, width, percent, min_support) in CASES {
        let table = Table::new(height, width, percent);
        let constraints = Constraints { min_support, ..Constraints::default() };
        assert_finds(&table, &constraints, &all_concepts(&table, min_support));
    }
}

/// Each row occurs from once to `most` times, and the copies lie apart.
fn repeated(Table { cells, width }: Table, most: usize) -> Table {
    let round = |round| (0..).zip(&cells).filter(move |(at, _)| at * at * 7 % most >= round);
    Table { cells: (0..most).flat_map(round).map(|(_, row)| row.clone()).collect(), width }
}

#[test]
fn equal_rows_count_as_often_as_they_occur() {
    let cases = [(24, 70, 30, 151), (70, 150, 6, 29), (90, 70, 9, 29), (50, 36, 35, 101)];
    for (height, width, percent, most) in cases {
        let table = repeated(Table::new(height, width, percent), most);
        for min_support in [0, 2, most, 3 * most] {
            let constraints = Constraints { min_support, ..Constraints::default() };
            assert_finds(&table, &constraints, &all_concepts(&table, min_support));
        }
    }
}

#[test]
fn counter_examples_tell_equal_attributes_apart() {
    let Table { cells, width: height } = repeated(Table::new(20, 40, 15), 101);
    let object = |object| cells.iter().map(|attribute| attribute[object]).collect();
    let table = Table { cells: (0..height).map(object).collect(), width: cells.len() };
    let others = Table::new(4, table.width, 97);
    let mut expected = all_concepts(&table, 0);
    expected.retain(|[_, intent]| others.extent(intent).is_empty());
    let avoiding = Some(Context::new(others.matrix()));
    assert_finds(&table, &Constraints { avoiding, ..Constraints::default() }, &expected);
}

#[test]
fn constraints_select_what_they_say() {
    let plain = CASES.into_iter().filter(|case| case.3 == 0).skip(1);
    let plain = plain.map(|(height, width, percent, _)| (height, width, percent, 1));
    for (height, width, percent, most) in plain.chain([(30, 80, 20, 101), (60, 40, 15, 53)]) {
        let table = repeated(Table::new(height, width, percent), most);
        let others = Table::new(height / 3, width, percent);
        let all = all_concepts(&table, 0);
        let check = |constraints: Constraints, keep: &dyn Fn(&Pair) -> bool| {
            assert_finds(
                &table,
                &constraints,
                &all.iter().filter(|pair| keep(pair)).cloned().collect(),
            );
        };
        let none = Constraints::default;
        let avoiding = || Some(Context::new(others.matrix()));
        check(Constraints { min_intent: 4, ..none() }, &|[_, intent]| intent.len() >= 4);
        check(Constraints { containing: vec![2], ..none() }, &|[_, intent]| intent.contains(&2));
        check(Constraints { avoiding: avoiding(), ..none() }, &|[_, intent]| {
            others.extent(intent).is_empty()
        });
        check(
            Constraints {
                min_support: 2,
                min_intent: 2,
                containing: vec![2],
                avoiding: avoiding(),
                nontrivial: true,
                floors: Vec::new(),
            },
            &|[extent, intent]| {
                extent.len() >= 2
                    && (2..width).contains(&intent.len())
                    && intent.contains(&2)
                    && others.extent(intent).is_empty()
            },
        );
    }
}

fn cube(size: u32) -> Context {
    let row = |object| (0..size).filter(move |&attribute| attribute != object);
    Context::new(Matrix::from_rows(size as usize, (0..size).map(row)).unwrap())
}

#[test]
fn a_long_search_has_one_order_on_any_threads_and_in_any_batches() {
    for context in [cube(18), Context::new(Table::new(3000, 300, 3).matrix())] {
        let whole = list(&context, &Constraints::default());
        assert!(
            whole.len() > 50_000 && whole.distinct(&mut Execution::default()).unwrap().is_none()
        );
        for (mut execution, size) in executions().zip([1000, 77_777, 333, usize::MAX]) {
            let mut batches = context.batches(&Constraints::default(), MAX_BYTES, &execution);
            let mut done = 0;
            while let Some(batch) = batches.next(size, &mut execution).unwrap() {
                assert_eq!(batch.len(), size.min(whole.len() - done));
                assert!(batch.iter().eq((done..done + batch.len()).map(|at| whole.get(at))));
                done += batch.len();
            }
            assert_eq!(done, whole.len());
        }
    }
}

#[test]
fn batches_go_on_where_they_were_interrupted() {
    let (context, all) = (cube(24), Constraints::default());
    let mut batches = context.batches(&all, MAX_BYTES, &Execution::default());
    let monitor: Monitor = &mut |_| ControlFlow::Break(());
    let impatient = &mut Execution { monitor: Some(monitor), ..Execution::default() };
    let batch = std::iter::repeat_with(|| batches.next(usize::MAX, impatient)).find_map(Result::ok);
    assert!(batch.flatten() == Some(list(&context, &all)));
}

#[test]
fn thinning_has_no_bias_in_any_form_and_depends_on_no_thread_or_processor() {
    for (height, width, percent, min_support) in CASES.into_iter().skip(1) {
        let constraints = &Constraints { min_support, ..Constraints::default() };
        for context in layouts(&Table::new(height, width, percent)) {
            let count = context.count(constraints, &mut Execution::default()).unwrap() as f64;
            let estimate = |seed, execution: &mut Execution| {
                let task =
                    Estimation { constraints, support: None, tolerance: 0.1, budget: 0, seed };
                context.estimate_count(&task, execution).unwrap()
            };
            let first = estimate(0, &mut Execution::default());
            assert!(!first.exact && executions().all(|mut own| estimate(0, &mut own) == first));
            let all = Vec::from_iter((0..8).map(|seed| estimate(seed, &mut Execution::default())));
            let holds = |own: &&Estimate| {
                own.low.to_f64() <= count && own.high.is_none_or(|high| count <= high.to_f64())
            };
            let case = (height, width, context.layout());
            assert!(all.iter().filter(holds).count() >= 6, "{case:?}");
            // Adding elements of a far longer side skips nearly all children, and is less precise.
            let narrow = context.layout().narrow;
            if context.len(narrow) < 10 * context.len(narrow.other()) {
                let mean = all.iter().map(|own| own.value.to_f64() / count).sum::<f64>() / 8.0;
                assert!((0.88..1.12).contains(&mean), "{case:?}: {mean}");
            }
        }
    }
}

#[test]
fn the_memory_limit_is_sharp() {
    let bytes = (16 + 4) << 23;
    let attempt = |max_bytes| {
        cube(23).concepts(&Constraints::default(), max_bytes, &mut Execution::default())
    };
    assert_eq!(attempt(bytes).map(|all| all.len()), Ok(1 << 23));
    assert_eq!(attempt(bytes - 1).err(), Some(Error::TooManyToList { max_bytes: bytes - 1 }));
}

/// The pairs of a lower and an upper position with nothing between them, sorted.
fn covers(concepts: &[Pair]) -> Vec<[u32; 2]> {
    let is_below = |lower: usize, upper: usize| {
        lower != upper
            && concepts[upper][1].iter().all(|m| concepts[lower][1].binary_search(m).is_ok())
    };
    let above = |lower| (0..concepts.len()).filter(|&upper| is_below(lower, upper)).collect();
    let above: Vec<Vec<usize>> = (0..concepts.len()).map(above).collect();
    let mut edges = Vec::new();
    for (lower, uppers) in above.iter().enumerate() {
        let far: HashSet<_> = uppers.iter().flat_map(|&upper| &above[upper]).collect();
        edges.extend(
            uppers
                .iter()
                .filter(|upper| !far.contains(upper))
                .map(|&upper| [lower as u32, upper as u32]),
        );
    }
    edges
}

#[test]
fn edges_are_the_covers_of_any_set() {
    for (height, width, percent, min_support) in CASES {
        for context in layouts(&Table::new(height, width, percent)) {
            let all = list(
                &context,
                &Constraints { min_support: min_support * 3 / 2, ..Constraints::default() },
            );
            let thinned = |step| {
                all.select(&Vec::from_iter((0..all.len() as u32).rev().step_by(step).take(1200)))
            };
            for (concepts, mut execution) in
                [thinned(1), thinned(2), thinned(7)].iter().zip(executions())
            {
                let case = (height, width, context.layout());
                let mut edges = concepts.lattice(MAX_BYTES, &mut execution).unwrap().edges;
                edges.sort_unstable();
                assert!(edges == covers(&pairs(concepts)), "{case:?}");
            }
        }
    }
}

#[test]
fn edges_keep_their_order_on_any_threads_and_their_limit() {
    let (all, bytes) = (list(&cube(15), &Constraints::default()), 8 * (15 << 14));
    let edges = |mut execution| all.lattice(bytes, &mut execution).unwrap().edges;
    assert_eq!(executions().map(edges).collect::<HashSet<_>>().len(), 1);
    let refused = all.lattice(bytes - 1, &mut Execution::default()).err();
    assert_eq!(refused, Some(Error::TooManyToOrder { max_bytes: bytes - 1 }));
}

#[test]
fn neighbors_and_measures_agree_with_the_edges() {
    for (height, width, percent) in [(70, 12, 50), (9, 70, 50), (200, 70, 2), (600, 7, 60)] {
        let mut stabilities = HashSet::new();
        for (context, mut execution) in
            layouts(&Table::new(height, width, percent)).iter().zip(executions())
        {
            let all = list(context, &Constraints::default());
            let (pairs, deltas) = (pairs(&all), all.deltas(&mut execution).unwrap());
            let edges = covers(&pairs);
            for (at, concept) in all.iter().enumerate() {
                for (side, end) in [(Side::Objects, 0), (Side::Attributes, 1)] {
                    let expected = edges
                        .iter()
                        .filter(|edge| edge[end] as usize == at)
                        .map(|edge| edge[1 - end] as usize);
                    let neighbors = context.neighbors(&concept, side, &mut execution).unwrap();
                    let mut found: Vec<_> =
                        neighbors.iter().map(|c| all.position(&c).unwrap()).collect();
                    assert!(found.is_sorted_by(|&a, &b| pairs[a][0].len() >= pairs[b][0].len()));
                    if side == Side::Attributes {
                        let kept = found.first().map_or(0, |&largest| pairs[largest][0].len());
                        assert_eq!(deltas[at] as usize, pairs[at][0].len() - kept);
                    }
                    found.sort_unstable();
                    assert!(found.into_iter().eq(expected), "{:?}", context.layout());
                }
            }
            let values = all
                .stabilities(256, 1, &mut execution)
                .unwrap()
                .into_iter()
                .map(|chance| chance.value.to_bits());
            stabilities.insert(BTreeSet::from_iter(pairs.into_iter().zip(values)));
        }
        assert_eq!(stabilities.len(), 1);
    }
}
