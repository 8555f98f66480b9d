//! A delimited text gives back the cells that it was written from, however they were spelled.

use fcamc::grid::Grid;
use fcamc::{Execution, Simd};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// A cell, and one way to write it. Most are plain, so that many whole lines are.
fn cell() -> impl Strategy<Value = (String, String)> {
    let plain = "([a-c0-9.]([a-c é]{0,40}[a-c0-9])?)?".prop_map(|text| (text.clone(), text));
    let padded = ("[ \u{a0}]?", "[aéb]{0,9}", "[ \t\u{a0}]?")
        .prop_map(|(before, text, after)| (text.clone(), format!("{before}{text}{after}")));
    let quoted = "[a;\" \n]{0,5}"
        .prop_map(|text| (text.clone(), format!("\"{}\"", text.replace('"', "\"\""))));
    prop_oneof![12 => plain, 1 => padded, 1 => quoted]
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn cells_and_their_words_come_back(rows in vec(vec(cell(), 2..12), 1..12)) {
        let line = |row: &Vec<(String, String)>| Vec::from_iter(row.iter().map(|cell| &*cell.1)).join(";");
        let text = Vec::from_iter(rows.iter().map(line)).join("\n");
        let all = Vec::from_iter(0..rows.len() as u32);
        for simd in Simd::available() {
            let grid = Grid::parse(&text, b';', usize::MAX, &mut Execution { simd, ..Execution::default() })?;
            prop_assert!(grid.outlines().lengths.into_iter().eq(rows.iter().map(|row| row.len() as u32)));
            let words = grid.words(&all, 0..12);
            for (at, &place) in words.places.iter().enumerate() {
                let expected = rows[at / 12].get(at % 12).map_or("", |cell| &cell.0);
                prop_assert_eq!(grid.cell(at as u32 / 12, at % 12), expected);
                prop_assert_eq!(words.distinct.iter().position(|&word| word == expected), Some(place as usize));
            }
        }
    }
}
