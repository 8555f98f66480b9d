//! Clustering by the concepts of falling cuts.
//!
//! A largest intent of a cut is the whole row of each of its objects. So the clusters of one level
//! are just the groups of equal rows, and taking one out changes no other.

use std::cmp::Reverse;
use std::iter::zip;

use crate::ListMatrix;
use crate::fuzzy::{Degrees, ProtoConcepts};
use crate::sets::{Distinct, Rows};

/// The cluster of each object, and the concept of each cluster among the objects that were left.
///
/// Each of `levels`, which fall and lie above 0, takes the objects with `k` or more attributes in
/// its cut. The cut at 0 takes the rest. Ties go to the cluster with the first object.
pub fn by_cuts(table: &Degrees, k: usize, levels: &[f64]) -> (Vec<u32>, ProtoConcepts) {
    let (mut labels, mut clusters) = (vec![0; table.height()], ProtoConcepts::new(table.width()));
    let mut due = objects_by_level(table, k, levels);
    let rest = due.pop().expect("there is a list for the cut at 0");
    for (objects, &level) in zip(due, levels) {
        let (intents, groups) = group_equal_rows(table, &objects, level);
        let (mut sizes, mut names) = (vec![0; intents.height()], vec![0; intents.height()]);
        groups.iter().for_each(|&group| sizes[group as usize] += 1);
        let mut order: Vec<usize> = (0..intents.height()).collect();
        order.sort_by_key(|&group| Reverse((intents.row(group).len(), sizes[group])));
        for group in order {
            names[group] = clusters.levels.len() as u32;
            clusters.push(intents.row(group).iter().copied(), level, sizes[group]);
        }
        zip(objects, groups).for_each(|(object, group)| labels[object] = names[group as usize]);
    }
    if !rest.is_empty() {
        rest.iter().for_each(|&object| labels[object] = clusters.levels.len() as u32);
        clusters.push(0..table.width() as u32, 0.0, rest.len());
    }
    (labels, clusters)
}

/// For each level and then for 0, the objects that first have `k` attributes there.
fn objects_by_level(table: &Degrees, k: usize, levels: &[f64]) -> Vec<Vec<usize>> {
    let mut objects = vec![Vec::new(); levels.len() + 1];
    for object in 0..table.height() {
        let degrees = table.values_of(object);
        let has_too_few = |&level: &f64| degrees.iter().filter(|&&at| at >= level).count() < k;
        objects[levels.partition_point(has_too_few)].push(object);
    }
    objects
}

/// The distinct rows of `objects` in a cut, and the place of each object's row among them.
fn group_equal_rows(table: &Degrees, objects: &[usize], level: f64) -> (ListMatrix, Vec<u32>) {
    let (mut intents, mut row) = (Distinct::new(ListMatrix::new(table.width())), Vec::new());
    let group = |&object: &usize| {
        row.clear();
        row.extend(table.reaching(object, level));
        intents.number(&row)
    };
    let groups = objects.iter().map(group).collect();
    (intents.into_rows(), groups)
}
