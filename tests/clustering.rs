//! Every search for boxes, and the Dunn distances, give the same on every SIMD level.

use std::iter::zip;

use fcamc::clustering::{Column, Effort, Points, by_width, distances};
use fcamc::{Execution, Simd};

fn executions() -> impl Iterator<Item = Execution<'static>> {
    Simd::available().into_iter().map(|simd| Execution { simd, ..Execution::default() })
}

fn ranks(count: usize, values: u32) -> Vec<u32> {
    let next = |state: &u64| Some(state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1));
    let states = std::iter::successors(Some(7), next);
    states.map(|state| (state >> 33) as u32 % values).take(count).collect()
}

fn columns(count: usize, values: u32, width: u32) -> Vec<Column> {
    vec![Column::new((0..values).map(|rank| (rank + width).min(values - 1)).collect()); count]
}

#[test]
fn the_grid_and_the_branch_and_bound_take_the_same_boxes() {
    let points = Points::new(3, ranks(3 * 2000, 12));
    let exact = |columns: &[Column], mut execution| {
        by_width(&points, columns, Effort::Exact, 0, &mut execution).unwrap()
    };
    // Ranks that no point has change no box, but make the grid too large.
    let (few, many) = (columns(3, 12, 3), columns(3, 1000, 3));
    let expected = exact(&few, Execution::default());
    for columns in [few, many] {
        assert!(executions().all(|execution| exact(&columns, execution) == expected));
    }
}

#[test]
fn the_other_efforts_do_not_depend_on_the_processor() {
    let (points, columns) = (Points::new(6, ranks(6 * 3000, 500)), columns(6, 500, 250));
    for effort in [Effort::Bounded, Effort::Approximate] {
        let boxes = |mut execution| by_width(&points, &columns, effort, 1, &mut execution).unwrap();
        let results: Vec<_> = executions().map(boxes).collect();
        assert!(results.iter().all(|result| !result.exact && *result == results[0]));
    }
}

#[test]
fn distances_are_those_of_all_pairs() {
    let coordinates: Vec<f64> = ranks(4 * 500, 1000).into_iter().map(f64::from).collect();
    let labels: Vec<u32> = coordinates.chunks(4).map(|point| point[0] as u32 / 300).collect();
    let (mut separation, mut diameter) = (f64::INFINITY, 0.0_f64);
    for (a, ours) in zip(coordinates.chunks(4), &labels) {
        for (b, theirs) in zip(coordinates.chunks(4), &labels) {
            let distance = zip(a, b).map(|(a, b)| (a - b).powi(2)).sum::<f64>().sqrt();
            if ours == theirs {
                diameter = diameter.max(distance);
            } else {
                separation = separation.min(distance);
            }
        }
    }
    for mut execution in executions() {
        let found =
            distances(&Points::new(4, coordinates.clone()), &labels, &mut execution).unwrap();
        assert_eq!((found.separation, found.diameter), (separation, diameter));
    }
}
