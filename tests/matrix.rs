//! Both storages of a matrix obey the same laws.

use std::assert_matches;
use std::collections::BTreeSet;

use fcamc::{BitMatrix, Error, Execution, ListMatrix, Matrix, Storage, fimi};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// A width, and rows that may be unsorted and hold repeats.
fn rows() -> impl Strategy<Value = (usize, Vec<Vec<u32>>)> {
    (1..200_u32).prop_flat_map(|width| (Just(width as usize), vec(vec(0..width, 0..150), 0..140)))
}

fn both_storages(width: usize, rows: &[Vec<u32>]) -> [Matrix; 2] {
    let matrix = Matrix::from_rows(width, rows.to_vec()).unwrap();
    [Storage::Dense, Storage::Sparse].map(|storage| matrix.to_storage(storage))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn columns_of_runs_give_their_cells(cuts in vec([0..150_u32, 0..150, 0..150, 0..150], 0..100)) {
        let mut cuts = cuts;
        cuts.iter_mut().for_each(|row| row.sort_unstable());
        let [a, b, c, d] = [0, 1, 2, 3].map(|at| Vec::from_iter(cuts.iter().map(|row| row[at])));
        let matrix = Matrix::from_columns_of_runs(cuts.len(), 150, &[[&a, &b], [&c, &d]]).unwrap();
        let rows = cuts.iter().map(|&[a, b, c, d]| Vec::from_iter((a..b).chain(c..d)));
        let expected = Matrix::from_rows(150, rows).unwrap();
        prop_assert_eq!(matrix.to_storage(Storage::Dense), expected.to_storage(Storage::Dense));
    }

    #[test]
    fn rows_are_sets((width, rows) in rows()) {
        for matrix in both_storages(width, &rows) {
            for (at, row) in rows.iter().enumerate() {
                prop_assert!(matrix.row(at).iter().eq(BTreeSet::from_iter(row)));
            }
        }
    }

    #[test]
    fn transposing_mirrors_each_cell((width, rows) in rows()) {
        let cells = (0..).zip(&rows).flat_map(|(at, row)| row.iter().map(move |&column| (column, at)));
        let mirrored = Matrix::Sparse(ListMatrix::from_cells(width, rows.len(), cells).unwrap());
        for matrix in both_storages(width, &rows) {
            prop_assert_eq!(&matrix.transpose(), &mirrored);
        }
    }

    #[test]
    fn bytes_are_the_cells((width, rows) in rows()) {
        let cells = |row: &Vec<u32>| Vec::from_iter((0..width as u32).map(|at| u8::from(row.contains(&at))));
        let expected = Vec::from_iter(rows.iter().flat_map(cells));
        for matrix in both_storages(width, &rows) {
            prop_assert_eq!(&matrix.to_bytes(&mut Execution::default()).unwrap(), &expected);
        }
    }

    #[test]
    fn common_is_the_intersection((width, rows) in rows(), count in 0..4_usize) {
        let chosen: Vec<u32> = (0..rows.len() as u32).rev().take(count).collect();
        let shared = |column: &u32| chosen.iter().all(|&row| rows[row as usize].contains(column));
        let expected: Vec<u32> = (0..width as u32).filter(shared).collect();
        for matrix in both_storages(width, &rows) {
            prop_assert_eq!(&matrix.common(&chosen), &expected);
            prop_assert_eq!(matrix.count_common(&chosen), expected.len());
        }
    }

    #[test]
    fn packing_round_trips((width, rows) in rows()) {
        let [matrix, _] = both_storages(width, &rows);
        let unpacked = BitMatrix::from_packed(rows.len(), width, &matrix.to_bits().to_packed());
        prop_assert_eq!(Matrix::Dense(unpacked.unwrap()), matrix);
    }

    #[test]
    fn any_fimi_text_is_refused_or_round_trips(text in "[0-9 \n]{0,60}[-x\t\r]?[0-9 \n]{0,9}") {
        let parse = |text: &str| fimi::parse(text, &mut fcamc::Execution::default());
        if let Ok((matrix, items)) = parse(&text) {
            prop_assert_eq!(parse(&fimi::format(&matrix, &items)), Ok((matrix, items)));
        }
    }
}

#[test]
fn cells_outside_the_matrix_are_refused() {
    assert_matches!(Matrix::from_rows(2, [[2, 0]]), Err(Error::CellOutside { column: 2, .. }));
    let cells = ListMatrix::from_cells(1, 1, [(1, 0)].into_iter());
    assert_matches!(cells, Err(Error::CellOutside { row: 1, .. }));
    assert_matches!(BitMatrix::from_packed(2, 9, &[0; 3]), Err(Error::PackedLength { .. }));
}
